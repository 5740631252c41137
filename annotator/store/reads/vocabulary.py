"""Says what a full-text index holds, so that a search need not try what it lacks."""

from collections.abc import Collection
from functools import cache

from sqlalchemy import Connection, Table, bindparam, select

from annotator.store.expressions import Rows, each, json_list

_MOST_KEPT = 20_000


class Vocabulary:
    """Keeps its answers, since each keystroke asks most of them again. Threads may share it.

    It looks past blinding, so its answers may make a search quicker but must never change what is found. `state`
    must be a value that changes whenever the index does.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[Table, object, str | None], bool] = {}

    def with_hits(self, connection: Connection, state: object, index: Table, queries: Collection[str]) -> set[str]:
        """Those of the FTS5 queries that find something."""
        kept = self._with_room()
        if new := [query for query in queries if (index, state, query) not in kept]:
            found = set(connection.scalars(_with_hits(index), {"queries": json_list(new)}).all())
            kept.update({(index, state, query): query in found for query in new})
        return {query for query in queries if kept[index, state, query]}

    def has_texts(self, connection: Connection, state: object, index: Table) -> bool:
        """For an index that keeps a copy of its texts."""
        kept = self._with_room()
        if (index, state, None) not in kept:
            kept[index, state, None] = connection.scalar(_first_text(index)) is not None
        return kept[index, state, None]

    def _with_room(self) -> dict[tuple[Table, object, str | None], bool]:
        """A full store is replaced and not cleared, as another thread may be reading it."""
        if len(self._kept) > _MOST_KEPT:
            self._kept = {}
        return self._kept


@cache
def _with_hits(index: Table) -> Rows:
    given = each(bindparam("queries"))
    return select(given.c.value).where(select(index.c.rowid).where(index.c.whole.match(given.c.value)).exists())


@cache
def _first_text(index: Table) -> Rows:
    return select(index.c.rowid).limit(1)
