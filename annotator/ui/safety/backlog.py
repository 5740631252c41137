"""Holds the edits that the disk has refused, in their order, and tries them again."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import UnsavedError
from annotator.ui.worker import Worker

T = TypeVar("T")

_RETRY_MS = 5000


class Backlog(QObject):
    changed = Signal()

    def __init__(self, writer: Worker) -> None:
        super().__init__(writer)
        self._writer = writer
        self._waiting: list[tuple[Callable[[], Any], Callable[[Any], object] | None]] = []
        self._refusal: UnsavedError | None = None  # the writer's thread alone touches this
        self.cause = ""
        self._timer = QTimer(self, interval=_RETRY_MS)
        self._timer.timeout.connect(self.retry)

    @property
    def size(self) -> int:
        return len(self._waiting)

    def run(self, work: Callable[[], T], then: Callable[[T], object] | None, patience: float = 0) -> None:
        """Once one edit has been refused, later ones wait behind it."""

        def attempt() -> T | UnsavedError:
            try:
                return self._refusal or work()
            except UnsavedError as error:
                self._refusal = error
                return error

        def done(result: T | UnsavedError) -> None:
            if isinstance(result, UnsavedError):
                self._waiting.append((work, then))
                self.cause = str(result)
                self._timer.start()
                self.changed.emit()
            elif then is not None:
                then(result)

        self._writer.run(attempt, done, patience)

    def retry(self) -> None:
        if self._writer.busy or not self._waiting:
            return
        waiting, self._waiting = self._waiting, []
        self._timer.stop()
        self._writer.run(lambda: setattr(self, "_refusal", None))
        for work, then in waiting:
            self.run(work, then)
        self._writer.run(lambda: None, lambda _: self.changed.emit())

    def abandon(self) -> None:
        self._timer.stop()
        self._waiting = []
