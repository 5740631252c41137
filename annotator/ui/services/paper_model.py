"""Holds the numbers of the listed papers, and fetches the few that are on screen."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from annotator.core.papers import Paper
from annotator.project.library.papers import Papers
from annotator.ui.widgets.indexes import ROOT, Index

_AROUND = 12
_CACHED = 400


class PaperModel(QAbstractTableModel):
    def __init__(self, papers: Papers, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._papers = papers
        self.numbers: list[int] = []
        self._cache: dict[int, Paper] = {}

    def replace(self, numbers: list[int]) -> None:
        self.beginResetModel()
        self.numbers = numbers
        self.endResetModel()

    def rearrange(self, numbers: list[int]) -> None:
        """Takes the same papers in another order, in which no selected one has moved."""
        self.numbers = numbers
        self.repaint()

    def repaint(self) -> None:
        """For when a feature's marks on the rows have changed, and the papers have not."""
        if self.numbers:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.numbers) - 1, 0))

    def paper(self, row: int) -> Paper | None:
        if not 0 <= row < len(self.numbers):
            return None
        if self.numbers[row] not in self._cache:
            self.fetch(range(max(0, row - _AROUND), row + _AROUND))
        return self._cache.get(self.numbers[row])

    def fetch(self, rows: range) -> None:
        """Loads those of these rows' papers that are not at hand, in one go."""
        if len(self._cache) > _CACHED:
            self._cache.clear()
        if missing := [number for number in self.numbers[rows.start : rows.stop] if number not in self._cache]:
            self._cache |= self._papers.load(missing)

    def forget(self, numbers: Sequence[int] | None = None) -> None:
        """Fetches these papers again when they are next needed; by default, all of them."""
        for number in list(self._cache) if numbers is None else numbers:
            self._cache.pop(number, None)

    def row_of(self, number: int | None) -> int | None:
        try:
            return None if number is None else self.numbers.index(number)
        except ValueError:
            return None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        """For screen readers. The delegate paints from `paper`."""
        if role != Qt.ItemDataRole.DisplayRole or (paper := self.paper(index.row())) is None:
            return None
        rating = paper.your_rating
        marks = [f"rated {rating.value}" if rating else "", paper.decision or "", *paper.tags]
        return ", ".join([paper.heading, *filter(None, marks)])
