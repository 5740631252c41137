"""Holds on to a passage by its words, so that a highlight outlives corrections and re-rendering."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from os.path import commonprefix

_CONTEXT = 32
_SHORTEST_ALTERED, _LEAST_LIKENESS = 12, 75


@dataclass(frozen=True, slots=True)
class PdfPage:
    """A page of the PDF with this digest. `index` counts from 0, and `label` is what is printed on it, if known.

    `offset` is where in its text a passage began, which serves only to put passages in order.
    """

    digest: str
    index: int
    label: str = field(default="", compare=False)
    offset: int = field(default=0, compare=False)

    @property
    def number(self) -> str:
        return self.label or str(self.index + 1)


@dataclass(frozen=True, slots=True)
class Anchor:
    """A quotation and the text on either side of it: on a `page`, or else in the abstract."""

    quote: str
    before: str = ""
    after: str = ""
    page: PdfPage | None = None

    @classmethod
    def at(cls, text: str, start: int, end: int, page: PdfPage | None = None) -> "Anchor":
        page = page and replace(page, offset=start)
        return cls(text[start:end], text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT], page)

    @property
    def where(self) -> str:
        """As in "p. 3". It is empty in the abstract."""
        return f"p. {self.page.number}" if self.page else ""

    def locate(self, text: str, page: PdfPage | None = None) -> tuple[int, int] | None:
        """Where the quotation stands in `text`; of several places, the one whose surroundings fit best.

        White space does not count, since a text may have been divided into paragraphs after it was quoted.
        The text is that of a `page`, or else the abstract, and a quotation from anywhere else is not looked for.
        """
        if page != self.page:
            return None
        places = [(start, start + len(self.quote)) for start in _find_all(self.quote, text)]
        for place in places:
            if Anchor.at(text, *place, page) == self:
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


def cited(passages: Sequence[Anchor], marks: str = "") -> str:
    """A passage with its page, or one that runs over several. It stands between the two `marks`, if there are any."""
    first, last = passages[0].page, passages[-1].page
    quote = marks[:1] + " … ".join(passage.quote for passage in passages) + marks[1:]
    if first is None or last is None:
        return quote
    return f"{quote} (p. {first.number})" if first == last else f"{quote} (pp. {first.number}–{last.number})"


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
