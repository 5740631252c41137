"""Derives what each paper shows, and keeps the full-text indexes in step with it."""

import json
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from annotator.core.markup import plain
from annotator.core.records import Record
from annotator.core.words import searchable
from annotator.store import records
from annotator.store.expressions import among, insert_tuples
from annotator.store.tables.derived import paper_text
from annotator.store.tables.scratch import unindexed
from annotator.store.tables.text_indexes import PAPER_COLUMNS, paper_indexes

# A title, an abstract and authors, as the full-text indexes are given them.
Indexed = tuple[str, str, str]

_TEXT_COLUMNS = [column.name for column in paper_text.c if not column.primary_key]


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


def indexed_texts(row: Mapping[str, Any]) -> Indexed:
    """A derived heading is not indexed, since its words are those of the abstract."""
    title = searchable(row["heading"]) if row["title"] else ""
    authors = plain("; ".join(json.loads(row["authors"]))) if row["authors"] != "[]" else ""
    return title, searchable(row["text"]), searchable(authors)


def add(connection: Connection, papers: Mapping[int, tuple[Mapping[str, Any], Indexed]]) -> None:
    """Call `index` before the transaction ends."""
    values = itemgetter(*_TEXT_COLUMNS)
    insert_tuples(connection, insert(paper_text), [(number, *values(row)) for number, (row, _) in papers.items()])
    insert_tuples(connection, insert(unindexed), [(number, *texts) for number, (_, texts) in papers.items()])


def index(connection: Connection) -> None:
    """The slow part of an import. It is a few long statements, during which other threads can run."""
    for table in paper_indexes:
        connection.execute(insert(table).from_select(["rowid", *PAPER_COLUMNS], select(unindexed)))
    connection.execute(delete(unindexed))


def remove(connection: Connection, numbers: Iterable[int]) -> None:
    stored = _stored_rows(connection, numbers)
    if not stored:
        return
    # An index that keeps no content forgets a row by being given the same text again.
    commands = [
        {"whole": "delete", "rowid": number, **dict(zip(PAPER_COLUMNS, indexed_texts(row), strict=True))}
        for number, row in stored.items()
    ]
    for table in paper_indexes:
        connection.execute(insert(table), commands)
    connection.execute(delete(paper_text).where(among(paper_text.c.n, stored)))


def replace(connection: Connection, former: Iterable[int], shown: Mapping[int, Record]) -> None:
    """Puts the papers in `shown` in the place of the `former` ones, leaving equal rows alone."""
    stored = _stored_rows(connection, former)
    rows = {number: text_row(record) for number, record in shown.items()}
    remove(connection, [number for number, row in stored.items() if row != rows.get(number)])
    add(connection, {number: (row, indexed_texts(row)) for number, row in rows.items() if row != stored.get(number)})
    index(connection)


def _stored_rows(connection: Connection, numbers: Iterable[int]) -> dict[int, dict[str, Any]]:
    rows = connection.execute(select(paper_text).where(among(paper_text.c.n, numbers))).all()
    return {number: dict(zip(_TEXT_COLUMNS, values, strict=True)) for number, *values in rows}
