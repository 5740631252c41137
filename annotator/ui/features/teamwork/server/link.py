"""Runs the window's work with a server, one piece at a time, and knows how the server stands."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.serving import Opens, Prospect, ServerState
from annotator.core.wording import count, quoted
from annotator.project import jobs
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.project.teamwork.server.server import LoginError, UnreachableError
from annotator.ui.features.teamwork.sending import greet_reviewer
from annotator.ui.features.teamwork.server.following import RoundFollower
from annotator.ui.features.teamwork.status import ExchangeStatus
from annotator.ui.services.polling import call_when
from annotator.ui.services.services import Services
from annotator.ui.services.worker import OnFailure, Worker
from annotator.ui.widgets.notice import Notice, Step

T = TypeVar("T")
PLACE = "Server"
# In seconds. A refused login is tried again at all because a chair's exchange mends those of a restored server.
_PAUSE_AFTER_REFUSAL = 600
_TRUST_IN_AN_ANSWER = 60
_WAIT_ON_CLOSING = 4
_WAIT_ON_CLOSING_IF_UNREACHABLE = 1
_LONGEST_EXCHANGE_ON_CLOSING = 10


class SheetNotice(Notice):
    """While a sheet with one is open, it says what the window's own strip would say behind that sheet."""


@dataclass(slots=True)
class _Deadline:
    """The window's thread sets it, and work on another thread gives up at its next report of progress."""

    time: float = math.inf

    def check(self, stage: str, done: float) -> None:
        if time.monotonic() >= self.time:
            raise CancelledError

    def set_in(self, seconds: float) -> None:
        self.time = time.monotonic() + seconds


