"""Holds on to a passage by its words, so that a highlight outlives corrections and re-rendering."""

from dataclasses import dataclass
from os.path import commonprefix

_CONTEXT = 32
_SHORTEST_ALTERED, _LEAST_LIKENESS = 12, 75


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
            return self._locate_altered(text)
        best = max(starts, key=lambda place: self._fit(Anchor.at(text, place, place + len(self.quote))))
        return best, best + len(self.quote)

    def _locate_altered(self, text: str) -> tuple[int, int] | None:
        """Its words have changed: it is what most resembles them, or else what now stands between its surroundings."""
        from rapidfuzz import fuzz

        if len(self.quote) >= _SHORTEST_ALTERED:
            found = fuzz.partial_ratio_alignment(self.quote.lower(), text.lower(), score_cutoff=_LEAST_LIKENESS)
            if found and len(text.lower()) == len(text):
                return _whole_words(text, found.dest_start, found.dest_end)
        before, after = self.before[-_CONTEXT // 2 :], self.after[: _CONTEXT // 2]
        start = text.find(before) + len(before)
        end = text.find(after, start) if after else len(text)
        is_framed = (before or after) and before in text and start < end <= start + 2 * len(self.quote) + _CONTEXT
        return (start, end) if is_framed else None

    def _fit(self, other: "Anchor") -> int:
        before = commonprefix([self.before[::-1], other.before[::-1]])  # noqa: RUF071 - text, not paths
        return len(before) + len(commonprefix([self.after, other.after]))  # noqa: RUF071


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    def is_inside(at: int) -> bool:
        return 0 < at < len(text) and text[at - 1 : at + 1].isascii() and text[at - 1 : at + 1].isalnum()

    while is_inside(start):
        start -= 1
    while is_inside(end):
        end += 1
    passage = text[start:end]
    return start + len(passage) - len(passage.lstrip()), start + len(passage.rstrip())
