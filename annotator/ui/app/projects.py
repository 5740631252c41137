"""Opens and closes the window's project, without losing an edit and without blocking the window's thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from annotator.core.errors import DamagedError
from annotator.core.wording import count
from annotator.project import settings
from annotator.project.project import Project
from annotator.ui.app.features import FEATURES
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.welcome import Welcome
from annotator.ui.services.input_gate import Hold
from annotator.ui.services.notices import Notices
from annotator.ui.services.polling import call_when
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.workspace.workspace import Workspace

_IGNORED = "Those words were ignored: click a field first."


class Projects(QObject):
    rescue_wanted = Signal(Path)

    # Those of the welcome screen or of the open project, whichever is shown.
    notices: Notices

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._window_action_ids: set[str] = set()
        # It is held from the start of opening or closing to the end. Further requests wait for their turn.
        self._hold: Hold | None = None
        self._requests = 0
        self.worker = Worker("opening", self)
        self.worker.failed.connect(self.warn)
        window.stray_typing.ignored.connect(self._tell_of_ignored_words)
        window.close_wanted.connect(self._close_window)

    @property
    def services(self) -> Services | None:
        return self._window.workspace.services if self._window.workspace else None

    @property
    def busy(self) -> bool:
        return bool(self._requests) or self.worker.busy

    def warn(self, text: str) -> None:
        self.notices.warn(text)

    def show_welcome(self) -> None:
        """Call it only while no project is open."""
        welcome = Welcome(self._window.theme, self._window.commands, self._window.gate, self.open)
        self.notices = welcome.notices
        self._window.present(welcome)
        self._window.setWindowTitle("Annotator")
        welcome.setFocus()

    def show_project(self, project: Project, *, where_left: bool = True) -> Services:
        """Call it only while no project is open."""
        window = self._window
        self._window_action_ids = {action.id for action in window.commands}
        services = Services(project, window.commands, window.dialogs, window.gate, window.theme)
        window.workspace = Workspace(services, FEATURES)
        self.notices = services.notices
        services.navigation.project_wanted.connect(self.open, Qt.ConnectionType.QueuedConnection)
        services.navigation.reopening_wanted.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        services.navigation.rescue_wanted.connect(lambda: self.rescue_wanted.emit(project.path))
        services.session.file_changed.connect(lambda: self._name_window(project.path))
        window.present(window.workspace)
        window.workspace.start(where_left=where_left)
        if recovered := project.recovered_notes:
            services.notices.show_status(f"Recovered {count(recovered, 'text')} that you were typing last time.")
        self._name_window(project.path)
        return services

    def open(
        self,
        path: Path,
        on_success: Callable[[Services], object] | None = None,
        *,
        opener: Callable[[Path], Project] = Project.open,
        where_left: bool = True,
    ) -> None:
        """The project that is open stays open if the other cannot be opened."""

        def show(project: Project) -> None:
            services = self.show_project(project, where_left=where_left)
            if on_success is not None:
                on_success(services)

        def succeed(project: Project) -> None:
            self._leave_project(partial(show, project), if_staying=project.close)

        def fail(error: Exception) -> None:
            self._window.gate.drop_keys()
            self._end_request()
            if isinstance(error, DamagedError):
                self.rescue_wanted.emit(path)

        self._request(f"open {path.name}", lambda: self.worker.run(partial(opener, path), succeed, fail))

    def close(self, on_success: Callable[[], object] | None = None) -> None:
        """Goes back to the welcome screen."""

        def show() -> None:
            self.show_welcome()
            if on_success is not None:
                on_success()

        self._request("close the project", partial(self._leave_project, show))

    def _tell_of_ignored_words(self) -> None:
        if self.services is not None:
            self.notices.show_status(_IGNORED)

    def _reopen(self, why: str) -> None:
        if (services := self.services) is not None:
            self.close(partial(self.open, services.project.path, lambda reopened: reopened.notices.warn(why)))

    def _close_window(self) -> None:
        def close() -> None:
            self._window.gate.drop_keys()
            self._window.present(QWidget())
            QTimer.singleShot(0, self._window, self._window.close)  # not from within the event that asked for this

        self._request("close the window", partial(self._leave_project, close, keeps_picture=True))

    def _request(self, purpose: str, then: Callable[[], object]) -> None:
        """Lets earlier requests and held keys through, holds all further input, and stores every edit so far."""

        def begin() -> None:
            self._hold = self._window.gate.hold(purpose)
            self._store_edits(then)

        self._requests += 1
        call_when(lambda: self._hold is None and self._window.gate.is_open, begin, self)

    def _end_request(self) -> None:
        assert self._hold is not None
        self._hold.release()
        self._hold = None
        self._requests -= 1

    def _store_edits(self, then: Callable[[], object]) -> None:
        """Edits that the disk has refused are tried once more."""
        if (services := self.services) is None:
            then()
            return
        writer = services.session.writer

        def retry() -> None:
            writer.retry_backlog()
            call_when(lambda: not writer.busy, then, self)

        services.session.save_typing()
        call_when(lambda: not writer.busy, retry, self)

    def _leave_project(
        self, then: Callable[[], object], if_staying: Callable[[], object] | None = None, *, keeps_picture: bool = False
    ) -> None:
        """Closes the open project, if there is one, and ends the request."""
        window, workspace = self._window, self._window.workspace

        def finish() -> None:
            window.dialogs.dismiss()
            if workspace is not None:
                window.workspace = None
                window.commands.remove([a for a in window.commands if a.id not in self._window_action_ids])
                window.commands.show_purpose_menu({})
                workspace.close_project()
                window.last_screen.keep(picture, workspace.services.project.path, window.theme)
            self._end_request()
            then()

        window.dialogs.dismiss()
        picture = window.grab() if keeps_picture and workspace and workspace.may_be_pictured else None
        if workspace is None:
            finish()
        elif self._may_lose_unsaved_edits(workspace) and self._closes_despite_warnings(workspace):
            try:
                workspace.stop()
            finally:  # a fault in a feature must not leave a window that can never be closed
                call_when(workspace.services.is_project_unused, finish, self)
        else:
            window.gate.drop_keys()
            self._end_request()
            if if_staying is not None:
                if_staying()

    def _may_lose_unsaved_edits(self, workspace: Workspace) -> bool:
        """Asks, if there are any."""
        texts = workspace.unsaved_texts()
        if not (texts or workspace.services.session.writer.backlog_size):
            return True
        question = "Some edits could not be saved to the disk. Close anyway, and lose them?"
        if texts:
            question += " The text of the notes goes to the clipboard."
        close, cancel = QMessageBox.StandardButton.Close, QMessageBox.StandardButton.Cancel
        if QMessageBox.warning(self._window, "Annotator", question, close | cancel, cancel) != close:
            return False
        if texts:
            QApplication.clipboard().setText("\n\n".join(texts))
        return True

    def _closes_despite_warnings(self, workspace: Workspace) -> bool:
        """Asks, if there are any."""
        warning = " ".join(filter(None, (feature.warning_on_closing() for feature in workspace.features)))
        close, cancel = QMessageBox.StandardButton.Close, QMessageBox.StandardButton.Cancel
        return not warning or QMessageBox.warning(self._window, "Annotator", warning, close | cancel, close) == close

    def _name_window(self, path: Path) -> None:
        self._window.setWindowTitle(f"{path.stem} – Annotator")
        settings.remember_project(path)
