"""That a reviewer is asked to rate a paper. The key is the round's id, a space, and the reviewer's id."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Index, Integer, Subquery, Text, func, not_, select, tuple_

from annotator.core.changes import Effect
from annotator.core.papers import Assignment
from annotator.store.clauses import first_id_in, in_round, is_wanted, last_id_in
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, by_name, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Mark, Shape
from annotator.store.expressions import Query, Rows, json_part
from annotator.store.kinds import unavailable
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.rating import is_finished
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.tables.derived import derived_table, head, name
from annotator.store.viewpoint import THIS_ROUND, Named, Viewpoint

# The value of an assignment that was made by hand, which no plan moves.
PINNED = "pinned"

_table = derived_table(
    "assignment",
    {"paper": Integer, "round": Text, "reviewer": Text},
    {"pinned": Integer},
    Index("assignment_reviewer", "round", "reviewer"),
)


def assignment_keys(round_: Named, reviewer: Named) -> list[str]:
    return [f"{round_.id} {reviewer_id}" for reviewer_id in reviewer.ids]


def of_this_round(*, unavailable_too: bool = False) -> Subquery:
    """An assignment rests while its paper is not in the round, or its full text cannot be had."""
    rows = ASSIGNMENT.visible_rows()
    given = select(rows).where(rows.c.round == THIS_ROUND, in_round(rows.c.paper))
    return (given if unavailable_too else given.where(rows.c.paper.not_in(unavailable.in_this_round()))).subquery()


def _rows() -> Query:
    """An assignment does not count while its reviewer has a conflict of interest, or has declined it."""
    facts = ASSIGNMENT.standing_on_stale_papers(reviewer=last_id_in(head.c.key))
    conflicts, declined = CONFLICT_OF_INTEREST.visible_rows(), DECLINE.standing_on_stale_papers()
    has_conflict = select(conflicts.c.paper).where(
        conflicts.c.paper == facts.c.paper, conflicts.c.reviewer == facts.c.reviewer
    )
    slot = facts.c.paper, first_id_in(facts.c.key), facts.c.reviewer
    return (
        select(*slot, func.max(json_part(facts.c.value) == PINNED))
        .where(not_(has_conflict.exists()))
        .where(tuple_(*slot).not_in(select(declined.c.paper, declined.c.key, declined.c.reviewer)))
        .group_by(*slot)
    )


@cache
def _assigned_to() -> Rows:
    rows = of_this_round()
    return select(rows.c.paper).where(rows.c.reviewer.in_(named_ids(REVIEWER.name)))


def _of_wanted_papers() -> Query:
    rows, reviewer, round_ = ASSIGNMENT.visible_rows(), name.alias(), name.alias()
    return (
        select(rows.c.paper, reviewer.c.name, round_.c.name, rows.c.round == THIS_ROUND, is_finished(rows))
        .join_from(rows, reviewer, reviewer.c.id == rows.c.reviewer)
        .join(round_, round_.c.id == rows.c.round)
        .where(is_wanted(rows.c.paper))
        .order_by(round_.c.rank, round_.c.id, reviewer.c.folded)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"assignments": tuple([Assignment(*attributes) for _, *attributes in rows])}


def _tell(past: PastFact) -> str:
    return f"Assigned to {past.named}" if past.value else f"Withdrew the assignment to {past.named}"


ASSIGNMENT: Kind = Kind(
    name="assignment",
    about=About.RECORD,
    owned=False,
    value=Shape(Mark | str),
    writer=Writer.TEAM,
    sharing=Sharing(Audience.NAMED_REVIEWER),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(_table, _rows, depends_on=(DECLINE.name, CONFLICT_OF_INTEREST.name)),
    effects=Effect.NONE,
    search=Search(fields={"assigned": by_name(_assigned_to)}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="assignment",
    history=_tell,
)
