"""The main window. It loads nothing of a project, so that it can be shown before the slow imports."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMargins, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from annotator.project import settings
from annotator.ui.app.last_screen import LastScreen
from annotator.ui.app.menus import fill_menus
from annotator.ui.services.actions import Actions
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.input_gate import InputGate
from annotator.ui.services.stray_typing import StrayTyping, TextField
from annotator.ui.widgets.controls import column, empty, frame
from annotator.ui.widgets.theme import Theme

if TYPE_CHECKING:
    from annotator.ui.workspace.workspace import Workspace

# Room for the window manager's title bar and borders, whose size is not known before the window is shown.
_FRAME = QMargins(4, 40, 4, 8)


class MainWindow(QMainWindow):
    dropped = Signal(QMimeData)
    # The window stays open until `workspace` is None.
    close_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Annotator")
        self.setAcceptDrops(True)
        self.theme = Theme(self)
        self.workspace: Workspace | None = None
        self.last_screen = LastScreen(self)
        self._content = column()
        centre = frame(self._content)
        self.setCentralWidget(centre)
        self.dialogs = Dialogs(centre, self.theme)
        self.gate = InputGate(centre)
        self.commands = Actions(self, self.theme, self.gate)
        self.stray_typing = StrayTyping(self, self.gate)
        self.commands.words_expected.connect(self.stray_typing.expect)
        self.dialogs.toggled.connect(self.commands.suspend)
        self.commands.replaced.connect(self._fill_menus)
        if not self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode())):
            self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(QSize(1366, 768)))

    def present(self, content: QWidget) -> None:
        self.last_screen.hide()
        empty(self._content)
        self._content.addWidget(content)
        self._fill_menus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a disabled field ends up here, and whoever clicked goes on to type."""
        clicked = self.childAt(event.position().toPoint())
        if clicked and (isinstance(clicked, TextField) or isinstance(clicked.parentWidget(), TextField)):
            self.stray_typing.expect()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Text dragged within the window is a selection that slipped, not abstracts.
        is_wanted = event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText())
        if is_wanted and not self.gate.purpose:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace is not None:
            self.close_wanted.emit()
        event.setAccepted(self.workspace is None)
        settings.put("geometry", self.saveGeometry().toHex().toStdString())

    def _fill_menus(self) -> None:
        fill_menus(self.menuBar(), self.commands)
        self.commands.refresh()
