"""Puts a new reading of a file in the place of the one that an earlier version of the program made.

The earlier source goes to the trash, and each of its records is linked to the new record of the same entry, so that
the work on it stays with the paper.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from annotator.core.records import READ_AGAIN, Record
from annotator.core.words import spaced_words
from annotator.project.gestures import Gesture
from annotator.store import records
from annotator.store.connections import Connection
from annotator.store.kinds.source import SOURCE, import_value
from annotator.store.reads import short_ids, sources
from annotator.store.reads.sources import SameFile

# It is part of a source's id. Raise it when a release reads any file differently from the release before.
EDITION = "2"

_PHRASE_WORDS = 6


@dataclass(frozen=True, slots=True)
class Replacement:
    """`pairs` has each earlier record that has changed, with the record that it is now, by their numbers."""

    earlier: Sequence[SameFile]
    pairs: Mapping[int, int]
    records: Mapping[int, Record]

    @property
    def matches(self) -> dict[tuple[str, str], object]:
        finding = {"verdict": "same", "score": 1.0, "reason": READ_AGAIN}
        ids = (sorted((self.records[old].id, self.records[new].id)) for old, new in self.pairs.items())
        return dict.fromkeys(((a, b) for a, b in ids), finding)


def of_same_file(connection: Connection, options: Mapping[str, str]) -> list[SameFile]:
    """The other sources that have these bytes. Another sheet of a workbook is as good as another file."""
    sheets = set(options.get("sheet", "").split(", "))
    return [
        found
        for found in sources.with_digest(connection, options["sha256"])
        if found.options != options
        and ("sheet" not in found.options or sheets >= {*found.options["sheet"].split(", ")})
    ]


def is_earlier(source: SameFile) -> bool:
    return int(source.options.get("edition", 1)) < int(EDITION)


def was_corrected(source: SameFile) -> bool:
    """Whether somebody chose its columns or entries, or an encoding that version 0.1.0 did not detect by itself."""
    has_choices = any(name.startswith(("column ", "join", "drop")) for name in source.options)
    return has_choices or not source.options.get("encoding", "utf").startswith(("utf", "cp1252"))


def reads_the_same(connection: Connection, earlier: SameFile, number: int) -> bool:
    return sources.entries(connection, earlier.number) == sources.entries(connection, number)


def replacement(connection: Connection, earlier: Sequence[SameFile], number: int, encoding: str | None) -> Replacement:
    new = [record for record, _ in sources.entries(connection, number)]
    pairs, loaded, kept = dict[int, int](), records.load(connection, new), set(new)
    for source in earlier:
        old = [record for record, _ in sources.entries(connection, source.number)]
        loaded |= records.load(connection, set(old) - kept)
        if len(old) == len(new) and source.options.get("encoding") != encoding:  # so no word need be the same
            pairs |= {before: now for before, now in zip(old, new, strict=True) if before not in kept}
        else:
            pairs |= _pairs(old, new, loaded)
    return Replacement(earlier, pairs, {own: loaded[own] for pair in pairs.items() for own in pair})


def write(gesture: Gesture, replaced: Replacement, names: Sequence[str]) -> None:
    """`names` are for the earlier sources."""
    for source, name in zip(replaced.earlier, names, strict=True):
        numbers = short_ids.stated_by(gesture.connection, source.id)
        gesture.set(SOURCE, source.id, "import", import_value(name, source.rank, numbers))
        gesture.set(SOURCE, source.id, "trash", True)


def _pairs(old: Sequence[int], new: Sequence[int], loaded: Mapping[int, Record]) -> Iterator[tuple[int, int]]:
    """An earlier record is the entry at its place if it has that one's text, and else the first whose text it has."""
    kept, starts = set(new), defaultdict[bytes, list[int]](list)
    for number in dict.fromkeys(new):
        for start in _starts(loaded[number]):
            starts[start].append(number)
    for place, number in enumerate(old):
        if number in kept:
            continue
        text = _words(loaded[number])
        beside = new[place] if len(old) == len(new) else None
        if beside and any(b" %s " % start in b" %s " % b" ".join(text) for start in _starts(loaded[beside])):
            yield number, beside
            continue
        phrases = (b" ".join(text[at : at + size]) for at in range(len(text)) for size in range(_PHRASE_WORDS, 2, -1))
        if found := next((starts[phrase] for phrase in phrases if len(starts.get(phrase, ())) == 1), None):
            yield number, found[0]


def _starts(record: Record) -> set[bytes]:
    """The first words of its title and of its abstract."""
    texts = (spaced_words(text[:300]).split() for text in (record.title, record.abstract))
    return {b" ".join(words[:_PHRASE_WORDS]) for words in texts if words}


def _words(record: Record) -> list[bytes]:
    return spaced_words(f"{record.title} {record.abstract[:5000]}").split()
