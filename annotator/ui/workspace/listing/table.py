"""Shows the listed papers and their selection.

It is a one-column table because QListView lays out every row again on each change.
"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from annotator.ui.services.services import Services
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.listing.delegate import PaperDelegate, row_height

_PAUSE_MS = 20


class PaperTable(QTableView):
    def __init__(self, services: Services, features: Sequence[Feature]) -> None:
        super().__init__()
        self._actions = services.actions
        self._writer = services.session.writer
        self._selection = selection = services.selection
        self._delegate = PaperDelegate(services, features, self)
        self._scrolled = 0
        self.setModel(selection.model)
        self.setSelectionModel(selection.qt_selection)
        self.setItemDelegate(self._delegate)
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
        self._panes = services.panes
        self.clicked.connect(self._open_paper)
        self.activated.connect(self._open_paper)
        self.customContextMenuRequested.connect(partial(self.show_menu, self.viewport()))
        selection.moved.connect(self._pause.start)
        self._writer.busy_changed.connect(self._pause.start)
        selection.replacing.connect(self._remember_scrolling)
        selection.replaced.connect(self._restore_scrolling)
        selection.went_to.connect(self._scroll_to_row)
        services.session.changed.connect(self._repaint_papers)

    def keyboardSearch(self, search: str) -> None:
        """Typing is for the window's keys. Qt's own search would load every paper."""

    def _open_paper(self) -> None:
        """In a narrow window the paper takes the list's place, unless several are being selected."""
        if self._selection.count == 1:
            self._panes.stop_browsing()

    def _repaint_papers(self, touched: Sequence[int] | None) -> None:
        """None stands for any paper."""
        first = max(self.rowAt(0), 0)
        in_sight = self._selection.listed[first : first + self.height() // row_height(self.font()) + 2]
        for row, number in enumerate(in_sight, first):
            if touched is None or number in touched:
                self.update(self._selection.index_near(row))

    def _remember_scrolling(self) -> None:
        self._scrolled = self.verticalScrollBar().value()

    def _restore_scrolling(self, keep: bool) -> None:
        self.updateGeometries()
        self.verticalScrollBar().setValue(self._scrolled if keep else 0)

    def _scroll_to_row(self, row: int) -> None:
        self.scrollTo(self._selection.index_near(row + 1))  # so that what comes next is in sight
        self.scrollTo(self._selection.index_near(row))

    def _look_ahead(self) -> None:
        """Between keys, fetches and draws the rows that the next key will need. The last key's edit comes first."""
        if self.hasFocus() and not self._writer.busy:
            self._delegate.picture(self._selection.row + 1, "selection")
            self._delegate.picture(self._selection.row + 2, "surface")

    def show_menu(self, over: QWidget, point: QPoint) -> None:
        """The menu for the selected papers."""
        is_a_group = "Group" in self._actions.purpose_menu
        offered = [
            action
            for action in self._actions
            if action.list_menu_order and action.enabled() and (action.menu != "Group" or is_a_group)
        ]
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions.fill(menu, sorted(offered, key=lambda action: action.list_menu_order), flat=True)
        menu.popup(over.mapToGlobal(point))
