"""A choice of one among named values."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate

from annotator.ui.widgets.controls import claims_arrows


class Dropdown(QComboBox):
    """`picked` is called when a person chooses, and not when `offer` sets the value."""

    def __init__(self, name: str, picked: Callable[[Any], object] | None = None) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=8)
        self.setAccessibleName(name)
        self.view().setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setItemDelegate(QStyledItemDelegate(self))  # the usual one ignores the style sheet
        self._values: list[Any] = []
        if picked is not None:
            self.activated.connect(lambda at: picked(self._values[at]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def offer(self, titles: Mapping[Any, str], value: object) -> None:
        """A value that is not among the titles is shown as it is."""
        titles = titles if value in titles else {value: str(value or ""), **titles}
        self._values = list(titles)
        self.clear()
        self.addItems(list(titles.values()))
        self.setCurrentIndex(self._values.index(value))

    def event(self, event: QEvent) -> bool:
        return claims_arrows(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change it
