"""An imported entry and its identity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields

from annotator.core.ids import content_id, tidy
from annotator.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Record:
    """The bibliographic fields of one entry, as the file gave them. Unknown is empty."""

    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    url: str = ""

    @property
    def id(self) -> str:
        """A hash of the fields that have a value, so that a new field changes no existing id."""
        lines = ["record 1"]
        for name in FIELDS:
            value = getattr(self, name)
            parts = value if isinstance(value, tuple) else (str(value or ""),)
            lines += [f"{name}={text}" for text in map(tidy, parts) if text]
        return content_id("p", "\n".join(lines).encode())


FIELDS = tuple(f.name for f in fields(Record))
# The reason of the match between an entry as an earlier version misread it and as it is read now. It is stored, and
# the earlier record is known by it, so its wording is part of the file format.
READ_AGAIN = "the same entry of one file, read again"


@dataclass(frozen=True, slots=True)
class Work:
    """What somebody did to a paper in another program. It is `disputed` if their decisions differ.

    `unknown` is a word for a decision that was not understood.
    """

    tags: tuple[str, ...] = ()
    note: str = ""
    decision: Decision | None = None
    reason: str = ""
    disputed: bool = False
    unknown: str = ""

    def __bool__(self) -> bool:
        return bool(self.tags or self.note or self.decision or self.disputed or self.unknown)


@dataclass(frozen=True, slots=True)
class Entry:
    """A record where it was met: with the file's own id for it, and the columns we do not know."""

    record: Record
    source_id: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)
    work: Work | None = None


def most_complete(records: Iterable[Record]) -> Record:
    """For each field the longest value among the records; of equals, the first."""
    candidates = list(records)
    return Record(**{name: max((getattr(r, name) for r in candidates), key=_size) for name in FIELDS})


def _size(value: object) -> int:
    return len(tidy(str(value))) if value else 0
