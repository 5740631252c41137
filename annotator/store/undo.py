"""Each reviewer's undo and redo stacks. Both work by writing the earlier values as a new change."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from annotator.core.changes import Changed
from annotator.store.exchange import receipts
from annotator.store.facts import Change
from annotator.store.sql import Sql, array

_MINE = "reviewer IN (SELECT value FROM json_each(:reviewers))"
_SLOT_OF_F = "{0}.kind = f.kind AND {0}.subject = f.subject AND {0}.key = f.key AND {0}.owner = f.owner"
# Values are compared, not facts: a value that was changed and changed back can still be undone.
_CHANGED_SINCE = f"""(f.value IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM head h WHERE {_SLOT_OF_F.format("h")} AND h.value = f.value))
    OR EXISTS (SELECT 1 FROM head h WHERE {_SLOT_OF_F.format("h")}
        AND h.value IS NOT NULL AND h.value IS NOT f.value AND NOT EXISTS (
            SELECT 1 FROM fact w INDEXED BY fact_subject
            WHERE {_SLOT_OF_F.format("w")} AND w.change = :change AND w.value = h.value))"""


class Side(StrEnum):
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Step:
    n: int
    change: int
    label: str


def push(sql: Sql, reviewers: Sequence[str], changed: Changed) -> None:
    """Makes a new change the next to undo. `reviewers` are the ids of one person, the present one first."""
    sql.run(f"DELETE FROM undo_step WHERE side = 'redo' AND {_MINE}", reviewers=array(reviewers))
    _add(sql, reviewers[0], Side.UNDO, changed.label, changed.change)


def top(sql: Sql, reviewers: Sequence[str], side: Side) -> Step | None:
    rows = sql.rows(
        f"""SELECT n, change, label FROM undo_step
        WHERE n = (SELECT max(n) FROM undo_step WHERE side = :side AND {_MINE})""",
        side=side,
        reviewers=array(reviewers),
    )
    return Step(*rows[0]) if rows else None


def take_back(sql: Sql, reviewer: str, side: Side, step: Step) -> Changed:
    """Reverses a step and moves it to the other stack. Slots that have changed since are left alone."""
    label = f"{'Undid' if side is Side.UNDO else 'Redid'}: {step.label}"
    changed = receipts.reverse(sql, reviewer, step.change, label)
    if changed is None:
        changed = _write_earlier_values(sql, reviewer, step, label)
    sql.run("DELETE FROM undo_step WHERE n = :step", step=step.n)
    if changed:
        _add(sql, reviewer, Side.REDO if side is Side.UNDO else Side.UNDO, step.label, changed.change)
    return replace(changed, label=changed.label or f"Could not {side}: {step.label}")


def _write_earlier_values(sql: Sql, reviewer: str, step: Step, label: str) -> Changed:
    change = Change(sql, reviewer)
    sql.expect(sql.value("SELECT count(*) FROM fact WHERE change = :change", change=step.change))
    skipped = sql.rows(
        f"SELECT DISTINCT kind, subject, key, owner FROM fact f WHERE change = :change AND ({_CHANGED_SINCE})",
        change=step.change,
    )
    sql.run(
        """INSERT INTO intent (kind, subject, key, owner, value)
        SELECT DISTINCT f.kind, f.subject, f.key, f.owner, old.value FROM fact f
        LEFT JOIN replaces r ON r.new = f.n LEFT JOIN fact old ON old.n = r.old
        WHERE f.change = :change AND (:skipped = '[]' OR json_array(f.kind, f.subject, f.key, f.owner) NOT IN (
            SELECT value FROM json_each(:skipped)))""",
        change=step.change,
        skipped=json.dumps(skipped, ensure_ascii=False),
    )
    papers = sql.value("SELECT count(DISTINCT m.paper) FROM intent i CROSS JOIN member m ON m.id = i.subject")
    return replace(change.record(label, papers), skipped=len(skipped))


def _add(sql: Sql, reviewer: str, side: Side, label: str, change: int) -> None:
    sql.run(
        "INSERT INTO undo_step (reviewer, side, label, change) VALUES (:reviewer, :side, :label, :change)",
        reviewer=reviewer,
        side=side,
        label=label,
        change=change,
    )
