"""The parts of a report, whichever format it is written in. All their text is plain."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.report.diagram import Diagram


@dataclass(frozen=True, slots=True)
class Heading:
    """The title has the `level` 0."""

    text: str
    level: int = 1


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    is_bold: bool = False


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Text whose lines and signs matter, such as a search strategy."""

    text: str


@dataclass(frozen=True, slots=True)
class Table:
    """`widths` are the columns' shares of the page. A cell may have several lines."""

    header: Sequence[str]
    widths: Sequence[float]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Figure:
    """It stands under a heading of its own, since it may need a page of its own."""

    heading: str
    diagram: Diagram
    caption: str


Block = Heading | Paragraph | Verbatim | Table | Figure
