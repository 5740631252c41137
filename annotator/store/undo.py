"""Each reviewer's undo and redo stacks. Both work by writing the earlier values as a new change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from annotator.core.changes import REDID, UNDID, Changed
from annotator.store import reversing
from annotator.store.exchange import receipts
from annotator.store.expressions import among, json_list
from annotator.store.facts import Change
from annotator.store.tables.lasting import undo_step

_IS_ON_STACK = (undo_step.c.side == bindparam("stack")) & among(undo_step.c.reviewer, bindparam("reviewers"))
_CLEAR_STACK = delete(undo_step).where(_IS_ON_STACK)
_ADD_STEP = insert(undo_step)
_TOP_STEP = select(undo_step.c.n, undo_step.c.change, undo_step.c.label).where(
    undo_step.c.n == select(func.max(undo_step.c.n)).where(_IS_ON_STACK).scalar_subquery()
)


class Side(StrEnum):
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Step:
    n: int
    change: int
    label: str


def push(connection: Connection, reviewers: Sequence[str], changed: Changed, *, keeps_redo: bool = False) -> None:
    """Makes a new change the next to undo. `reviewers` are the ids of one person, the present one first."""
    if not keeps_redo:
        connection.execute(_CLEAR_STACK, {"stack": Side.REDO, "reviewers": json_list(reviewers)})
    _add_step(connection, reviewers[0], Side.UNDO, changed.label, changed.change)


def top(connection: Connection, reviewers: Sequence[str], side: Side) -> Step | None:
    row = connection.execute(_TOP_STEP, {"stack": side, "reviewers": json_list(reviewers)}).first()
    return Step(*row) if row else None


def take_back(change: Change, side: Side, step: Step) -> Changed:
    """Reverses a step through a new change by the same person, and moves it to the other stack."""
    connection, reviewer = change.connection, change.author[0]
    label = f"{UNDID if side is Side.UNDO else REDID} {step.label}"
    changed = receipts.reverse(connection, reviewer, step.change, label)
    if changed is None:
        left_alone = reversing.intend_earlier_values(change, step.change)
        changed = replace(change.record(label), skipped=left_alone)
    connection.execute(delete(undo_step).where(undo_step.c.n == step.n))
    if changed:
        other_side = Side.REDO if side is Side.UNDO else Side.UNDO
        _add_step(connection, reviewer, other_side, step.label, changed.change)
    return replace(changed, label=changed.label or f"Could not {side}: {step.label}")


def _add_step(connection: Connection, reviewer: str, side: Side, label: str, change: int) -> None:
    connection.execute(_ADD_STEP, {"reviewer": reviewer, "side": side, "label": label, "change": change})
