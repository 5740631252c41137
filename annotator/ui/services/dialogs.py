"""Asks the user things: in sheets, which are small forms inside the window, and in the system's file dialogs."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QPushButton, QWidget
from shiboken6 import isValid

from annotator.core.errors import AnnotatorError
from annotator.ui.widgets.controls import ENTER, Field, Item, button, column, label, row
from annotator.ui.widgets.file_dialogs import FileDialogs
from annotator.ui.widgets.picker import Line, Picker
from annotator.ui.widgets.sheet import Sheet, Size
from annotator.ui.widgets.theme import Theme


class Dialogs(QWidget):
    """Covers the window while a sheet is open. Esc closes it, and so does a click beside it if nothing is typed."""

    toggled = Signal(bool)

    def __init__(self, host: QWidget, theme: Theme) -> None:
        super().__init__(host)
        self._host = host
        self.files = FileDialogs(host, theme)
        self.sheet: Sheet | None = None
        # The sheet that was confirmed last. It is kept out of sight, to come back if its input is refused.
        self._confirmed: Sheet | None = None
        self._confirming: Sheet | None = None
        # The sheet whose confirming opened the present one.
        self._asking: Sheet | None = None
        self._return_to: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)
        host.installEventFilter(self)
        self.hide()

    def open(
        self,
        name: str,
        content: QBoxLayout,
        focus: QWidget,
        *,
        default: QPushButton | None = None,
        wide: bool = False,
        full: bool = False,
        beside: QWidget | None = None,
    ) -> None:
        """Enter presses the `default` button. A `wide` sheet is for looking things up, and fills the height.

        A `full` one fills the window. A sheet about one paper opens `beside` its control, and others are centred.
        """
        size = Size.FULL if full else Size.WIDE if wide else Size.SMALL
        self._show(Sheet(name, content, focus, default, size, beside))

    def dismiss(self) -> None:
        if sheet := self._put_away():
            sheet.deleteLater()

    def closing(self, then: Callable[[], object]) -> Callable[[], None]:
        """A handler that closes the sheet, and then does something. If that is refused, the sheet comes back."""

        def handler() -> None:
            if self._confirmed is not None:
                self._confirmed.deleteLater()
            self._confirmed = self._put_away()
            self._confirm(self._confirmed, then)

        return handler

    def going_on(self, then: Callable[[], object]) -> Callable[[], None]:
        """Like `closing`, for a question that the last sheet led to. If `then` is refused, that sheet comes back."""
        asking = self._confirming

        def handler() -> None:
            self.dismiss()
            self._confirm(asking if asking is self._confirmed else None, then)

        return handler

    def go_back(self) -> None:
        """Leaves a question for the sheet that led to it, if one did."""
        asking, self._confirmed = self._asking, None if self._asking else self._confirmed
        self.dismiss()
        if asking is not None:
            self._show(asking)

    def refusal(self) -> Callable[[str], bool]:
        """For work that starts now, gives a function that shows in its sheet why it failed, and says whether it did."""
        return partial(self._refuse, self._confirming or self.sheet)

    def form(
        self,
        title: str,
        content: Sequence[Item],
        verb: str,
        then: Callable[[], object],
        focus: QWidget,
        others: Sequence[QPushButton] = (),
        *,
        beside: QWidget | None = None,
    ) -> QPushButton:
        """Shows controls under a title, with Cancel and a button that closes the sheet and acts, which it returns."""
        go = button(verb, self.closing(then), "primary")
        buttons = row(*others, None, button("Cancel", self.dismiss), go)
        lines = column(label(title, "subtitle", wrap=True), *content, 4, buttons)
        self.open(title, lines, focus, default=go, beside=beside)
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

    def pick(self, name: str, prompt: str, lines: Sequence[Line], *, beside: QWidget | None = None) -> None:
        """Asks for one of the lines, and runs it."""
        picker = Picker(name, prompt, lines)

        def run(line: Line) -> None:
            self.dismiss()
            line.run()

        picker.picked.connect(run)
        self._show(Sheet(name, picker.content, picker, None, Size.LIST, beside))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.sheet is not None:
            self.setGeometry(self._host.rect())
            self.sheet.place_in(self._layout, self._host)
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
            self.go_back()
        elif event.key() in ENTER and self.sheet and self.sheet.default:
            self.sheet.default.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        sheet = self.sheet
        if sheet and sheet.closes_on_a_miss and not sheet.geometry().contains(event.position().toPoint()):
            self.go_back()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 44))

    def _show(self, sheet: Sheet) -> None:
        self.dismiss()
        self._asking = None if sheet is self._confirming else self._confirming
        self.sheet, self._return_to = sheet, self.window().focusWidget()
        self._layout.addWidget(sheet)
        self.setGeometry(self._host.rect())
        sheet.place_in(self._layout, self._host)
        sheet.show()
        self.show()
        self.raise_()
        sheet.first_focus.setFocus()
        self.toggled.emit(True)

    def _put_away(self) -> Sheet | None:
        sheet, self.sheet = self.sheet, None
        if sheet is not None:
            if self._return_to is not None and isValid(self._return_to):
                self._return_to.setFocus()
            sheet.hide()
            self._layout.removeWidget(sheet)
            self.hide()
            self.toggled.emit(False)
        return sheet

    def _confirm(self, sheet: Sheet | None, then: Callable[[], object]) -> None:
        self._confirming = sheet
        try:
            then()
        except AnnotatorError as error:
            if not self._refuse(sheet, str(error)):
                raise
        finally:
            self._confirming = None

    def _refuse(self, sheet: Sheet | None, why: str) -> bool:
        if sheet is not None and sheet is self._confirmed and self.sheet is None:
            self._confirmed = None
            self._show(sheet)
        if sheet is None or sheet is not self.sheet:
            return False
        sheet.show_refusal(why)
        sheet.place_in(self._layout, self._host)  # it has grown
        return True
