"""Reads the small lists that a chair keeps: reviewers, conflicts of interest and bids."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from annotator.formats.decoding import Text, storable
from annotator.formats.reading import UnreadableError
from annotator.formats.vocabulary import folded

_NAMES = {
    "name": ("name", "fullname", "reviewer", "reviewername"),
    "first": ("first", "firstname", "givenname"),
    "last": ("last", "lastname", "familyname", "surname"),
    "email": ("email", "emailaddress", "mail"),
    "capacity": ("capacity", "maxpapers", "load", "quota"),
    "keywords": ("keywords", "expertise", "topics"),
    "paper": ("paper", "paperid", "id", "pid", "submission"),
    "bid": ("bid", "preference", "pref"),
    "rating": ("rating", "vote", "score"),
    "ballot": ("ballot",),
    "time": ("time",),
}
_BIDS = {"eager": 3, "yes": 2, "want": 2, "maybe": 1, "willing": 1, "neutral": 0, "none": 0, "": 0, "no": -2}
# HotCRP writes a conflict as a preference of -100, and may add a letter for expertise.
_CONFLICT = -100
_NUMBER = re.compile(r"([-+]?\d{1,7}(?:[.,]\d{1,6})?) ?[xyz]?")


@dataclass(frozen=True, slots=True)
class Person:
    """What the file does not say is None."""

    name: str
    email: str | None = None
    capacity: int | None = None
    profile: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class BidLine:
    """A bid, or a conflict of interest if that is None. `reviewer` is a name or an email address."""

    line: int
    paper: str
    reviewer: str
    bid: float | None


def people(data: bytes) -> Iterator[tuple[int, Person]]:
    text = Text(data)
    for line, row in _objects(text) if text.opening.lstrip().startswith(("{", "[")) else _rows(text, ("name",)):
        known = _known(row)
        name = str(known.get("name") or f"{known.get('first') or ''} {known.get('last') or ''}").strip()
        capacity = str("" if known.get("capacity") is None else known["capacity"]).strip()
        if not name:
            raise UnreadableError(f"has no name on line {line:,}; give every reviewer one")
        if capacity and not re.fullmatch(r"\d{1,7}(?:[.,]0+)?", capacity):
            raise UnreadableError(f"has the capacity “{capacity[:20]}” on line {line:,}; give a whole number")
        papers = row.get("profile") or []
        texts = [*map(_text, papers if isinstance(papers, list) else [papers]), _text(known.get("keywords"))]
        email = storable(str(known.get("email") or "")).strip() or None
        size = int(re.split("[.,]", capacity)[0]) if capacity else None
        yield line, Person(storable(name), email, size, tuple(filter(None, texts)) or None)


def lines_of(data: bytes, needed: tuple[str, ...]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line's number, and its cells by our names for their columns."""
    return ((line, _known(row)) for line, row in _rows(Text(data), needed))


def bid_lines(data: bytes, *, bids: bool) -> Iterator[BidLine]:
    for line, known in lines_of(data, ("paper", "name", "bid") if bids else ("paper", "name")):
        paper, reviewer = known.get("paper", "").strip(), (known.get("email") or known.get("name", "")).strip()
        yield BidLine(
            line, re.sub(r"\A#|(?<=\d)\.0\Z", "", paper), reviewer, _bid(known.get("bid", ""), line) if bids else None
        )


def _bid(text: str, line: int) -> float | None:
    word = text.strip().lower().replace("−", "-")
    if word in _BIDS:
        return _BIDS[word]
    if word == "conflict":
        return None
    if not (found := _NUMBER.fullmatch(word)):
        raise UnreadableError(f"has the bid “{text[:20]}” on line {line:,}; give a number, yes, maybe, no or conflict")
    number = float(found[1].replace(",", "."))
    return None if number <= _CONFLICT else int(number) if number.is_integer() else number


def _known(row: Mapping[str, Any]) -> dict[str, Any]:
    cells = {folded(name): value for name, value in row.items()}
    return {key: cells[name] for key, names in _NAMES.items() for name in reversed(names) if name in cells}


def _rows(text: Text, needed: tuple[str, ...]) -> Iterator[tuple[int, dict[str, Any]]]:
    def lacking(header: list[str]) -> list[str]:
        found = set(_known(dict.fromkeys(header)))
        stand_ins = {"last"} if needed == ("name",) else {"email"}
        return [name for name in needed if name not in found and not (name == "name" and found & stand_ins)]

    first: list[str] = []
    for delimiter in ",;\t":
        reader = csv.reader(text.lines(), delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            first = first or row
            if not lacking(row):
                cells = ((reader.line_num, cells) for cells in reader if any(map(str.strip, cells)))
                yield from ((line, dict(zip(row, values, strict=False))) for line, values in cells)
                return
            if reader.line_num > 10:
                break
    wanted = ", ".join("reviewer" if name == "name" and len(needed) > 1 else name for name in needed)
    raise UnreadableError(f"has no header that names {wanted} (found: {', '.join(first)[:100]}); add one")


def _objects(text: Text) -> Iterator[tuple[int, dict[str, Any]]]:
    is_list = text.opening.lstrip().startswith("[")
    for line, source in [(1, "".join(text.lines()))] if is_list else enumerate(text.lines(), 1):
        try:
            value = json.loads(source) if source.strip() else []
        except (ValueError, RecursionError) as error:
            raise UnreadableError(
                f"has broken JSON on line {line + getattr(error, 'lineno', 1) - 1:,}; correct it"
            ) from error
        for item in value if isinstance(value, list) else [value]:
            yield line, item if isinstance(item, dict) else {}


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = ". ".join(str(value[key]) for key in ("title", "abstract") if value.get(key))
    return " ".join(storable(", ".join(map(str, value)) if isinstance(value, list) else str(value or "")).split())
