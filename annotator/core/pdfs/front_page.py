"""Finds the title, the abstract and the DOIs on the first page of a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from annotator.core.words import is_unspaced, words

# Stands at the end of a line for the hyphen of a divided word.
SOFT_HYPHEN = "\xad"
_SAME_SIZE = 0.04
_MOST_HEADLINES = 4
_LONGEST_TITLE = 400
_SHORTEST_ABSTRACT, _LONGEST_ABSTRACT = 250, 5000
# A first page with fewer letters is a cover, or has only the stamp of a download.
_FEWEST_LETTERS = 400
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]+")
_ABSTRACT = re.compile(
    r"(?:A ?B ?S ?T ?R ?A ?C ?T|SUMMARY|RÉSUMÉ|RESUMEN|RESUMO|ZUSAMMENFASSUNG|摘 ?要)"
    r"(?:\s*[.:：—–-]+\s*|\s*$|\s+(?=(?-i:[A-Z])))",
    re.IGNORECASE,
)
_STRUCTURED = re.compile(r"(?:Background|Objectives?|Purpose|Importance|Aims?|Context)(?:\s*[.:—–]|$)", re.IGNORECASE)
_AFTER_ABSTRACT = re.compile(
    r"(?:Key ?words?|Index Terms|CCS Concepts|ACM Reference|Citation:|Data and Code Availability|Received:? \d|关键词|©"
    r"|(?:(?:1|I)\.?\s*\|?\s*)?Introduction\s*$|Contents\s*$|(?-i:(?:1|I)\.? +[A-Z][^.]{2,45}$))",
    re.IGNORECASE,
)
_LINE_NUMBERS = re.compile(r"\A(\d{1,4})(?: |\Z)"), re.compile(r" (\d{1,4})\Z")
_REFERENCES = re.compile(r"(?:References|Bibliography|Literature Cited)\s*$", re.IGNORECASE)
# What publishers print large without it being the title.
_MASTHEAD = re.compile(
    r"(?:(?:original|research|review|regular|short|brief|full|open|rapid|systematic|case|accepted|author|study)\s*)*"
    r"(?:article|paper|research|review|investigation|communication|report|access|manuscript|protocol|abstract)s?"
    r"(?:\s*open access)?|(?:the )?(?:\w+ ){0,3}(?:journal|proceedings|transactions|annals) (?:of|on) .{0,70}"
    r"|(?:\d\.? ?)?introduction|(?:www\.|https?:).*|contents lists.*",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """`size` is that of most of its letters, in points."""

    text: str
    size: float


@dataclass(frozen=True)
class FrontPage:
    """`lines` are the first page's and `next_lines` the second's. The `stated` values are the file's metadata."""

    lines: Sequence[Line] = ()
    next_lines: Sequence[Line] = ()
    stated_title: str = ""
    stated_subject: str = ""

    @property
    def has_text(self) -> bool:
        return any(character.isalpha() for line in (*self.lines, *self.next_lines) for character in line.text)

    @cached_property
    def text(self) -> str:
        """Of both pages, up to any references, which name other papers."""
        return joined(_before_references([*self.lines, *self.next_lines]))

    @cached_property
    def numbers(self) -> set[str]:
        """Its runs of digits, and what an abstract's LaTeX may have for them.

        An exponent is printed next to its base, and a citation's key has only two digits of its year.
        """
        years = re.findall(r"\b(?:19|20)(\d\d)", self.abstract)
        return {*re.findall(r"\d+", self.text), *re.findall(r"\d", self.abstract), *years}

    @cached_property
    def dois(self) -> list[str]:
        """Those of the first page, which a paper's own is nearly always on. A line's end may divide one."""
        text = "\n".join([self.stated_subject, *(line.text for line in _before_references(self._title_page))])
        whole = re.sub(r"(\b10\.\d{4,9}(?:/\S*[/_-]|/|/[^\s\d]*\.))\n", r"\1", text.replace(SOFT_HYPHEN, "-"))
        return list(dict.fromkeys(_without_closing_signs(doi).lower() for doi in _DOI.findall(whole)))

    @cached_property
    def headlines(self) -> list[str]:
        """What may be the title, the likeliest first: the passages that are set larger than the page's text.

        A running head is small, so the title of the proceedings is not among them.
        """
        lines = self._title_page
        blocks = [block for block in _blocks(lines) if _could_be_title(block.text)]
        large = [block for block in blocks if block.size > _usual_size(lines) * (1 + _SAME_SIZE)]
        large.sort(key=lambda block: (len(words(block.text)) < 3, -round(block.size, 1)))
        found = [block.text for block in large[:_MOST_HEADLINES]] or _opening_lines(lines)
        stated = " ".join(self.stated_title.split())
        is_printed = any(squeezed(headline) in squeezed(stated) for headline in found[:2])
        if (
            _could_be_title(stated)
            and len(words(stated)) > 2
            and is_printed
            and squeezed(stated) in squeezed(self.text)
        ):
            found.insert(0, stated)
        return list(dict.fromkeys(found))

    @property
    def title(self) -> str:
        """Without the signs of footnotes."""
        return self.headlines[0].rstrip("*∗†‡§⋆✩☆ ") if self.headlines else ""

    @cached_property
    def abstract(self) -> str:
        """What follows its heading, or else the first long passage below the title."""
        lines = _before_references([*self.lines, *self.next_lines])
        for at, line in enumerate(lines):
            if heading := _ABSTRACT.match(line.text):
                rest = line.text[heading.end() :]
                return _passage([*[Line(rest, line.size)] * bool(rest), *lines[at + 1 :]])
        for at, line in enumerate(lines[: len(self.lines)]):
            if _STRUCTURED.match(line.text):
                return _passage(lines[at:])
        passages = (block.text for block in _blocks(self._title_page) if _is_prose(block.text))
        return _cut(next(passages, ""))

    @cached_property
    def _title_page(self) -> Sequence[Line]:
        is_bare = sum(len(line.text) for line in self.lines) < _FEWEST_LETTERS
        return [*self.lines, *self.next_lines] if is_bare else self.lines


