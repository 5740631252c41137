"""What teamwork adds to the workspace."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.ui.features.teamwork import moving, receiving, sending
from annotator.ui.features.teamwork.backups import Backups
from annotator.ui.features.teamwork.checking import check_project, offer_rescue_if_damaged
from annotator.ui.features.teamwork.conflicts import CONFLICTS, ConflictNotices
from annotator.ui.features.teamwork.folder import FolderExchange
from annotator.ui.features.teamwork.unsaved import UnsavedBanner
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import TO_CHECK, Entry, SidebarSection, scope_entry

_WHEN_DONE = SidebarSection(30, "When you are done", may_fold=False)


class TeamworkFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        worker = services.session.create_worker("backups and exchanges")
        self.backups = Backups(services, worker)
        self.folder = FolderExchange(services, worker)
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
            return
        yield Action(
            "send-each", "Send each person their papers…", "File/3/Share", partial(sending.ask_reviewers, services)
        )
        yield Action("send", "Send a whole copy…", "File/3/Share", send)
        yield Action("receive", "Receive what came back…", "File/3/Share", receive)
        yield Action("folder", "Shared folder…", "File/3/Share", self.folder.show)

    def reader_parts(self) -> list[ReaderPart]:
        return [ConflictNotices(self.services)]

    def status_items(self) -> list[StatusItem]:
        return [StatusItem(10, self.folder.status)]

    def banners(self) -> list[QWidget]:
        return [UnsavedBanner(self.services)]

    def sidebar_entries(self) -> Iterator[Entry]:
        conflicts = self.services.session.overview.totals.conflicts
        if conflicts or self.services.listing.scope == CONFLICTS:
            yield scope_entry(TO_CHECK, CONFLICTS, conflicts, order=30)
        if self.services.session.overview.made_for:
            yield Entry(_WHEN_DONE, "Send back…", "send back", "paper-plane-tilt", colour="accent", action="send")

    def start(self) -> None:
        project = self.services.project
        if project.read_only:
            return
        if project.exchange.made_for:
            sending.greet_reviewer(self.services)
        elif project.syncing.lies_in_synced_folder:
            moving.warn_of_synced_folder(self.services, self.folder)
        self.folder.exchange()

    def stop(self) -> None:
        self.backups.stop()
        self.folder.stop()
