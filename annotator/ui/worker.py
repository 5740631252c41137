"""Runs work on a thread of its own, in order, and calls back on the GUI thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from annotator.core.errors import AnnotatorError, CancelledError

T = TypeVar("T")


class Worker(QObject):
    failed = Signal(str)
    busy_changed = Signal()
    _finished = Signal()

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, name)
        self.thread_id = self._pool.submit(threading.get_ident).result()
        self._pending: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def run(self, work: Callable[[], T], then: Callable[[T], object] | None = None, patience: float = 0) -> None:
        """Work that ends within `patience` seconds calls back before this returns, so it paints in one frame."""
        future = self._pool.submit(work)
        self._pending.append((future, then))
        if patience and len(self._pending) == 1:
            wait([future], patience)
        if not future.done():
            future.add_done_callback(lambda _: self._finished.emit())
            self.busy_changed.emit()
        elif not patience:  # never calls back from within, or work that starts more work could recurse without end
            self._finished.emit()
        if patience:
            self._deliver()

    def forget(self) -> None:
        """Drops the results of everything so far, and what has not started."""
        while self._pending:
            self._pending.pop()[0].cancel()

    def finish(self) -> None:
        """Waits for everything so far, and calls back."""
        while self._pending:
            wait([self._pending[0][0]])
            self._deliver()

    def wait(self, seconds: float | None) -> bool:
        """For the work in hand, but not for any that its callbacks start. Says whether the thread is free."""
        wait([future for future, _ in self._pending], seconds)
        self._deliver()
        return not self.busy

    def stop(self) -> None:
        self.forget()
        self._pool.shutdown()

    def _deliver(self) -> None:
        try:
            while self._pending and self._pending[0][0].done():
                future, then = self._pending.popleft()
                try:
                    result = future.result()
                except CancelledError:
                    continue
                except AnnotatorError as error:
                    self.failed.emit(str(error))
                    continue
                if then is not None:
                    then(result)
        finally:
            self.busy_changed.emit()
