"""Paints the cells that are in sight. Qt would call into Python several times for each, which takes over a frame."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionRange, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTableView

from annotator.ui.widgets.theme import Theme
from annotator.ui.workspace.table.model import TableModel

_PADDING = 7
# No letter is narrower than this many pixels, so more text than that need not be measured.
_NARROWEST_LETTER = 3


def paint_cells(
    view: QTableView, model: TableModel, area: QRect, selected: Sequence[QItemSelectionRange], theme: Theme
) -> None:
    rows = _between(view.rowAt(area.top()), view.rowAt(area.bottom()), model.rowCount())
    columns = _between(view.columnAt(area.left()), view.columnAt(area.right()), model.columnCount())
    with QPainter(view.viewport()) as painter:
        painter.setClipRect(area)
        painter.fillRect(area, theme["surface"])
        if rows and columns:
            model.fetch(rows)
            _paint_grounds(painter, view, rows, columns, selected, theme)
            _paint_texts(painter, view, model, rows, columns, theme)


def _between(first: int, last: int, size: int) -> range:
    """Qt gives -1 for a place beyond the last row or column."""
    return range(0) if first < 0 else range(first, size if last < 0 else last + 1)


def _box(view: QTableView, rows: range, columns: range) -> QRect:
    left, top = view.columnViewportPosition(columns[0]), view.rowViewportPosition(rows[0])
    right = view.columnViewportPosition(columns[-1]) + view.columnWidth(columns[-1])
    return QRect(left, top, right - left, len(rows) * view.rowHeight(rows[0]))


def _paint_grounds(
    painter: QPainter,
    view: QTableView,
    rows: range,
    columns: range,
    selected: Sequence[QItemSelectionRange],
    theme: Theme,
) -> None:
    current, whole = view.currentIndex(), _box(view, rows, columns)
    if current.row() in rows:
        painter.fillRect(_box(view, range(current.row(), current.row() + 1), columns), theme["hover"])
    for part in selected:
        if in_sight := range(max(part.top(), rows.start), min(part.bottom() + 1, rows.stop)):
            painter.fillRect(_box(view, in_sight, range(part.left(), part.right() + 1)), theme["selection"])
    height = view.rowHeight(rows[0])
    for bottom in range(whole.top() + height - 1, whole.bottom() + 1, height):
        painter.fillRect(whole.left(), bottom, whole.width(), 1, theme["border"])
    for column in columns:
        right = view.columnViewportPosition(column) + view.columnWidth(column) - 1
        painter.fillRect(right, whole.top(), 1, whole.height(), theme["border"])
    if view.hasFocus() and current.row() in rows:
        painter.setPen(theme["accent"])
        painter.drawRect(view.visualRect(current).adjusted(0, 0, -1, -1))


def _paint_texts(
    painter: QPainter, view: QTableView, model: TableModel, rows: range, columns: range, theme: Theme
) -> None:
    metrics, height, ink = view.fontMetrics(), view.rowHeight(rows[0]), theme["text"]
    first_baseline = view.rowViewportPosition(rows[0]) + (height - metrics.height()) // 2 + metrics.ascent()

    def fitted(text: str, room: int) -> str:
        return metrics.elidedText(text[: room // _NARROWEST_LETTER + 2], Qt.TextElideMode.ElideRight, room)

    painter.setPen(ink)
    for column in columns:
        left, room = view.columnViewportPosition(column) + _PADDING, view.columnWidth(column) - _PADDING * 3 // 2
        for at, row in enumerate(rows):
            text, aside = model.cell(row, column)
            painter.drawText(left, baseline := first_baseline + at * height, fitted(text, room))
            if aside and (taken := metrics.horizontalAdvance(text) + _PADDING * bool(text)) < room:
                painter.setPen(theme["muted"])
                painter.drawText(left + taken, baseline, fitted(aside, room - taken))
                painter.setPen(ink)
