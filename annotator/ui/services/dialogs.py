"""Asks the user things: in sheets, which are small forms inside the window, and in the system's file dialogs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QPushButton, QWidget
from shiboken6 import isValid

from annotator.ui.widgets.controls import Field, Item, button, column, frame, label, row
from annotator.ui.widgets.file_dialogs import FileDialogs
from annotator.ui.widgets.picker import Line, Picker

_WIDTH = 480
_WIDE = 1040
_MARGIN = 16


class Dialogs(QWidget):
    """Covers the window while a sheet is open. Esc or a click beside the sheet closes it."""

    toggled = Signal(bool)

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self.files = FileDialogs(host)
        self.sheet: QFrame | None = None
        self._return_to: QWidget | None = None
        self._default: QPushButton | None = None
        self._is_full = False
        self.setLayout(column(margins=_MARGIN))
        host.installEventFilter(self)
        self.hide()

    def open(
        self,
        name: str,
        content: QLayout,
        focus: QWidget,
        *,
        default: QPushButton | None = None,
        wide: bool = False,
        full: bool = False,
    ) -> None:
        """Enter presses the `default` button. A `wide` sheet is for looking things up, and fills the height.

        A `full` one fills the window, and is not closed by a click that misses it.
        """
        self.dismiss()
        self._default, self._is_full = default, full
        self._return_to = self.window().focusWidget()
        content.setContentsMargins(20, 16, 20, 16)
        self.sheet = frame(content, "page" if full else "sheet")
        self.sheet.setAccessibleName(name)
        layout = self.layout()
        assert layout
        margin = 0 if full else _MARGIN
        layout.setContentsMargins(margin, margin, margin, margin)
        layout.addWidget(self.sheet)
        if not full:
            left = Qt.AlignmentFlag.AlignLeft
            self.sheet.setFixedWidth(min(self._host.width() - 2 * _MARGIN, _WIDE if wide else _WIDTH))
            layout.setAlignment(self.sheet, left if wide else left | Qt.AlignmentFlag.AlignTop)
        self.setGeometry(self._host.rect())
        self.show()
        self.raise_()
        focus.setFocus()
        self.toggled.emit(True)

    def dismiss(self) -> None:
        if self.sheet is None:
            return
        sheet, self.sheet = self.sheet, None
        if self._return_to is not None and isValid(self._return_to):
            self._return_to.setFocus()
        sheet.hide()
        sheet.deleteLater()
        self.hide()
        self.toggled.emit(False)

    def closing(self, then: Callable[[], object]) -> Callable[[], None]:
        """A handler that closes the sheet, and then does something."""

        def handler() -> None:
            self.dismiss()
            then()

        return handler

    def form(
        self,
        title: str,
        content: Sequence[Item],
        verb: str,
        then: Callable[[], object],
        focus: QWidget,
        others: Sequence[QPushButton] = (),
    ) -> QPushButton:
        """Shows controls under a title, with Cancel and a button that closes the sheet and acts, which it returns."""
        go = button(verb, self.closing(then), "primary")
        buttons = row(*others, None, button("Cancel", self.dismiss), go)
        self.open(title, column(label(title, "subtitle", wrap=True), *content, 4, buttons), focus, default=go)
        return go

    def ask(
        self,
        title: str,
        text: str,
        verb: str,
        then: Callable[[str], object],
        hint: str = "",
        *,
        may_be_empty: bool = False,
    ) -> None:
        """Asks for one line of text."""
        field = Field(title)
        field.setText(text)
        field.selectAll()
        hints = [label(hint, "muted", wrap=True)] if hint else []

        def accept() -> None:
            if (answer := field.text().strip()) or may_be_empty:
                then(answer)

        self.form(title, [field, *hints], verb, accept, field)

    def pick(self, name: str, prompt: str, lines: Sequence[Line]) -> None:
        """Asks for one of the lines, and runs it."""
        picker = Picker(name, prompt, lines)

        def run(line: Line) -> None:
            self.dismiss()
            line.run()

        picker.picked.connect(run)
        self.open(name, picker.content, picker)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._host.rect())
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the sheet, and not into the window behind it."""
        start = widget = QApplication.focusWidget() or self
        while True:
            following = widget.nextInFocusChain() if forward else widget.previousInFocusChain()
            if following is None or following is start:
                break
            widget = following
            reachable = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            if reachable and self.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.sheet and self._default:
            self._default.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.sheet and not self._is_full and not self.sheet.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 44))
