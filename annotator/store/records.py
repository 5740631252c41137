"""Records to and from table rows."""

import json
from collections.abc import Iterable
from typing import Any

from annotator.core.records import FIELDS, Record
from annotator.store.kinds import encode
from annotator.store.sql import Sql, array

COLUMNS = ", ".join(FIELDS)


def to_row(record: Record) -> dict[str, Any]:
    return {**{name: getattr(record, name) for name in FIELDS}, "authors": encode(record.authors)}


def from_row(row: Iterable[Any]) -> Record:
    """The record in a row that has the columns of `COLUMNS`."""
    title, abstract, authors, *rest = row
    return Record(title, abstract, tuple(json.loads(authors)), *rest)


def load(sql: Sql, numbers: Iterable[int]) -> dict[int, Record]:
    rows = sql.rows(
        f"SELECT n, {COLUMNS} FROM record WHERE n IN (SELECT value FROM json_each(:numbers))", numbers=array(numbers)
    )
    return {row[0]: from_row(row[1:]) for row in rows}
