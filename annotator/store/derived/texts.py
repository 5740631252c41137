"""Derives what each paper shows, and keeps the full-text indexes in step with it."""

import json
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from annotator.core.markup import plain
from annotator.core.records import FIELDS, Record
from annotator.core.words import searchable
from annotator.store import records
from annotator.store.sql import Sql, array

# A title, an abstract and authors, as the full-text indexes are given them.
Indexed = tuple[str, str, str]

_COLUMNS = ("n", "heading", "text", *FIELDS)
_INDEXES = ("paper_stems", "paper_words")
_INDEXED = "rowid, title, abstract, authors"


def text_row(record: Record) -> dict[str, Any]:
    """The row of `paper_text` for a paper with these fields, except for its number."""
    from annotator.core.headings import heading  # slow to load, and opening a project does not need it

    text = plain(record.abstract)
    return {
        **records.to_row(record),
        "heading": " ".join(plain(record.title).split()) if record.title else heading(text),
        "text": text,
        "abstract": None if record.abstract == text else record.abstract,
    }


def indexed(row: Mapping[str, Any]) -> Indexed:
    authors = plain("; ".join(json.loads(row["authors"]))) if row["authors"] != "[]" else ""
    return searchable(row["heading"]) if row["title"] else "", searchable(row["text"]), searchable(authors)


def add(sql: Sql, rows: Mapping[int, tuple[Mapping[str, Any], Indexed]]) -> None:
    """Call `index` before the transaction ends."""
    values = itemgetter(*_COLUMNS[1:])
    sql.many(
        f"INSERT INTO paper_text ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
        [(number, *values(row)) for number, (row, _) in rows.items()],
    )
    sql.many("INSERT INTO unindexed VALUES (?, ?, ?, ?)", [(number, *texts) for number, (_, texts) in rows.items()])


def index(sql: Sql) -> None:
    """The slow part of an import. It is a few long statements, during which other threads can run."""
    for name in _INDEXES:
        sql.run(f"INSERT INTO {name} ({_INDEXED}) SELECT * FROM unindexed")
    sql.run("DELETE FROM unindexed")


def remove(sql: Sql, numbers: Iterable[int]) -> None:
    # An index that keeps no content forgets a row by being given the same text again.
    rows = [(number, *indexed(row)) for number, row in _stored(sql, numbers).items()]
    for name in _INDEXES:
        sql.many(f"INSERT INTO {name} ({name}, {_INDEXED}) VALUES ('delete', ?, ?, ?, ?)", rows)
    sql.many("DELETE FROM paper_text WHERE n = ?", [row[:1] for row in rows])


def replace(sql: Sql, former: Iterable[int], shown: Mapping[int, Record]) -> None:
    """Puts the papers in `shown` in the place of the `former` ones, leaving equal rows alone."""
    stored = _stored(sql, former)
    rows = {number: text_row(record) for number, record in shown.items()}
    remove(sql, [number for number, row in stored.items() if row != rows.get(number)])
    add(sql, {number: (row, indexed(row)) for number, row in rows.items() if row != stored.get(number)})
    index(sql)


def _stored(sql: Sql, numbers: Iterable[int]) -> dict[int, dict[str, Any]]:
    rows = sql.rows(
        f"SELECT {', '.join(_COLUMNS)} FROM paper_text WHERE n IN (SELECT value FROM json_each(:numbers))",
        numbers=array(numbers),
    )
    return {row[0]: dict(zip(_COLUMNS[1:], row[1:], strict=True)) for row in rows}
