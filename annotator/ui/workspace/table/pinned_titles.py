"""Keeps the start of each title in sight while the table is scrolled sideways."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QTableView, QWidget

from annotator.core.fields.definitions import HEADING
from annotator.ui.widgets.theme import Theme
from annotator.ui.workspace.table.model import TableModel

_WIDEST, _PADDING = 200, 7
_ON_THE_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class PinnedTitles(QWidget):
    """It lies over the left edge of the table, its header included."""

    row_clicked = Signal(int)

    def __init__(self, view: QTableView, model: TableModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()

    @property
    def least_width(self) -> int:
        return min(_WIDEST, self._view.viewport().width() // 4)

    def follow(self) -> None:
        """Call it whenever the table is painted."""
        view, cells = self._view, self._view.viewport().geometry()
        self.setVisible(is_scrolled := view.horizontalScrollBar().value() > 0)
        if is_scrolled:
            still_in_sight = view.columnViewportPosition(0) + view.columnWidth(0)
            self.setGeometry(cells.left(), 0, max(self.least_width, still_in_sight), cells.bottom() + 1)
            self.raise_()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._view.rowAt(round(event.position().y()) - self._view.viewport().y())) >= 0:
            self.row_clicked.emit(row)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, theme, width, top = self._view, self._theme, self.width(), self._view.viewport().y()
        header_font = self.font()
        header_font.setWeight(QFont.Weight.DemiBold)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme["surface"])
            painter.fillRect(0, top - 1, width, 1, theme["border"])
            painter.setPen(theme["muted"])
            painter.setFont(header_font)
            painter.drawText(_PADDING, 0, width, top, _ON_THE_LEFT, HEADING.title)
            painter.setFont(self.font())
            painter.setPen(theme["text"])
            row = view.rowAt(0)
            while 0 <= row < self._model.rowCount() and top < self.height():
                height = view.rowHeight(row)
                painter.fillRect(
                    0, top, width, height, theme["hover" if row == view.currentIndex().row() else "surface"]
                )
                painter.fillRect(0, top + height - 1, width, 1, theme["border"])
                title = self._model.cell(row, 0).text[: width // 3]
                shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, width - 2 * _PADDING)
                painter.drawText(_PADDING, top, width, height, _ON_THE_LEFT, shown)
                row, top = row + 1, top + height
            painter.fillRect(width - 1, 0, 1, self.height(), theme["outline"])
