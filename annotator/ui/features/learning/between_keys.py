"""Puts work off to a moment when no key is likely to be pressed."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from annotator.ui.services.session import Session

# After this many seconds without an edit, the reader is reading.
_PAUSE = 0.4
# Time for an edit's own row to be painted.
_AFTER_EDIT_MS = 10


class BetweenKeys(QObject):
    """While edits follow each other quickly, the work runs just after one, when the next is furthest away."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._work: Callable[[], None] = lambda: None
        self._last_edit = -_PAUSE
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run)
        session.changed.connect(self._follow_edit)

    @property
    def is_waiting(self) -> bool:
        return self._timer.isActive()

    def request(self, work: Callable[[], None], *, at_once: bool) -> None:
        """It takes the place of any work that is waiting."""
        self._work = work
        until_pause = self._last_edit + _PAUSE - time.monotonic()
        if at_once or until_pause <= 0:
            self.cancel()
            self._work()
        elif not self.is_waiting:
            self._timer.start(round(1000 * until_pause))

    def cancel(self) -> None:
        self._timer.stop()

    def _run(self) -> None:
        self._work()

    def _follow_edit(self) -> None:
        self._last_edit = time.monotonic()
        if self.is_waiting:
            self._timer.start(_AFTER_EDIT_MS)
