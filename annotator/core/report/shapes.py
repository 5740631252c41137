"""The shapes of which a diagram is made, in pixels. The window, a picture and an SVG file draw the same ones."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

FONT_SIZE = 13
# Upper estimates of the widths of letters in Inter, Arial and their like, as shares of the font's size.
_WIDTHS = {
    **dict.fromkeys("iljI.,:;'’|! ", 0.29),
    **dict.fromkeys("ftr()[]/-", 0.39),
    **dict.fromkeys("mwMW%@…—", 0.95),
}
_WIDER_IF_BOLD = 1.06

Point = tuple[float, float]


class Fill(Enum):
    """What a rectangle is, which decides how it looks."""

    BOX = auto()
    OPEN_BOX = auto()  # its outline is dashed
    MAIN_TITLE = auto()
    SIDE_TITLE = auto()
    PHASE = auto()


# The colours of the PRISMA 2020 templates.
PRINTED = {
    Fill.BOX: "#ffffff",
    Fill.OPEN_BOX: "#ffffff",
    Fill.MAIN_TITLE: "#ffc000",
    Fill.SIDE_TITLE: "#d9d9d9",
    Fill.PHASE: "#a9c7ec",
}


@dataclass(frozen=True, slots=True)
class Rectangle:
    left: float
    top: float
    width: float
    height: float
    fill: Fill = Fill.BOX

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def is_rounded(self) -> bool:
        return self.fill not in (Fill.BOX, Fill.OPEN_BOX)


@dataclass(frozen=True, slots=True)
class Text:
    """One line, whose baseline starts or is centred at a point. One that `is_upright` is read from the bottom up."""

    at: Point
    text: str
    is_bold: bool = False
    is_centred: bool = False
    is_upright: bool = False


@dataclass(frozen=True, slots=True)
class Arrow:
    """It runs through its points, along the axes."""

    points: Sequence[Point]

    @property
    def head(self) -> list[Point]:
        (x0, y0), (x, y) = self.points[-2:]
        length = abs(x - x0) + abs(y - y0)
        back_x, back_y = 8 * (x - x0) / length, 8 * (y - y0) / length
        return [
            (x, y),
            (x - back_x + back_y / 2, y - back_y + back_x / 2),
            (x - back_x - back_y / 2, y - back_y - back_x / 2),
        ]


def width_of(text: str, *, bold: bool = False) -> float:
    """An SVG file is shown in whichever font its reader has, so lines are broken by an estimate and not by a font."""
    return sum(map(_width_of_letter, text)) * FONT_SIZE * (_WIDER_IF_BOLD if bold else 1)


def wrapped(words: Sequence[str], width: float, *, bold: bool = False) -> list[str]:
    """Breaks between the words, and inside one that is too long for a line."""
    lines = [""]
    for word in words:
        joined = f"{lines[-1]} {word}".lstrip()
        if width_of(joined, bold=bold) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            lines += [""] if width_of(lines[-1] + letter, bold=bold) > width else []
            lines[-1] += letter
    return lines


def _width_of_letter(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter.isupper():
        return 0.74
    return 0.59 if letter.isascii() and letter.isalpha() else 0.65
