"""Reads the small lists that a chair keeps: reviewers, conflicts of interest and bids."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from annotator.core.names import name_and_email, typed_people
from annotator.core.wording import quoted
from annotator.formats import roster_rows
from annotator.formats.decoding import Text, storable
from annotator.formats.field_values import MISSING, own_id
from annotator.formats.reading import UnreadableError

Remark = Callable[[str], object]

_BIDS = {
    "eager": 3,
    **dict.fromkeys(["yes", "want"], 2),
    **dict.fromkeys(["maybe", "willing"], 1),
    **dict.fromkeys(["neutral", "none", "not entered", "in a pinch", ""], 0),
    **dict.fromkeys(["no", "not willing"], -2),
}
# HotCRP writes a conflict as a preference of -100, and may add a letter for expertise. CMT numbers its words.
_CONFLICT = -100
_NUMBER = re.compile(r"([-+]?\d{1,7}(?:[.,]\d{1,6})?) ?[xyz]?")
_NUMBERED_WORD = re.compile(r"\A\d ?- ?(?=[a-z])")
_NO = frozenset({"no", "n", "false", "0", "0.0", "none", "no conflict", "noconflict", "pinned unconflicted", "-"})


@dataclass(frozen=True, slots=True)
class Person:
    """What the file does not say is None."""

    name: str
    email: str | None = None
    capacity: int | None = None
    profile: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class BidLine:
    """A bid, or a conflict of interest if that is None. The reviewer has a name, an email address, or both."""

    line: int
    paper: str
    name: str
    email: str
    bid: float | None


def people(data: bytes, remark: Remark) -> Iterator[tuple[int, Person]]:
    """`remark` is told of each line that is left out."""
    for line, row in _people_rows(data, remark):
        name, email = _name_and_email(row)
        if (roles := _text(row.get("roles"))) and not re.search("pc|chair|review|member", roles, re.IGNORECASE):
            remark(f"Left out line {line:,}, whose role is {quoted(roles)}.")  # as HotCRP lists an administrator
            continue
        capacity = str("" if row.get("capacity") is None else row["capacity"]).strip()
        capacity = "" if capacity in MISSING else capacity
        if not name:
            raise UnreadableError(f"has no name on line {line:,}; give every reviewer one")
        if capacity and not re.fullmatch(r"\d{1,7}(?:[.,]0{1,2})?", capacity):
            raise UnreadableError(f"has the capacity “{capacity[:20]}” on line {line:,}; give a whole number")
        papers = row.get("profile") or []
        texts = [*map(_text, papers if isinstance(papers, list) else [papers]), _text(row.get("keywords"))]
        size = int(re.split("[.,]", capacity)[0]) if capacity else None
        yield line, Person(name, email or None, size, tuple(filter(None, texts)) or None)


def bid_lines(data: bytes, remark: Remark, *, bids: bool) -> Iterator[BidLine]:
    """Without `bids`, only the conflicts of interest: every line, unless the file has a column that says which."""
    text = roster_rows.text_of(data, "bids" if bids else "conflicts of interest", remark)
    rows = list(roster_rows.rows(data, text, ("paper", "name", "bid") if bids else ("paper", "name"), remark))
    has_marks = any(row.get("conflict") for _, row in rows)
    others = 0
    for line, row in rows:
        says_which = "bid" in row or "action" in row or has_marks
        bid = None if _is_conflict(row, by_default=not (bids or says_which)) else _bid(row.get("bid", ""), line)
        if bids or bid is None:
            yield BidLine(line, paper_id(row["paper"], line), *_name_and_email(row), bid)
        else:
            others += 1
    if others:
        remark(f"Left out {others:,} of its {len(rows):,} lines, which state no conflict of interest.")


def paper_id(text: str, line: int) -> str:
    """The id in "12", "#12" and "12.0"."""
    if not text:
        raise UnreadableError(f"has no paper on line {line:,}; give its id")
    return own_id(re.sub(r"\A#(?=\d)", "", text))


def _people_rows(data: bytes, remark: Remark) -> Iterator[tuple[int, Mapping[str, Any]]]:
    text = roster_rows.text_of(data, "reviewers", remark)
    if text and text.opening.lstrip().startswith(("{", "[")):
        return ((line, roster_rows.known(row) | {"profile": row.get("profile")}) for line, row in _objects(text))
    if text and (addressed := _addressed(text) or _without_header(text)):
        return iter(addressed)
    return roster_rows.rows(data, text, ("name",), remark)


def _addressed(text: Text) -> list[tuple[int, Mapping[str, Any]]]:
    """The people of a list that was copied from a mail's header, and so has no header of its own."""
    typed = [(line, person) for line, said in enumerate(text.lines(), 1) for person in typed_people(said.strip())]
    is_one = all(person.endswith(">") and name_and_email(person)[1] for _, person in typed)
    return [(line, {"name": person}) for line, person in typed] if is_one else []


def _without_header(text: Text) -> list[tuple[int, Mapping[str, Any]]]:
    """EasyChair's list of reviewers has a number, a name, an address and a role on each line, and no header."""
    rows = [(line, row) for line, row in enumerate(csv.reader(text.lines()), 1) if row]
    is_one = all(len(row) == 4 and row[0].isdigit() and "@" in row[2] for _, row in rows)
    return [(line, {"name": row[1], "email": row[2]}) for line, row in rows] if is_one else []


def _name_and_email(row: Mapping[str, Any]) -> tuple[str, str]:
    name, address = name_and_email(_text(row.get("name")) or f"{_text(row.get('first'))} {_text(row.get('last'))}")
    named, email = name_and_email(_text(row.get("email")))
    return name or (named if email and named != email else ""), email or _text(row.get("email")) or address


def _is_conflict(row: Mapping[str, str], *, by_default: bool) -> bool:
    marks = [mark for key in ("conflict", "conflict type") if (mark := row.get(key, "").lower())]
    if "action" in row:
        return row["action"].lower() == "conflict" and _NO.isdisjoint(marks)
    return _NO.isdisjoint(marks) if marks else by_default


def _bid(text: str, line: int) -> float | None:
    word = _NUMBERED_WORD.sub("", text.lower().replace("−", "-"))
    if word in _BIDS:
        return _BIDS[word]
    if word == "conflict":
        return None
    if not (found := _NUMBER.fullmatch(word)):
        raise UnreadableError(f"has the bid “{text[:20]}” on line {line:,}; give a number, yes, maybe, no or conflict")
    number = float(found[1].replace(",", "."))
    return None if number <= _CONFLICT else int(number) if number.is_integer() else number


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
