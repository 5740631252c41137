"""Decides which papers the list shows: a scope, narrowed by the search, in an order."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from annotator.core.fields.definitions import FieldDefinition, FieldOrder
from annotator.core.order import Order, QueueOrder
from annotator.core.papers import Paper
from annotator.core.query import And, Mode, Node, Text, parse, wanted_texts
from annotator.core.query.parser import also_as_number
from annotator.ui.services import scopes
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.scopes import Scope
from annotator.ui.services.selection import Selection
from annotator.ui.services.session import Session
from annotator.ui.services.table_fields import shown_columns

if TYPE_CHECKING:
    from annotator.core.learning.vectors import Rows

# Seconds to wait for a list before going on without it. After a change of scope the next key
# must find the new list; while typing, the next key is another letter.
PATIENCE = 0.25
_BRIEF_PATIENCE = 0.004


class Listing(QObject):
    """An edit never fetches the list again, so the paper that was just edited stays under the cursor."""

    listed = Signal()
    # The search was set by something other than typing.
    search_replaced = Signal(str)
    # The list is about to be fetched in an order that needs `set_ranking`.
    ranking_wanted = Signal()
    columns_chosen = Signal()

    def __init__(self, session: Session, selection: Selection, is_typed_on: Callable[[], bool]) -> None:
        """`is_typed_on` says whether a text about the current paper is being written."""
        super().__init__(session)
        self._is_typed_on = is_typed_on
        self._session = session
        self._selection = selection
        self.scope = scopes.ALL
        self.search = ""
        self.order: Order | FieldOrder = Order.ADDED
        # The ids of the fields that were chosen for the table, or None for the usual ones.
        self.columns: tuple[str, ...] | None = None
        self._fields = session.overview.fields
        # The words of the search that gave the listed papers, for marking.
        self.wanted: Sequence[Text] = ()
        # Whether the list is sorted by prediction, and has yet to get its ranking.
        self.awaits_ranking = False
        self._ranking: Rows | tuple[()] = ()
        self._is_order_picked = False
        self._mode = Mode.TYPING
        self._finished_queue: list[int] = []
        session.reshaped.connect(self.refresh)
        session.switched.connect(self._leave_last_queue)
        session.overview_changed.connect(self._follow_fields)

    @property
    def is_narrowed(self) -> bool:
        return self.scope != scopes.ALL or bool(self.search.strip())

    @property
    def is_in_given_order(self) -> bool:
        """A scope that names its papers keeps their order until another is picked."""
        return self.scope.papers is not None and not self._is_order_picked

    @property
    def field_order(self) -> FieldOrder | None:
        """The field that the list is sorted by, if any. A queue keeps its own order until another is picked."""
        has_own_order = (self.scope.is_queue or self.scope.papers is not None) and not self._is_order_picked
        return self.order if isinstance(self.order, FieldOrder) and not has_own_order else None

    @property
    def is_ranked_queue(self) -> bool:
        is_ranked = self._session.overview.queue.order is QueueOrder.RELEVANT
        return self.scope.is_queue and is_ranked and not self.field_order

    @property
    def can_reopen_queue(self) -> bool:
        return self.scope.is_queue and self._selection.row < 0 and bool(self._finished_queue)

    def show(self, scope: Scope, search: str = "", paper: int | None = None, mode: Mode = Mode.LENIENT) -> None:
        self.scope, self.search, self._mode = scope, search, mode
        self._is_order_picked = False
        self._ask_for_ranking()
        self.search_replaced.emit(search)
        self._fetch(partial(self._show_from, paper))

    def search_everywhere(self) -> None:
        self.show(scopes.ALL, self.search, mode=self._mode)

    def type_search(self, search: str) -> None:
        self.search, self._mode = search, Mode.TYPING
        current = self._selection.current
        kept = current.number if current and not search.strip() else None
        self._fetch(partial(self._show_from, kept), _BRIEF_PATIENCE)

    def narrow(self, search: str) -> None:
        """Puts another search in place of the present one. The scope and the order stay."""
        self.search, self._mode = search, Mode.LENIENT
        self.search_replaced.emit(search)
        self._fetch(partial(self._show_from, None))

    def table_fields(self) -> list[FieldDefinition]:
        return shown_columns(self._session.overview, self.columns)

    def choose_columns(self, ids: Sequence[str] | None) -> None:
        self.columns = None if ids is None else tuple(ids)
        self.columns_chosen.emit()

    def sort(self, order: Order | FieldOrder) -> None:
        self.order, self._is_order_picked = order, True
        self._ask_for_ranking()
        self._fetch(partial(self._show_from, None))

    def refresh(self, paper: int | None = None) -> None:
        """Fetches the list again. The current paper stays, unless it has left the library or `paper` is given."""
        # The window waits for the list only where the next key would otherwise act on the wrong paper.
        stays = paper is None and self._can_stay(self._selection.current)
        self._fetch(partial(self._show_in_place, paper), _BRIEF_PATIENCE if stays else PATIENCE)

    def restart_queue(self) -> None:
        """Goes from the end of the queue to whatever is left of it."""
        if self.scope.is_queue:
            self._finished_queue = self._selection.listed
            self.show(scopes.QUEUE, self.search)

    def reopen_queue(self) -> None:
        """Goes back to the end of the queue that was just finished, so that an answer can be changed."""
        self._selection.show_papers(self._finished_queue, len(self._finished_queue) - 1)
        self.listed.emit()

    def narrowed_papers(self) -> Sequence[int] | None:
        """The papers that match now, without those that an edit has left standing. None stands for all papers."""
        return self._find_now() if self.is_narrowed else None

    def finder_for(self, search: str) -> Callable[[], Sequence[int] | Node]:
        """Gives a function that says, on any thread, what another search would list: as a query, if one can say it."""
        ends_alike = search.split()[-1:] == self.search.split()[-1:]
        typed = self._parse(search, self._mode if ends_alike else Mode.LENIENT)
        if self.scope.is_queue or self.scope.papers is not None:
            return self._finder(typed)
        return partial(And, (self._parse(self.scope.query), typed))

    def finished_search(self) -> str:
        """A half-typed last word gets a *, if the list depends on it."""
        typed = self.search.strip()
        if not typed or self._mode is not Mode.TYPING:
            return typed
        listed = set(self._find_now())
        spellings = typed, f"{typed}*", re.sub(r"\S+$", r"(\g<0> OR \g<0>*)", typed)
        return next((text for text in spellings if set(self._finder(self._parse(text))()) == listed), typed)

    def as_query(self) -> str:
        """The scope and the search as one query."""
        parts = [part for part in (self.scope.query, self.finished_search()) if part]
        return " ".join(f"({part})" if " OR " in part and len(parts) > 1 else part for part in parts)

    def wait_for_search(self) -> None:
        """Blocks until the search in hand is listed, so that the next key acts on its results."""
        while not self._session.searcher.wait():
            pass

    def place(self) -> dict[str, Any]:
        current = self._selection.current
        return {
            "scope": self.scope.key,
            "search": self.search,
            "typed": self._mode is Mode.TYPING,
            "order": self.order.value if isinstance(self.order, Order) else list(self.order),
            **({} if self.columns is None else {"columns": list(self.columns)}),
            "paper": current.number if current else None,
        }

    def restore(self, place: dict[str, Any], known_scopes: Iterable[Scope]) -> None:
        self.order = next((order for order in Order if order == place.get("order")), Order.ADDED)
        if isinstance(by_field := place.get("order"), list) and self._fields.by_id(by_field[0]):
            self.order = FieldOrder(*by_field)
        self.columns = tuple(place["columns"]) if "columns" in place else None
        scope = next((scope for scope in known_scopes if scope.key == place.get("scope")), scopes.ALL)
        mode = Mode.TYPING if place.get("typed") else Mode.LENIENT
        self.show(scope, place.get("search", ""), place.get("paper"), mode)
        self.wait_for_search()

    def set_ranking(self, ranking: "Rows") -> None:
        """Takes the papers in the order of the prediction. A queue follows each ranking, and other lists the first."""
        self._ranking = ranking
        if self.is_ranked_queue or (self.awaits_ranking and not self.scope.is_queue):
            self.awaits_ranking = False
            self._rearrange_unread_rows()

    def _parse(self, query: str, mode: Mode = Mode.LENIENT) -> Node:
        tree = parse(query, mode, self._fields)
        return also_as_number(query, tree) if shows_numbers(self._session.overview) else tree

    def _follow_fields(self) -> None:
        """A search means something else once a field that it names has come or gone."""
        if (fields := self._session.overview.fields) is not self._fields:
            searched, self._fields = self._parse(self.search, self._mode), fields
            if isinstance(self.order, FieldOrder) and fields.by_id(self.order.field) is None:
                self.order = Order.ADDED
            if self._parse(self.search, self._mode) != searched:
                self.refresh()

    def _leave_last_queue(self) -> None:
        """After a switch, the current paper stays only if it is in the new queue too."""
        self._finished_queue = []
        if self.scope.is_queue:
            current = self._selection.current
            self.show(self.scope, self.search, current.number if current else None, self._mode)

    def _ask_for_ranking(self) -> None:
        self.awaits_ranking = self.order is Order.PREDICTED
        if self.awaits_ranking or self.is_ranked_queue:
            self.ranking_wanted.emit()

    def _rearrange_unread_rows(self) -> None:
        """Only the rows below the selection move."""
        selection, papers = self._selection, self._session.project.papers
        find = self._finder(self._parse(self.search, self._mode))
        shown, rows_kept = selection.listed, selection.last_row + 1

        def rearrange(numbers: list[int]) -> None:
            if selection.listed is shown and selection.last_row < rows_kept:
                selection.model.rearrange(numbers)
            elif self.is_ranked_queue:
                self._rearrange_unread_rows()

        if shown:
            self._session.searcher.run(lambda: papers.rearranged(shown, rows_kept, find()), rearrange)

    def _find_now(self) -> Sequence[int]:
        return self._finder(self._parse(self.search, self._mode))()

    def _finder(self, typed: Node) -> Callable[[], Sequence[int]]:
        """Gives a function that finds the papers on any thread."""
        papers, given = self._session.project.papers, self.scope.papers
        query = And((self._parse(self.scope.query), typed))
        order, ranking, fields = self.order, self._ranking, self._session.project.fields

        def find() -> Sequence[int]:
            is_gone = isinstance(order, FieldOrder) and fields.all().by_id(order.field) is None
            return papers.find(query, Order.ADDED if is_gone else order, ranking)

        if self.scope.is_queue:
            queue = partial(papers.queue, query, None, ranking)
            return (lambda: papers.among(find(), queue())) if self.field_order else queue
        if given is None:
            return find
        if self.is_in_given_order:
            return lambda: papers.among(given, find())
        return lambda: papers.among(find(), given)

    def _fetch(self, show: Callable[[list[int]], None], patience: float = PATIENCE) -> None:
        searcher, typed = self._session.searcher, self._parse(self.search, self._mode)

        def succeed(numbers: Sequence[int]) -> None:
            self.wanted = wanted_texts(typed)
            show(numbers if isinstance(numbers, list) else list(numbers))
            self.listed.emit()

        self._session.abandon_read(searcher)
        searcher.run(self._finder(typed), succeed, patience=patience)

    def _show_from(self, paper: int | None, numbers: list[int]) -> None:
        """Shows a new list, at that paper or else at the top."""
        self._bring_forward(paper, numbers)
        row = numbers.index(paper) if paper is not None and paper in numbers else 0
        self._selection.show_papers(numbers, row)

    def _show_in_place(self, paper: int | None, numbers: list[int]) -> None:
        """Shows the same list anew, at that paper or else at the current one."""
        row, current = max(self._selection.row, 0), self._selection.current
        if current and (paper is None or paper not in numbers):
            paper = current.number
        self._bring_forward(paper, numbers)
        if paper is not None and paper in numbers:
            row = numbers.index(paper)
        else:
            row = self._row_of_what_follows(row, numbers)
            if current and self._can_stay(current):
                numbers.insert(row, current.number)
        self._selection.show_papers(numbers, row, keep_scroll=True)

    def _row_of_what_follows(self, row: int, numbers: list[int]) -> int:
        """Where a row's place is in a new list. Rows above it may have left, as the rated ones leave a queue."""
        if self.is_ranked_queue:
            return 0
        still_listed = set(numbers)
        following = next((number for number in self._selection.listed[row:] if number in still_listed), None)
        return min(row, len(numbers)) if following is None else numbers.index(following)

    def _bring_forward(self, paper: int | None, numbers: list[int]) -> None:
        """The paper in hand heads a ranked queue, so that reading goes on with the best of the rest."""
        if paper is not None and self.is_ranked_queue and paper in numbers:
            numbers.remove(paper)
            numbers.insert(0, paper)

    def _can_stay(self, paper: Paper | None) -> bool:
        """A server may take a reviewer's paper away at any moment, and the next key must not go to another."""
        overview = self._session.overview
        if paper is not None and ((overview.made_for and overview.has_server) or self._is_typed_on()):
            return True
        if paper is None or not paper.sightings:
            return False
        return paper.trashed if self.scope == scopes.TRASH else not paper.trashed
