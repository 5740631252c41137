"""Derives the rows that each kind of fact declares for a paper: the union over the paper's records."""

from collections.abc import Callable, Collection
from functools import cache
from graphlib import TopologicalSorter

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, or_, select

from annotator.store.declaring.deriving import Derivation
from annotator.store.expressions import Condition, Rows, among, constant, insert_from, json_list, one_of, without_index
from annotator.store.kinds import BY_NAME, KINDS
from annotator.store.tables.derived import conflict, head
from annotator.store.tables.scratch import stale

_DERIVATIONS = {kind.name: kind.derived for kind in KINDS if isinstance(kind.derived, Derivation)}
_SORTER = TopologicalSorter({name: own.depends_on for name, own in _DERIVATIONS.items()})
_IN_ORDER = tuple(name for name in _SORTER.static_order() if name in _DERIVATIONS)


def refresh_all(connection: Connection) -> None:
    """Derives every row of the papers in `stale` again. Most projects use few kinds, and the rest are passed over."""
    in_use = connection.execute(_which_are_in_use()).one()
    for name, is_in_use in zip(_IN_ORDER, in_use, strict=True):
        for statement in _statements(name, by_key=False) if is_in_use else ():
            connection.execute(statement)


def refresh(connection: Connection, changed_kinds: Collection[str], keys_of: Callable[[str], Collection[str]]) -> None:
    """Derives again, for the papers in `stale`, the rows that rest on these kinds.

    `keys_of` gives the present ids of the keys in which a kind has changed.
    """
    for name in _IN_ORDER:
        derivation = _DERIVATIONS[name]
        has_new_basis = any(needed in changed_kinds for needed in derivation.depends_on)
        if has_new_basis or name in changed_kinds:
            by_key = derivation.key_column is not None and not has_new_basis
            parameters = {"keys": json_list(keys_of(name))} if by_key else {}
            for statement in _statements(name, by_key=by_key):
                connection.execute(statement, parameters)


@cache
def _which_are_in_use() -> Rows:
    def is_in_use(name: str) -> Condition:
        derivation = _DERIVATIONS[name]
        facts = select(head.c.fact).where(one_of(head.c.kind, (name, *derivation.depends_on)))
        return or_(facts.exists(), select(derivation.table).exists())

    return select(*map(is_in_use, _IN_ORDER))


@cache
def _statements(name: str, *, by_key: bool) -> list[Executable]:
    kind, derivation = BY_NAME[name], _DERIVATIONS[name]
    table, indexes, rows = derivation.table, derivation.text_indexes or (), derivation.rows()
    is_stale: Condition = table.c.paper.in_(select(stale))
    if "kind" in table.c:
        is_stale &= kind.is_kind_of(table)
    if by_key and derivation.key_column:
        is_stale &= among(without_index(table.c[derivation.key_column]), bindparam("keys"))
        of_all_keys = rows.subquery()
        rows = select(of_all_keys).where(among(of_all_keys.c[derivation.key_column], bindparam("keys")))

    statements: list[Executable] = []
    for index in indexes:
        statements.append(delete(index).where(index.c.rowid.in_(select(table.c.n).where(is_stale))))
    statements.append(delete(table).where(is_stale))
    statements.append(insert_from(table, rows).prefix_with("OR IGNORE"))
    for index in indexes:
        texts = select(table.c.n, func.searchable(table.c.text)).where(is_stale)
        statements.append(insert(index).from_select(["rowid", "text"], texts))
    if derivation.conflicts is not None:
        in_conflict = derivation.conflicts(table).where(is_stale).with_only_columns(constant(name), table.c.paper)
        statements.append(delete(conflict).where(kind.is_kind_of(conflict), conflict.c.paper.in_(select(stale))))
        statements.append(insert_from(conflict, in_conflict).prefix_with("OR IGNORE"))
    return statements
