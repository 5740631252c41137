"""The choice of which papers are grouped into topics: all, those of a source, or the matches of a search."""

from collections.abc import Callable

from annotator.core.query import field_query
from annotator.ui.services.services import Services
from annotator.ui.widgets.dropdown import Dropdown


class TopicLimit(Dropdown):
    """Its values are queries. None is the line that asks for one."""

    def __init__(self, services: Services, limit: Callable[[str], object]) -> None:
        super().__init__("Papers to group", self._choose)
        self._services, self._limit, self._query = services, limit, ""
        self.view().setMinimumWidth(320)

    def show_query(self, query: str) -> None:
        overview, self._query = self._services.session.overview, query
        sources = {field_query("source", own.name): own.short_name for own in overview.sources if not own.trashed}
        titles: dict[str | None, str] = {"": "All papers"}
        titles |= {own_query: f"Source: {name}" for own_query, name in sources.items()}
        titles |= {search.query: f"Search: {search.name}" for search in overview.searches if search.query}
        titles.setdefault(query, f"Search: {query}")
        self.offer(titles | {None: "Matches of a search…"}, query)

    def _choose(self, query: str | None) -> None:
        if query is None:
            self._ask_for_search()
        else:
            self.show_query(query)
            self._limit(query)

    def _ask_for_search(self) -> None:
        """It proposes what the list of papers shows."""
        self.show_query(self._query)
        listing = self._services.listing
        proposed = listing.as_query() if listing.is_narrowed else self._query
        hint = "Words, or a search such as tag:eeg or year:2024..2026."
        self._services.dialogs.ask("Find topics among the matches of", proposed, "Find topics", self._choose, hint)
