"""Lays out the search field, the count, the sort menu and the list."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QStackedWidget, QWidget

from annotator.core.fields.definitions import FieldOrder
from annotator.core.order import Order, QueueOrder
from annotator.core.query.suggestions import ProjectValues
from annotator.core.wording import count, quoted
from annotator.project.reviewing import queue
from annotator.ui.services import scopes
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, row, without_mnemonics
from annotator.ui.widgets.key_names import with_key_names
from annotator.ui.widgets.mistake_line import MistakeLine
from annotator.ui.widgets.query_field import QueryField
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.listing.filter_values import filter_values
from annotator.ui.workspace.listing.table import PaperTable
from annotator.ui.workspace.table.columns import ask_columns

if TYPE_CHECKING:
    from annotator.ui.workspace.table.view import TableView

ORDER_TITLES = {
    Order.ADDED: "As imported",
    Order.NEWEST: "Last imported first",
    Order.RELEVANCE: "Best match",
    Order.HEADING: "A to Z",
    Order.YEAR: "Year, latest first",
    Order.RATING: "Your rating",
    Order.MEAN: "Mean rating",
    Order.PREDICTED: "Predicted interest",
}
_SYNTAX = """\
<b>Words</b> match titles, abstracts, authors, tags, notes,<br>comments on highlights and minutes.<br>
"a phrase" &nbsp; -not &nbsp; a OR b &nbsp; (brackets) &nbsp; prefix*<br>
tag: &nbsp; note: &nbsp; author: &nbsp; source: &nbsp; year:2020..2024<br>
rating:&gt;=4 &nbsp; mean:&gt;=4 &nbsp; decision:include &nbsp; assigned:NAME<br>
is:unrated &nbsp; is:disputed &nbsp; FIELD:value &nbsp; has:FIELD &nbsp; pdf:word<br>
Type a colon on its own to see every filter."""


class ListPane(QFrame):
    def __init__(self, services: Services, features: Sequence[Feature]) -> None:
        super().__init__()
        self.setObjectName("list")
        self._services = services
        self._listing = services.listing
        self._features = features
        theme = services.theme
        self.table = PaperTable(services, features)
        # It is created when it is first wanted.
        self.cells: TableView | None = None
        self.blank = Blank(theme)
        self.search = QueryField(self, theme, self._filter_values, lambda: services.session.overview.fields)
        self.mistake = MistakeLine()
        self.search.setToolTip(_SYNTAX)
        lens, self._clear = QAction("Search", self), QAction("Clear the search", self)
        theme.give_icon(lens, "magnifying-glass")
        theme.give_icon(self._clear, "x")
        self._clear.triggered.connect(self.search.clear)
        self.search.addAction(lens, QLineEdit.ActionPosition.LeadingPosition)
        self.count = ElidedLabel(role="muted")
        self._sort = button("", role="quiet", name="Sort")
        self._sort.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        theme.give_icon(self._sort, "caret-down")
        self._sort_menu, self._queue_menu = QMenu(self._sort), QMenu(self._sort)
        self._sort_menu.aboutToShow.connect(self._fill_sort_menu)
        for feature in features:
            feature.fill_queue_menu(self._queue_menu)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.blank)
        buttons = [widget for feature in features for widget in feature.list_buttons()]
        self._columns = button("Columns…", partial(ask_columns, services), "link", name="Choose the columns")
        self._as_table = button("", partial(services.actions.run, "table"), "quiet", name="Table or list")
        self._export = button(
            "Export…", partial(services.actions.run, "export-table"), "link", name="Export this table"
        )
        figures = row(4, self.count, *buttons, None, self._export, self._columns, self._sort, self._as_table, spacing=2)
        head = frame(column(self.search, self.mistake, figures, margins=(10, 8, 10, 3), spacing=3), "toolbar")
        self.setLayout(column(head, self._stack, spacing=0))
        self.setMinimumWidth(230)
        self.search.textChanged.connect(self._listing.type_search)
        self.search.left.connect(services.navigation.back_to_list)
        self.search.stepped.connect(self._step)
        self.search.judged.connect(self.mistake.say)
        self.mistake.corrected.connect(self.search.pick)
        self._listing.search_replaced.connect(self.search.show_query)
        services.session.overview_changed.connect(self.search.judge)
        self._listing.listed.connect(self._describe_list)
        services.panes.changed.connect(self._follow_panes)
        theme.changed.connect(self._describe_list)
        services.session.overview_changed.connect(self._describe_list)

    @property
    def list_has_focus(self) -> bool:
        return self.table.hasFocus() or self.blank.hasFocus() or (self.cells is not None and self.cells.hasFocus())

    def focus_list(self) -> None:
        (self._stack.currentWidget() or self.blank).setFocus()

    def _filter_values(self) -> ProjectValues:
        added = {word: values for feature in self._features for word, values in feature.filter_values().items()}
        return {**filter_values(self._services.session.overview), **added}

    def _follow_panes(self) -> None:
        services = self._services
        if services.panes.has_table and self.cells is None:
            from annotator.ui.workspace.table.view import TableView

            self.cells = TableView(services)
            self.cells.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            self.cells.customContextMenuRequested.connect(partial(self.table.show_menu, self.cells.viewport()))
            self._stack.addWidget(self.cells)
        if self.cells is not None:
            self.cells.show_list()
            was_table = self._stack.currentWidget() is self.cells
            self._describe_list()
            if was_table and not services.panes.has_table:
                self.table.scrollTo(services.selection.index_near(services.selection.row))

    @property
    def _papers(self) -> QWidget:
        return self.cells if self.cells is not None and self._services.panes.has_table else self.table

    def _fill_sort_menu(self) -> None:
        self._sort_menu.clear()
        for order in ORDER_TITLES:
            self._sort_menu.addAction(self._title_of(order), partial(self._listing.sort, order))
        if fields := [field for field in self._services.session.overview.fields if not field.hidden]:
            by_field = self._sort_menu.addMenu("By a field")
            for field in fields:
                order_by = FieldOrder(field.id, reverse=field.type.is_numeric)
                by_field.addAction(without_mnemonics(field.title), partial(self._listing.sort, order_by))
        if present := self._listing.field_order:
            reverse = partial(self._listing.sort, present._replace(reverse=not present.reverse))
            self._sort_menu.addAction("The other way round", reverse)

    def _title_of(self, order: Order | FieldOrder) -> str:
        """Votes have no mean."""
        if isinstance(order, FieldOrder):
            field = self._services.session.overview.fields.by_id(order.field)
            name = self.fontMetrics().elidedText(field.title if field else "", Qt.TextElideMode.ElideRight, 110)
            return without_mnemonics(f"{name} {'↓' if order.reverse else '↑'}")
        is_of_votes = order is Order.MEAN and self._services.session.overview.round.scale.three_way
        return "Most in favour" if is_of_votes else ORDER_TITLES[order]

    def _step(self, rows: int) -> None:
        self._listing.wait_for_search()
        self._services.selection.go_to(self._services.selection.row + rows)

    def _describe_list(self) -> None:
        self.count.setText(self._count_text())
        self._sort.setText(self._order_title())
        self._sort.setMenu(self._queue_menu if self._listing.scope.is_queue else self._sort_menu)
        if not self._listing.search:
            self.search.removeAction(self._clear)
        elif self._clear not in self.search.actions():
            self.search.addAction(self._clear, QLineEdit.ActionPosition.TrailingPosition)
        is_empty, had_focus = not self._services.selection.listed, self.list_has_focus
        if is_empty:
            self.blank.advise(self._advice())
        self._stack.setCurrentWidget(self.blank if is_empty else self._papers)
        self._describe_table_button()
        if had_focus:
            self.focus_list()

    def _describe_table_button(self) -> None:
        """Somebody whose papers have no fields is spared it, and still has the menu."""
        has_table, theme = self._services.panes.has_table, self._services.theme
        self._as_table.setIcon(theme.icon("rows" if has_table else "table"))
        self._as_table.setText(" List" if has_table else "")
        self._as_table.setToolTip(
            with_key_names("Back to the list (Ctrl+T)") if has_table else with_key_names("Show as a table (Ctrl+T)")
        )
        self._as_table.setVisible(has_table or bool(self._services.session.overview.fields))
        self._columns.setVisible(has_table)
        self._export.setVisible(has_table)

    def _count_text(self) -> str:
        scope = self._listing.scope
        if scope.is_queue and not self._listing.search.strip():
            overview = self._services.session.overview
            if overview.queue.order in (QueueOrder.RELEVANT, QueueOrder.FEWEST):  # whose titles take the room
                return f"{overview.totals.waiting:,} left"
            return f"{overview.totals.waiting:,} {'to review' if overview.fields.form else 'left to rate'}"
        papers = count(len(self._services.selection.listed), "paper")
        return papers if scope == scopes.ALL else f"{papers} · {scope.title}"

    def _order_title(self) -> str:
        if self._listing.scope.is_queue and not self._listing.field_order:
            return queue.ORDER_TITLES[self._services.session.overview.queue.order]
        return (
            self._listing.scope.order_title if self._listing.is_in_given_order else self._title_of(self._listing.order)
        )

    def _advice(self) -> Advice:
        listing, scope = self._listing, self._listing.scope
        if listing.search.strip():
            if advice := next(filter(None, (own.advice_for_empty_search() for own in self._features)), None):
                return advice
            text = f"Nothing in {scope.title} matches {quoted(listing.search)}."
            if scope == scopes.ALL:
                return Advice("magnifying-glass", "No matches", text, "Clear the search", self.search.clear)
            return Advice("magnifying-glass", "No matches", text, "Search all papers", listing.search_everywhere)
        for feature in self._features:
            if advice := feature.advice_for_empty_list():
                return advice
        return Advice(
            scope.icon, "Nothing here yet", scope.purpose, "Show all papers", lambda: listing.show(scopes.ALL)
        )
