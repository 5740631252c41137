"""Adds many rows to a table in few statements, also where a policy refuses some of them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from sqlalchemy import ARRAY, JSON, Connection, Table, Text, bindparam, cast, column, func, select
from sqlalchemy.dialects.postgresql import Insert, insert
from sqlalchemy.exc import DBAPIError

from annotator.store.expressions import Condition, Value

Row = Mapping[str, object]

_BATCH = 10_000
# A policy, a constraint, and a value that PostgreSQL cannot hold.
_REFUSALS = ("42501", "23", "22")


@dataclass(slots=True)
class Added:
    """`new` counts the rows that were not there already."""

    new: int = 0
    refused: list[Row] = field(default_factory=list)


def add(server: Connection, table: Table, rows: Sequence[Row]) -> int:
    """What is no column is passed over, and rows that are there already stay as they are. Returns how many were new."""
    new = 0
    for start in range(0, len(rows), _BATCH):
        batch = json.dumps(rows[start : start + _BATCH], ensure_ascii=False)
        new += server.execute(
            _adding(table, tuple(name for name in rows[0] if name in table.c)), {"rows": batch}
        ).rowcount
    return new


def add_what_is_allowed(server: Connection, table: Table, rows: Sequence[Row]) -> Added:
    """A refusal does not say which row it is about, so the rows are halved until it is found."""
    if not rows:
        return Added()
    try:
        with server.begin_nested():
            return Added(add(server, table, rows))
    except DBAPIError as error:
        if not (getattr(error.orig, "sqlstate", None) or "").startswith(_REFUSALS):
            raise
    if len(rows) == 1:
        return Added(0, [rows[0]])
    first, second = (
        add_what_is_allowed(server, table, half) for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :])
    )
    return Added(first.new + second.new, first.refused + second.refused)


def is_any_of(value: Value, texts: Iterable[str]) -> Condition:
    return value == func.any(bindparam(None, list(texts), ARRAY(Text)))


@cache
def _adding(table: Table, names: tuple[str, ...]) -> Insert:
    """COPY would be quicker, but it cannot be used under row-level security."""
    given = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
    typed = given.table_valued(*(column(name, table.c[name].type) for name in names)).render_derived(with_types=True)
    adding = insert(table).from_select(names, select(typed), include_defaults=False).on_conflict_do_nothing()
    return adding.execution_options(preserve_rowcount=True)
