"""Runs work on a thread of its own, in order, and calls back on the window's thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from annotator.core.errors import AnnotatorError, CancelledError

T = TypeVar("T")
OnSuccess = Callable[[T], object] | None
OnFailure = Callable[[Exception], object] | None


@dataclass(frozen=True, slots=True)
class _Task:
    future: Future[Any]
    on_success: OnSuccess[Any]
    on_failure: OnFailure
    is_quiet: bool


class Worker(QObject):
    # The message of a failure that the user should hear of.
    failed = Signal(str)
    busy_changed = Signal()
    _finished = Signal()

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, name)
        self.thread_id = self._pool.submit(threading.get_ident).result()
        self._pending: deque[_Task] = deque()
        self._forgotten: Future[Any] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether a callback is still to come."""
        return bool(self._pending)

    @property
    def is_working(self) -> bool:
        """Unlike `busy`, this also counts work that was forgotten after it had started."""
        return self.busy or (self._forgotten is not None and not self._forgotten.done())

    def run(
        self,
        work: Callable[[], T],
        on_success: OnSuccess[T] = None,
        on_failure: OnFailure = None,
        *,
        patience: float = 0,
        quiet: bool = False,
    ) -> None:
        """Calls exactly one of the two callbacks, unless the work is forgotten.

        `on_failure` is for putting things right. After it, an AnnotatorError is announced through `failed` unless
        the work is `quiet` or was cancelled, and any other exception is raised as the bug that it is.

        A read that ends within `patience` seconds calls back before this returns, so that it is painted in one frame.
        """
        future = self._pool.submit(work)
        self._pending.append(_Task(future, on_success, on_failure, quiet))
        if patience and len(self._pending) == 1 and wait([future], patience).done:
            self._deliver()
        else:
            future.add_done_callback(lambda _: self._finished.emit())
            self.busy_changed.emit()

    def forget(self) -> None:
        """Drops the work that has not started, and the callbacks of all work so far."""
        while self._pending:
            future = self._pending.pop().future
            if not future.cancel() and not future.done():
                self._forgotten = future

    def wait(self, seconds: float | None = None) -> bool:
        """Blocks until the work in hand has called back, and says whether the thread is free. Use it only for reads."""
        wait([task.future for task in self._pending], seconds)
        self._deliver()
        return not self.busy

    def stop(self) -> None:
        self.forget()
        self._pool.shutdown()

    def _deliver(self) -> None:
        try:
            while self._pending and self._pending[0].future.done():
                self._call_back(self._pending.popleft())
        finally:
            self.busy_changed.emit()

    def _call_back(self, task: _Task) -> None:
        try:
            result = task.future.result()
        except Exception as error:
            if task.on_failure is not None:
                task.on_failure(error)
            if not isinstance(error, AnnotatorError):
                raise
            if not task.is_quiet and not isinstance(error, CancelledError):
                self.failed.emit(str(error))
        else:
            if task.on_success is not None:
                task.on_success(result)
