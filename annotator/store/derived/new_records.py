"""Gives a record that has just been stored a paper of its own, or takes that away again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from annotator.core.records import Record
from annotator.store.clauses import ABSENT
from annotator.store.derived import texts
from annotator.store.expressions import among, constant, insert_from, insert_tuples
from annotator.store.tables.derived import member, paper, sketch
from annotator.store.tables.lasting import record


@dataclass(frozen=True, slots=True)
class Derived:
    """What is derived from a record alone, and so can be worked out without the file."""

    row: Mapping[str, Any]
    indexed: texts.Indexed
    sketch: bytes


def derive(batch: Sequence[Record]) -> list[Derived]:
    from annotator.core.duplicates.sketch import sketches  # loads NumPy

    pairs = zip(map(texts.text_row, batch), sketches(batch), strict=True)
    return [Derived(row, texts.indexed_texts(row), keys.tobytes()) for row, keys in pairs]


def add(connection: Connection, new: Mapping[int, Record]) -> None:
    add_derived(connection, dict(zip(new, derive(list(new.values())), strict=True)))
    texts.index(connection)


def add_derived(connection: Connection, new: Mapping[int, Derived]) -> None:
    """The new papers are absent until a fact brings their source in. Call `texts.index` next."""
    ids, zero = select(record.c.n, record.c.id).where(among(record.c.n, new)), constant(0)
    connection.execute(insert_from(member, ids.add_columns(record.c.n, zero, zero, zero)))
    connection.execute(insert_from(paper, ids.add_columns(ABSENT, zero, zero, zero)))
    texts.add(connection, {number: (own.row, own.indexed) for number, own in new.items()})
    insert_tuples(connection, insert(sketch), [(number, own.sketch) for number, own in new.items()])


def remove(connection: Connection, numbers: list[int]) -> None:
    """The reverse of `add`, for records that no fact has mentioned."""
    texts.remove(connection, numbers)
    for column in (member.c.record, sketch.c.record, paper.c.n):
        connection.execute(delete(column.table).where(among(column, numbers)))
