"""Derives the rows that each kind of fact declares for a paper: the union over the paper's records."""

from collections.abc import Collection
from functools import cache
from graphlib import TopologicalSorter

from sqlalchemy import Connection, Executable, delete, func, insert, select

from annotator.store.declaring.deriving import Derivation
from annotator.store.expressions import Condition, constant, insert_from
from annotator.store.kinds import BY_NAME, KINDS
from annotator.store.tables.derived import conflict
from annotator.store.tables.scratch import stale

_DERIVATIONS = {kind.name: kind.derived for kind in KINDS if isinstance(kind.derived, Derivation)}
_SORTER = TopologicalSorter({name: own.depends_on for name, own in _DERIVATIONS.items()})
_IN_ORDER = tuple(name for name in _SORTER.static_order() if name in _DERIVATIONS)


def refresh_annotations(connection: Connection, changed_kinds: Collection[str]) -> None:
    """Derives again, for the papers in `stale`, the rows that rest on these kinds."""
    for name in _IN_ORDER:
        if any(needed in changed_kinds for needed in (name, *_DERIVATIONS[name].depends_on)):
            for statement in _statements(name):
                connection.execute(statement)


@cache
def _statements(name: str) -> list[Executable]:
    kind, derivation = BY_NAME[name], _DERIVATIONS[name]
    table, indexes = derivation.table, derivation.text_indexes or ()
    is_stale: Condition = table.c.paper.in_(select(stale))
    if "kind" in table.c:
        is_stale &= kind.is_kind_of(table)

    statements: list[Executable] = []
    for index in indexes:
        statements.append(delete(index).where(index.c.rowid.in_(select(table.c.n).where(is_stale))))
    statements.append(delete(table).where(is_stale))
    statements.append(insert_from(table, derivation.rows()).prefix_with("OR IGNORE"))
    for index in indexes:
        texts = select(table.c.n, func.searchable(table.c.text)).where(is_stale)
        statements.append(insert(index).from_select(["rowid", "text"], texts))
    if derivation.conflicts is not None:
        in_conflict = derivation.conflicts(table).where(is_stale).with_only_columns(constant(name), table.c.paper)
        statements.append(delete(conflict).where(kind.is_kind_of(conflict), conflict.c.paper.in_(select(stale))))
        statements.append(insert_from(conflict, in_conflict).prefix_with("OR IGNORE"))
    return statements
