"""The main window: it shows the welcome screen or one project, and takes files from outside."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMessageBox, QWidget

from annotator.core.errors import AnnotatorError, DamagedError
from annotator.project import settings
from annotator.project.library.inputs import Input, gathered, pasted
from annotator.project.project import SUFFIX, Project
from annotator.ui.actions import Action, Actions
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import column, empty, frame
from annotator.ui.parts.notice import Notice
from annotator.ui.parts.sheets import Sheets
from annotator.ui.shell import guides, rebinding
from annotator.ui.shell.catalogue import window_actions
from annotator.ui.theme import Theme
from annotator.ui.welcome.screen import Welcome
from annotator.ui.worker import Worker
from annotator.ui.workspace.catalogue import LIST_MENU, READER_TOOLS, workspace_actions
from annotator.ui.workspace.review_actions import round_actions
from annotator.ui.workspace.screen import Workspace

if TYPE_CHECKING:
    from annotator.ui.importing.sheet import ImportSheet

_LISTING_PATIENCE = 0.05


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.theme = Theme(self)
        self.commands = Actions(self, self.theme)
        self.workspace: Workspace | None = None
        self.notice: Notice | None = None
        self.importing: ImportSheet | None = None
        self.previewer = Worker("previews", self)
        self.previewer.failed.connect(self.warn)
        self._workspace_actions: list[Action] = []
        self._round_actions: list[Action] = []
        self._content = column()
        centre = frame(self._content)
        self.setCentralWidget(centre)
        self.sheets = Sheets(centre)
        self.sheets.toggled.connect(self.commands.suspend)
        self.commands.add(window_actions(self))
        if not self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode())):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))

    def show_welcome(self) -> None:
        if self._leave_project():
            welcome = Welcome(self.theme, self.commands, self.open_project)
            self._present(welcome, welcome.notice)
            self.setWindowTitle("Annotator")
            welcome.setFocus()

    def show_project(self, project: Project, *, where_left: bool = True) -> bool:
        if not self._leave_project():
            project.close()
            return False
        self.workspace = workspace = Workspace(project, self.theme, self.sheets)
        self._workspace_actions = workspace_actions(workspace)
        self.commands.add(self._workspace_actions)
        self._offer_round_actions()
        workspace.round_changed.connect(self._offer_round_actions)
        workspace.reader.add_tools([self.commands.button(id_) for id_ in READER_TOOLS])
        workspace.keeping.open_wanted.connect(self.open_project, Qt.ConnectionType.QueuedConnection)
        workspace.keeping.rescue_wanted.connect(lambda: self.offer_rescue(project.path))
        workspace.keeping.moved.connect(lambda: self._name_after(project.path))
        workspace.state_changed.connect(self.commands.refresh)
        workspace.browser.import_wanted.connect(self.ask_files)
        workspace.table.customContextMenuRequested.connect(self._show_list_menu)
        self._present(workspace, workspace.notice)
        workspace.start(where_left=where_left)
        self._name_after(project.path)
        return True

    def open_project(self, path: Path) -> bool:
        return self._open(Project.open, path)

    def offer_rescue(self, path: Path) -> None:
        from annotator.ui.shell.recovering import offer_rescue

        if self.notice is None:
            self.show_welcome()
        offer_rescue(self, path)

    def ask_to_join(self) -> None:
        from annotator.ui.shell.recovering import ask_to_join

        ask_to_join(self)

    def open_sample(self) -> None:
        opened = self._open(Project.open_or_create, settings.data_folder() / f"Sample{SUFFIX}")
        if opened and self.workspace and not self.workspace.session.overview.sources:
            self.workspace.transfers.import_sample()

    def take_files(self, paths: Sequence[Path]) -> None:
        """Offers to receive copies of the open project, opens another project, and offers to import the others."""
        projects = [path for path in paths if path.suffix.lower() == SUFFIX]
        files = [path for path in paths if path not in projects]
        if self.workspace and any(map(self.workspace.session.project.exchange.is_copy, projects)):
            self.workspace.files.receive(
                projects, partial(self.open_project, projects[0]) if len(projects) == 1 else None
            )
        elif (not projects or self.open_project(projects[0])) and files:
            self.previewer.run(partial(gathered, files), self._preview, _LISTING_PATIENCE)

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def ask_files(self) -> None:
        file_dialogs.ask_files(self, "Import abstracts", "", self.take_files, several=True)

    def ask_folder(self) -> None:
        file_dialogs.ask_folder(self, "Import a folder", lambda path: self.take_files([path]))

    def ask_project(self) -> None:
        kinds = f"Annotator projects (*{SUFFIX})"
        file_dialogs.ask_files(self, "Open a project", kinds, lambda paths: self.open_project(paths[0]), several=False)

    def ask_new_project(self) -> None:
        def create(path: Path) -> None:
            self._open(Project.create, path)

        file_dialogs.ask_new_file(self, "New project", f"Review{SUFFIX}", "Annotator project", SUFFIX, create)

    def show_palette(self) -> None:
        guides.show_palette(self.sheets, self.commands, self.workspace.navigation.places() if self.workspace else ())

    def show_keys(self) -> None:
        guides.show_keys(self.sheets, self.commands)

    def show_manual(self) -> None:
        from annotator.ui.shell.manual import Manual

        Manual(self.sheets, self.theme)

    def change_key(self) -> None:
        rebinding.ask_action(self.sheets, self.commands)

    def warn(self, text: str) -> None:
        if self.notice is None:
            self.show_welcome()
        assert self.notice
        self.notice.warn(text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Text dragged within the window is a selection that slipped, not abstracts.
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._leave_project())
        settings.put("geometry", self.saveGeometry().toHex().toStdString())

    def _take(self, data: QMimeData | None) -> None:
        files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.take_files(files)
        elif data is None or not data.text().strip():
            self.warn("There is no text to paste. Copy some abstracts first, with a blank line between them.")
        else:
            self._preview([pasted(data.text())])

    def _preview(self, inputs: Sequence[Input]) -> None:
        from annotator.ui.importing.sheet import ImportSheet

        if self.importing is not None and self.importing.is_open:
            self.importing.add(inputs)
        else:
            self.importing = ImportSheet(self.sheets, self.theme, self.previewer, inputs, self._import)

    def _import(self, inputs: Sequence[Input]) -> None:
        """Into the open project, else the default one."""
        if self.workspace is None:
            self._open(Project.open_or_create, settings.default_project(), where_left=False)
        if self.workspace is not None:
            self.workspace.transfers.import_inputs(inputs)

    def _open(self, opening: Callable[[Path], Project], path: Path, *, where_left: bool = True) -> bool:
        if self.workspace is not None:
            self.workspace.save_typing()
        try:
            project = opening(path)
        except AnnotatorError as error:
            self.warn(str(error))
            if isinstance(error, DamagedError):
                self.offer_rescue(path)
            return False
        return self.show_project(project, where_left=where_left)

    def _offer_round_actions(self) -> None:
        if self.workspace is not None:
            self.commands.remove(self._round_actions)
            self._round_actions = round_actions(self.workspace)
            self.commands.add(self._round_actions)
            guides.fill_menus(self.menuBar(), self.commands)
            self.commands.refresh()

    def _name_after(self, path: Path) -> None:
        self.setWindowTitle(f"{path.stem} – Annotator")
        settings.remember_project(path)

    def _present(self, screen: QWidget, notice: Notice) -> None:
        empty(self._content)
        self._content.addWidget(screen)
        self.notice = notice
        guides.fill_menus(self.menuBar(), self.commands)
        self.commands.refresh()

    def _leave_project(self) -> bool:
        """False if the user would rather stay, because an edit cannot be saved."""
        self.sheets.dismiss()
        if (workspace := self.workspace) is None:
            return True
        workspace.save_typing()
        workspace.session.writer.finish()
        workspace.session.backlog.retry()
        workspace.session.writer.finish()
        notes = workspace.panel.note.unsaved + workspace.panel.private_note.unsaved
        if (notes or workspace.session.backlog.size) and not self._gives_up(notes):
            return False
        self.workspace = None
        workspace.shut()
        self.commands.remove([*self._workspace_actions, *self._round_actions])
        self._round_actions = []
        return True

    def _gives_up(self, notes: list[str]) -> bool:
        question = "Some edits could not be saved to the disk. Close anyway, and lose them?"
        question += " The text of the notes goes to the clipboard." * bool(notes)
        answers = QMessageBox.StandardButton
        if (
            QMessageBox.warning(self, "Annotator", question, answers.Close | answers.Cancel, answers.Cancel)
            != answers.Close
        ):
            return False
        if notes:
            QApplication.clipboard().setText("\n\n".join(notes))
        return True

    def _show_list_menu(self, at: QPoint) -> None:
        if self.workspace is not None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.commands.fill(menu, [id_ for id_ in LIST_MENU if self.commands[id_].isEnabled()])
            menu.popup(self.workspace.table.viewport().mapToGlobal(at))
