"""A row of controls that breaks into two lines where it is too narrow for one."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout

from annotator.ui.widgets.controls import Item, row


class WrappingRow(QFrame):
    def __init__(self, first: Sequence[Item], second: Sequence[Item]) -> None:
        """It may break between the `first` items and the `second`."""
        super().__init__()
        self._halves = row(*first), row(*second)
        self._layout = row(*self._halves)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)

    def sizeHint(self) -> QSize:
        width = sum(half.sizeHint().width() for half in self._halves) + self._layout.spacing()
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        width = max(half.minimumSize().width() for half in self._halves)
        return QSize(width, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        one_line = sum(half.minimumSize().width() for half in self._halves) + self._layout.spacing()
        fits = self.width() >= one_line
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
