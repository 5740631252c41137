"""Describes the page on which a paper is read, with whatever is added to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QTextCharFormat

from annotator.core.anchors import Anchor
from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.core.query import Text

# The link that opens the correction form. Imported text can only make http and https links.
CORRECT = "annotator:correct"
# A link that starts like this leads down the page, to the first section of the `order` that follows.
TO_SECTION = "annotator:section-"


@dataclass(frozen=True, slots=True)
class Line:
    """One paragraph of a section. It may start with a `quote`, which is set on the theme's colour `shade`."""

    spans: Sequence[Span]
    colour: str = "text"
    space_above: int = 4
    quote: str = ""
    shade: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """Some lines under a title, below the abstract. Sections are set from the lowest `order` on."""

    order: int
    title: str
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class PassageMark:
    """A passage that is set on one of the theme's colours. `remark` is what was said of it."""

    passage: Anchor
    shade: str
    remark: str = ""
    is_yours: bool = True


@dataclass(frozen=True, slots=True)
class WordMark:
    """Words that are marked wherever they occur. By default they look like the hits of a search."""

    words: Sequence[Text]
    colour: str = "text"
    shade: str = "hit"
    underline: QTextCharFormat.UnderlineStyle = QTextCharFormat.UnderlineStyle.NoUnderline


@dataclass(frozen=True, slots=True)
class PaperPage:
    """`size` is that of the abstract, in points. `links` are added to the line under the authors.

    That line starts with the paper's short number if it `is_numbered`.
    """

    paper: Paper
    size: float
    original: bool = False
    links: Sequence[Span] = ()
    sections: Sequence[Section] = ()
    is_numbered: bool = False

    @property
    def head(self) -> object:
        """It is equal for pages that look the same down to the end of the abstract."""
        paper, number = self.paper, self.paper.short_id if self.is_numbered else ""
        return paper.id, number, paper.fields, paper.sightings, self.size, self.original, self.links


def join_with_dots(parts: Iterable[Span]) -> list[Span]:
    """Leaves out the empty parts."""
    joined: list[Span] = []
    for part in parts:
        if part.text:
            joined += [Span(" · "), part] if joined else [part]
    return joined
