"""Derives the fields that a paper shows: the most complete of its records.

Columns that stand in for a field overrule that, then preferences, and last corrections.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from annotator.core.records import FIELDS, Record, most_complete
from annotator.store import records
from annotator.store.clauses import is_read_again
from annotator.store.declaring.kind import Kind
from annotator.store.derived import columns, texts
from annotator.store.expressions import CrossJoin, Rows, among
from annotator.store.kinds.correction import CORRECTION
from annotator.store.kinds.preference import PREFERENCE
from annotator.store.tables.derived import conflict, head, member

_BATCH = 1000


def refresh(connection: Connection, groups: Sequence[Sequence[Any]]) -> None:
    """Each group has the rows of `member` that make up one paper, its first record first."""
    roles = columns.roles(connection)
    for start in range(0, len(groups), _BATCH):
        batch = groups[start : start + _BATCH]
        loaded = records.load(connection, (row.record for group in batch for row in group))
        connection.execute(delete(conflict).where(CORRECTION.is_kind_of(conflict), among(conflict.c.paper, loaded)))
        shown, misread = {}, _misread(connection, [row.record for group in batch if len(group) > 1 for row in group])
        for group in batch:
            counting = [row for row in group if row.live and row.record not in misread] or group
            shown[group[0].record] = most_complete(loaded[row.record] for row in counting)
        if roles:
            for paper, fields in columns.stand_ins(connection, shown, roles).items():
                shown[paper] = replace(shown[paper], **fields)
        _apply_preferences(connection, shown, loaded)
        _apply_corrections(connection, shown)
        texts.replace(connection, loaded, shown)


def _misread(connection: Connection, numbers: Sequence[int]) -> set[int]:
    """A misread value is often the longest, so these records have no say in what their papers show."""
    return set(
        connection.scalars(select(member.c.record).where(among(member.c.record, numbers), is_read_again(member)))
    )


def _fields_with_a_value(kind: Kind, papers: Mapping[int, Record]) -> Rows:
    return (
        select(member.c.paper, head.c.key)
        .select_from(CrossJoin(member, head, kind.is_kind_of(head) & (head.c.subject == member.c.id)))
        .where(among(member.c.paper, papers), head.c.value.is_not(None))
    )


def _apply_preferences(connection: Connection, shown: dict[int, Record], loaded: Mapping[int, Record]) -> None:
    """Where a merge has brought two preferences together, that of the least id holds."""
    preferences = _fields_with_a_value(PREFERENCE, shown).add_columns(member.c.record).where(member.c.live)
    for paper, field, record in connection.execute(preferences.order_by(member.c.id.desc())).all():
        if field in FIELDS and (value := getattr(loaded[record], field)):
            shown[paper] = replace(shown[paper], **{field: value})


def _apply_corrections(connection: Connection, shown: dict[int, Record]) -> None:
    """Of corrections in conflict the least is shown, so that every copy shows the same."""
    corrections = (
        _fields_with_a_value(CORRECTION, shown)
        .add_columns(func.min(head.c.value), func.count(head.c.value.distinct()))
        .group_by(member.c.paper, head.c.key)
    )
    for paper, field, stored, versions in connection.execute(corrections).all():
        if field in FIELDS:
            shown[paper] = replace(shown[paper], **{field: _field_value(field, stored)})
        if versions > 1:
            connection.execute(insert(conflict).prefix_with("OR IGNORE"), {"kind": CORRECTION.name, "paper": paper})


def _field_value(field: str, stored: str) -> Any:
    value = json.loads(stored)
    if field == "authors":
        return tuple(value)
    return value or getattr(Record(), field)
