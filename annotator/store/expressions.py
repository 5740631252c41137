"""The constructs of SQLite that our statements need and SQLAlchemy lacks."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeAlias

from sqlalchemy import (
    DDL,
    BindParameter,
    ColumnElement,
    CompoundSelect,
    Connection,
    FromClause,
    Insert,
    Join,
    Select,
    Table,
    TableValuedAlias,
    UnaryExpression,
    func,
    insert,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.operators import custom_op

Condition: TypeAlias = ColumnElement[bool]
Value: TypeAlias = ColumnElement[Any]
Rows: TypeAlias = Select[*tuple[Any, ...]]
Query: TypeAlias = Rows | CompoundSelect[*tuple[Any, ...]]

_UNARY_PLUS: custom_op[Any] = custom_op("+", precedence=100)
_ROWS_AT_ONCE = 500


def constant(value: str | int) -> Value:
    """One of the program's own values, written into the statement. A partial index serves only such a statement."""
    if isinstance(value, int):
        return literal_column(str(int(value)))
    return literal_column("'" + value.replace("'", "''") + "'")


def one_of(column: Value, constants: Iterable[str | int]) -> Condition:
    return column.in_([constant(value) for value in constants])


def json_list(values: Iterable[object]) -> str:
    """Any number of values as one parameter, so that the statement is the same however many there are."""
    return json.dumps(list(values))


def each(values: BindParameter[Any] | Iterable[object]) -> TableValuedAlias:
    """A table of some values, or of a parameter that is given as a `json_list`. `key` is a value's position."""
    array = values if isinstance(values, BindParameter) else json_list(values)
    return func.json_each(array).table_valued("key", "value")


def among(column: Value, values: BindParameter[Any] | Iterable[object]) -> Condition:
    return column.in_(select(each(values).c.value))


def json_part(column: Value, name: str = "") -> Value:
    """A JSON value as SQL sees it, or the part of it that has this name."""
    return func.json_extract(column, constant(f"$.{name}" if name else "$"))


def without_index(column: Value) -> Value:
    """Keeps SQLite from choosing an index by this column, where another index narrows the rows down sooner."""
    return UnaryExpression(column, operator=_UNARY_PLUS, type_=column.type)


def ddl(template: str, table: Table | None = None, **parts: str) -> DDL:
    """A definition that SQLAlchemy cannot build, such as a virtual table's. "%(table)s" stands for the table."""
    statement = DDL(template, parts)  # type: ignore[no-untyped-call]
    return statement if table is None else statement.against(table)


def count_rows(query: Query) -> Rows:
    return select(func.count()).select_from(query.subquery())


def insert_from(table: Table, query: Query) -> Insert:
    """Inserts the rows of a query that has all the table's columns, in their order."""
    return insert(table).from_select(table.c.keys(), query)


def insert_tuples(connection: Connection, statement: Insert, rows: Sequence[tuple[object, ...]]) -> None:
    """Inserts rows that have all the table's columns, in their order.

    An import has a million values, and naming each for SQLAlchemy would cost more than SQLite takes to store them.
    One statement takes many rows, because the driver lets go of the GIL for each statement and waits to get it back.
    """
    if not rows:
        return
    start, _, one_row = str(statement.compile(connection)).rpartition(" VALUES ")
    for at in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[at : at + _ROWS_AT_ONCE]
        values = ", ".join([one_row] * len(some))
        connection.exec_driver_sql(f"{start} VALUES {values}", tuple(chain.from_iterable(some)))


class CrossJoin(Join):
    """A join whose left side SQLite always takes as the outer loop.

    A project has no statistics for the planner, which would otherwise often start from the larger table.
    """

    inherit_cache = True

    def cross_join(self, right: FromClause, on: Condition) -> "CrossJoin":
        return CrossJoin(self, right, on)


@compiles(CrossJoin)
def _compile_cross_join(join: CrossJoin, compiler: SQLCompiler, **options: Any) -> str:
    assert join.onclause is not None
    left, right = (compiler.process(side, **options | {"asfrom": True}) for side in (join.left, join.right))
    return f"{left} CROSS JOIN {right} ON {compiler.process(join.onclause, **options | {'asfrom': False})}"
