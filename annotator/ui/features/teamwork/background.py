"""Keeps a project in step with the one place that it remembers, a shared folder or a server."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from annotator.ui.features.teamwork.folder import FolderExchange
from annotator.ui.features.teamwork.status import ExchangeStatus
from annotator.ui.services.services import Services
from annotator.ui.widgets.notice import Notice

if TYPE_CHECKING:
    from annotator.ui.features.teamwork.server.link import ServerLink

_INTERVAL_MS = 20_000


class BackgroundExchange(QObject):
    """It has a thread of its own, so that a place that does not answer holds up nothing else."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._worker = services.session.create_worker("exchanges")
        self._link: ServerLink | None = None
        self.status = ExchangeStatus(services, self._show_sheet)
        self.folder = FolderExchange(services, self._worker, self.status)
        # It says that a round waits to be opened on the server.
        self.banner = Notice()
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.exchange)
        # The first exchange waits for the invitation that the project may have been opened by.
        self._first = QTimer(self, singleShot=True, interval=0)
        self._first.timeout.connect(self.exchange)
        services.navigation.invitation_opened.connect(self._take_invitation)

    @property
    def server(self) -> "ServerLink":
        if self._link is None:
            from annotator.ui.features.teamwork.server.link import ServerLink

            self._link = ServerLink(self._services, self._worker, self.status, self.banner)
        return self._link

    @property
    def is_busy(self) -> bool:
        return self._first.isActive() or (self._link is not None and self._link.is_busy)

    @property
    def can_write(self) -> bool:
        return not (self._services.project.read_only or self._services.project.damaged)

    def start(self) -> None:
        syncing = self._services.project.syncing
        if syncing.has_server or syncing.folder:
            self.status.recall()
            self._first.start()
        self._timer.start()

    def exchange(self) -> None:
        if self.can_write and not self._worker.busy:
            (self.server if self._uses_server() else self.folder).exchange()

    def stop(self) -> None:
        """Exchanges one last time, so that the work does not wait for the next start."""
        self._timer.stop()
        self._first.stop()
        self.status.begin_closing()
        if self._link is not None:
            self._link.stop(exchanges=self.can_write)
        if self.can_write and (self.status.is_shown or self._worker.busy):
            self.folder.exchange()

    def show_server(self) -> None:
        from annotator.ui.features.teamwork.server.sheets import show_server

        show_server(self.server)

    def ask_to_open_round(self) -> None:
        from annotator.ui.features.teamwork.server.questions import ask_to_open_round

        ask_to_open_round(self.server)

    def _uses_server(self) -> bool:
        """A command may have given the project one, or taken it away, since the window last looked."""
        has_server = self._services.project.syncing.has_server
        if has_server != self._services.session.overview.has_server:
            self._services.session.reload()
        return has_server or (self._link is not None and self._link.has_invitation)

    def _show_sheet(self) -> None:
        (self.show_server if self._services.project.syncing.has_server else self.folder.show)()

    def _take_invitation(self, path: Path) -> None:
        self._first.stop()
        self.server.take_invitation(path)
