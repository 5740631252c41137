"""Saved searches."""

from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldOrder, TableLayout
from annotator.core.query import Mode, parse
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.project.references import checked_name, existing
from annotator.store.kinds.saved_search import SAVED_SEARCH, StoredTable
from annotator.store.reads import names


@dataclass(frozen=True, slots=True)
class SavedSearch:
    """One that has a `table` is shown as that."""

    name: str
    query: str
    table: TableLayout | None = None


class Searches(Subject):
    def all(self) -> list[SavedSearch]:
        with self._context.reading() as (connection, _):
            queries = names.properties(connection, SAVED_SEARCH, "query")
            tables = {id_: _layout(own) for id_, own in names.properties(connection, SAVED_SEARCH, "table").items()}
            searches = names.every(connection, SAVED_SEARCH)
        return [SavedSearch(own.name, queries.get(own.id, ""), tables.get(own.id)) for own in searches if own.listed]

    def save(self, name: str, query: str, table: TableLayout | None = None) -> Changed:
        """Under a name that exists, this replaces its query and its table."""
        parse(query, Mode.LIMITED)
        with self._context.gesture() as gesture:
            search = gesture.find_or_create(SAVED_SEARCH, name)
            gesture.set_property(SAVED_SEARCH, search, "query", query.strip())
            gesture.set_property(SAVED_SEARCH, search, "table", table and _stored(table))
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
            for key in ("name", "query", "table"):
                gesture.set_property(SAVED_SEARCH, search, key, None)
            return gesture.commit(f"Deleted the search {quoted(search.name)}")


def _stored(table: TableLayout) -> StoredTable:
    stored: StoredTable = {"columns": list(table.columns)}
    return stored | {"sort": table.order.field, "reverse": table.order.reverse} if table.order else stored


def _layout(stored: StoredTable) -> TableLayout:
    order = FieldOrder(stored["sort"], bool(stored.get("reverse"))) if "sort" in stored else None
    return TableLayout(tuple(stored["columns"]), order)
