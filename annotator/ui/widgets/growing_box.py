"""A box for a few paragraphs, which is as high as its text."""

from PySide6.QtCore import QSizeF, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor

from annotator.ui.widgets.controls import ENTER, TextBox

_FEWEST_LINES, _MOST_LINES = 2, 12


class GrowingBox(TextBox):
    # Enter was pressed while it was empty.
    left = Signal()
    clicked = Signal()

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder, _FEWEST_LINES)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def begin(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.document().isEmpty():
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.clicked.emit()

    def _fit(self, size: QSizeF) -> None:
        """The height of a plain document is counted in lines."""
        self.show_lines(max(_FEWEST_LINES, min(round(size.height()), _MOST_LINES)))
