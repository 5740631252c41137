"""Has a reviewer's window follow the chair: to a new round, without losing what is typed, and to new assignments."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from annotator.core.wording import count
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.services import scopes
from annotator.ui.services.services import Services
from annotator.ui.services.stray_typing import TextField

_LOOK_AGAIN_MS = 200


class RoundFollower(QObject):
    """An exchange changes the copy's round on another thread. Until the window follows, edits go to the old one."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._server = services.project.server
        self._is_reviewers = bool(services.session.overview.made_for)
        # The exchange's thread sets these two.
        self._is_holding = False
        self._new_round = ""
        self._remarks: list[str] = []
        self._tell: Callable[[Sequence[str]], object] | None = None
        self._timer = QTimer(self, interval=_LOOK_AGAIN_MS)
        self._timer.timeout.connect(self._go_unless_typing)
        # The round that was counted last, how many of its papers were assigned to the reviewer, and how many done.
        self._assigned: tuple[str, int, int] | None = None
        if self._is_reviewers:
            services.session.overview_changed.connect(self._tell_of_new_papers)
            self._tell_of_new_papers()

    @contextmanager
    def holding_round(self) -> Iterator[None]:
        """Wraps an exchange. One that fails may have changed the round, so the hold lasts until one succeeds."""
        if self._is_reviewers:
            self._is_holding |= self._server.hold_round()
        yield
        if self._is_holding:
            self._new_round = self._server.release_round()
            self._is_holding = bool(self._new_round)

    def follow(self, report: ExchangeReport, tell: Callable[[Sequence[str]], object]) -> ExchangeReport:
        """Returns what can be told now. The warnings that come with a new round are told once the window is there."""
        if not self._new_round:
            return report
        self._remarks += [text for text in report.warnings if text not in self._remarks]
        self._tell = tell
        self._timer.start()
        self._go_unless_typing()
        if self._timer.isActive():
            self._services.notices.show_status(f"{self._new_round} has begun. You go there when you leave this text.")
        return replace(report, warnings=())

    def stop(self) -> None:
        self._timer.stop()
        self._tell_remarks()

    def _go_unless_typing(self) -> None:
        dialogs = self._services.dialogs
        focused = dialogs.window().focusWidget()
        if dialogs.sheet is None and not (isinstance(focused, TextField) and not focused.isReadOnly()):
            self._timer.stop()
            if name := self._new_round:
                self._new_round = ""
                self._services.session.use_round(name, self._arrive)

    def _arrive(self) -> None:
        """The paper in hand may not be in the new round."""
        listing = self._services.listing
        if not listing.scope.is_queue:
            self._services.navigation.show_scope(scopes.QUEUE)
        self._tell_remarks()

    def _tell_of_new_papers(self) -> None:
        """They join the list without moving the selection, and so might be overlooked."""
        services, overview = self._services, self._services.session.overview
        if not overview.counted:
            return
        before, self._assigned = self._assigned, (overview.round.name, overview.you.assigned, overview.you.done)
        if before is None or before[0] != overview.round.name:
            return
        if (more := overview.you.assigned - before[1] - max(overview.you.done - before[2], 0)) > 0:
            text = f"New in your queue: {count(more, 'paper')}."
            shows_trouble = bool(services.notices.strip.text) and services.notices.strip.is_trouble
            if services.listing.scope.is_queue or shows_trouble:
                services.notices.show_status(text)
            else:
                services.notices.tell(text, [("Show my queue", partial(services.navigation.show_scope, scopes.QUEUE))])

    def _tell_remarks(self) -> None:
        remarks, self._remarks = self._remarks, []
        if self._tell is not None:
            self._tell(remarks)
