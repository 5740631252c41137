"""Decisions, and the scales that ratings are given on."""

import re
from dataclasses import dataclass
from enum import StrEnum

from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted

THREE_WAY = "three-way"
MOST_POINTS = 101


class Decision(StrEnum):
    INCLUDE = "include"
    MAYBE = "maybe"
    EXCLUDE = "exclude"


_THREE_WAY_POINTS = (Decision.EXCLUDE, Decision.MAYBE, Decision.INCLUDE)


@dataclass(frozen=True, slots=True)
class Scale:
    """The integers from `low` to `high`. A three-way scale is 0 to 2, spelled as decisions."""

    low: int = 1
    high: int = 5
    three_way: bool = False

    @classmethod
    def parse(cls, text: str) -> "Scale":
        """Reads "1-5", "-3-3" or "three-way"."""
        if text == THREE_WAY:
            return cls(0, 2, three_way=True)
        found = re.fullmatch(r"(-?\d{1,3})-(-?\d{1,3})", text.strip())
        if not found or int(found[1]) >= int(found[2]):
            raise AnnotatorError(f"{quoted(text)} is not a scale; give one such as 1-5, or three-way.")
        return cls(int(found[1]), int(found[2]))

    @classmethod
    def parse_new(cls, text: str) -> "Scale":
        """Like `parse`, for a round that is being set up. A stored scale may be longer."""
        scale = cls.parse(text)
        if len(scale.points) > MOST_POINTS:
            raise AnnotatorError(f"A scale has at most {MOST_POINTS} points, such as 0-100; give a shorter one.")
        return scale

    def __str__(self) -> str:
        return THREE_WAY if self.three_way else f"{self.low}-{self.high}"

    @property
    def points(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def dispute_gap(self) -> float:
        """Ratings this far apart are a dispute."""
        return 1 if self.three_way else (self.high - self.low) / 2

    def spell(self, point: int) -> int | str:
        """A point as people see it: the number, or the word on a three-way scale."""
        return _THREE_WAY_POINTS[point].value if self.three_way and point in self.points else point

    def read(self, value: int | str) -> int:
        """The point that is spelled `value`."""
        for point in self.points:
            if str(self.spell(point)) == str(value).strip().lower():
                return point
        allowed = "include, maybe or exclude" if self.three_way else f"a whole number from {self.low} to {self.high}"
        raise AnnotatorError(f"{quoted(str(value))} is not on this round’s scale; give {allowed}.")
