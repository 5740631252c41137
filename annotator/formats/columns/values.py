"""What a column's values look like."""

import re
from collections.abc import Callable, Sequence

from annotator.core.names import is_institution, parse_authors, without_remarks
from annotator.core.spellings import find_doi, parse_year
from annotator.core.words import is_unspaced, words

_ADDRESS = re.compile(r"https?://\S+\Z")
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)?10\.\d{4,9}/\S+\Z", re.IGNORECASE)
_YEAR = re.compile(r"(?:19\d\d|20[0-4]\d)(?:\.0)?\Z")
_NO_TEXT = re.compile(r"(?:[\d\W]+|yes|no|true|false|\S+@\S+|https?://\S+|.{1,200}\.(?:pdf|docx?|png|jpe?g))\Z", re.I)
_FORM_OF_ADDRESS = re.compile(r"(?:(?:Dr|Prof|Mr|Mrs|Ms|Mx|Miss)\.? ?)+\Z", re.IGNORECASE)
_POST = re.compile(
    r"(?:\S+ ){0,3}(?:professor|student|lecturer|researcher|postdoc|fellow|candidate|scientist|engineer|director)\Z",
    re.IGNORECASE,
)
# In many tables, "source" is where a record was found, and not where the paper appeared.
_DATABASE = re.compile(
    r"(?:ovid |ebsco )?(?:scopus|pubmed|medline|med|pmc|ppr|embase|cinahl|psyc ?info|eric|wos|web of science|cochrane"
    r"|cochrane library|central|crossref|openalex|dimensions|dblp|google scholar|scholar|semantic scholar|proquest"
    r"|ieee xplore|acm|acm dl|zotero|endnote|cnki|manual|other|database|hand ?search\w*|snowball\w*|search ?\d*)\Z"
    r"|.+\.(?:ris|csv|bib|txt|nbib|xml|json|xlsx?)\Z",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?。](?:\s|\Z)|。")
_PROSE = 100
_LONGEST_TITLE = 300
_LONGEST_NUMBER = 30


def is_form_of_address(text: str) -> bool:
    return _FORM_OF_ADDRESS.match(text) is not None


def could_be(field: str, values: Sequence[str]) -> bool:
    """Whether the values do not speak against a name that says what they are. No values say nothing."""
    if field in ("title", "abstract") and len(values) >= 4 and len(set(values)) * 3 <= len(values):
        return False  # an answer that was ticked
    return not values or _most(_COULD_BE[field], values, 0.5)


def look_like(field: str, values: Sequence[str]) -> bool:
    """Whether the values say by themselves what they are."""
    distinct = len(set(values))
    # Numbers of submissions may lie around 2000 too, but never repeat. Whatever else always repeats is no paper's own.
    is_varied = (distinct < len(values) or distinct < 6) if field == "year" else distinct * 2 > len(values)
    return bool(values) and is_varied and _most(_LOOKS_LIKE[field], values, 0.8)


def _most(test: Callable[[str], object], values: Sequence[str], share: float) -> bool:
    return sum(bool(test(value)) for value in values) >= share * len(values)


def _is_text(text: str) -> bool:
    return not _NO_TEXT.match(text)


def _could_be_title(text: str) -> bool:
    return _is_text(text) and len(text) <= _LONGEST_TITLE and not is_form_of_address(text) and not _POST.match(text)


def _is_number(text: str) -> bool:
    return len(text) <= _LONGEST_NUMBER


def _is_prose(text: str) -> bool:
    size = len(text) * (3 if is_unspaced(text) else 1)
    return size >= _PROSE and _SENTENCE_END.search(text) is not None and text[0] not in "[{" and not _is_names(text)


def _is_title(text: str) -> bool:
    is_list = text.count(",") + text.count(";") > 2 or text[0] in "[{"
    return _could_be_title(text) and len(words(text)) >= 4 and not (is_list or _is_prose(text) or _is_names(text))


def _is_names(text: str) -> bool:
    if is_unspaced(text):
        return all(2 <= len(name) <= 4 for name in parse_authors(text))
    if is_institution(text) and "(" not in text:
        return False
    names = [name.replace(",", " ").split() for name in parse_authors(without_remarks(text))]
    return bool(names) and all(
        2 <= len(name) <= 4 and name[-1][0].isupper() and sum(word[0].isupper() for word in name) >= 2 for name in names
    )


_COULD_BE: dict[str, Callable[[str], object]] = {
    "title": _could_be_title,
    "abstract": lambda text: _is_text(text) and len(words(text)) > 1,
    "authors": _is_text,
    "coauthors": _is_text,
    "year": parse_year,
    "venue": lambda text: _is_text(text) and not _DATABASE.match(text),
    **dict.fromkeys(["volume", "issue", "pages", "last_page"], _is_number),
    "doi": find_doi,
    "url": lambda text: text.startswith(("http://", "https://", "www.")),
}
_LOOKS_LIKE: dict[str, Callable[[str], object]] = {
    "title": _is_title,
    "abstract": _is_prose,
    "authors": _is_names,
    "year": _YEAR.match,
    "doi": _DOI.match,
    "url": _ADDRESS.match,
}
