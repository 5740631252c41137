"""What the benchmarks of the window and of its floors share."""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

RATINGS = 150
PAUSE_MS = 120  # between keys: quick typing, with time for the sidebar's counts to be made meanwhile


def memory():
    """In MB, of this process and its children."""
    children = [
        pid
        for task in Path("/proc/self/task").iterdir()
        for pid in (task / "children").read_text(encoding="utf-8").split()
    ]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text(encoding="utf-8").split()[1]) for pid in ["self", *children])
    return pages * os.sysconf("SC_PAGESIZE") / 2**20


def finish(**figures):
    print(json.dumps(figures), flush=True)
    for child in sys.modules["multiprocessing"].active_children() if "multiprocessing" in sys.modules else ():
        child.kill()
    os._exit(0)


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Paints(QObject):
    def __init__(self, widget, first=None):
        super().__init__(widget)
        self.count, self._first = 0, first
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.count += 1
            if self.count == 1 and self._first:
                QTimer.singleShot(0, self._first)  # runs once the frame is on the screen
        return False
