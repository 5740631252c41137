"""Stores edits in order on one thread. It offers no way to block on that thread, which may be waiting for a lock."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import UnsavedError
from annotator.ui.services.input_gate import Hold, InputGate
from annotator.ui.services.worker import OnFailure, OnSuccess, Worker

T = TypeVar("T")

_RETRY_MS = 5000
# An ordinary edit is stored in a few milliseconds. One that takes longer than this no longer keeps keys waiting.
_LONGEST_KEY_DELAY_MS = 250


class Writer(QObject):
    """Edits that the disk refuses go to a backlog, from which they are tried again in their order."""

    busy_changed = Signal()
    backlog_changed = Signal()
    failed = Signal(str)

    def __init__(self, worker: Worker, gate: InputGate) -> None:
        super().__init__(worker)
        self._worker = worker
        self._gate = gate
        self._backlog: list[Callable[[], None]] = []
        self.backlog_cause = ""
        self._refusal: UnsavedError | None = None  # only the writer's thread touches this
        self._waiting_for_idle: deque[tuple[Hold, Callable[[], object]]] = deque()
        self._key_hold: Hold | None = None
        self._key_timer = QTimer(self, singleShot=True, interval=_LONGEST_KEY_DELAY_MS)
        self._key_timer.timeout.connect(self._release_keys)
        self._retry_timer = QTimer(self, interval=_RETRY_MS)
        self._retry_timer.timeout.connect(self.retry_backlog)
        worker.busy_changed.connect(self._on_busy_changed)
        worker.failed.connect(self.failed)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    @property
    def backlog_size(self) -> int:
        return len(self._backlog)

    def write(
        self,
        work: Callable[[], T],
        on_success: OnSuccess[T] = None,
        on_failure: OnFailure = None,
        *,
        holds_keys: bool = True,
    ) -> None:
        """Stores an edit after those before it. If the disk refuses it, neither callback is called until a retry.

        The next key usually means the result of this edit, so with `holds_keys` it waits a moment for that.
        """

        def attempt() -> T | UnsavedError:
            try:
                return self._unless_refused(work)
            except UnsavedError as error:
                self._refusal = error
                return error

        def conclude(result: T | UnsavedError) -> None:
            if isinstance(result, UnsavedError):
                self._backlog.append(partial(self.write, work, on_success, on_failure, holds_keys=False))
                self.backlog_cause = str(result)
                self._retry_timer.start()
                self.backlog_changed.emit()
            elif on_success is not None:
                on_success(result)

        if holds_keys and self._key_hold is None:
            self._key_hold = self._gate.hold_keys()
            self._key_timer.start()
        self._worker.run(attempt, conclude, on_failure)

    def write_once(self, work: Callable[[], T], on_success: OnSuccess[T], on_failure: OnFailure) -> None:
        """Like `write`, but it fails where that would go to the backlog."""
        self._worker.run(partial(self._unless_refused, work), on_success, on_failure)

    def run(self, work: Callable[[], T], on_success: OnSuccess[T] = None, on_failure: OnFailure = None) -> None:
        """Runs work in turn with the edits, whatever the backlog holds: a read that must see them, or a draft."""
        self._worker.run(work, on_success, on_failure)

    def after_edits(self, purpose: str, then: Callable[[], object]) -> None:
        """Calls `then` once the edits so far are stored and shown. Until then, input is held for that `purpose`."""
        if self.busy:
            self._waiting_for_idle.append((self._gate.hold(purpose), then))
        else:
            then()

    def retry_backlog(self) -> None:
        if self.busy or not self._backlog:
            return
        backlog, self._backlog = self._backlog, []
        self._retry_timer.stop()
        self._worker.run(self._clear_refusal)
        for write_again in backlog:
            write_again()
        self._worker.run(lambda: None, lambda _: self.backlog_changed.emit())

    def abandon_backlog(self) -> None:
        self._retry_timer.stop()
        self._backlog = []

    def _unless_refused(self, work: Callable[[], T]) -> T:
        """Once one edit has been refused, later ones must not overtake it."""
        if self._refusal is not None:
            raise self._refusal
        return work()

    def _clear_refusal(self) -> None:
        self._refusal = None

    def _release_keys(self) -> None:
        self._key_timer.stop()
        if self._key_hold is not None:
            self._key_hold.release()

    def _on_busy_changed(self) -> None:
        if not self.busy:
            self._release_keys()
            self._key_hold = None  # kept until now, so that a long wait delays keys once and not after every edit
        while self._waiting_for_idle and not self.busy:
            hold, then = self._waiting_for_idle.popleft()
            hold.release()
            then()
        self.busy_changed.emit()
