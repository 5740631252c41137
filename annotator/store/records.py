"""Records to and from table rows."""

from collections.abc import Iterable
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, func, select

from annotator.core.records import FIELDS, Record
from annotator.store.declaring.values import encode
from annotator.store.expressions import among, json_list
from annotator.store.tables.lasting import record

FIELD_COLUMNS = tuple(record.c[name] for name in FIELDS)
_LOAD = select(record.c.n, *FIELD_COLUMNS).where(among(record.c.n, bindparam("numbers")))
_LAST_NUMBER = select(func.coalesce(func.max(record.c.n), 0))


def citation(fields: Record) -> tuple[str | None, ...]:
    """The columns from `title` to `url`, which a record and a paper have in the same order."""
    authors = encode(fields.authors)
    return fields.title, authors, fields.venue, fields.volume, fields.issue, fields.pages, fields.doi, fields.url


def from_row(row: Iterable[Any]) -> Record:
    """The record in a row that has the `FIELD_COLUMNS`."""
    title, abstract, authors, *rest = row
    return Record(title, abstract, tuple(msgspec.json.decode(authors)), *rest)


def load(connection: Connection, numbers: Iterable[int]) -> dict[int, Record]:
    rows = connection.execute(_LOAD, {"numbers": json_list(numbers)}).all()
    return {number: from_row(fields) for number, *fields in rows}


def last_number(connection: Connection) -> int:
    return int(connection.execute(_LAST_NUMBER).scalar_one())
