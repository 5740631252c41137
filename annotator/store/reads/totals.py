"""Counts papers: by state, decision, tag and reviewer."""

from collections.abc import Mapping
from dataclasses import dataclass

from annotator.core.verdicts import Decision
from annotator.store.derived.tables import State
from annotator.store.reads import queue
from annotator.store.reads.field_search import DECIDED, RATINGS, STATES
from annotator.store.reads.pairs import questions
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

_IN_LIBRARY = f"CROSS JOIN paper p ON p.n = x.paper AND p.state = {State.LIBRARY}"


@dataclass(frozen=True, slots=True)
class Totals:
    """`asked` counts the papers that you are asked to rate in this round, and `waiting` the unrated of those.

    `duplicates` counts pairs.
    """

    papers: int
    trashed: int
    asked: int
    waiting: int
    rated: int
    disputed: int
    duplicates: int
    has_merges: bool
    conflicts: int
    decided: Mapping[Decision, int]


def papers(sql: Sql, state: State = State.LIBRARY) -> int:
    return int(sql.value("SELECT count(*) FROM paper WHERE state = :state", state=state))


def totals(sql: Sql, view: Viewpoint) -> Totals:
    def among(selected: str) -> int:
        statement = f"WITH x(paper) AS ({selected}) SELECT count(DISTINCT p.n) FROM x {_IN_LIBRARY}"
        return int(sql.value(statement, **view.parameters))

    everything, rated_ = papers(sql), among(STATES["rated"])
    if queue.has_assignments(sql, view.round.id):
        asked, waiting = among(queue.asked(sql, view.round.id)), among(queue.waiting(sql, view.round.id))
    else:  # counted by subtraction, since this runs after every rating and the queue may be the whole library
        waiting = everything - among(f"{DECIDED} UNION {STATES['rated']}")
        asked = waiting + rated_
    decided = _counts(sql, view, f"SELECT value, count(*) FROM decision x {_IN_LIBRARY} WHERE final GROUP BY value")
    return Totals(
        papers=everything,
        trashed=papers(sql, State.TRASH),
        asked=asked,
        waiting=waiting,
        rated=rated_,
        disputed=among(STATES["disputed"]),
        duplicates=sql.value(f"SELECT count(*) FROM ({questions()})"),
        has_merges=bool(sql.value("SELECT 1 FROM link WHERE verdict = 'same' LIMIT 1")),
        conflicts=among(STATES["conflict"]),
        decided={decision: decided.get(decision, 0) for decision in Decision},
    )


def by_tag(sql: Sql, view: Viewpoint) -> dict[str, int]:
    """Has every tag that is on any paper, and counts those in the library."""
    return _counts(
        sql,
        view,
        f"""SELECT tag, total(state = {State.LIBRARY}) FROM (SELECT DISTINCT tag, paper FROM tagging) x
        CROSS JOIN paper p ON p.n = x.paper GROUP BY tag""",
    )


def assigned(sql: Sql, view: Viewpoint, *, done: bool = False) -> dict[str, int]:
    """Each reviewer's assignments in this round, or the finished ones."""
    finished = f"AND (x.paper, x.reviewer) IN (SELECT paper, reviewer {RATINGS})" if done else ""
    return _counts(
        sql,
        view,
        f"SELECT reviewer, count(*) FROM assignment x {_IN_LIBRARY} WHERE round = :round {finished} GROUP BY 1",
    )


def rated(sql: Sql, view: Viewpoint) -> dict[str, int]:
    return _counts(sql, view, f"SELECT reviewer, count(*) FROM (SELECT * {RATINGS}) x {_IN_LIBRARY} GROUP BY 1")


def _counts(sql: Sql, view: Viewpoint, statement: str) -> dict[str, int]:
    return {key: int(number) for key, number in sql.rows(statement, **view.parameters)}
