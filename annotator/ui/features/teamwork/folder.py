"""Exchanges through a shared folder, and has the sheet that chooses one."""

from functools import partial
from pathlib import Path

from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.features.teamwork.status import ExchangeStatus
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.controls import button, column, label, row

_PLACE = "Shared folder"
_EXPLANATION = (
    "Choose a folder that Dropbox, Syncthing, git or a network drive keeps in step. Everyone keeps a project of their "
    "own, and Annotator exchanges the changes through that folder, three times a minute. Whoever can read it can read "
    "everything except private notes. A newcomer chooses File > Share > Join a shared folder."
)
_IN_PLACE_OF_THE_SERVER = "This copy exchanges through a server. If you choose a folder, it no longer does."
_MOST_NEWS = 3


class FolderExchange:
    def __init__(self, services: Services, worker: Worker, status: ExchangeStatus) -> None:
        self._services = services
        self._worker = worker
        self._status = status
        self._syncing = services.project.syncing

    def exchange(self) -> None:
        """A failure shows only in the status line, since the next try comes soon."""
        self._worker.run(self._sync_if_shared, self._succeed, partial(self._status.fail, _PLACE), quiet=True)

    def start_using(self, folder: Path) -> None:
        if not (self._services.project.read_only or self._services.project.damaged):
            self._worker.run(partial(self._syncing.sync, folder), self._succeed)

    def show(self) -> None:
        dialogs, folder, status = self._services.dialogs, self._syncing.folder, self._status

        def leave() -> None:
            self._worker.run(self._syncing.stop, lambda _: status.clear())

        ask_folder = partial(dialogs.files.ask_folder, "The shared folder", self.start_using)
        content = column(label(_PLACE, "subtitle"), label(_EXPLANATION, "muted", wrap=True))
        default = button("Choose a folder…", dialogs.closing(ask_folder), "" if folder else "primary")
        buttons = row(None, button("Close", dialogs.dismiss), default)
        if folder:
            details = " ".join([status.trouble or status.when, *status.news[:_MOST_NEWS]])
            content.addWidget(label(f"{folder}\n{details}", wrap=True))
            buttons.insertWidget(0, button("Stop using it", dialogs.closing(leave), "link"))
            default = button("Exchange now", dialogs.closing(self.exchange), "primary")
            buttons.addWidget(default)
        elif self._syncing.has_server:
            content.addWidget(label(_IN_PLACE_OF_THE_SERVER, "warning", wrap=True))
        content.addLayout(buttons)
        dialogs.open(_PLACE, content, default, default=default)

    def _sync_if_shared(self) -> ExchangeReport | None:
        folder = self._syncing.folder
        return self._syncing.sync(folder) if folder else None

    def _succeed(self, report: ExchangeReport | None) -> None:
        if report is None:
            return
        session = self._services.session
        self._status.succeed(_PLACE, report)
        if session.overview.has_server:  # the folder has just taken its place
            session.reload()
        elif report.changed:
            session.catch_up()
