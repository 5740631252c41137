"""What teamwork adds to the workspace."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.ui.features.teamwork import moving, receiving, sending
from annotator.ui.features.teamwork.background import BackgroundExchange
from annotator.ui.features.teamwork.backups import Backups
from annotator.ui.features.teamwork.checking import check_project, offer_rescue_if_damaged
from annotator.ui.features.teamwork.conflicts import CONFLICTS, ConflictNotices
from annotator.ui.features.teamwork.unsaved import UnsavedBanner
from annotator.ui.features.teamwork.withdrawn import WithdrawnNotice
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import TO_CHECK, Entry, SidebarSection, scope_entry

_WHEN_DONE = SidebarSection(30, "When you are done", may_fold=False)


class TeamworkFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.backups = Backups(services, services.session.create_worker("backups"))
        self.exchange = BackgroundExchange(services)
        self._had_server = services.session.overview.has_server
        services.session.overview_changed.connect(self._follow_server)
        services.session.failed.connect(lambda: offer_rescue_if_damaged(services))
        services.session.file_replaced.connect(partial(moving.survive_replacement, services))

    def actions(self) -> Iterator[Action]:
        services, save_copy = self.services, self.backups.ask_copy
        yield Action("copy", "Save a copy…", "File/4/Copies and backups", partial(save_copy, clean=False))
        yield Action(
            "clean-copy",
            "Save a clean copy, without history…",
            "File/4/Copies and backups",
            partial(save_copy, clean=True),
        )
        yield Action("backups", "Backups…", "File/4/Copies and backups", self.backups.show)
        yield Action("check", "Check this project", "File/4/Copies and backups", partial(check_project, services))
        send, receive = partial(sending.send_copy, services), partial(receiving.ask_copies, services)
        if services.session.overview.made_for:
            yield Action("send", "Send back…", "File/3", send)
            yield Action("receive", "Bring in a newer file…", "File/3", receive)
            yield from self._server_actions()
            return
        yield Action(
            "send-each", "Send each person their papers…", "File/3/Share", partial(sending.ask_reviewers, services)
        )
        yield Action("send", "Send a whole copy…", "File/3/Share", send)
        yield Action("receive", "Receive what came back…", "File/3/Share", receive)
        yield Action("folder", "Shared folder…", "File/3/Share", self.exchange.folder.show)
        yield from self._server_actions()

    def reader_parts(self) -> list[ReaderPart]:
        return [ConflictNotices(self.services), WithdrawnNotice(self.services)]

    def status_items(self) -> list[StatusItem]:
        return [StatusItem(10, self.exchange.status.button)]

    def banners(self) -> list[QWidget]:
        return [UnsavedBanner(self.services), self.exchange.banner]

    def sidebar_entries(self) -> Iterator[Entry]:
        overview = self.services.session.overview
        conflicts = overview.totals.conflicts
        if conflicts or self.services.listing.scope == CONFLICTS:
            yield scope_entry(TO_CHECK, CONFLICTS, conflicts, order=30)
        if overview.made_for and not overview.has_server:
            yield Entry(_WHEN_DONE, "Send back…", "send back", "paper-plane-tilt", colour="accent", action="send")

    def start(self) -> None:
        project = self.services.project
        if project.read_only:
            return
        if project.exchange.made_for:
            sending.greet_reviewer(self.services)
        elif project.syncing.lies_in_synced_folder:
            moving.warn_of_synced_folder(self.services, self.exchange.folder)
        self.exchange.start()

    def is_busy(self) -> bool:
        return self.exchange.is_busy

    def warning_on_closing(self) -> str:
        return self.exchange.status.warning_on_closing

    def stop(self) -> None:
        self.backups.stop()
        self.exchange.stop()

    def _server_actions(self) -> Iterator[Action]:
        """Until a project has a server, only the line that leads to one shows, and in a reviewer's copy none."""
        exchange, action = self.exchange, partial(Action, place="File/3/Share", hides=True, order=1)
        is_reviewers = bool(self.services.session.overview.made_for)
        may_show = self._has_server if is_reviewers else lambda: exchange.can_write
        yield action("server", "Server…", run=exchange.show_server, enabled=may_show)
        yield action("exchange", "Exchange now", run=lambda: exchange.server.exchange_now(), enabled=self._has_server)
        yield action("fetch-pdfs", "Fetch all PDFs", run=lambda: exchange.server.fetch_pdfs(), enabled=self._has_server)
        if not is_reviewers:
            title = "Open this round to reviewers…"
            yield action("open-round", title, run=exchange.ask_to_open_round, enabled=self._chairs_a_server)

    def _follow_server(self) -> None:
        if (has_server := self.services.session.overview.has_server) != self._had_server:
            self._had_server = has_server
            self.services.actions.refresh()

    def _has_server(self) -> bool:
        return self.services.session.overview.has_server and self.exchange.can_write

    def _chairs_a_server(self) -> bool:
        return self._has_server() and self.services.session.overview.you.is_chair
