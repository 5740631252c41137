"""Reads numbers and dates as people and their spreadsheets write them."""

import math
import re
from datetime import date

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d+)?|(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?)", re.ASCII)
_PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_LARGEST_EXACT = 2**53

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = r"(?:[T ,]+\d{1,2}:\d\d[^;]*)?"
_DATES = [
    re.compile(pattern + _TIME, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
        r"(?:[a-z]+, )?(?P<day>\d\d?)[ -](?P<month>[a-z]{3,9})\.?[ -](?P<year>\d{4})",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
        r"(?P<year>\d{4}) (?P<month>[a-z]{3,9}) (?P<day>\d\d?)",
    )
]
_WITH_SLASHES = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})" + _TIME)


def read_number(text: str, *, decimal_comma: bool = False) -> int | float | None:
    """Reads "1,200" as 1200 unless there is a `decimal_comma`, and "1,5" as 1.5 either way."""
    text = text.strip().replace("−", "-")
    if _GROUPED.fullmatch(text):
        groups_by_comma = len(text.split()) == 1 and not (decimal_comma and text.count(",") == 1 and "." not in text)
        text = "".join(text.split(",") if groups_by_comma else text.split())
    if not _PLAIN.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        return None
    return whole_if_possible(number)


def whole_if_possible(number: float) -> int | float:
    return int(number) if float(number).is_integer() and abs(number) < _LARGEST_EXACT else number


def read_date(text: str) -> str | None:
    """The day in ISO 8601. "3/4/2026" is None, since countries differ on which is the month."""
    text = text.strip()
    if found := _WITH_SLASHES.fullmatch(text):
        month, day = sorted((int(found[1]), int(found[2])))
        return _day(found[3], str(month), str(day)) if day > len(_MONTHS) or day == month else None
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            return _day(found["year"], found["month"], found["day"])
    return None


def read_period(text: str) -> str | None:
    """Also takes a month or a year alone, which is often all that a paper says."""
    return text if re.fullmatch(r"[12]\d{3}(-(0[1-9]|1[0-2]))?", text, re.ASCII) else read_date(text)


def day_number(day: str) -> int:
    """Dates are compared by this, which is 20260304 for "2026-03-04". A month or a year is its first day."""
    return int(f"{day}-01-01"[:10].replace("-", ""))


def day_of_number(number: float) -> str:
    digits = f"{int(number):08}"
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"


def _day(year: str, month: str, day: str) -> str | None:
    try:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        return date(int(year), number, int(day)).isoformat()
    except ValueError:
        return None
