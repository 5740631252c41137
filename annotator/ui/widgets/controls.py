"""Labels, buttons and fields in the window's style. Text given to them is never read as markup."""

import html
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QKeyCombination, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from annotator.ui.widgets.key_names import with_key_names
from annotator.ui.widgets.theme import Theme

# In a row or column: a widget, a layout, a gap in pixels, or None for the space that is left over.
Item = QWidget | QLayout | int | None
Margins = int | tuple[int, int, int, int]
_MOST_LINES_UNSCROLLED = 10
ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_EXPORT = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_E)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    widget.setProperty("role", role)
    return widget


def without_mnemonics(text: str) -> str:
    """Text for a button or a menu, where & would otherwise mark a key."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess whether it is HTML."""
    return f"<span style='white-space: pre-wrap'>{html.escape(text)}</span>" if text else ""


def button(text: str, clicked: Callable[[], object] | None = None, role: str = "", *, name: str = "") -> QPushButton:
    """A click leaves the focus where it was, so that keys go on working as before."""
    widget = QPushButton(without_mnemonics(text))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setAutoDefault(True)  # Enter presses it when it has the focus
    widget.setProperty("role", role)
    widget.setAccessibleName(name or text.rstrip("…"))
    if clicked is not None:
        widget.clicked.connect(lambda: clicked())
    return widget


def icon_button(theme: Theme, icon: str, name: str, clicked: Callable[[], object], key: str = "") -> QToolButton:
    widget = QToolButton()
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setIconSize(QSize(18, 18))
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(f"{name} ({with_key_names(key)})" if key else name))
    widget.clicked.connect(lambda: clicked())
    theme.give_icon(widget, icon)
    return widget


def number_field(name: str, least: int, most: int, value: int) -> QSpinBox:
    field = QSpinBox(minimum=least, maximum=most, value=value)
    field.setAccessibleName(name)
    return field


def progress_bar(name: str, width: int) -> QProgressBar:
    bar = QProgressBar(textVisible=False)
    bar.setAccessibleName(name)
    bar.setFixedWidth(width)
    return bar


def show_progress(bar: QProgressBar, done: int, total: int) -> None:
    bar.setMaximum(max(total, 1))
    bar.setValue(done)


def row(*items: Item, margins: Margins = 0, spacing: int = 8) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, margins, spacing)


def column(*items: Item, margins: Margins = 0, spacing: int = 8) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, margins, spacing)


def _fill(layout: QBoxLayout, items: Sequence[Item], margins: Margins, spacing: int) -> QBoxLayout:
    if isinstance(margins, int):
        margins = margins, margins, margins, margins
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def frame(layout: QLayout, name: str = "") -> QFrame:
    """`name` picks its rule in the style sheet."""
    widget = QFrame()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setAccessibleName(name)
    area.setWidget(content)
    return area


def scrolling_if_long(lines: Sequence[QWidget], name: str, spacing: int = 8) -> QWidget:
    """A column of widgets, which scrolls if they are many."""
    content = frame(column(*lines, spacing=spacing))
    return content if len(lines) <= _MOST_LINES_UNSCROLLED else scrolling(content, name)


def empty(layout: QLayout) -> None:
    """Removes and deletes the widgets in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widen its neighbours."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            room = self.contentsRect()
            text = self.text()
            if self.width() < self.sizeHint().width():  # eliding rounds otherwise, and would cut a text that fits
                text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width() + 1)
            painter.drawText(room, self.alignment(), text)


class Field(QLineEdit):
    """A line of text. While it has the focus, the arrow keys do not change the paper."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # a dropped file is for the window to import

    def event(self, event: QEvent) -> bool:
        is_for_window = leaves_to_window(event, can_undo=self.isUndoAvailable, can_redo=self.isRedoAvailable)
        return claims_arrows(event) or is_for_window or super().event(event)


class TextBox(QPlainTextEdit):
    """Some lines of text, used like a `Field`."""

    editingFinished = Signal()

    def __init__(self, name: str, placeholder: str, lines: int) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.show_lines(lines)

    def show_lines(self, lines: int) -> None:
        self.setFixedHeight(lines * self.fontMetrics().height() + 20)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def isModified(self) -> bool:
        return self.document().isModified()

    def take_change(self) -> str | None:
        """The text, if it has been edited since this was last asked."""
        edited = self.isModified()
        self.document().setModified(False)
        return self.text() if edited else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.editingFinished.emit()
        is_for_window = leaves_to_window(event, can_undo=self.isModified)
        return claims_arrows(event) or is_for_window or super().event(event)


def leaves_to_window(
    event: QEvent, *, can_undo: Callable[[], bool] = lambda: True, can_redo: Callable[[], bool] = lambda: True
) -> bool:
    """Call from a text field's `event`. With no typing to undo, Ctrl+Z undoes the last edit of the project.

    On Linux a field would also take Ctrl+E to mean the end of the line.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    is_undo, is_redo = (event.matches(key) for key in (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
    return event.keyCombination() == _EXPORT or (is_undo and not can_undo()) or (is_redo and not can_redo())


def claims_arrows(event: QEvent) -> bool:
    """Call from `event`: takes Up and Down for the widget, ahead of the window's keys."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        return False
    event.accept()
    return True


def tab_as_laid_out(layout: QLayout) -> None:
    """Makes Tab follow the layout, and not the order in which the controls were created."""

    def within(outer: QLayout) -> Iterator[QWidget]:
        for item in filter(None, map(outer.itemAt, range(outer.count()))):
            widget = item.widget()
            if inner := widget.layout() if widget else item.layout():
                yield from within(inner)
            elif widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                yield widget

    for earlier, later in pairwise(within(layout)):
        QWidget.setTabOrder(earlier, later)
