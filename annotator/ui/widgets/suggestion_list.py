"""The suggestions that lie under a field, each with a few words about it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPoint, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from annotator.core.query.suggestions import Suggestion
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.theme import Theme

_MOST_ROWS = 10
_GAP = 10


class SuggestionList(QListView):
    """It is no window of its own and never takes the focus, so every key and click goes where it would without it."""

    picked = Signal(object)

    def __init__(self, over: QWidget, theme: Theme) -> None:
        super().__init__(over, uniformItemSizes=True)
        self.setObjectName("completions")
        self.setAccessibleName("Suggested filters")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.suggestions: Sequence[Suggestion] = ()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, theme))
        self.clicked.connect(lambda index: self.picked.emit(self.suggestions[index.row()]))
        self.hide()

    @property
    def chosen(self) -> Suggestion | None:
        """None is until an arrow key chooses it."""
        row = self.currentIndex().row()
        return self.suggestions[row] if row >= 0 else None

    def offer(self, suggestions: Sequence[Suggestion]) -> None:
        self.suggestions = suggestions
        self._model.setStringList([f"{own.label} {own.meaning}" for own in suggestions])
        self.setVisible(bool(suggestions))

    def lie_under(self, field: QWidget) -> None:
        if self.suggestions and (over := self.parentWidget()):
            corner = field.mapTo(over, QPoint(0, field.height() + 2))
            height = min(len(self.suggestions), _MOST_ROWS) * self.sizeHintForRow(0) + 2 * self.frameWidth()
            self.setGeometry(corner.x(), corner.y(), field.width(), min(height, over.height() - corner.y()))
            self.raise_()

    def step(self, rows: int) -> bool:
        """Returns False for a step past either end, after which none is chosen."""
        row = self.currentIndex().row() + rows
        is_inside = 0 <= row < len(self.suggestions)
        self.setCurrentIndex(self._model.index(row) if is_inside else QModelIndex())
        return is_inside


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: SuggestionList, theme: Theme) -> None:
        super().__init__(view)
        self._view = view
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        suggestion, metrics, chosen = self._view.suggestions[index.row()], option.fontMetrics, self._view.chosen
        if suggestion is chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(option.rect, self._theme["selection" if suggestion is chosen else "hover"])
        line = option.rect.adjusted(_GAP, 0, -_GAP, 0)
        if key := "Enter" if suggestion is chosen else "Tab" if chosen is None and index.row() == 0 else "":
            painter.setPen(self._theme["muted"])
            painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, key)
            line.adjust(0, 0, -metrics.horizontalAdvance(key) - _GAP, 0)
        label_width = max(metrics.horizontalAdvance(own) for own in (suggestion.label, "undecided")) + _GAP
        for text, colour in ((suggestion.label, "text"), (suggestion.meaning, "muted")):
            painter.setPen(self._theme[colour])
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)
            line.adjust(label_width, 0, 0, 0)
