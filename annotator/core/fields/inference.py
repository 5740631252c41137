"""Infers the type of an imported column from its name and a sample of its cells.

The limits were tuned on exports of Scopus, Web of Science, PubMed, Zotero, OpenReview and conference programmes.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from annotator.core.fields import imported, values
from annotator.core.fields.definitions import ValueType
from annotator.core.fields.literals import read_date, read_number
from annotator.core.ids import fold_name

_SAMPLE_SIZE, _LONGEST_SAMPLED = 200, 600
_MOSTLY, _LONGEST_CODE = 0.9, 4
_FEW_VALUES, _SHARE_OF_FEW = 30, 0.6
_MANY_VALUES, _SHARE_OF_MANY = 200, 0.2
_LONGEST_CHOICE, _LONGEST_ITEM = 80, 45
_SHARE_OF_DISTINCT_ITEMS = 0.8

# Digits in these name something, and count nothing.
_IDENTIFIER = re.compile(
    r"\b(e?ids?|uid|uuid|e?issn|isbn|pmid|pmcid|orcids?|coden|doi|key|code|zip|phone|accession)\b|\b(no|nr|number)$"
)
_PROSE = re.compile(r"\b(notes?|comments?|remarks?|annotation|description|summary|copyright)$")
_LIST = re.compile(r"\b(key ?words?|topics|subjects|tags|categories|sessions|areas|terms|mesh|headings|concepts)\b")
_CATEGORY = re.compile(r"(type|status|stage|track|session|decision|language|area|category|topic|publisher|country)$")
_DATE = re.compile(r"date|time|created|modified|updated|added|published|\b(da|dp|lr|dep|dcom)\b")


@dataclass(frozen=True, slots=True)
class Profile:
    """How many cells of a column are `filled`, how many of those are `distinct`, and a `sample` of the latter."""

    filled: int
    distinct: int
    sample: tuple[str, ...]

    @classmethod
    def of(cls, filled: int, distinct: Sequence[str]) -> "Profile":
        """Neither takes in junk."""
        step = max(1, len(distinct) // _SAMPLE_SIZE)
        return cls(filled, len(distinct), tuple(imported.tidied(cell)[:_LONGEST_SAMPLED] for cell in distinct[::step]))

    @classmethod
    def joined(cls, profiles: Sequence["Profile"]) -> "Profile":
        """Of one column in several files."""
        sample = tuple(dict.fromkeys(cell for profile in profiles for cell in profile.sample))
        unsampled = sum(profile.distinct - len(profile.sample) for profile in profiles)
        return cls(sum(profile.filled for profile in profiles), len(sample) + unsampled, sample)


def infer(name: str, profile: Profile) -> ValueType:
    words, cells = _words(name), profile.sample
    if _mostly(cells, values.web_address):
        return ValueType.LINK
    if _IDENTIFIER.search(words):
        return ValueType.TEXT
    if _mostly(cells, read_date) and (_DATE.search(words) or not _mostly(cells, str.isdigit)):
        return ValueType.DATE
    if _mostly(cells, _is_quantity):
        return ValueType.NUMBER
    if _PROSE.search(words):
        return ValueType.TEXT
    if _is_list(words, profile):
        return ValueType.CHOICES
    return ValueType.CHOICE if _has_few_values(words, profile) else ValueType.TEXT


def promise_as_a_filter(name: str) -> int:
    """1 for a name that says it groups papers, -1 for a database's code such as "STAT", and else 0."""
    if len(name) <= _LONGEST_CODE and name.isupper():
        return -1
    return int(bool(_LIST.search(_words(name)) or _CATEGORY.search(_words(name))))


def is_divided_by_commas(profile: Profile) -> bool:
    """Otherwise a comma is part of an item, as in "Neoplasms, Breast"."""
    others = [cell for cell in profile.sample if not imported.SEPARATOR.search(cell)]
    return sum("," in cell for cell in others) > len(profile.sample) - len(others)


def _words(name: str) -> str:
    """Both "paperId" and "Paper_ID" give "paper id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= _MOSTLY * len(cells)


def _is_quantity(cell: str) -> bool:
    """A leading zero marks a code."""
    return read_number(cell) is not None and not re.match(r"0\d", cell)


def _is_list(words: str, profile: Profile) -> bool:
    """Its name says so, or its cells have several short items that come up again."""
    is_named_so = bool(_LIST.search(words))
    by_comma = is_named_so and is_divided_by_commas(profile)
    lists = [imported.items(cell, by_comma=by_comma) for cell in profile.sample]
    counts = Counter(fold_name(item) for own in lists for item in set(own))
    if is_named_so:
        return _mean_length(counts) <= _LONGEST_CHOICE
    has_lists = any(len(own) > 1 for own in lists) and _mean_length(counts) <= _LONGEST_ITEM
    return has_lists and len(counts) <= _SHARE_OF_DISTINCT_ITEMS * counts.total()


def _has_few_values(words: str, profile: Profile) -> bool:
    if _mean_length(profile.sample) > _LONGEST_CHOICE or profile.distinct > _MANY_VALUES:
        return False
    share = _SHARE_OF_FEW if profile.distinct <= _FEW_VALUES else _SHARE_OF_MANY
    return bool(_CATEGORY.search(words)) or profile.distinct <= share * profile.filled


def _mean_length(texts: Iterable[str]) -> float:
    return fmean([len(text) for text in texts] or [0])