def without_line_numbers(lines: Sequence[Line]) -> list[Line]:
    """A manuscript for review has a number before each line, or after it."""
    for pattern in _LINE_NUMBERS:
        numbers = [int(found[1]) for line in lines if (found := pattern.search(line.text))]
        if sum(later == earlier + 1 for earlier, later in pairwise(numbers)) >= max(len(lines) / 3, 5):
            lines = [Line(pattern.sub("", line.text), line.size) for line in lines]
    return [line for line in lines if line.text]


def joined(lines: Sequence[Line]) -> str:
    """A divided word keeps its hyphen if it has one elsewhere in the text, as "self-attention" does."""
    text = " ".join(line.text for line in lines)
    lowered = text.lower()

    def join(divided: re.Match[str]) -> str:
        return divided[1] + "-" * keeps_hyphen(divided[1], divided[2], lowered) + divided[2]

    return " ".join(re.sub(rf"(\w*){SOFT_HYPHEN} ?(\w*)", join, text).split())


def keeps_hyphen(before: str, after: str, lowered_text: str) -> bool:
    """Whether the hyphen at a line's end, between these parts of a word, is part of its spelling."""
    is_name = after[:1].isdigit() or before[-1:].isdigit() or (after[:1].isupper() and not before.isupper())
    return is_name or f"{before}-{after}".lower() in lowered_text


def squeezed(text: str) -> str:
    """Only the letters and digits, since a PDF's spaces and hyphens cannot be trusted."""
    return "".join(words(text))


def _before_references(lines: Sequence[Line]) -> Sequence[Line]:
    return lines[: next((at for at, line in enumerate(lines) if _REFERENCES.match(line.text)), None)]


def _without_closing_signs(doi: str) -> str:
    doi = doi.rstrip(".,;:]")
    return doi[:-1].rstrip(".,;:") if doi.endswith(")") and doi.count(")") > doi.count("(") else doi


def _usual_size(lines: Sequence[Line]) -> float:
    letters = Counter[float]()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def _is_same_size(a: float, b: float) -> bool:
    return abs(a - b) <= _SAME_SIZE * max(a, b)


def _blocks(lines: Sequence[Line]) -> list[Line]:
    """Joins the lines of one size that follow each other. A footnote's sign or a line's number parts nothing."""
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > 1 or line.size > _usual_size(lines) * 1.2]
    sizes: list[float] = []
    for line in worded:
        sizes.append(sizes[-1] if sizes and _is_same_size(sizes[-1], line.size) else line.size)
    runs = groupby(zip(sizes, worded, strict=True), key=lambda pair: pair[0])
    return [Line(joined([line for _, line in run]), size) for size, run in runs]


def _could_be_title(text: str) -> bool:
    is_code = " " not in text and any(map(str.isdigit, text))
    return (
        not is_code
        and sum(map(str.isalpha, text)) > 3
        and len(text) <= _LONGEST_TITLE
        and not _MASTHEAD.fullmatch(text)
    )


def _opening_lines(lines: Sequence[Line]) -> list[str]:
    """A manuscript may be all in one size. Its title is then its first line, or its first two or three."""
    first = [line for line in lines if _could_be_title(line.text) and line.size > _usual_size(lines) * (1 - _SAME_SIZE)]
    return [joined(first[:length]) for length in range(1, min(len(first), 3) + 1)]


def _is_prose(text: str) -> bool:
    """A list of authors or institutes is long too, but few of its words are in lower case."""
    parts = text.split()
    is_sentences = is_unspaced(text) or sum(part.islower() for part in parts) > 0.7 * len(parts)
    return len(text) >= _SHORTEST_ABSTRACT and is_sentences


def _passage(lines: Sequence[Line]) -> str:
    """The lines up to the next heading, or up to text of another size. A formula's scraps are of any size."""
    size = next((line.size for line in lines if len(line.text) > 30), 0)
    taken: list[Line] = []
    for line in lines:
        is_other_text = len(line.text) > 30 and not _is_same_size(line.size, size)
        is_heading = line.size > size * 1.1 and len(words(line.text)) > 0 and len(line.text) > 5
        if taken and (_AFTER_ABSTRACT.match(line.text) or is_other_text or (is_heading and len(taken) > 2)):
            break
        taken.append(line)
    return _cut(joined(taken))


def _cut(text: str) -> str:
    if len(text) <= _LONGEST_ABSTRACT:
        return text
    return text[: text.rfind(". ", 0, _LONGEST_ABSTRACT) + 1 or _LONGEST_ABSTRACT]
