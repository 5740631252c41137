"""Reads a table of papers with a column that says which are relevant."""

from dataclasses import dataclass

from annotator.core.records import Record
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Skipped, UnreadableError
from annotator.formats.recognition import Reading
from annotator.formats.vocabulary import folded

_LABELS = dict.fromkeys(["1", "1.0", "true", "yes", "y", "include", "included", "relevant"], True)
_LABELS |= dict.fromkeys(["0", "0.0", "false", "no", "n", "exclude", "excluded", "irrelevant"], False)


@dataclass(frozen=True, slots=True)
class Labelled:
    """`id` is the file's own, or else the number of the row."""

    id: str
    record: Record
    relevant: bool


def read(data: bytes, name: str, column: str) -> list[Labelled]:
    """A row without any text is kept: it is part of what a reader would have had to get through."""
    reading, found = Reading(data, name, ReadOptions()), list[Labelled]()
    for row in reading.rows():
        if isinstance(row, Skipped):
            raise UnreadableError(f"has a broken row on line {row.line:,} ({row.cause}); correct it")
        entry = reading.mapper.entry(row)
        own = column if column in row.cells else next((n for n in row.cells if folded(n) == folded(column)), None)
        if own is None and not found:
            raise UnreadableError(
                f"has no column “{column}” (found: {', '.join(row.cells)[:200]}); choose one of those"
            )
        label = str(row.cells.get(own or "", "")).strip()
        if label.lower() not in _LABELS:
            raise UnreadableError(f"has the label “{label[:20]}” on line {row.line:,}; give every row 1 or 0")
        id_ = str(row.cells.get(reading.mapper.used.get("id", ""), "")).strip() or str(len(found) + 1)
        found.append(Labelled(id_, Record() if isinstance(entry, Skipped) else entry.record, _LABELS[label.lower()]))
    if len({row.relevant for row in found}) < 2:
        raise UnreadableError("needs a relevant and an irrelevant row to start from; label at least one of each")
    if not any(row.record.title or row.record.abstract for row in found):
        raise UnreadableError("has no titles or abstracts in it; name its columns title and abstract")
    return found
