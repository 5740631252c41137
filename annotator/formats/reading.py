"""What every reader gives back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from annotator.core.records import Entry


@dataclass(frozen=True, slots=True)
class Skipped:
    """An entry that could not be used."""

    line: int
    cause: str


@dataclass(frozen=True, slots=True)
class Reading:
    """A file that is being read. `items` can be run through once; each comes with the share read so far."""

    format: str
    items: Iterator[tuple[Entry | Skipped, float]]
    heading: str = ""
    options: Mapping[str, str] = field(default_factory=dict)


class UnreadableError(Exception):
    """The file cannot be imported. The message continues a sentence that starts with its name."""
