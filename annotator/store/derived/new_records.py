"""Derives what a record that has just been stored needs to become a paper, or takes that away again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from annotator.core.records import Record
from annotator.store.derived import texts
from annotator.store.expressions import among, constant, insert_from, insert_tuples
from annotator.store.tables.derived import member, paper, sketch
from annotator.store.tables.lasting import record


class Derived(NamedTuple):
    """What is derived from a record alone, and so can be worked out without the file."""

    texts: texts.Prepared
    sketch: bytes


def derive(batch: Sequence[Record]) -> list[Derived]:
    from annotator.core.duplicates.sketch import sketches  # loads NumPy

    shown = list(map(texts.show, batch))
    table = sketches(batch, [own.text for own in shown])
    return [Derived(texts.prepare(own, own.fields), keys.tobytes()) for own, keys in zip(shown, table, strict=True)]


def add(connection: Connection, new: Mapping[int, Record]) -> None:
    add_derived(connection, dict(zip(new, derive(list(new.values())), strict=True)))


def add_derived(connection: Connection, new: Mapping[int, Derived]) -> None:
    """The records become papers once a fact brings their source in."""
    ids, zero = select(record.c.n, record.c.id).where(among(record.c.n, new)), constant(0)
    connection.execute(insert_from(member, ids.add_columns(record.c.n, zero, zero, zero)))
    insert_tuples(connection, insert(sketch), [(number, own.sketch) for number, own in new.items()])
    texts.add(connection, {number: own.texts for number, own in new.items()})


def remove(connection: Connection, numbers: list[int]) -> None:
    """The reverse of `add`, for records that no fact has mentioned."""
    texts.remove(connection, numbers)
    for column in (member.c.record, sketch.c.record, paper.c.n):
        connection.execute(delete(column.table).where(among(column, numbers)))
