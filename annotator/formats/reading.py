"""What every reader gives back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from annotator.formats.vocabulary import Vocabulary

# A list holds values that the file itself keeps apart, such as one author to a line.
Cells = Mapping[str, str | list[str]]


class Row(NamedTuple):
    """One record as the file has it, from the line where it starts."""

    line: int
    cells: Cells


@dataclass(frozen=True, slots=True)
class Skipped:
    """An entry that could not be used."""

    line: int
    cause: str


@dataclass(slots=True)
class Table:
    """A file that is being read. `rows` can be run through once, and may add to `doubts` as it goes.

    `choices` says what was recognised or chosen, by the name of its option.
    """

    rows: Iterator[Row | Skipped]
    vocabulary: Vocabulary
    heading: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()


class UnreadableError(Exception):
    """The file cannot be imported. The message continues a sentence that starts with its name."""
