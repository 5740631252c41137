"""What stands on the pages of a PDF, and where. Places are in points from the top left of a page as it is shown."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

# A gap of more than this many line heights parts two runs of letters, as it does the cells of a table.
_WIDEST_GAP = 3
# A pointer between two lines is meant for one of them, and not for a nearer letter in the other column.
_WEIGHT_OF_HEIGHT = 12
# Likewise one after the end of a short line, unless it is within this many points of where the next column starts.
_NEAR_THE_START = 8


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def has(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(frozen=True, slots=True)
class PageText:
    """A page's text as one line, with words joined that a line's end divided.

    `corners` has the four numbers of a `Box` for each character. Those of a space mean nothing.
    """

    text: str = ""
    corners: "array[float]" = field(default_factory=lambda: array("f"))

    def box(self, offset: int) -> Box:
        return Box(*self.corners[4 * offset : 4 * offset + 4])

    def boxes(self, start: int, end: int) -> list[Box]:
        """What covers a passage: a box for each of its lines."""
        return [box for _, box in self.lines(start, end)]

    def lines(self, start: int, end: int) -> list[tuple[int, Box]]:
        """Where each line of a passage starts, and its box."""
        lines: list[tuple[int, list[Box]]] = []
        for offset in range(start, min(end, len(self.text))):
            if self.text[offset] != " ":
                box = self.box(offset)
                if lines and _continues(lines[-1][1][-1], box):
                    lines[-1][1].append(box)
                else:
                    lines.append((offset, [box]))
        return [(offset, _around(letters)) for offset, letters in lines]

    def within(self, boxes: Sequence[Box]) -> str:
        """The text from the first letter whose middle is in one of the boxes to the last."""
        middles = ((at, self.box(at)) for at, character in enumerate(self.text) if character != " ")
        covered = [at for at, own in middles if any(box.has(*own.middle) for box in boxes)]
        return self.text[covered[0] : covered[-1] + 1] if covered else ""

    def offset_at(self, x: float, y: float) -> int:
        """The place between two characters that is nearest to a point."""
        letter = self.letter_near(x, y)
        if letter is None:
            return 0
        return letter + (x > self.box(letter).middle[0])

    def letter_near(self, x: float, y: float) -> int | None:
        corners, nearest, least = self.corners, None, float("inf")
        sides = corners[0::4], corners[1::4], corners[2::4], corners[3::4]
        for offset, (character, left, top, right, bottom) in enumerate(zip(self.text, *sides, strict=True)):
            if character != " " and top - least < y < bottom + least:
                # Of two lines whose boxes overlap, the one whose middle is nearer wins.
                height = _WEIGHT_OF_HEIGHT * max(top - y, y - bottom, 0) + abs(y - (top + bottom) / 2) / 100
                width = max(left - x, x - right, _WEIGHT_OF_HEIGHT * (left - x - _NEAR_THE_START), 0)
                if (distance := height + width) < least:
                    nearest, least = offset, distance
        return nearest

    def word_around(self, offset: int) -> tuple[int, int]:
        start, end = offset, offset + 1
        while start > 0 and self.text[start - 1 : start + 1].isalnum():
            start -= 1
        while end < len(self.text) and self.text[end - 1 : end + 1].isalnum():
            end += 1
        return start, end


@dataclass(frozen=True, slots=True)
class Target:
    """A place in the same file. Pages count from 0."""

    page: int
    top: float = 0
    left: float = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Link:
    """It leads to a place in the file, or to an address on the web."""

    box: Box
    target: Target | str


@dataclass(frozen=True, slots=True)
class Markup:
    """A highlight or a note that is, or is to be, part of the file itself. `colour` is red, green and blue to 255."""

    page: int
    boxes: Sequence[Box]
    comment: str = ""
    author: str = ""
    colour: tuple[int, int, int] = (255, 235, 0)

    @property
    def remark(self) -> str:
        return ": ".join(filter(None, (self.author, self.comment)))


@dataclass(frozen=True, slots=True)
class PageContent:
    """`label` is the number that is printed on the page, if the file says so.

    `body` and `breaks` are offsets into the text, which `structure.py` describes.
    """

    text: PageText = field(default_factory=PageText)
    label: str = ""
    links: Sequence[Link] = ()
    markups: Sequence[Markup] = ()
    body: tuple[int, int] = (0, 0)
    breaks: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class OutlineEntry:
    level: int
    title: str
    target: Target


@dataclass(frozen=True, slots=True)
class Tile:
    """A part of a page that is drawn with `scale` pixels to the point. The other numbers are pixels."""

    page: int
    scale: float
    left: int
    top: int
    width: int
    height: int


def _continues(last: Box, box: Box) -> bool:
    height = min(last.bottom - last.top, box.bottom - box.top)
    shared = min(last.bottom, box.bottom) - max(last.top, box.top)
    return shared > height / 3 and -2 * height < box.left - last.right < _WIDEST_GAP * height


def _around(line: Sequence[Box]) -> Box:
    """The signs of a formula can be far taller than their line, so its height is that of most letters."""
    lefts, tops, rights, bottoms = zip(*line, strict=True)
    return Box(min(lefts), median(tops), max(rights), median(bottoms))
