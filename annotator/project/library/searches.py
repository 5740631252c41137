"""Saved searches."""

from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted
from annotator.project.context import Subject, checked_name, existing
from annotator.store.kinds import Kind
from annotator.store.reads import names


@dataclass(frozen=True, slots=True)
class SavedSearch:
    name: str
    query: str


class Searches(Subject):
    def all(self) -> list[SavedSearch]:
        with self._context.reading() as (sql, _):
            queries = names.properties(sql, Kind.SEARCH, "query")
            searches = names.every(sql, Kind.SEARCH)
        return [SavedSearch(search.name, queries.get(search.id, "")) for search in searches if search.listed]

    def save(self, name: str, query: str) -> Changed:
        """Under a name that exists, this replaces its query."""
        with self._context.gesture() as gesture:
            gesture.set_property(Kind.SEARCH, gesture.named(Kind.SEARCH, name), "query", query.strip())
            return gesture.commit(f"Saved the search {quoted(name)}")

    def rename(self, old: str, new: str) -> Changed:
        with self._context.gesture() as gesture:
            other = names.by_name(gesture.sql, Kind.SEARCH, checked_name(Kind.SEARCH, new))
            if other and other.listed and other != existing(gesture.sql, Kind.SEARCH, old):
                raise AnnotatorError(f"There is already a saved search called {quoted(new)}; choose another name.")
            return gesture.rename(Kind.SEARCH, old, new)

    def delete(self, name: str) -> Changed:
        with self._context.gesture() as gesture:
            search = existing(gesture.sql, Kind.SEARCH, name)
            for key in ("name", "query"):
                gesture.set_property(Kind.SEARCH, search, key, None)
            return gesture.commit(f"Deleted the search {quoted(search.name)}")
