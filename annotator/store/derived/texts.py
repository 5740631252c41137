"""Derives what each paper shows, and keeps the full-text indexes in step with it."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from annotator.core.markup import plain
from annotator.core.records import Record
from annotator.core.words import searchable
from annotator.store import records
from annotator.store.clauses import shown_field_columns, shown_text
from annotator.store.expressions import Rows, among, insert_tuples, json_list
from annotator.store.tables.derived import paper_text
from annotator.store.tables.scratch import unindexed
from annotator.store.tables.text_indexes import PAPER_COLUMNS, paper_indexes


class Shown(NamedTuple):
    """A paper's fields, with its heading and the rendering of its abstract."""

    fields: Record
    heading: str
    text: str


class Prepared(NamedTuple):
    """A paper's row of `paper_text` and of the full-text indexes, each without its number."""

    row: tuple[object, ...]
    indexed: tuple[str, str, str]


def show(fields: Record) -> Shown:
    text = plain(fields.abstract)
    if fields.title:
        return Shown(fields, " ".join(plain(fields.title).split()), text)
    from annotator.core.headings import heading  # slow to load, and most papers do not need it

    return Shown(fields, heading(text), text)


def prepare(shown: Shown, first_record: Record) -> Prepared:
    fields = shown.fields
    text = None if shown.text == fields.abstract else shown.text
    abstract = None if fields.abstract == first_record.abstract else fields.abstract
    return Prepared((fields.year, shown.heading, *records.citation(fields), text, abstract), _indexed(shown))


def add(connection: Connection, papers: Mapping[int, Prepared]) -> None:
    insert_tuples(connection, insert(paper_text), [(number, *own.row) for number, own in papers.items()])
    insert_tuples(connection, insert(unindexed), [(number, *own.indexed) for number, own in papers.items()])
    # This is the slow part of an import. It is two long statements, during which other threads can run.
    for table in paper_indexes:
        connection.execute(insert(table).from_select(["rowid", *PAPER_COLUMNS], select(unindexed)))
    connection.execute(delete(unindexed))


def remove(connection: Connection, numbers: Iterable[int]) -> None:
    """Call it while their records are still there."""
    _remove(connection, _stored(connection, numbers))


def replace(connection: Connection, former: Mapping[int, Record], papers: Mapping[int, Record]) -> None:
    """Puts these papers in the place of those of the `former` records, leaving equal rows alone."""
    stored = _stored(connection, former)
    shown = {number: show(fields) for number, fields in papers.items()}
    _remove(connection, {number: own for number, own in stored.items() if own != shown.get(number)})
    changed = {number: own for number, own in shown.items() if own != stored.get(number)}
    add(connection, {number: prepare(own, former[number]) for number, own in changed.items()})


def _indexed(shown: Shown) -> tuple[str, str, str]:
    """A derived heading is not indexed, since its words are those of the abstract."""
    title = searchable(shown.heading) if shown.fields.title else ""
    return title, searchable(shown.text), searchable(plain("; ".join(shown.fields.authors)))


def _remove(connection: Connection, stored: Mapping[int, Shown]) -> None:
    if not stored:
        return
    # An index that keeps no content forgets a row by being given the same text again.
    commands = [
        {"whole": "delete", "rowid": number, **dict(zip(PAPER_COLUMNS, _indexed(own), strict=True))}
        for number, own in stored.items()
    ]
    for table in paper_indexes:
        connection.execute(insert(table), commands)
    connection.execute(delete(paper_text).where(among(paper_text.c.n, stored)))


def _stored(connection: Connection, numbers: Iterable[int]) -> dict[int, Shown]:
    rows = connection.execute(_stored_rows(), {"numbers": json_list(numbers)}).all()
    return {number: Shown(records.from_row(fields), heading, text) for number, heading, text, *fields in rows}


@cache
def _stored_rows() -> Rows:
    rows = select(paper_text.c.n, paper_text.c.heading, shown_text(), *shown_field_columns())
    return rows.where(among(paper_text.c.n, bindparam("numbers")))
