"""Writes an import in short transactions. Nothing of it shows until a fact brings its source in."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, not_, select, update

from annotator.core.ids import content_id
from annotator.core.records import Entry
from annotator.store import records
from annotator.store.connections import expect_rows
from annotator.store.declaring.values import encode
from annotator.store.derived import new_records
from annotator.store.expressions import among, insert_tuples
from annotator.store.tables.derived import member, source_state
from annotator.store.tables.lasting import record, sighting, source, staging

# An import that has written nothing for this many seconds was killed.
_ABANDONED_AFTER = 600


class Prepared(NamedTuple):
    position: int
    id: str
    entry: Entry
    derived: new_records.Derived


def source_id(format_: str, options: Mapping[str, str]) -> str:
    """`options` say how the source was read, and hold the hash of its bytes."""
    return content_id("s", f"{format_}\n{encode(dict(options))}".encode())


def begin(connection: Connection, format_: str, options: Mapping[str, str], heading: str) -> int:
    """Adds a source unless it is there, and returns its number."""
    id_ = source_id(format_, options)
    row = {"id": id_, "format": format_, "options": encode(dict(options)), "heading": heading}
    connection.execute(insert(source).prefix_with("OR IGNORE"), row)
    number: int = connection.execute(select(source.c.n).where(source.c.id == id_)).scalar_one()
    if connection.scalar(select(source_state.c.source).where(source_state.c.source == number)) is None:
        connection.execute(insert(staging).prefix_with("OR REPLACE"), {"source": number, "touched": time.time()})
    return number


def prepare(entries: Sequence[Entry], first_position: int) -> list[Prepared]:
    """This needs no file, so another thread can do it meanwhile."""
    pairs = zip(entries, new_records.derive([entry.record for entry in entries]), strict=True)
    return [
        Prepared(position, entry.record.id, entry, derived)
        for position, (entry, derived) in enumerate(pairs, first_position)
    ]


def add(connection: Connection, source_number: int, entries: Sequence[Prepared]) -> None:
    """Adding the same again changes nothing."""
    expect_rows(connection, len(entries))
    known = select(member.c.id, member.c.record).where(among(member.c.id, (own.id for own in entries)))
    numbers: dict[str, int] = dict(connection.execute(known).all())
    last = records.last_number(connection)
    new: dict[int, new_records.Derived] = {}
    rows: list[tuple[object, ...]] = []
    for _, id_, entry, derived in entries:
        if id_ not in numbers:
            last += 1
            numbers[id_], new[last] = last, derived
            rows.append((last, id_, entry.record.year, *records.citation(entry.record), entry.record.abstract))
    insert_tuples(connection, insert(record), rows)
    new_records.add_derived(connection, new)
    insert_tuples(
        connection,
        insert(sighting).prefix_with("OR IGNORE"),
        [
            (source_number, position, numbers[id_], entry.source_id, _extra(entry))
            for position, id_, entry, _ in entries
        ],
    )
    connection.execute(update(staging).values(touched=time.time()))


def finish(connection: Connection, sources: Iterable[int]) -> None:
    connection.execute(delete(staging).where(among(staging.c.source, sources)))


def abandoned(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(staging.c.source).where(staging.c.touched < time.time() - _ABANDONED_AFTER)).all()


def sweep(connection: Connection, sources: Iterable[int]) -> None:
    """Removes those of the sources that are unfinished, with the records that only they brought."""
    for number in sources:
        if not connection.execute(delete(staging).where(staging.c.source == number)).rowcount:
            continue
        other = sighting.alias()
        elsewhere = select(other.c.record).where(other.c.record == sighting.c.record, other.c.source != number)
        only_here = select(sighting.c.record).distinct().where(sighting.c.source == number, not_(elsewhere.exists()))
        numbers = list(connection.scalars(only_here).all())
        connection.execute(delete(sighting).where(sighting.c.source == number))
        new_records.remove(connection, numbers)
        connection.execute(delete(record).where(among(record.c.n, numbers)))
        connection.execute(delete(source).where(source.c.n == number))


def _extra(entry: Entry) -> str | None:
    """The columns that hold no field, as a list of pairs, which keeps them in the file's order."""
    return encode(list(entry.extra.items())) if entry.extra else "[]"
