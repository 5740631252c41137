"""What teamwork adds to the workspace."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.ui.features.teamwork import files, moving
from annotator.ui.features.teamwork.backups import Backups
from annotator.ui.features.teamwork.checking import check_project, offer_rescue_if_damaged
from annotator.ui.features.teamwork.conflicts import CONFLICTS, ConflictNotices
from annotator.ui.features.teamwork.folder import FolderExchange
from annotator.ui.features.teamwork.unsaved import UnsavedBanner
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import TO_CHECK, Entry, scope_entry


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
        is_reviewers_copy = bool(services.project.exchange.made_for)

        def is_whole() -> bool:
            return not is_reviewers_copy

        yield Action("copy", "Save a copy…", "File/3", partial(save_copy, clean=False))
        yield Action("clean-copy", "Save a clean copy, without history…", "File/3", partial(save_copy, clean=True))
        yield Action("backups", "Backups…", "File/3", self.backups.show)
        yield Action("check", "Check this project", "File/3", partial(check_project, services))
        ask_reviewers = partial(files.ask_reviewers, services)
        yield Action("send-each", "Send to reviewers…", "Review/5", ask_reviewers, enabled=is_whole)
        title = "Send back…" if is_reviewers_copy else "Send a whole copy…"
        yield Action("send", title, "Review/5", partial(files.send_copy, services))
        yield Action("receive", "Receive copies…", "Review/5", partial(files.ask_copies, services))
        yield Action("folder", "Shared folder…", "Review/5", self.folder.show, enabled=is_whole)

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

    def start(self) -> None:
        project = self.services.project
        if project.read_only:
            return
        if project.exchange.made_for:
            files.greet_reviewer(self.services)
        elif project.syncing.lies_in_synced_folder:
            moving.warn_of_synced_folder(self.services, self.folder)
        self.folder.exchange()

    def stop(self) -> None:
        self.backups.stop()
        self.folder.stop()
