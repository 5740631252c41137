"""Saved searches."""

from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.query import Mode, parse
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.project.references import checked_name, existing
from annotator.store.kinds.saved_search import SAVED_SEARCH
from annotator.store.reads import names


@dataclass(frozen=True, slots=True)
class SavedSearch:
    name: str
    query: str


class Searches(Subject):
    def all(self) -> list[SavedSearch]:
        with self._context.reading() as (connection, _):
            queries = names.properties(connection, SAVED_SEARCH, "query")
            searches = names.every(connection, SAVED_SEARCH)
        return [SavedSearch(search.name, queries.get(search.id, "")) for search in searches if search.listed]

    def save(self, name: str, query: str) -> Changed:
        """Under a name that exists, this replaces its query."""
        parse(query, Mode.LIMITED)
        with self._context.gesture() as gesture:
            gesture.set_property(SAVED_SEARCH, gesture.find_or_create(SAVED_SEARCH, name), "query", query.strip())
            return gesture.commit(f"Saved the search {quoted(name)}")

    def rename(self, old: str, new: str) -> Changed:
        with self._context.gesture() as gesture:
            other = names.by_name(gesture.connection, SAVED_SEARCH, checked_name(SAVED_SEARCH, new))
            if other and other.listed and other != existing(gesture.connection, SAVED_SEARCH, old):
                raise AnnotatorError(f"There is already a saved search called {quoted(new)}; choose another name.")
            return gesture.rename(SAVED_SEARCH, old, new)

    def delete(self, name: str) -> Changed:
        with self._context.gesture() as gesture:
            search = existing(gesture.connection, SAVED_SEARCH, name)
            for key in ("name", "query"):
                gesture.set_property(SAVED_SEARCH, search, key, None)
            return gesture.commit(f"Deleted the search {quoted(search.name)}")
