"""Says things to the user without getting in the way of the keys."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal

from annotator.ui.widgets.notice import Notice, Step
from annotator.ui.widgets.outside import open_outside


class Notices(QObject):
    # The message for the status line, and whether it is about something that can be undone.
    status_changed = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.strip = Notice()

    def show_status(self, text: str, *, undoable: bool = False) -> None:
        """Puts a passing remark in the status line."""
        self.status_changed.emit(text, undoable)

    def tell(self, text: str, steps: Sequence[Step] = (), *, trouble: bool = False) -> None:
        """Shows a strip with links to the next steps. It stays until it is dismissed or replaced."""
        self.strip.tell(text, steps, trouble=trouble)

    def warn(self, text: str) -> None:
        self.tell(text, trouble=True)

    def tell_written(self, text: str, path: Path) -> None:
        """Tells of a file or folder that was written, and offers to show it."""
        folder = path if path.is_dir() else path.parent
        self.tell(text, [("Open the folder", partial(open_outside, QUrl.fromLocalFile(folder.absolute())))])

    def dismiss(self) -> None:
        self.strip.hide()

    def dismiss_good_news(self) -> None:
        """Good news is put away when its reader goes elsewhere. Trouble stays until it is dismissed."""
        if not self.strip.is_trouble:
            self.dismiss()
