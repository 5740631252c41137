"""The field in which a list is searched."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton

from annotator.ui.widgets.controls import ENTER, Field

ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
# The longest that has room is shown.
_HINTS = "↑↓ results · Esc to the list", "↑↓ · Esc to the list", "↑↓ · Esc"
_GAP = 8
_HINT_SIZE = 0.85


class SearchField(Field):
    """Enter keeps the focus here, so that the words typed next never run as commands.

    Up and Down are left to the window, whose keys move through the list that is shown.
    """

    # Esc or Tab was pressed to go to the results, or Enter with nothing typed.
    left = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self.setAccessibleDescription("Up and Down move through the results. Escape or Tab goes to the list.")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            if event.key() in ARROWS:
                event.setAccepted(self.takes_arrows())
                return True
        return super().event(event)

    def takes_arrows(self) -> bool:
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self.text():
            self.left.emit()
            return True
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or (event.key() in ENTER and not self.text().strip()):
            self.left.emit()
        elif event.key() not in (*ENTER, *ARROWS):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The shortest hint always has room."""
        super().focusInEvent(event)
        self.setTextMargins(0, 0, QFontMetrics(self._hint_font()).horizontalAdvance(_HINTS[-1]) + _GAP // 2, 0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.setTextMargins(0, 0, 0, 0)

    @property
    def hint(self) -> str:
        """What is shown at the end of the field, about the keys that lead to the results."""
        if not (self.hasFocus() and self.text()):
            return ""
        measure = QFontMetrics(self._hint_font()).horizontalAdvance
        room = self._between_buttons().width() - self.fontMetrics().horizontalAdvance(self.text()) - 3 * _GAP
        return next((hint for hint in _HINTS if measure(hint) <= room), _HINTS[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if hint := self.hint:
            with QPainter(self) as painter:
                painter.setFont(self._hint_font())
                painter.setPen(self.palette().placeholderText().color())
                at_the_end = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(self._between_buttons(), at_the_end, hint)

    def _hint_font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(self.fontInfo().pointSizeF() * _HINT_SIZE)
        return font

    def _between_buttons(self) -> QRect:
        """The button that clears the field comes a moment after the first letter, so its room is always left."""
        room = self.rect().adjusted(_GAP, 0, -_GAP - self.height() + _GAP // 2, 0)
        for button in self.findChildren(QToolButton):
            if button.isVisible() and button.x() < self.width() // 2:
                room.setLeft(button.geometry().right())
        return room
