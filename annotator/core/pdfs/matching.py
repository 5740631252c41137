"""Decides which of some papers a PDF is, from its first pages. A wrong match is worse than a question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rapidfuzz import fuzz

from annotator.core.pdfs.front_page import FrontPage, squeezed
from annotator.core.words import words

# An abstract is looked for in pieces of this many letters. Formulas and corrections spoil some of them.
_PIECE = 20
_FEWEST_PIECES = 6
# The shares of those pieces that say "this abstract", and "some version of it". In two volumes of proceedings, a
# paper's own PDF had at least .76 of them and any other at most .05.
_SAME_ABSTRACT, _SIMILAR_ABSTRACT = 0.55, 0.2
# What it takes where no title confirms the abstract. These were set on pairs of different papers of the ACL Anthology.
_ENOUGH_WITHOUT_TITLE, _ENOUGH_UNDER_ANOTHER_TITLE, _SAME_NUMBERS = 0.65, 0.8, 0.7
_SAME_TITLE, _SIMILAR_TITLE = 94, 80
# A shorter title, such as "Editorial", is that of many papers.
_TELLING_TITLE = 25
_MOST_SUGGESTED = 3
_MOST_PHRASES = 40
_ROMAN_NUMERAL, _DIGITS = re.compile("[ivx]{1,4}"), re.compile(r"\d+")
_SUPPLEMENT = re.compile(
    r"(?:online )?(?:supplementa\w+|supporting|appendix|supplement)(?: (?:materials?|information|appendix))?"
    r"(?: (?:for|to|of))? "
)
_NOTICE = re.compile(
    r"(?:author |publisher )?(?:corrections?|errat(?:um|a)|corrigend(?:um|a)|retraction|retracted|addendum"
    r"|comment(?:ary|s)?|reply|response|re|expression of concern)\b"
)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A paper that the PDF may be. `title` is empty if it has none, and `abstract` is its rendered text."""

    number: int
    title: str = ""
    abstract: str = ""
    authors: Sequence[str] = ()
    dois: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Match:
    """Either the `paper`, or the papers that a person should be `suggested`, or neither. `reason` says why."""

    reason: str
    paper: int | None = None
    suggested: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class _Evidence:
    """What speaks for a paper. `abstract` is the share of it that was found, and None if it has none to speak of.

    `numbers` is the share of the numbers in it that were found, and `authors` that of its first authors.
    """

    paper: Candidate
    has_doi: bool
    has_other_doi: bool
    title: float
    abstract: float | None
    numbers: float
    authors: float | None
    is_notice: bool

    @property
    def has_title(self) -> bool:
        return self.title >= _SAME_TITLE

    @property
    def has_abstract(self) -> bool:
        return (self.abstract or 0) >= _SAME_ABSTRACT

    @property
    def is_alike(self) -> bool:
        return self.title >= _SIMILAR_TITLE or (self.abstract or 0) >= _SIMILAR_ABSTRACT

    @property
    def weight(self) -> float:
        return 2 * self.has_doi + self.has_title + self.title / 1000 + (self.abstract or 0) - self.has_other_doi

    @property
    def found(self) -> str:
        parts = {"DOI": self.has_doi, "title": self.has_title, "abstract": self.has_abstract}
        return " and ".join(part for part, is_found in parts.items() if is_found)

    @property
    def _doubt_about_abstract(self) -> str:
        """A yearly report repeats its abstract with other numbers, and a journal's version much of a meeting's."""
        if self.numbers < _SAME_NUMBERS:
            return "it has much of a paper’s abstract, with other numbers"
        if (self.abstract or 0) < (_ENOUGH_UNDER_ANOTHER_TITLE if self.paper.title else _ENOUGH_WITHOUT_TITLE):
            return "it has only part of a paper’s abstract"
        is_someone_elses = self.paper.title and self.title < _SIMILAR_TITLE and self.authors == 0
        return "it has a paper’s abstract, but not its title or authors" if is_someone_elses else ""

    @property
    def doubt(self) -> str:
        """Why a person must look. It is empty if the PDF is surely this paper."""
        if self.is_notice:
            return "it seems to be a correction of a paper, or a comment on one"
        if self.has_doi:
            is_confirmed = self.is_alike or (self.authors or 0) >= 0.5
            return "" if is_confirmed else "it has a paper’s DOI, but not its title or abstract"
        if self.has_other_doi and not (self.has_title and self.has_abstract):
            return "it is like a paper that has another DOI"
        if self.has_abstract:
            return "" if self.has_title else self._doubt_about_abstract
        if not self.has_title:
            return "it is only similar to a paper"
        if self.authors == 0 and (self.abstract or 0) < _SIMILAR_ABSTRACT:
            return "it has a paper’s title, but not its authors"
        is_telling = len(squeezed(self.paper.title)) >= _TELLING_TITLE
        if (self.abstract or 0) >= _SIMILAR_ABSTRACT or (is_telling and (self.abstract is None or self.authors)):
            return ""
        return "it has a paper’s title, but not its abstract" if is_telling else "its title is too short to be sure"


