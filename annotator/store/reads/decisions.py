"""Reads decisions."""

from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import Connection, func, not_, select

from annotator.core.verdicts import Decision
from annotator.store.clauses import is_wanted, looked_up_in_library
from annotator.store.declaring.blinding import is_open
from annotator.store.expressions import Rows, json_list
from annotator.store.kinds import decision
from annotator.store.kinds.decision import DECISION
from annotator.store.viewpoint import Viewpoint

_MOST_REASONS = 50


def of_round(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, Decision]:
    """The decisions that count in the reader's round, of those of these papers that have one."""
    rows = connection.execute(_of_wanted_papers(), {"papers": json_list(papers), **view.parameters}).all()
    return {paper: Decision(word) for paper, word in rows}


def on_open_papers(connection: Connection, view: Viewpoint) -> dict[int, Decision]:
    """Those of the round's decisions that cannot give away what others think of a paper in a blind round."""
    return {paper: Decision(word) for paper, word in connection.execute(_on_open_papers(), view.parameters).all()}


def also_in_conflict(connection: Connection, view: Viewpoint) -> dict[int, Decision]:
    """A decision for every paper that has any in the reader's round."""
    rows = DECISION.visible_rows()
    decided = connection.execute(select(rows.c.paper, rows.c.value).where(rows.c.round == view.round.id)).all()
    return {paper: Decision(word) for paper, word in decided}


def rounds_with_any(connection: Connection) -> set[str]:
    return set(connection.scalars(select(DECISION.visible_rows().c.round).distinct()).all())


def included_in(connection: Connection, round_id: str) -> list[int]:
    """The papers of the library that a round has included."""
    rows = DECISION.visible_rows()
    included = select(rows.c.paper).where(
        rows.c.round == round_id, rows.c.value == Decision.INCLUDE, not_(rows.c.conflict)
    )
    return list(connection.scalars(included.where(looked_up_in_library(rows.c.paper))).all())


def reasons(connection: Connection) -> list[str]:
    """The reasons in use, the commonest first."""
    return list(connection.scalars(_reasons()).all())


def count_final(connection: Connection) -> Sequence[tuple[str, str, str, int]]:
    """How many papers of the library have each round, decision and reason. Having no reason comes last."""
    rows = decision.final()
    outcome = rows.c.round, rows.c.value, rows.c.reason
    counts = select(*outcome, func.count()).where(looked_up_in_library(rows.c.paper)).group_by(*outcome)
    return connection.execute(counts.order_by(rows.c.reason == "", func.count().desc(), rows.c.reason)).all()


@cache
def _of_wanted_papers() -> Rows:
    rows = decision.of_this_round()
    return select(rows.c.paper, rows.c.value).where(is_wanted(rows.c.paper))


@cache
def _on_open_papers() -> Rows:
    rows = decision.of_this_round()
    return select(rows.c.paper, rows.c.value).where(is_open(rows.c.paper))


@cache
def _reasons() -> Rows:
    rows = DECISION.visible_rows()
    in_use = select(rows.c.reason).where(rows.c.reason != "").group_by(rows.c.reason)
    return in_use.order_by(func.count().desc()).limit(_MOST_REASONS)
