"""Checks that what arrives has the shape that this version's code relies on."""

import json
import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any

from annotator.core.errors import AnnotatorError
from annotator.core.group.schedule import Series
from annotator.core.records import FIELDS
from annotator.core.verdicts import Decision, Scale
from annotator.store import records
from annotator.store.exchange.bundle import Bundle, Fact

_HEX = re.compile(r"(?:[0-9a-f]{2}){1,64}")
_FAULTS = (ValueError, TypeError, KeyError, AttributeError, RecursionError, AnnotatorError)


def _text(value: Any) -> bool:
    return isinstance(value, str)


def _texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(_text, value))


def _whole(value: Any) -> bool:
    return isinstance(value, int) and abs(value) < 2**31


def _number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 2**31


# By kind, or by kind and key. Kinds and keys that are not here are passed on as they are.
_SHAPES: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["note", "link", "project chair", "tag colour", "search query", "reviewer email"], _text),
    **dict.fromkeys(["queue order", "queue interest"], _text),
    **{f"{kind} name": _text for kind in ("reviewer", "round", "tag", "search")},
    **{f"correction {name}": _text for name in FIELDS},
    **dict.fromkeys(["correction authors", "reviewer profile", "round reasons"], _texts),
    **dict.fromkeys(["skip", "reviewer capacity", "round rank", "round per_paper"], _whole),
    "correction year": lambda v: v == "" or _whole(v),
    "bid": _number,
    "round criteria": _text,
    "round scale": Scale.parse,
    "round labels": lambda v: all(_text(text) and _whole(int(point)) for point, text in v.items()),
    "source import": lambda v: _text(v["name"]) and _whole(v["rank"]),
    "match": lambda v: _text(v["verdict"]) and _text(v["reason"]) and _number(v["score"]),
    "rating": lambda v: _whole(v["value"]) and _text(v.get("comment", "")),
    "decision": lambda v: Decision(v["value"]) and _text(v.get("reason", "")),
    "highlight": lambda v: (
        _texts([v["quote"], v["before"], v["after"], v.get("comment", "")]) and _texts(v.get("tags", []))
    ),
    **dict.fromkeys(["pdf", "pick", "project template", "meeting presenter", "meeting minutes"], _text),
    **dict.fromkeys(["project green", "project red"], _texts),
    "project series": Series.from_json,
    "meeting when": lambda v: Series.from_json({**v, "start": v["time"], "weeks": 1, "skip": ""}),
}


def fault(bundle: Bundle) -> str:
    """Names the first sort of row that is not sound, or is empty."""
    checks: dict[str, tuple[list[Any], Callable[[Any], object]]] = {
        "a record": (bundle.records, lambda row: is_record(row, masked=bundle.masked)),
        "a source": (bundle.sources, is_source),
        "an entry of a source": (bundle.sightings, is_sighting),
        "a step of its history": (bundle.changes, is_change),
        "a value": (bundle.facts, is_fact),
    }
    return next(
        (name for name, (rows, check) in checks.items() if not isinstance(rows, list) or not all(map(check, rows))), ""
    )


def _never_raising(check: Callable[..., object]) -> Callable[..., bool]:
    def checked(*arguments: Any, **options: Any) -> bool:
        try:
            return bool(check(*arguments, **options))
        except _FAULTS:
            return False

    return checked


@_never_raising
def is_record(row: list[Any], *, masked: bool = False) -> object:
    record = records.from_row(row[1:])
    return _text(row[0]) and (record.id == row[0] or (masked and not record.authors)) and _whole(record.year or 0)


@_never_raising
def is_source(row: list[Any]) -> object:
    return len(row) == 4 and _texts(row) and isinstance(json.loads(row[2]), dict)


@_never_raising
def is_sighting(row: list[Any]) -> object:
    source, position, record, source_id, extra = row
    pairs = () if extra == "[]" else json.loads(extra)
    return _texts([source, record, source_id]) and _whole(position) and all(_texts(p) and len(p) == 2 for p in pairs)


@_never_raising
def is_change(row: list[Any]) -> object:
    return len(row) == 4 and _texts(row) and _HEX.fullmatch(row[0]) and datetime.fromisoformat(row[3])


@_never_raising
def is_fact(fact: Fact) -> object:
    key = fact.key if f"{fact.kind} {fact.key}" in _SHAPES else ""
    is_named = _HEX.fullmatch(fact.id) and _text(fact.change + fact.kind + fact.subject + fact.key + fact.owner)
    return (
        is_named
        and _texts(fact.replaces)
        and (fact.value is None or _is_value(f"{fact.kind} {key}".strip(), fact.value))
    )


@lru_cache(maxsize=1024)
def _is_value(shape: str, stored: str) -> object:
    value = json.loads(stored, parse_constant=int)
    json.dumps(value, ensure_ascii=False).encode()
    return _text(stored) and value is not None and (shape not in _SHAPES or _SHAPES[shape](value))
