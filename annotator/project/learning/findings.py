"""What learning hands to the window and the commands. Papers are numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from annotator.core.learning.vectors import Floats, Rows


@dataclass(frozen=True, slots=True)
class Similar:
    paper: int
    id: str
    heading: str


@dataclass(frozen=True, slots=True)
class Insight:
    """`words` raised the paper's predicted interest, and `tags` are suggested for it."""

    paper: int
    similar: Sequence[Similar] = ()
    words: Sequence[str] = ()
    tags: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Topic:
    """The most typical of its `papers` come first."""

    phrases: Sequence[str]
    papers: Sequence[int]

    @property
    def name(self) -> str:
        name = ", ".join(self.phrases[:2]) or "Without text"
        return name[0].upper() + name[1:] if name.split()[0].islower() else name


@dataclass(frozen=True, slots=True, eq=False)
class TopicMap:
    """For each of the `papers`, the index of its topic and its place on the map."""

    topics: Sequence[Topic]
    papers: "Rows"
    groups: "Rows"
    places: "Floats"
