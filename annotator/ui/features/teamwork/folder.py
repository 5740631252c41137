"""Keeps a project in step with its shared folder, in the background."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.controls import button, column, label, row, tooltip

_INTERVAL_MS = 20_000
_EXPLANATION = (
    "Choose a folder that Dropbox, Syncthing, git or a network drive keeps in step. Everyone keeps a project of their "
    "own, and Annotator exchanges the changes through that folder, three times a minute. Whoever can read it can read "
    "everything except private notes. A newcomer chooses File > Share > Join a shared folder."
)


class FolderExchange(QObject):
    def __init__(self, services: Services, worker: Worker) -> None:
        super().__init__(services)
        self._services = services
        self._worker = worker
        self._syncing = services.project.syncing
        self._last_exchange: datetime | None = None
        self._details = ""
        self.status = button("", self.show, "quiet", name="Shared folder")
        self.status.hide()
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.exchange)
        self._timer.start()

    def exchange(self) -> None:
        """A failure shows only in the status line, since the next try comes soon."""
        if self._can_write() and not self._worker.busy:
            self._worker.run(self._sync_if_shared, self._succeed, self._fail, quiet=True)

    def start_using(self, folder: Path) -> None:
        if self._can_write():
            self._worker.run(partial(self._syncing.sync, folder), self._succeed)

    def stop(self) -> None:
        """Exchanges one last time, so that the work does not wait for the next start."""
        self._timer.stop()
        if self._can_write() and (self.status.text() or self._worker.busy):
            self._worker.run(self._sync_if_shared, quiet=True)

    def show(self) -> None:
        dialogs, folder = self._services.dialogs, self._syncing.folder

        def leave() -> None:
            self._worker.run(self._syncing.stop, lambda _: self._show_status("", ""))

        ask_folder = partial(dialogs.files.ask_folder, "The shared folder", self.start_using)
        content = column(label("Shared folder", "subtitle"), label(_EXPLANATION, "muted", wrap=True))
        default = button("Choose a folder…", dialogs.closing(ask_folder), "" if folder else "primary")
        buttons = row(None, button("Close", dialogs.dismiss), default)
        if folder:
            content.addWidget(label(f"{folder}\n{self._details}", wrap=True))
            buttons.insertWidget(0, button("Stop using it", dialogs.closing(leave), "link"))
            default = button("Exchange now", dialogs.closing(self.exchange), "primary")
            buttons.addWidget(default)
        content.addLayout(buttons)
        dialogs.open("Shared folder", content, default, default=default)

    def _can_write(self) -> bool:
        return not (self._services.project.read_only or self._services.project.damaged)

    def _sync_if_shared(self) -> ExchangeReport | None:
        folder = self._syncing.folder
        return self._syncing.sync(folder) if folder else None

    def _succeed(self, report: ExchangeReport | None) -> None:
        if report is None:
            return
        self._last_exchange = now = datetime.now()
        details = " ".join([f"Last exchanged on {now:%d %b, %H:%M}.", *report.warnings])
        self._show_status(f"Exchanged at {now:%H:%M}", details)
        if report.changed:
            self._services.session.catch_up()

    def _fail(self, error: Exception) -> None:
        since = f" since {self._last_exchange:%d %b, %H:%M}" if self._last_exchange else ""
        self._show_status(f"Not exchanged{since}", str(error))

    def _show_status(self, state: str, details: str) -> None:
        """The state is empty while there is no shared folder."""
        self._details = details
        self.status.setText(state)
        self.status.setToolTip(tooltip(details))
        self.status.setVisible(bool(state))
