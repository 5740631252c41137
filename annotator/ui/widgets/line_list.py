"""A list of headings, each with a reason below it."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.theme import Theme


class _Line(Protocol):
    @property
    def heading(self) -> str: ...

    @property
    def reason(self) -> str: ...


T = TypeVar("T", bound=_Line)


class LineList(QListView, Generic[T]):
    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines: Sequence[T] = ()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, theme))

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> T | None:
        return self.lines[self.row] if self.row >= 0 else None

    def show_lines(self, lines: Sequence[T], row: int) -> None:
        place = self.verticalScrollBar().value()
        self.lines = lines
        self._model.setStringList([f"{item.heading[:200]}: {item.reason}" for item in lines])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
        self.go_to(row)

    def place_among(self, lines: Sequence[T]) -> int:
        """The row to be on among new lines: the one that an undo has brought back, else the current one."""
        shown = set(self.lines)
        new = [at for at, line in enumerate(lines) if line not in shown]
        if len(new) == 1 and len(lines) > len(shown):
            return new[0]
        return lines.index(self.current) if self.current in lines else self.row

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(row, len(self.lines) - 1))))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands."""


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: LineList[Any], theme: Theme) -> None:
        super().__init__(view)
        self._view = view
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 18)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, box, theme = self._view.lines[index.row()], option.rect, self._theme
        painter.fillRect(box, theme["selection" if option.state & QStyle.StateFlag.State_Selected else "surface"])
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, theme["border"])
        line = box.adjusted(14, 8, -10, 0)
        for text, colour in ((item.heading[:200], "text"), (item.reason, "muted")):
            painter.setPen(theme[colour])
            painter.drawText(line, 0, option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
            line.translate(0, option.fontMetrics.height() + 1)
