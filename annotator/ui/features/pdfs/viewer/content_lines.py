"""Draws the lines of the list beside the pages."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.core.anchors import Anchor
from annotator.core.pdfs.pages import Target
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.theme import Theme

_PADDING, _INDENT, _DEEPEST = 5, 12, 4
_ROOM_OF_THE_SCROLL_BAR = 20
_WRAPPED = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True, slots=True)
class Line:
    """A click leads to its `place`. `remark` stands below the text, and a strip of the colour `shade` beside both."""

    text: str
    place: Target | Anchor | None = None
    remark: str = ""
    shade: str = ""
    level: int = 0
    is_title: bool = False


class LineDelegate(QStyledItemDelegate):
    def __init__(self, view: QAbstractItemView, line_at: Callable[[int], Line], theme: Theme) -> None:
        super().__init__(view)
        self._view, self._line_at, self._theme = view, line_at, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._parts(self._line_at(index.row()))[-1][1].bottom() + _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box = self._line_at(index.row()), option.rect
        if line.place and option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, self._theme["selection"])
        if line.shade:
            painter.fillRect(
                box.left() + _PADDING, box.top() + _PADDING, 4, box.height() - 2 * _PADDING, self._theme[line.shade]
            )
        painter.setFont(self._font(line))
        for at, (text, place) in enumerate(self._parts(line)):
            painter.setPen(self._theme["muted" if at or line.place is None else "text"])
            painter.drawText(place.translated(box.topLeft()), _WRAPPED, text)

    def _font(self, line: Line) -> QFont:
        font = QFont(self._view.font())
        font.setWeight(QFont.Weight.DemiBold if line.is_title else QFont.Weight.Normal)
        return font

    def _parts(self, line: Line) -> list[tuple[str, QRect]]:
        """The text and the remark, each with its place in the row."""
        left = _PADDING + _INDENT * (min(line.level, _DEEPEST) + bool(line.shade))
        width, top = self._view.width() - left - _ROOM_OF_THE_SCROLL_BAR, _PADDING * (1 + line.is_title)
        parts = []
        for text in [line.text, *[line.remark] * bool(line.remark)]:
            height = QFontMetrics(self._font(line)).boundingRect(0, 0, width, 0, _WRAPPED, text).height()
            parts.append((text, QRect(left, top, width, height)))
            top += height + 1
        return parts
