"""Runs a project's long jobs one after another, each in a process of its own, and reports on them."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.project.jobs import Job, Outcome, Task
from annotator.ui.services.notices import Notices
from annotator.ui.services.session import Session
from annotator.ui.services.worker import OnFailure, OnSuccess

_POLL_INTERVAL_MS = 30


@dataclass(frozen=True, slots=True)
class _Request:
    task: Task
    on_success: OnSuccess[Any]
    on_failure: OnFailure


class Jobs(QObject):
    # The stage, and the share that is done. An empty stage means that no job is running.
    progressed = Signal(str, float)

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session = session
        self._notices = notices
        self._waiting: deque[_Request] = deque()
        self._job: Job | None = None
        self._request: _Request | None = None  # of the running job, unless that was abandoned
        self._timer = QTimer(self, interval=_POLL_INTERVAL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None or bool(self._waiting)

    def run(self, task: Task, on_success: OnSuccess[Any] = None, on_failure: OnFailure = None) -> None:
        """The job sees every edit so far, typed text included. A job that is cancelled counts as failed."""
        self._session.save_typing()
        self._waiting.append(_Request(task, on_success, on_failure))
        self._timer.start()
        self._poll()

    def cancel(self) -> None:
        """Asks the running job to stop, and drops the waiting ones."""
        dropped, self._waiting = self._waiting, deque()
        if self._job is not None:
            self._job.cancel()
        for request in dropped:
            self._conclude(request, Outcome(error=CancelledError()))

    def abandon(self) -> None:
        """Like `cancel`, but nobody is called back. `busy` stays true until the running job has ended."""
        self._waiting.clear()
        self._request = None
        self.cancel()

    def _poll(self) -> None:
        if self._job is not None:
            self._follow(self._job)
        elif self._waiting:
            self.progressed.emit("Starting", 0)
            if not self._session.writer.busy:
                self._start(self._waiting.popleft())
        else:
            self._timer.stop()
            self.progressed.emit("", 0)

    def _start(self, request: _Request) -> None:
        try:
            self._job, self._request = Job(self._session.project, request.task), request
        except Exception as error:
            self._conclude(request, Outcome(error=error))

    def _follow(self, job: Job) -> None:
        outcome = job.poll()
        if outcome is None:
            self.progressed.emit(job.stage, job.done)
            return
        request, self._job = self._request, None
        self._poll()
        if request is not None:
            self._conclude(request, outcome)

    def _conclude(self, request: _Request, outcome: Outcome) -> None:
        if outcome.error is None:
            if request.on_success is not None:
                request.on_success(outcome.result)
            return
        if request.on_failure is not None:
            request.on_failure(outcome.error)
        if isinstance(outcome.error, CancelledError):
            self._notices.show_status(str(outcome.error))
        elif isinstance(outcome.error, AnnotatorError):
            self._session.failed.emit(str(outcome.error))
        else:
            raise outcome.error
