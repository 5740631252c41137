"""Each reviewer's undo and redo stacks. Both work by writing the earlier values as a new change."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, func, insert, select, text

from annotator.core.changes import Changed
from annotator.store.connections import expect_rows
from annotator.store.exchange import receipts
from annotator.store.expressions import among, json_list
from annotator.store.facts import Change
from annotator.store.tables.lasting import fact, undo_step

_IS_ON_STACK = (undo_step.c.side == bindparam("stack")) & among(undo_step.c.reviewer, bindparam("reviewers"))
_CLEAR_STACK = delete(undo_step).where(_IS_ON_STACK)
_ADD_STEP = insert(undo_step)
_TOP_STEP = select(undo_step.c.n, undo_step.c.change, undo_step.c.label).where(
    undo_step.c.n == select(func.max(undo_step.c.n)).where(_IS_ON_STACK).scalar_subquery()
)
# Values are compared, not facts: a value that was changed and changed back can still be undone.
_SLOTS_CHANGED_SINCE = text(
    """SELECT DISTINCT kind, subject, key, owner FROM fact f WHERE change = :change AND (
        (f.value IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM head h WHERE (h.kind, h.subject, h.key, h.owner) = (f.kind, f.subject, f.key, f.owner)
            AND h.value = f.value))
        OR EXISTS (
            SELECT 1 FROM head h WHERE (h.kind, h.subject, h.key, h.owner) = (f.kind, f.subject, f.key, f.owner)
            AND h.value IS NOT NULL AND h.value IS NOT f.value AND NOT EXISTS (
                SELECT 1 FROM fact w INDEXED BY fact_subject
                WHERE (w.kind, w.subject, w.key, w.owner) = (f.kind, f.subject, f.key, f.owner)
                AND w.change = :change AND w.value = h.value)))"""
)
_INTEND_EARLIER_VALUES = text(
    """INSERT INTO intent (kind, subject, key, owner, value, paper)
    SELECT DISTINCT f.kind, f.subject, f.key, f.owner, old.value, m.paper FROM fact f
    LEFT JOIN replaces r ON r.new = f.n LEFT JOIN fact old ON old.n = r.old LEFT JOIN member m ON m.id = f.subject
    WHERE f.change = :change AND (:skipped = '[]' OR json_array(f.kind, f.subject, f.key, f.owner) NOT IN (
        SELECT value FROM json_each(:skipped)))"""
)


class Side(StrEnum):
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Step:
    n: int
    change: int
    label: str


def push(connection: Connection, reviewers: Sequence[str], changed: Changed) -> None:
    """Makes a new change the next to undo. `reviewers` are the ids of one person, the present one first."""
    connection.execute(_CLEAR_STACK, {"stack": Side.REDO, "reviewers": json_list(reviewers)})
    _add_step(connection, reviewers[0], Side.UNDO, changed.label, changed.change)


def top(connection: Connection, reviewers: Sequence[str], side: Side) -> Step | None:
    row = connection.execute(_TOP_STEP, {"stack": side, "reviewers": json_list(reviewers)}).first()
    return Step(*row) if row else None


def take_back(connection: Connection, reviewer: str, side: Side, step: Step) -> Changed:
    """Reverses a step and moves it to the other stack. Slots that have changed since are left alone."""
    label = f"Undid: {step.label}" if side is Side.UNDO else f"Redid: {step.label}"
    changed = receipts.reverse(connection, reviewer, step.change, label)
    if changed is None:
        changed = _write_earlier_values(connection, reviewer, step, label)
    connection.execute(delete(undo_step).where(undo_step.c.n == step.n))
    if changed:
        other_side = Side.REDO if side is Side.UNDO else Side.UNDO
        _add_step(connection, reviewer, other_side, step.label, changed.change)
    return replace(changed, label=changed.label or f"Could not {side}: {step.label}")


def _write_earlier_values(connection: Connection, reviewer: str, step: Step, label: str) -> Changed:
    change = Change(connection, [reviewer])
    expect_rows(connection, connection.execute(select(func.count()).where(fact.c.change == step.change)).scalar_one())
    skipped = [tuple(slot) for slot in connection.execute(_SLOTS_CHANGED_SINCE, {"change": step.change}).all()]
    connection.execute(
        _INTEND_EARLIER_VALUES, {"change": step.change, "skipped": json.dumps(skipped, ensure_ascii=False)}
    )
    return replace(change.record(label), skipped=len(skipped))


def _add_step(connection: Connection, reviewer: str, side: Side, label: str, change: int) -> None:
    connection.execute(_ADD_STEP, {"reviewer": reviewer, "side": side, "label": label, "change": change})
