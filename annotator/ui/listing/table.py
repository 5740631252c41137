"""The list of papers and its selection.

It is a one-column table because QListView lays out every row again on each change.
"""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange, QModelIndex, Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from annotator.core.papers import Paper
from annotator.ui.listing.delegate import PaperDelegate, row_height
from annotator.ui.listing.model import PaperModel
from annotator.ui.session import Session
from annotator.ui.theme import Theme

_Select = QItemSelectionModel.SelectionFlag
_PAUSE_MS = 20


class PaperTable(QTableView):
    # The current row or the selection has changed.
    moved = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.papers = PaperModel(session.project.papers, self)
        self.delegate = PaperDelegate(self.papers, session, theme, self)
        self._moving = False
        self._anchor = 0
        self.setModel(self.papers)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName("Papers")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height(self.font()))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._look_ahead)
        self.moved.connect(self._pause.start)
        self.selectionModel().selectionChanged.connect(self._on_moved)
        self.selectionModel().currentChanged.connect(self._on_moved)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> Paper | None:
        return self.papers.paper(self.row)

    @property
    def selected_count(self) -> int:
        return sum(part.height() for part in self._ranges()) or int(self.row >= 0)

    @property
    def last_selected(self) -> int:
        return max([self.row, *(part.bottom() for part in self._ranges())])

    def selected(self) -> list[int]:
        """The selected papers' numbers, or the current one's. Read as ranges, so selecting all is cheap."""
        ranges = sorted((part.top(), part.bottom() + 1) for part in self._ranges()) or [(self.row, self.row + 1)]
        return list(chain.from_iterable(self.papers.numbers[max(start, 0) : end] for start, end in ranges))

    def show_papers(self, numbers: list[int], row: int, *, keep_scroll: bool = False) -> None:
        if keep_scroll and row == self.row and numbers == self.papers.numbers:
            self.viewport().update()
            self.moved.emit()
            return
        scrolled, selected = self.verticalScrollBar().value(), set(self.selected() if keep_scroll else ())
        self._moving = True
        self.papers.replace(numbers)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled if keep_scroll else 0)
        self._moving = False
        self.go_to(row)
        if len(selected) > 1 and numbers and numbers[self.row] in selected:
            self._select_again(selected)

    def show_changed(self, touched: Sequence[int] | None) -> None:
        """Paints these papers again; with None, any."""
        self.papers.forget(touched)
        first = max(self.rowAt(0), 0)
        for row, number in enumerate(
            self.papers.numbers[first : first + self.height() // row_height(self.font()) + 2], first
        ):
            if touched is None or number in touched:
                self.update(self._index(row))

    def go_to(self, row: int, *, extend: bool = False) -> None:
        index = self._index(row)
        if not extend or self.selected_count == 1:
            self._anchor = self.row if extend else index.row()
        first, last = sorted((self._anchor, index.row()))
        self._moving = True
        self.selectionModel().setCurrentIndex(index, _Select.NoUpdate)
        self.selectionModel().select(QItemSelection(self._index(first), self._index(last)), _Select.ClearAndSelect)
        self._moving = False
        if index.isValid():
            self.scrollTo(self._index(row + 1))  # so that what comes next is in sight
            self.scrollTo(index)
        self.moved.emit()

    def keyboardSearch(self, search: str) -> None:
        """Typing is for the window's keys. Qt's own search would load every paper."""

    def _look_ahead(self) -> None:
        """Between keys, fetches and draws the rows that the next key will need."""
        if self.hasFocus():
            self.delegate.picture(self.row + 1, "selection")
            self.delegate.picture(self.row + 2, "surface")

    def _select_again(self, numbers: set[int]) -> None:
        selection, start = QItemSelection(), None
        for row, number in enumerate([*self.papers.numbers, -1]):
            if number in numbers:
                start = row if start is None else start
            elif start is not None:
                selection.select(self._index(start), self._index(row - 1))
                start = None
        self.selectionModel().select(selection, _Select.ClearAndSelect)

    def _ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(at) for at in range(selection.count())]

    def _index(self, row: int) -> QModelIndex:
        return self.papers.index(max(0, min(row, len(self.papers.numbers) - 1)), 0)

    def _on_moved(self) -> None:
        if not self._moving:
            self.moved.emit()
