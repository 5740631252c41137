"""Reads years and DOIs in the many ways that they are written."""

import re
import unicodedata
from datetime import date, timedelta
from urllib.parse import unquote

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED_YEAR = re.compile(r"([12])[,.'’\s](\d{3})(?:[.,]0+)?")
_SHORT_DATE = re.compile(
    r"(?:\d\d?[-/.]\d\d?[-/.]|(?:\d\d?[-/. ])?[^\W\d]{3,9}\.?(?: \d\d?,)?[-/ ]'?|')(\d\d)(?: \d\d?:.*)?"
)
_TIMESTAMP = re.compile(r"(\d{10})(?:\d{3})?|([2-5]\d{4})(?:[.,]\d+)?")
_DOI = re.compile(r"10\.\d{4,9}/[^\s\"]+")
_PLAIN_DOI = re.compile(r"(?:\A|doi\.org/|doi\W{1,4})10\.", re.IGNORECASE)


def parse_year(text: str) -> int | None:
    """The year in "2025", "2025.0", "3 May 2025", "5/3/25", a spreadsheet's day number or a Unix time."""
    text = unicodedata.normalize("NFKC", text).strip()
    if found := _TIMESTAMP.fullmatch(text):
        if found[1]:
            return (date(1970, 1, 1) + timedelta(seconds=int(found[1]))).year if found[1] < "2" else None
        return (date(1899, 12, 30) + timedelta(days=int(found[2]))).year
    if found := _YEAR.search(_GROUPED_YEAR.sub(r"\1\2", text) if _GROUPED_YEAR.fullmatch(text) else text):
        return int(found[1])
    if found := _SHORT_DATE.fullmatch(text):
        return int(found[1]) + (2000 if int(found[1]) < 50 else 1900)
    return None


def is_short_date(text: str) -> bool:
    """Whether the year has two digits, and so had to be guessed."""
    return _SHORT_DATE.fullmatch(text.strip()) is not None and not _YEAR.search(text)


def find_doi(text: str, *, plainly: bool = False) -> str:
    """The bare DOI in "https://doi.org/10.1000/x", or nothing. `plainly` asks that the text call it a DOI."""
    text = unquote(text) if "%2F" in text.upper() else text
    start = _PLAIN_DOI.search(text) if plainly else None
    found = _DOI.match(text, start.end() - 3) if start else None if plainly else _DOI.search(text)
    return found[0].rstrip(".,;") if found else ""


def parse_doi(text: str) -> str:
    """Text that is no DOI is kept as it is."""
    return find_doi(text) or text.strip()
