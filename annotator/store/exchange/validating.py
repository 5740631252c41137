"""Checks that what arrives has the shape that this version's code relies on."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

import msgspec

from annotator.store import kinds, records
from annotator.store.declaring import values
from annotator.store.declaring.values import Whole
from annotator.store.exchange.bundle import Bundle, Fact

_Hexadecimal = Annotated[str, msgspec.Meta(pattern=r"\A(?:[0-9a-f]{2}){1,64}\Z")]
_EXTRA_COLUMNS = values.Shape(list[tuple[str, str]])


# msgspec remembers how to check a class, where it would work that out again for each plain tuple.
class _SourceRow(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    id: str
    format: str
    options: str
    heading: str


class _SightingRow(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    source: str
    position: Whole
    record: str
    source_id: str
    extra: str


class _ChangeRow(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    id: _Hexadecimal
    reviewer: str
    label: str
    time: str


class _FactRow(msgspec.Struct, array_like=True):
    id: _Hexadecimal
    change: str
    kind: str
    subject: str
    key: str
    owner: str
    value: str | None
    replaces: list[str]


def fault(bundle: Bundle) -> str:
    """Names the first sort of row that is not sound. It is empty if all of them are."""
    checks: dict[str, tuple[list[Any], Callable[[Any], bool]]] = {
        "a record": (bundle.records, lambda row: is_record(row, masked=bundle.masked)),
        "a source": (bundle.sources, is_source),
        "an entry of a source": (bundle.sightings, is_sighting),
        "a step of its history": (bundle.changes, is_change),
        "a value": (bundle.facts, is_fact_row),
    }
    for name, (rows, check) in checks.items():
        if not isinstance(rows, list) or not all(map(check, rows)):
            return name
    return ""


def _false_if_it_raises(check: Callable[..., bool]) -> Callable[..., bool]:
    def checked(*arguments: Any, **options: Any) -> bool:
        try:
            return check(*arguments, **options)
        except (ValueError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError):
            return False

    return checked


@_false_if_it_raises
def is_record(row: list[Any], *, masked: bool = False) -> bool:
    """A record's id proves its content, unless its authors were taken out."""
    id_, *fields = row
    record = records.from_row(fields)
    is_proved = record.id == id_ or (masked and not record.authors)
    return isinstance(id_, str) and is_proved and not values.misfit(values.WHOLE, repr(record.year or 0))


@_false_if_it_raises
def is_source(row: list[Any]) -> bool:
    return isinstance(json.loads(msgspec.convert(row, _SourceRow).options), dict)


@_false_if_it_raises
def is_sighting(row: list[Any]) -> bool:
    return not values.misfit(_EXTRA_COLUMNS, msgspec.convert(row, _SightingRow).extra)


@_false_if_it_raises
def is_change(row: list[Any]) -> bool:
    return bool(datetime.fromisoformat(msgspec.convert(row, _ChangeRow).time))


@_false_if_it_raises
def is_fact_row(fact: Fact) -> bool:
    return bool(msgspec.convert(fact, _FactRow))


def fits_its_kind(fact: Fact) -> bool:
    return not kinds.misfit(fact.kind, fact.key, fact.value, is_owned=bool(fact.owner))


def is_fact(fact: Fact) -> bool:
    return is_fact_row(fact) and fits_its_kind(fact)
