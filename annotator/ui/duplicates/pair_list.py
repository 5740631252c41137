"""Lists pairs by heading and reason."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.project.duplicates import Question
from annotator.ui.listing.model import Index
from annotator.ui.theme import Theme


class PairList(QListView):
    def __init__(self, theme: Theme) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Pairs")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pairs: Sequence[Question] = ()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, theme))

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> Question | None:
        return self.pairs[self.row] if self.row >= 0 else None

    def show_pairs(self, pairs: Sequence[Question], row: int) -> None:
        place = self.verticalScrollBar().value()
        self.pairs = pairs
        self._model.setStringList([f"{pair.heading[:200]}: {pair.reason}" for pair in pairs])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
        self.go_to(row)

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(row, len(self.pairs) - 1))))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands."""


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: PairList, theme: Theme) -> None:
        super().__init__(view)
        self._view = view
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 18)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        pair, box, theme = self._view.pairs[index.row()], option.rect, self._theme
        painter.fillRect(box, theme["selection" if option.state & QStyle.StateFlag.State_Selected else "surface"])
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, theme["border"])
        line = box.adjusted(14, 8, -10, 0)
        for text, colour in ((pair.heading[:200], "text"), (pair.reason, "muted")):
            painter.setPen(theme[colour])
            painter.drawText(line, 0, option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
            line.translate(0, option.fontMetrics.height() + 1)
