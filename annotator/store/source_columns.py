"""Turns the sightings of a source into columns, each of which holds every distinct cell once."""

from array import array
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count, filterfalse, islice, repeat

import msgspec
from sqlalchemy import Connection, bindparam, select

from annotator.core.fields.imported import JUNK
from annotator.core.fields.inference import Profile
from annotator.store.tables.lasting import sighting

# The type code of the arrays, which NumPy knows as `intc`.
INTEGERS = "i"
_BATCH = 2000
# Beyond this, a column keeps only the start of each new cell, so that lists of references do not fill the memory.
_MOST_CHARACTERS, _START_KEPT = 12_000_000, 60
_ENTRIES = (
    select(sighting.c.record, sighting.c.extra)
    .where(sighting.c.source == bindparam("source"))
    .order_by(sighting.c.position)
)
_read_pairs = msgspec.json.Decoder(list[tuple[str, str]]).decode


@dataclass(slots=True)
class SourceColumn:
    """`codes` gives each entry the place of its cell among the `cells`, the first of which is the empty one.

    Looking up a new cell adds it. `place` is how far to the right the column stands. One that is not
    whole is good only as a sample.
    """

    codes: "array[int]"
    cells: dict[str, int] = field(default_factory=lambda: defaultdict(count(1).__next__, {"": 0}))
    place: int = 0
    characters: int = 0
    is_whole: bool = True

    def profile(self) -> Profile:
        junk = sum(self.codes.count(self.cells[cell]) for cell in filter(JUNK.fullmatch, self.cells))
        return Profile.of(len(self.codes) - junk, list(filterfalse(JUNK.fullmatch, self.cells)))


def read(
    connection: Connection, source: int, only: Collection[str] | None = None
) -> tuple["array[int]", dict[str, SourceColumn]]:
    """The record of each entry, and the columns by name. Those that `only` names are whole however long they are."""
    records, columns = array(INTEGERS), dict[str, SourceColumn]()
    with connection.execute(_ENTRIES, {"source": source}).yield_per(_BATCH) as entries:
        for batch in entries.partitions():
            rows = [{} if extra == "[]" else dict(_read_pairs(extra)) for _, extra in batch]
            for names in dict.fromkeys(map(tuple, rows)):
                for place, name in enumerate(names):
                    if only is None or name in only:
                        column = columns.get(name) or SourceColumn(
                            array(INTEGERS, bytes(records.itemsize * len(records)))
                        )
                        columns[name], column.place = column, max(column.place, place)
            for name, column in columns.items():
                _extend(column, list(map(dict.get, rows, repeat(name), repeat(""))), may_cut=only is None)
            records.extend(record for record, _ in batch)
    return records, columns


def _extend(column: SourceColumn, cells: list[str], *, may_cut: bool) -> None:
    if may_cut and column.characters > _MOST_CHARACTERS:
        column.is_whole, cells = False, [cell[:_START_KEPT] for cell in cells]
    known = len(column.cells)
    column.codes.extend(map(column.cells.__getitem__, cells))
    column.characters += sum(map(len, islice(reversed(column.cells), len(column.cells) - known)))
