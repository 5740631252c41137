"""The listed papers, the current one, and those that are selected."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange, QModelIndex, QObject, Signal

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.papers import Paper
from annotator.ui.services.paper_model import PaperModel
from annotator.ui.services.session import Session

_Select = QItemSelectionModel.SelectionFlag
# The panel shows what up to this many selected papers have in common.
_MOST_LOADED = 200
_RUN_OF_ONES = re.compile(b"\x01+")


class Selection(QObject):
    # The current row or the selection has changed.
    moved = Signal()
    # The reader and the panel have caught up with it.
    shown = Signal()
    # For the view: other papers are about to be listed; they are, and whether to keep the scroll position;
    # and the row that should be in sight.
    replacing = Signal()
    replaced = Signal(bool)
    went_to = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.model = PaperModel(session.project.papers, self)
        self.qt_selection = QItemSelectionModel(self.model, self)
        self._is_moving = False
        self._anchor = 0
        self.qt_selection.selectionChanged.connect(self._on_moved)
        self.qt_selection.currentChanged.connect(self._on_moved)
        session.changed.connect(self.model.forget)

    @property
    def listed(self) -> list[int]:
        """The numbers of all the papers in the list."""
        return self.model.numbers

    @property
    def row(self) -> int:
        """It is -1 in an empty list."""
        return self.qt_selection.currentIndex().row()

    @property
    def current(self) -> Paper | None:
        return self.model.paper(self.row)

    def require_current(self) -> Paper:
        if (paper := self.current) is None:
            raise AnnotatorError("No paper is selected; select one first.")
        return paper

    @property
    def count(self) -> int:
        return sum(part.height() for part in self._ranges()) or int(self.row >= 0)

    @property
    def last_row(self) -> int:
        return max([self.row, *(part.bottom() for part in self._ranges())])

    def numbers(self) -> list[int]:
        """The selected papers' numbers, or the current one's. They are read as ranges, so selecting all is cheap."""
        ranges = sorted((part.top(), part.bottom() + 1) for part in self._ranges()) or [(self.row, self.row + 1)]
        first, *others = (self.listed[max(start, 0) : end] for start, end in ranges)
        first.extend(chain.from_iterable(others))
        return first

    def row_ranges(self) -> list[tuple[int, int]]:
        """The first and the last row of each run of selected ones."""
        return sorted((part.top(), part.bottom()) for part in self._ranges())

    def papers(self) -> Sequence[Paper]:
        """The selected papers, or none of them if they are too many to load."""
        if self.count > _MOST_LOADED:
            return []
        numbers, current = self.numbers(), self.current
        if current is not None and numbers == [current.number]:
            return [current]
        return list(self._session.project.papers.load(numbers).values()) if numbers else []

    def edit(self, change: Callable[[list[int]], Changed]) -> None:
        """Makes a change to the papers that are selected now."""
        self._session.edit(partial(change, self.numbers()))

    def show_papers(self, numbers: list[int], row: int, *, keep_scroll: bool = False) -> None:
        if keep_scroll and row == self.row and numbers == self.listed:
            self.model.rearrange(self.listed)
            self.moved.emit()
            return
        selected = set(self.numbers() if keep_scroll else ())
        self._is_moving = True
        self.replacing.emit()
        self.model.replace(numbers)
        self.replaced.emit(keep_scroll)
        self._is_moving = False
        self.go_to(row)
        if len(selected) > 1 and numbers and numbers[self.row] in selected:
            self._select_again(selected)

    def go_to(self, row: int, *, extend: bool = False) -> None:
        index = self.index_near(row)
        if not extend:
            self._anchor = index.row()
        elif self.count == 1:
            self._anchor = self.row
        first, last = sorted((self._anchor, index.row()))
        self._is_moving = True
        self.qt_selection.setCurrentIndex(index, _Select.NoUpdate)
        self.qt_selection.select(QItemSelection(self.index_near(first), self.index_near(last)), _Select.ClearAndSelect)
        self._is_moving = False
        if index.isValid():
            self.went_to.emit(index.row())
        self.moved.emit()

    def select_rows(self, ranges: Sequence[tuple[int, int]], current: int) -> None:
        """Takes ranges as `row_ranges` gives them, except that they may overlap."""
        selection, reached = QItemSelection(), -1
        for first, last in sorted(ranges):
            if last > reached:
                selection.select(self.index_near(max(first, reached + 1)), self.index_near(last))
                reached = last
        before, self._is_moving = (self.row, self.row_ranges()), True
        self.qt_selection.setCurrentIndex(self.index_near(current), _Select.NoUpdate)
        self.qt_selection.select(selection, _Select.ClearAndSelect)
        self._is_moving = False
        if (self.row, self.row_ranges()) != before:
            self.moved.emit()

    def index_near(self, row: int) -> QModelIndex:
        """A row beyond either end of the list stands for that end."""
        return self.model.index(max(0, min(row, len(self.listed) - 1)), 0)

    def _select_again(self, numbers: set[int]) -> None:
        selection = QItemSelection()
        for run in _RUN_OF_ONES.finditer(bytes(map(numbers.__contains__, self.listed))):
            selection.select(self.index_near(run.start()), self.index_near(run.end() - 1))
        self.qt_selection.select(selection, _Select.ClearAndSelect)

    def _ranges(self) -> list[QItemSelectionRange]:
        selection = self.qt_selection.selection()
        return [selection.at(at) for at in range(selection.count())]

    def _on_moved(self) -> None:
        if not self._is_moving:
            self.moved.emit()
