"""Runs `annotator open` with a stopwatch inside, for speed.py. Arguments: mode, project, time of launch."""

import json
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel

MODE, PROJECT, LAUNCHED = sys.argv[1], sys.argv[2], float(sys.argv[3])
RATINGS = 300
PAUSE_MS = 120  # between keys: quick typing, with time for the sidebar's counts to be made meanwhile
QUERIES = (
    "machine translation",
    "the attention of large models",
    '"named entity" -survey',
    "state-of-the-art summarization",
    "(parsing OR tagging) year:2020..2024",
    "author:smith speech",
    "optimization rating:>=4",
    "C++ code",
)


def memory():
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS"))
    return int(line.split()[1]) / 1024


def finish(**figures):
    print(json.dumps(figures), flush=True)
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


def timed_key(key, worker):
    """From the key to the moment its work is done and everything it changed is painted."""
    from PySide6.QtTest import QTest

    pause(PAUSE_MS)
    began = time.perf_counter()
    QTest.keyClick(QApplication.focusWidget(), key)
    while worker.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(3):  # layouts ask for paints, which the next pass makes
        QApplication.processEvents()
    return time.perf_counter() - began


def typing(workspace):
    for query in QUERIES:
        workspace.focus_search()
        workspace.list.search.clear()
        for character in query:
            yield timed_key(character, workspace.session.searcher)


def use(window):
    from annotator.core.order import Order

    workspace, start = window.workspace, time.time() - LAUNCHED
    assert workspace.table.current is not None
    if MODE == "start":
        finish(start=start)
    pause(2000)
    idle, paints = memory(), Paints(workspace.reader.view.viewport())
    timed_key(Qt.Key.Key_Q, workspace.session.searcher)
    rating = []
    for index in range(RATINGS):
        painted = paints.count
        rating.append(timed_key(str(index % 5 + 1), workspace.session.writer))
        assert paints.count > painted and workspace.table.row == index + 1
    assert workspace.session.project.papers.totals().rated == RATINGS
    timed_key(Qt.Key.Key_L, workspace.session.searcher)
    search = list(typing(workspace))
    workspace.browser.sort(Order.RELEVANCE)
    relevance = list(typing(workspace))
    pause(2000)
    finish(idle=idle, after=memory(), rating=rating, search=search, relevance=relevance)


def watched_exec():
    window = next(widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "workspace"))
    Paints(window.workspace.table.viewport(), lambda: use(window))
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    return real_exec()


if MODE == "bare":
    application, label = QApplication([]), QLabel("Bare")
    Paints(label, lambda: finish(start=time.time() - LAUNCHED, idle=memory()))
    label.resize(1366, 768)
    label.show()
    application.exec()
else:
    from annotator.cli import main

    real_exec, QApplication.exec = QApplication.exec, staticmethod(watched_exec)
    sys.argv = ["annotator", "open", PROJECT]
    main()
