"""The parts that plain text is made of: lines, blocks, labels and titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from annotator.core.words import is_unspaced

Line = tuple[int, str]

LABEL = re.compile(
    r"\s{0,8}(?:[-*] )?[*_]{0,2}(?P<name>title|abstract|authors?|year|date|venue|journal|doi|url|link|keywords|id"
    r"|affiliations?|presenters?|speakers?|e-?mail)"
    r"(?:\(s\))?[*_]{0,2} ?(?:[:：][*_]{0,2}[^\S\n]*+|\s*+\Z)",
    re.IGNORECASE,
)
NUMBER = re.compile(
    r" {0,4}(?:(?:Abstract|Paper|No\.|#|(?-i:[OP][A-Z]?-?(?=\d+[.:]?(?:\s+[A-Z]|\s*\Z)))) ?#?"
    r"(\d{1,6})[.:)]?|\[(\d{1,6})\]|\(?(\d{1,6})[.):])(?:\s++|\Z)",
    re.IGNORECASE,
)
SECTION = re.compile(
    r"\W{0,2}(?:background|objectives?|aims?|purpose|introduction|methods?|design|results?|findings|conclusions?)\W{0,2}[:.]",
    re.IGNORECASE,
)
_AFFILIATION = re.compile(
    r"(?<![A-Za-z])(?:Universi|Institut|Department|Dept\b|Faculty|School of"
    r"|College|Hospital|Laborator|Cent(?:er|re) (?:for|of))"
    r"|\w@\w"
)
_SENTENCE_END = re.compile(r"[.!?。！？…][\"'”’)\]}*$]{0,3}\Z|https?://\S{1,200}\Z")
RULE = re.compile(r"(?:\s*+[-=_*~#─—]){3,}+\s*+|```\w{0,12}\s*+")
_NO_NAME = re.compile(r"[\d:?]|\A(?:And|Of|The|For|In|On|With)\Z")
_PARTICLES = frozenset({"van", "von", "de", "der", "den", "da", "di", "la", "et", "al", "al."})
_LONGEST_TITLE = 250


@dataclass(frozen=True, slots=True)
class Piece:
    """The lines of one entry, with the number or title that introduced them."""

    line: int
    lines: list[str]
    number: str = ""
    title: str = ""

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))


def numbered_lines(lines: Iterable[str]) -> list[Line]:
    """A rule across the page, or the fence of a block of code, counts as a blank line."""
    return [(number, "" if RULE.fullmatch(line) else line.rstrip()) for number, line in enumerate(lines, 1)]


def blocks(lines: Sequence[Line]) -> Iterator[Piece]:
    """The runs of lines between blank ones."""
    for has_text, run in groupby(lines, key=lambda line: bool(line[1].strip())):
        if has_text:
            numbers, texts = zip(*run, strict=True)
            yield Piece(numbers[0], list(texts))


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-220:]) is not None


def is_names(line: str) -> bool:
    """Whether a line could be a list of authors: short runs of capitalised words, between commas or "and"."""
    names = [name.split() for name in re.split(r"[,;&]| and ", line[:1000]) if name.strip()]
    words = [word for name in names for word in name if word not in _PARTICLES]
    has_initial = any(len(word.rstrip(".")) == 1 for word in words)
    return (
        (len(names) > 1 or has_initial)
        and len(words) > 1
        and all(len(name) <= 4 for name in names)
        and ":" not in line
        and not any(word[0].islower() or (len(word) > 8 and is_unspaced(word)) for word in words)
    )


def is_one_name(line: str) -> bool:
    """Whether a line could be one person's name, where a name is expected."""
    words = [word for word in line.split() if word not in _PARTICLES]
    are_names = all(word[0].isupper() and not _NO_NAME.search(word) for word in words)
    return 1 < len(words) <= 4 and are_names and not is_affiliation(line)


def is_affiliation(line: str) -> bool:
    """Whether a line could say where authors work: it names such a place or an address, and is no sentence."""
    words = line.split()
    is_sentence = sum(word[0].islower() for word in words) * 2 > len(words) > 3
    return len(line) < 600 and not is_sentence and _AFFILIATION.search(line) is not None


def is_title(line: str) -> bool:
    """Whether a line could be a title: short, and neither a statement nor cut off in the middle of one."""
    line = line.strip()
    return 0 < len(line) <= _LONGEST_TITLE and not line.endswith((".", "。", ",", ";"))
