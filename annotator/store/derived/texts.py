"""Derives what each paper shows, and keeps the full-text indexes in step with it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from annotator.core.headings import heading
from annotator.core.markup import plain
from annotator.core.records import FIELDS, Record
from annotator.core.words import searchable
from annotator.store import records
from annotator.store.sql import Sql, array

_COLUMNS = ("n", "heading", "text", *FIELDS)
_INDEXES = ("paper_stems", "paper_words")
_INDEXED = "rowid, title, abstract, authors"


def text_row(number: int, record: Record) -> dict[str, Any]:
    """The row of `paper_text` for a paper with these fields. This is the slow part of an import."""
    text = plain(record.abstract)
    return {
        **records.to_row(record),
        "n": number,
        "heading": " ".join(plain(record.title).split()) if record.title else heading(text),
        "text": text,
        "abstract": None if record.abstract == text else record.abstract,
    }


def add(sql: Sql, rows: list[dict[str, Any]]) -> None:
    sql.many(f"INSERT INTO paper_text ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})", rows)
    indexed = [_indexed(row) for row in rows]
    for index in _INDEXES:
        sql.many(f"INSERT INTO {index} ({_INDEXED}) VALUES (:n, :title, :abstract, :authors)", indexed)


def remove(sql: Sql, numbers: Iterable[int]) -> None:
    # An index that keeps no content forgets a row by being given the same text again.
    indexed = [_indexed(row) for row in _stored(sql, numbers).values()]
    for index in _INDEXES:
        sql.many(
            f"INSERT INTO {index} ({index}, {_INDEXED}) VALUES ('delete', :n, :title, :abstract, :authors)", indexed
        )
    sql.many("DELETE FROM paper_text WHERE n = :n", indexed)


def replace(sql: Sql, former: Iterable[int], shown: Mapping[int, Record]) -> None:
    """Puts the papers in `shown` in the place of the `former` ones, leaving equal rows alone."""
    stored = _stored(sql, former)
    rows = {number: text_row(number, record) for number, record in shown.items()}
    remove(sql, [number for number, row in stored.items() if row != rows.get(number)])
    add(sql, [row for number, row in rows.items() if row != stored.get(number)])


def _stored(sql: Sql, numbers: Iterable[int]) -> dict[int, dict[str, Any]]:
    rows = sql.rows(
        f"SELECT {', '.join(_COLUMNS)} FROM paper_text WHERE n IN (SELECT value FROM json_each(:numbers))",
        numbers=array(numbers),
    )
    return {row[0]: dict(zip(_COLUMNS, row, strict=True)) for row in rows}


def _indexed(row: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "n": row["n"],
        "title": searchable(row["heading"]) if row["title"] else "",
        "abstract": searchable(row["text"]),
        "authors": searchable(plain("; ".join(json.loads(row["authors"])))),
    }
