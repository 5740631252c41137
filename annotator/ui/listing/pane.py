"""Lays out the search field, the count, the sort menu and the list."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QStackedWidget

from annotator.core.order import Order, QueueOrder
from annotator.project.reviewing import queue
from annotator.ui.listing.table import PaperTable
from annotator.ui.parts.blank import Advice, Blank
from annotator.ui.parts.controls import ElidedLabel, Field, button, column, frame, row
from annotator.ui.session import Session
from annotator.ui.theme import Theme

ORDER_TITLES = {
    Order.ADDED: "As added",
    Order.NEWEST: "Last added first",
    Order.RELEVANCE: "Best match",
    Order.HEADING: "A to Z",
    Order.YEAR: "Year, latest first",
    Order.RATING: "Your rating",
    Order.MEAN: "Mean rating",
    Order.PREDICTED: "Predicted interest",
}
_SYNTAX = """\
<b>Words</b> match titles, abstracts, authors, tags and notes.<br>
"a phrase" &nbsp; -not &nbsp; a OR b &nbsp; (brackets) &nbsp; prefix*<br>
tag: &nbsp; note: &nbsp; author: &nbsp; source: &nbsp; year:2020..2024<br>
rating:&gt;=4 &nbsp; mean:&gt;=4 &nbsp; decision:include &nbsp; assigned:NAME<br>
is:unrated &nbsp; is:disputed"""


class SearchField(Field):
    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.left.emit()
        else:
            super().keyPressEvent(event)


class ListPane(QFrame):
    order_picked = Signal(Order)
    queue_order_picked = Signal(QueueOrder)
    interest_wanted = Signal()
    stopping_wanted = Signal()
    save_wanted = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("list")
        self.table = PaperTable(session, theme)
        self.blank = Blank(theme)
        self.search = SearchField("Search", "Search  ( / )")
        self.search.setToolTip(_SYNTAX)
        lens, self._clear = QAction("Search", self), QAction("Clear the search", self)
        theme.give_icon(lens, "magnifying-glass")
        theme.give_icon(self._clear, "x")
        self._clear.triggered.connect(self.search.clear)
        self.search.addAction(lens, QLineEdit.ActionPosition.LeadingPosition)
        self.count = ElidedLabel(role="muted")
        self._save = button("Save search", self.save_wanted.emit, "link", name="Save this search")
        self._sort = button("", role="quiet", name="Sort")
        self._sort.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        theme.give_icon(self._sort, "caret-down")
        self._orders, self._queue_orders = QMenu(self._sort), QMenu(self._sort)
        for order, title in ORDER_TITLES.items():
            self._orders.addAction(title, partial(self.order_picked.emit, order))
        for queue_order, title in queue.ORDER_TITLES.items():
            self._queue_orders.addAction(title, partial(self.queue_order_picked.emit, queue_order))
        self._queue_orders.addSeparator()
        self._queue_orders.addAction("Describe what you are looking for…", self.interest_wanted.emit)
        self._queue_orders.addAction("When to stop", self.stopping_wanted.emit)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.blank)
        figures = row(4, self.count, self._save, None, self._sort, spacing=2)
        head = frame(column(self.search, figures, margins=(10, 8, 10, 3), spacing=3), "toolbar")
        self.setLayout(column(head, self._pages, spacing=0))
        self.setMinimumWidth(230)

    def show_state(self, count: str, order: Order | QueueOrder | None, advice: Advice | None) -> None:
        """A list of given papers that is in its own order has None."""
        searching = bool(self.search.text())
        self.count.setText(count)
        if searching != (self._clear in self.search.actions()):
            self._offer_clearing(searching)
        self._save.setVisible(searching and order is not None)
        if isinstance(order, QueueOrder):
            self._sort.setText(queue.ORDER_TITLES[order])
        else:
            self._sort.setText(ORDER_TITLES[order] if order else "Closest first")
        self._sort.setMenu(self._queue_orders if isinstance(order, QueueOrder) else self._orders)
        if advice is not None:
            self.blank.advise(advice)
        had_focus = self.table.hasFocus() or self.blank.hasFocus()
        self._pages.setCurrentWidget(self.table if advice is None else self.blank)
        if had_focus:
            self.focus_list()

    def _offer_clearing(self, offered: bool) -> None:
        if offered:
            self.search.addAction(self._clear, QLineEdit.ActionPosition.TrailingPosition)
        else:
            self.search.removeAction(self._clear)

    def focus_list(self) -> None:
        (self.table if self._pages.currentWidget() is self.table else self.blank).setFocus()
