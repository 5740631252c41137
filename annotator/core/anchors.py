"""Holds on to a passage by its words, so that a highlight outlives corrections and re-rendering."""

from dataclasses import dataclass
from os.path import commonprefix

_CONTEXT = 32


@dataclass(frozen=True, slots=True)
class Anchor:
    """A quotation and the text on either side of it."""

    quote: str
    before: str = ""
    after: str = ""

    @classmethod
    def at(cls, text: str, start: int, end: int) -> "Anchor":
        return cls(text[start:end], text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT])

    def locate(self, text: str) -> tuple[int, int] | None:
        """Where the quotation stands in `text`; of several places, the one whose surroundings fit best."""
        starts = []
        start = text.find(self.quote) if self.quote else -1
        while start >= 0:
            starts.append(start)
            start = text.find(self.quote, start + 1)
        if not starts:
            return None
        best = max(starts, key=lambda place: self._fit(Anchor.at(text, place, place + len(self.quote))))
        return best, best + len(self.quote)

    def _fit(self, other: "Anchor") -> int:
        before = commonprefix([self.before[::-1], other.before[::-1]])  # noqa: RUF071 - text, not paths
        return len(before) + len(commonprefix([self.after, other.after]))  # noqa: RUF071
