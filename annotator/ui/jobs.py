"""Runs a project's long jobs one after another, and reports on them."""

from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.project.jobs import Job, Outcome, Task
from annotator.ui.session import Session

_POLL_INTERVAL_MS = 30


class Jobs(QObject):
    # The stage, and the share that is done. An empty stage means that no job is running.
    progressed = Signal(str, float)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._queue: deque[tuple[Task, Callable[[Any], object]]] = deque()
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_POLL_INTERVAL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def run(self, task: Task, then: Callable[[Any], object]) -> None:
        self._queue.append((task, then))
        self._timer.start()
        self._poll()

    def cancel(self) -> None:
        """Stops the running job and drops the waiting ones."""
        while len(self._queue) > (self._job is not None):
            self._queue.pop()
        if self._job is not None:
            self._job.cancel()

    def stop(self) -> None:
        self.cancel()
        self._timer.stop()
        while self._job is not None and self._job.poll(wait=0.1) is None:
            pass
        self._job = None
        self._queue.clear()

    def _poll(self) -> None:
        if not self._queue:
            self._timer.stop()
            self.progressed.emit("", 0)
        elif self._job is None:
            self.progressed.emit("Starting", 0)
            if not self._session.writer.busy:  # a job must see the edits made before it
                self._job = Job(self._session.project, self._queue[0][0])
        elif (outcome := self._job.poll()) is None:
            self.progressed.emit(self._job.stage, self._job.done)
        else:
            self._job = None
            then = self._queue.popleft()[1]
            self._poll()
            self._conclude(outcome, then)

    def _conclude(self, outcome: Outcome, then: Callable[[Any], object]) -> None:
        if outcome.error is None:
            then(outcome.result)
        elif isinstance(outcome.error, CancelledError):
            self._session.told.emit(str(outcome.error), False)
        elif isinstance(outcome.error, AnnotatorError):
            self._session.failed.emit(str(outcome.error))
        else:
            raise outcome.error
