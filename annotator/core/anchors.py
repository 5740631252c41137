"""Holds on to a passage by its words, so that a highlight outlives corrections and re-rendering."""

from collections.abc import Iterator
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
        """Where the quotation stands in `text`; of several places, the one whose surroundings fit best.

        White space does not count, since a text may have been divided into paragraphs after it was quoted.
        """
        places = [(start, start + len(self.quote)) for start in _find_all(self.quote, text)]
        for place in places:
            if Anchor.at(text, *place) == self:
                return place
        offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
        quote = _squeezed(self.quote)
        places += [(offsets[start], offsets[start + len(quote) - 1] + 1) for start in _find_all(quote, _squeezed(text))]
        if not places:
            return self._locate_altered(text)
        return max(places, key=lambda place: self._fit(Anchor.at(text, *place)))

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
        before = commonprefix([_squeezed(self.before)[::-1], _squeezed(other.before)[::-1]])  # noqa: RUF071 - not paths
        return len(before) + len(commonprefix([_squeezed(self.after), _squeezed(other.after)]))  # noqa: RUF071


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _find_all(part: str, text: str) -> Iterator[int]:
    start = text.find(part) if part else -1
    while start >= 0:
        yield start
        start = text.find(part, start + 1)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    def is_inside(at: int) -> bool:
        return 0 < at < len(text) and text[at - 1 : at + 1].isascii() and text[at - 1 : at + 1].isalnum()

    while is_inside(start):
        start -= 1
    while is_inside(end):
        end += 1
    passage = text[start:end]
    return start + len(passage) - len(passage.lstrip()), start + len(passage.rstrip())
