"""Decides which papers the list shows: a scope, narrowed by the search, in an order."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from annotator.core.order import Order, QueueOrder
from annotator.core.papers import Paper
from annotator.core.query import And, Mode, Node, Text, parse, wanted_texts
from annotator.core.wording import count, quoted
from annotator.ui.learning.assistant import Assistant
from annotator.ui.listing.pane import ListPane
from annotator.ui.parts.blank import Advice
from annotator.ui.session import Session
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.scopes import Scope

# Seconds to wait for a list before going on without it. After a change of scope the next key
# must find the new list; while typing, the next key is another letter.
_PATIENCE = 0.25
_BRIEF_PATIENCE = 0.004


class Browser(QObject):
    """An edit never fetches the list again, so the paper that was just edited stays under the cursor."""

    listed = Signal()
    import_wanted = Signal()

    def __init__(self, session: Session, pane: ListPane, assistant: Assistant) -> None:
        super().__init__(pane)
        self._session = session
        self._pane = pane
        self._assistant = assistant
        # A list of given papers is in its own order until another is picked.
        self._is_sorted = self._awaits_ranking = False
        self._table = pane.table
        self.scope = scopes.ALL
        self.order = Order.ADDED
        self.wanted: Sequence[Text] = ()
        self._mode = Mode.TYPING
        pane.search.textChanged.connect(self._on_typed)
        pane.order_picked.connect(self.sort)
        assistant.ranked.connect(self._on_ranked)
        session.reshaped.connect(self.refresh)
        session.overview_changed.connect(self._describe)

    @property
    def search(self) -> str:
        return self._pane.search.text()

    @property
    def is_narrowed(self) -> bool:
        return self.scope != scopes.ALL or bool(self.search.strip())

    @property
    def can_be_saved(self) -> bool:
        return self.is_narrowed and self.scope.papers is None

    @property
    def is_learning_queue(self) -> bool:
        return self.scope.is_queue and self._session.overview.queue.order is QueueOrder.RELEVANT

    def show(self, scope: Scope, search: str = "", paper: int | None = None, mode: Mode = Mode.LENIENT) -> None:
        self.scope, self._mode, self._is_sorted = scope, mode, False
        self._learn()
        self._pane.search.blockSignals(True)
        self._pane.search.setText(search)
        self._pane.search.blockSignals(False)
        self._fetch(lambda numbers: self._place(numbers, paper))

    def show_again(self, numbers: list[int]) -> None:
        """Goes to the end of a list that was shown before."""
        self._table.show_papers(numbers, len(numbers) - 1)
        self._describe()

    def sort(self, order: Order) -> None:
        self.order, self._is_sorted = order, True
        self._learn()
        self._fetch(lambda numbers: self._place(numbers, None))

    def refresh(self, paper: int | None = None) -> None:
        """Fetches the list again. The current paper stays, unless it has left the library or `paper` is given."""
        # The window waits for the list only where the next key would otherwise act on the wrong paper.
        stays = paper is None and self._can_stay(self._table.current)
        self._fetch(lambda numbers: self._stay(numbers, paper), _BRIEF_PATIENCE if stays else _PATIENCE)

    def matches(self) -> Sequence[int]:
        """The papers that match now, without those that an edit has left standing in the list."""
        return self._finding(parse(self.search, self._mode))()

    def query(self) -> str:
        """The scope and the search as one query. A half-typed last word gets a *, if the list depends on it."""
        typed, listed = self.search.strip(), set(self.matches())
        spellings = typed, f"{typed}*", re.sub(r"\S+$", r"(\g<0> OR \g<0>*)", typed)
        search = next((text for text in spellings if set(self._finding(parse(text))()) == listed), typed)
        parts = [part for part in (self.scope.query, search) if part]
        return " ".join(f"({part})" if " OR " in part and len(parts) > 1 else part for part in parts)

    def settle(self) -> None:
        """Waits for the search in hand, so that the next key acts on its results."""
        self._session.searcher.finish()

    def place(self) -> dict[str, Any]:
        current = self._table.current
        where = {"scope": self.scope.key, "search": self.search, "typed": self._mode is Mode.TYPING}
        return {**where, "order": self.order.value, "paper": current.number if current else None}

    def restore(self, place: dict[str, Any], known: Sequence[Scope]) -> None:
        self.order = next((order for order in Order if order == place.get("order")), Order.ADDED)
        scope = next((scope for scope in known if scope.key == place.get("scope")), scopes.ALL)
        self.show(
            scope, place.get("search", ""), place.get("paper"), Mode.TYPING if place.get("typed") else Mode.LENIENT
        )
        self.settle()

    def _on_typed(self) -> None:
        self._mode = Mode.TYPING
        current = self._table.current
        keep = current.number if current and not self.search.strip() else None
        self._fetch(lambda numbers: self._place(numbers, keep), _BRIEF_PATIENCE)

    def _finding(self, typed: Node) -> Callable[[], Sequence[int]]:
        papers, query = self._session.project.papers, And((parse(self.scope.query), typed))
        given, order, ranking = self.scope.papers, self.order, self._assistant.ranking
        if self.scope.is_queue:
            return partial(papers.queue, query, None, () if ranking is None else ranking)
        find = partial(papers.find, query, order, () if ranking is None else ranking)
        if given is None:
            return find
        return (lambda: papers.among(find(), given)) if self._is_sorted else lambda: papers.among(given, find())

    def _learn(self) -> None:
        """A list in the order of interest waits a moment for the ranking, and else follows it when it comes."""
        self._assistant.sorts_by_prediction = self._awaits_ranking = self.order is Order.PREDICTED
        if self._awaits_ranking or self.is_learning_queue:
            self._assistant.rank(_PATIENCE)

    def _on_ranked(self) -> None:
        """Only the rows after the reader's move. A list other than the queue then holds still."""
        if not (self.is_learning_queue or (self._awaits_ranking and not self.scope.is_queue)):
            return
        if self._awaits_ranking and self._assistant.ranking is not None and not len(self._assistant.ranking):
            self._session.told.emit("There is nothing to predict from yet: rate a few papers first.", False)
        self._awaits_ranking = False
        model, papers, find = (
            self._table.papers,
            self._session.project.papers,
            self._finding(parse(self.search, self._mode)),
        )
        shown, kept = model.numbers, self._table.last_selected + 1

        def arrived(numbers: list[int]) -> None:
            if model.numbers is shown and self._table.last_selected < kept:
                model.rearrange(numbers)
            elif self.is_learning_queue:
                self._on_ranked()

        if shown:
            self._session.searcher.run(lambda: papers.rearranged(shown, kept, find()), arrived)

    def _fetch(self, then: Callable[[list[int]], None], patience: float = _PATIENCE) -> None:
        searcher, typed = self._session.searcher, parse(self.search, self._mode)

        def arrived(numbers: Sequence[int]) -> None:
            self.wanted = wanted_texts(typed)
            self._table.delegate.mark(self.wanted)
            then(numbers if isinstance(numbers, list) else list(numbers))
            self._describe()
            self.listed.emit()

        if searcher.busy:
            searcher.forget()
            self._session.project.interrupt(searcher.thread_id)
        searcher.run(self._finding(typed), arrived, patience)

    def _place(self, numbers: list[int], paper: int | None) -> None:
        self._bring_forward(numbers, paper)
        self._table.show_papers(numbers, numbers.index(paper) if paper is not None and paper in numbers else 0)

    def _bring_forward(self, numbers: list[int], paper: int | None) -> None:
        """The paper in hand heads a learning queue, so that reading goes on with the best of the rest."""
        if paper is not None and self.is_learning_queue and paper in numbers:
            numbers.remove(paper)
            numbers.insert(0, paper)

    def _stay(self, numbers: list[int], paper: int | None) -> None:
        row, current = max(self._table.row, 0), self._table.current
        self._bring_forward(numbers, paper if paper in numbers or not current else current.number)
        if paper in numbers:
            row = numbers.index(paper)
        elif current and current.number in numbers:
            row = numbers.index(current.number)
        elif current and self._can_stay(current):
            row = min(row, len(numbers))
            numbers.insert(row, current.number)
        self._table.show_papers(numbers, row, keep_scroll=True)

    def _can_stay(self, paper: Paper | None) -> bool:
        return paper is not None and bool(paper.sightings) and paper.trashed == (self.scope == scopes.TRASH)

    def _describe(self) -> None:
        listed = len(self._table.papers.numbers)
        text = count(listed, "paper")
        if self.scope.is_queue and not self.search.strip():
            text = f"{self._session.overview.totals.waiting:,} left to rate"
        elif self.scope != scopes.ALL:
            text += f" · {self.scope.title}"
        order = self.order if self.scope.papers is None or self._is_sorted else None
        queue_order = self._session.overview.queue.order if self.scope.is_queue else None
        self._pane.show_state(text, queue_order or order, None if listed else self._advice())

    def _advice(self) -> Advice:
        scope, totals = self.scope, self._session.overview.totals
        everything = "Show all papers", lambda: self.show(scopes.ALL)
        if self.search.strip():
            text = f"Nothing in {scope.title} matches {quoted(self.search)}."
            if scope == scopes.ALL:
                return Advice("magnifying-glass", "No matches", text, "Clear the search", self._pane.search.clear)
            return Advice(
                "magnifying-glass",
                "No matches",
                text,
                "Search all papers",
                lambda: self.show(scopes.ALL, self.search, mode=self._mode),
            )
        if scope == scopes.ALL:
            return Advice("download-simple", "No papers yet", scope.purpose, "Import files…", self.import_wanted.emit)
        if scope.is_queue and totals.asked:
            text = "You have rated everything you were asked to. To change an answer, see your ratings."
            return Advice(
                "check-circle", "Your queue is done", text, "See your ratings", lambda: self.show(scopes.RATED)
            )
        if scope.is_queue and self._session.overview.is_team:
            text = "No papers are waiting for you. Papers are handed out under Review, Reviewers."
            return Advice(scope.icon, "Nothing to rate", text, *everything)
        return Advice(scope.icon, "Nothing here yet", scope.purpose, *everything)
