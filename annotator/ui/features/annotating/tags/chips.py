"""The tags of the selected papers, each with a cross to remove it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from annotator.ui.widgets import icons
from annotator.ui.widgets.chips import ICON, Chip, chip_width, draw_chip
from annotator.ui.widgets.controls import tooltip
from annotator.ui.widgets.theme import Theme

_GAP = 4
_CROSS = ICON + 2


@dataclass(frozen=True, slots=True)
class ShownTag:
    """`share` is like "2 of 5" for a tag that only some of the selected papers have."""

    name: str
    colour: str
    share: str = ""


class _Chip(QAbstractButton):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.tag = ShownTag("", "muted")
        self._theme = theme
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def _words(self) -> str:
        return f"{self.tag.name} · {self.tag.share}" if self.tag.share else self.tag.name

    def show_tag(self, tag: ShownTag) -> None:
        self.tag = tag
        self.setAccessibleName(f"Remove the tag {tag.name}")
        self.setToolTip(tooltip(f"{tag.name}\nClick the cross to remove it"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(chip_width(self.fontMetrics(), self._words) + _CROSS, self.fontMetrics().height() + 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() > self.width() - _CROSS - 10:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_chip(painter, self._theme, self.rect(), Chip(0, self._words, self.tag.colour), end=_CROSS)
            cross = QRect(self.width() - _CROSS - 4, (self.height() - ICON) // 2, ICON, ICON)
            icons.draw(painter, "x-circle-fill" if self.hasFocus() else "x", cross, self._theme[self.tag.colour])


class TagChips(QWidget):
    """Wraps its chips into lines, and is as high as they need. They are used again from paper to paper."""

    remove_wanted = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.tags: Sequence[ShownTag] = ()
        self._chips: list[_Chip] = []
        self.hide()

    def show_tags(self, tags: Sequence[ShownTag]) -> None:
        if tags == self.tags:
            return
        self.tags = tags
        while len(self._chips) < len(tags):
            self._chips.append(chip := _Chip(self._theme, self))
            chip.clicked.connect(lambda _=False, chip=chip: self.remove_wanted.emit(chip.tag.name))
        for chip, tag in zip_longest(self._chips, tags):
            if tag is not None:
                chip.show_tag(tag)
            chip.setVisible(tag is not None)
        self.setVisible(bool(tags))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        x = y = bottom = 0
        for chip in self._chips[: len(self.tags)]:
            size = chip.sizeHint().boundedTo(QSize(self.width(), 100))
            if x and x + size.width() > self.width():
                x, y = 0, bottom + _GAP
            chip.setGeometry(x, y, size.width(), size.height())
            x, bottom = x + size.width() + _GAP, y + size.height()
        self.setFixedHeight(bottom)
