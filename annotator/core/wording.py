"""Counts, quotations and times as messages spell them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

# What stands between the versions of a text that two copies wrote differently.
BETWEEN_VERSIONS = "\n\n— — —\n\n"
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
_LATEST = datetime(2999, 1, 1, tzinfo=UTC)


def count(number: int, noun: str, plural: str = "") -> str:
    """`count(1200, "paper")` is "1,200 papers". Give the `plural` if it is not made with "s" or "ies"."""
    plural = plural or re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def quoted(text: str, limit: int = 60) -> str:
    """The user's text in quotation marks, on one line and cut to `limit` characters."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”"


def printable(text: str) -> str:
    """The text without the characters that XML cannot hold. Line breaks and tabs stay."""
    return _UNPRINTABLE.sub(" ", text)


def in_a_row(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def named_or_counted(items: Sequence[str], most: int, plural: str) -> str:
    """As in "a, b and c", or "3 people" if that is more than the `most`."""
    return in_a_row(items) if len(items) <= most else f"{len(items):,} {plural}"


def moment(stored: str) -> datetime:
    """Reads a time that is ISO 8601 in UTC. That of a clock which was far off is brought to where any system copes."""
    time = datetime.fromisoformat(stored)
    if not _EARLIEST.year <= time.year < _LATEST.year:
        return _EARLIEST if time.year < _EARLIEST.year else _LATEST
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def local_time(stored: str) -> str:
    """A stored time on this computer's clock."""
    return moment(stored).astimezone().strftime("%d %b %Y, %H:%M")


def first_few(items: Sequence[str], most: int) -> str:
    """As in "a, b, …" for three items of which two are shown."""
    return ", ".join(items if len(items) <= most else [*items[:most], "…"])
