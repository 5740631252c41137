"""A read-only table of text, quick at any length."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from annotator.ui.widgets.indexes import ROOT, Index


class Table(QTableView):
    """`columns` gives each title a width, or 0 for a share of what is left."""

    def __init__(self, name: str, columns: dict[str, int]) -> None:
        super().__init__(showGrid=False)
        self.setObjectName("boxed")
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self._model = _Model(list(columns), self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        self.show_columns(columns)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def lines(self) -> list[Sequence[str]]:
        return [self._model.cells(row) for row in range(self._model.size)]

    def show_columns(self, columns: dict[str, int]) -> None:
        """They must be as many as before."""
        self._model.titles, header = list(columns), self.horizontalHeader()
        for at, width in enumerate(columns.values()):
            header.setSectionResizeMode(at, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch)
            if width:
                header.resizeSection(at, width)
        header.viewport().update()

    def show_rows(self, size: int, cells: Callable[[int], Sequence[str]]) -> None:
        """Keeps its place."""
        row, place = self.row, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.size, self._model.cells = size, cells
        self._model.endResetModel()
        self.go_to(row)
        self.verticalScrollBar().setValue(place)

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(row, self._model.size - 1)), 0))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands."""


class _Model(QAbstractTableModel):
    def __init__(self, titles: list[str], parent: Table) -> None:
        super().__init__(parent)
        self.titles = titles
        self.size = 0
        self.cells: Callable[[int], Sequence[str]] = lambda _: ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.size

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.cells(index.row())[index.column()] if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.titles[section] if is_title else None