class ServerLink(QObject):
    """`activity` says what the user is waiting for, unless that is a job."""

    changed = Signal()

    def __init__(self, services: Services, worker: Worker, status: ExchangeStatus, banner: Notice) -> None:
        super().__init__(services)
        self.services, self.status = services, status
        self.server = services.project.server
        self.state: ServerState | None = None
        self.activity = ""
        # It reads this copy, also while the other worker waits for the server.
        self.reader = services.session.create_worker("server’s state")
        self._worker, self._banner = worker, banner
        self._follower = RoundFollower(services)
        self._reaching, self._exchanging = _Deadline(), _Deadline()
        self._invitation: Path | None = None
        self._asked_for = 0
        self._is_running = self._is_stopped = False
        # By the wall clock, which also runs while the computer sleeps.
        self._answered_at = 0.0
        self._paused_until = 0.0
        self._told_trouble = ""
        services.session.overview_changed.connect(self.refresh)
        services.session.leaving_file.connect(self.give_up_waiting)
        self.refresh()

    @property
    def is_busy(self) -> bool:
        """Whether something that the user asked for is under way."""
        return bool(self._asked_for)

    @property
    def has_invitation(self) -> bool:
        """Whether one was opened that the server has yet to accept."""
        return self._invitation is not None

    def refresh(self) -> None:
        def read() -> tuple[ServerState | None, Prospect | None]:
            state = self.server.state()
            return state, self.server.prospect() if state and state.awaits_opening else None

        def take(found: tuple[ServerState | None, Prospect | None]) -> None:
            if not self._is_stopped:
                self._take_state(*found)

        if not self._is_stopped:
            self.reader.run(read, take, quiet=True)

    def tell(self, text: str, steps: Sequence[Step] = (), *, trouble: bool = False) -> None:
        sheet = self.services.dialogs.sheet
        ((sheet and sheet.findChild(SheetNotice)) or self.services.notices.strip).tell(text, steps, trouble=trouble)

    def tell_failure(self, error: Exception) -> None:
        if isinstance(error, AnnotatorError):
            self.tell(str(error), trouble=not isinstance(error, CancelledError))

    def exchange(self) -> None:
        """In the background. It never opens a round, since what reviewers have fetched cannot be taken back."""
        if not self.is_busy and time.monotonic() >= self._paused_until:
            if not self.status.is_shown:
                self.status.show(PLACE)
            is_in_doubt = time.time() - self._answered_at > _TRUST_IN_AN_ANSWER
            work = partial(self._sync, self._invitation, self._reaching, is_in_doubt=is_in_doubt)
            self._worker.run(work, self.succeed, self._fail, quiet=True)

    def exchange_now(self) -> None:
        def succeed(report: ExchangeReport) -> None:
            self.succeed(report)
            self.services.notices.show_status(f"{report}." + " Your work has gone out." * bool(report.sent))

        def work() -> ExchangeReport:
            return self._sync(self._invitation, self._reaching, is_in_doubt=True)

        self._told_trouble = ""
        self._start("Exchanging", lambda: self._worker.run(work, *self._ending(succeed, self._fail), quiet=True))

    def take_invitation(self, path: Path) -> None:
        """The copy goes on with this login. While the server cannot be reached, each exchange tries it again."""
        self._invitation, self._paused_until = path, 0
        self.exchange_now()

    def run(
        self,
        activity: str,
        work: Callable[[], T],
        on_success: Callable[[T], object],
        on_failure: OnFailure = None,
        *,
        place: str | None = None,
    ) -> None:
        """For brief work, with the remembered server or at another `place`. Without `on_failure`, a failure is told."""

        def reach_and_work() -> T:
            self.server.reach(self._reaching.check, place)
            return work()

        callbacks = self._ending(on_success, on_failure or self.tell_failure)
        self._start(activity, lambda: self._worker.run(reach_and_work, *callbacks, quiet=True))

    def run_job(self, task: jobs.Task, on_success: Callable[[Any], object], on_failure: OnFailure = None) -> None:
        """For work that may take long. Background exchanges wait for its end."""
        callbacks = self._ending(on_success, on_failure or self.tell_failure)
        self._start("", lambda: self.services.jobs.run(task, *callbacks))

    def fetch_pdfs(self) -> None:
        def tell(counts: tuple[int, int]) -> None:
            fetched, missing = counts
            said = f"Fetched {count(fetched, 'PDF')}."
            if missing:
                why = "They have not reached the server, or are of papers that you are not asked to review now."
                self.tell(f"{said} Not fetched: {missing:,}. {why}")
            else:
                self.tell(f"{said} All are on this computer now." if fetched else "Every PDF is on this computer.")

        self.run_job(jobs.fetch_pdfs, tell)

    def leave(self) -> None:
        def tell(_: None) -> None:
            self._invitation = None
            self._forget_trouble()
            self.status.clear()
            self.services.notices.tell("This copy no longer exchanges through the server. Nothing was deleted.")

        self._start("", lambda: self._worker.run(self.services.project.syncing.stop, *self._ending(tell, None)))

    def succeed(self, report: ExchangeReport) -> None:
        """Takes the report of any exchange."""
        is_newly_invited, self._invitation = self._invitation is not None, None
        self._answered_at, self._paused_until = time.time(), 0
        if self._is_stopped:
            self.status.succeed(PLACE, report)
            return
        session = self.services.session
        self._forget_trouble()
        if is_newly_invited and session.overview.made_for and not session.overview.has_server:
            greet_reviewer(self.services)
        self.status.succeed(PLACE, self._follower.follow(report, self.status.tell))
        if session.overview.has_server:
            session.catch_up()
        else:
            session.reload()
        self.refresh()

    def give_up_waiting(self) -> None:
        """Ends the wait for a server that has not answered yet."""
        self._reaching.set_in(0)
        self._reaching = _Deadline()

    def stop(self, *, exchanges: bool) -> None:
        """What is unsent goes out, if the server answers soon."""
        self._is_stopped = True
        self._follower.stop()
        self.reader.forget()
        self.give_up_waiting()
        self._reaching.set_in(_WAIT_ON_CLOSING_IF_UNREACHABLE if self.status.trouble else _WAIT_ON_CLOSING)
        self._exchanging.set_in(_LONGEST_EXCHANGE_ON_CLOSING)

        def send_the_rest() -> ExchangeReport:
            state = self.server.state()
            if state is None or not state.unsent:
                raise CancelledError
            return self._sync(self._invitation, self._reaching, is_in_doubt=True)

        if exchanges and time.monotonic() >= self._paused_until:
            self._worker.run(send_the_rest, self.succeed, quiet=True)

    def _sync(self, invitation: Path | None, reaching: _Deadline, *, is_in_doubt: bool) -> ExchangeReport:
        """Runs on the worker's thread. Reaching first costs a second login, and makes a wait that can be given up."""
        if is_in_doubt:
            self.server.reach(reaching.check, invitation)
        with self._follower.holding_round():
            return self.services.project.syncing.sync(invitation, self._exchanging.check, opens=Opens.NEVER)

    def _start(self, activity: str, begin: Callable[[], object]) -> None:
        """The work begins once the edits so far are stored, and the work in hand has ended."""
        session = self.services.session

        def begin_unless_stopped() -> None:
            if not self._is_stopped:
                self._is_running, self.activity = True, activity
                begin()
                self.changed.emit()

        if not self.is_busy:
            self.give_up_waiting()
            self.activity = activity
        self._asked_for += 1
        session.save_typing()
        call_when(
            lambda: not (session.writer.busy or self._worker.busy or self._is_running), begin_unless_stopped, self
        )
        self.changed.emit()

    def _ending(
        self, on_success: Callable[[T], object], on_failure: OnFailure
    ) -> tuple[Callable[[T], None], Callable[[Exception], None]]:
        def end(callback: Callable[[Any], object] | None, outcome: object) -> None:
            self._asked_for -= 1
            self._is_running, self.activity = False, ""
            if self._is_stopped:
                return
            if callback is not None:
                callback(outcome)
            self.services.session.reload()
            self.refresh()
            self.changed.emit()

        return partial(end, on_success), partial(end, on_failure)

    def _fail(self, error: Exception) -> None:
        """A server that cannot be reached shows only in the status line, since the next try comes soon."""
        if isinstance(error, CancelledError) or self._is_stopped:
            return
        self._answered_at = 0
        if isinstance(error, UnreachableError):
            self.status.fail(PLACE, error)
        elif self._invitation is not None:  # the login that the copy had may well be in order
            self._invitation = None
            self.tell(f"That invitation was not taken. {error}", trouble=True)
            self._told_trouble = ""
        else:
            self.status.fail(PLACE, error)
            self._tell_trouble_once(error)
        self.refresh()

    def _tell_trouble_once(self, error: Exception) -> None:
        run, steps = self.services.actions.run, list[Step]()
        if isinstance(error, LoginError):
            self._paused_until = time.monotonic() + _PAUSE_AFTER_REFUSAL
            steps.append(("Open an invitation…", partial(run, "join-invitation")))
        if isinstance(error, AnnotatorError) and str(error) != self._told_trouble:
            self._told_trouble = str(error)
            self.services.notices.tell(str(error), [*steps, ("Server…", partial(run, "server"))], trouble=True)

    def _forget_trouble(self) -> None:
        if self._told_trouble and self.services.notices.strip.text == self._told_trouble:
            self.services.notices.dismiss()
        self._told_trouble = ""

    def _take_state(self, state: ServerState | None, prospect: Prospect | None) -> None:
        if state is None and self.state is not None and not self.services.project.syncing.folder:
            self.status.clear()
        self.state = state
        self.status.count_waiting(state.unsent if state else 0)
        text = f"The round {quoted(prospect.round)} is not open to reviewers yet. {prospect}" if prospect else ""
        if not (text and self.services.session.overview.you.is_chair):
            self._banner.hide()
        elif text != self._banner.text:
            open_round = partial(self.services.actions.run, "open-round")
            self._banner.say(text, [("Open this round to reviewers…", open_round)], trouble=True)
        self.changed.emit()