def match(page: FrontPage, candidates: Iterable[Candidate], file_name: str = "") -> Match:
    """The file's name may suggest a paper, but never settles it."""
    text = _letters(page.text)
    page_words, name = set(words(page.text)), words(file_name)
    every = [_weigh(page, text, page_words, paper) for paper in candidates]
    likely = sorted((own for own in every if own.has_doi or own.is_alike), key=lambda own: -own.weight)
    if not likely:
        if named := [own.paper.number for own in every if _is_named_after(name, own.paper)]:
            return Match("only its name is like a paper’s title", suggested=tuple(named[:_MOST_SUGGESTED]))
        return Match("no paper has its DOI, title or abstract")
    best, suggested = likely[0], tuple(own.paper.number for own in likely[:_MOST_SUGGESTED])
    if best.doubt:
        return Match(best.doubt, suggested=suggested)
    if any(not own.doubt and best.weight - own.weight < 0.3 for own in likely[1:]):
        return Match("it fits several papers", suggested=suggested)
    return Match(f"by its {best.found}", best.paper.number)


def telling_phrases(page: FrontPage) -> list[str]:
    """Pairs of long words from the abstract and the start of the page, by which an index can find candidates."""
    pairs: dict[str, None] = {}
    for text, most in ((page.abstract, _MOST_PHRASES // 2), (page.text, _MOST_PHRASES)):
        parts = words(text[:4000])
        # In a script without spaces each character is a word, and takes three bytes.
        long = [
            f"{a} {b}"
            for a, b in pairwise(parts)
            if min(len(a), len(b)) > 4 or len(f"{a}{b}".encode()) == 6 > len(a + b)
        ]
        pairs |= dict.fromkeys(long[:: len(long) // most + 1])
    return list(pairs)


def _weigh(page: FrontPage, text: str, page_words: set[str], paper: Candidate) -> _Evidence:
    dois, title = {doi.lower() for doi in paper.dois}, " ".join(words(paper.title))
    has_doi = not dois.isdisjoint(page.dois)
    headlines = [_SUPPLEMENT.sub("", " ".join(words(own)), 1) for own in page.headlines]
    # A subtitle may be set in a size of its own.
    likeness = max((_likeness(title, own) for own in [*headlines, *map(" ".join, pairwise(headlines))]), default=0)
    is_notice = bool(headlines and _NOTICE.match(headlines[0])) and _likeness(title, headlines[0]) < 100
    named = [not page_words.isdisjoint(word for word in words(author) if len(word) > 2) for author in paper.authors[:6]]
    numbers = set(_DIGITS.findall(paper.abstract[:6000]))
    return _Evidence(
        paper,
        has_doi,
        has_other_doi=bool(dois and page.dois) and not has_doi,
        title=likeness if title else 0,
        abstract=_share_found(paper.abstract, text),
        numbers=1 - len(numbers - page.numbers) / len(numbers) if numbers else 1,
        authors=sum(named) / len(named) if named else None,
        is_notice=is_notice and not _NOTICE.match(title) and fuzz.partial_ratio(title, headlines[0]) >= _SIMILAR_TITLE,
    )


def _likeness(title: str, headline: str) -> float:
    """From 0 to 100. "Part II" is not "Part I", and a title is not the same as one that has a word more."""
    a, b = title.replace(" ", ""), headline.replace(" ", "")
    if a == b:
        return 100
    likeness = fuzz.ratio(a, b)
    if min(len(a), len(b)) >= _TELLING_TITLE and (a in b or b in a):
        likeness = max(likeness, _SIMILAR_TITLE)
    differing = set(title.split()) ^ set(headline.split())
    has_other_number = any(map(_ROMAN_NUMERAL.fullmatch, differing)) or _DIGITS.findall(a) != _DIGITS.findall(b)
    is_misspelled = likeness >= 97 and abs(len(a) - len(b)) <= 2 and not has_other_number
    return likeness if is_misspelled else min(likeness, _SAME_TITLE - 1)


def _letters(text: str) -> str:
    """Digits are left out, since a manuscript for review has the numbers of its lines among its words."""
    return _DIGITS.sub("", squeezed(text))


def _share_found(abstract: str, text: str) -> float | None:
    letters = _letters(abstract[:6000])
    size = _PIECE if letters.isascii() or len(letters.encode()) < 2.5 * len(letters) else _PIECE // 3
    pieces = [letters[start : start + size] for start in range(0, len(letters) - size + 1, size)]
    return sum(piece in text for piece in pieces) / len(pieces) if len(pieces) >= _FEWEST_PIECES else None


def _is_named_after(name: Sequence[str], paper: Candidate) -> bool:
    """Reference managers put the start of the title into a file's name."""
    starts = accumulate(words(paper.title))
    start = next((start for start in starts if len(start) >= _TELLING_TITLE), "")
    return bool(start) and start in "".join(name)
