"""Counts papers: by state, decision, tag and reviewer."""

from annotator.core.totals import Totals
from annotator.core.verdicts import Decision
from annotator.store import local
from annotator.store.derived.tables import State
from annotator.store.reads import queue, visible
from annotator.store.reads.field_search import IN_ROUND, STATES
from annotator.store.reads.pairs import questions
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

# Few papers are anywhere else, so this is several times quicker than looking each one up.
_IN_LIBRARY = f"x.paper NOT IN (SELECT n FROM paper WHERE state IN ({State.TRASH}, {State.ABSENT}))"
_RATED_BY_THEM = """SELECT 1 FROM rating r
    WHERE r.paper = x.paper AND r.round = :round AND r.reviewer = x.reviewer AND NOT r.conflict"""


def papers(sql: Sql, state: State = State.LIBRARY) -> int:
    return int(sql.value("SELECT papers FROM census WHERE state = :state", state=state))


def conflicts(sql: Sql, view: Viewpoint) -> int:
    return int(
        sql.value(f"SELECT count(DISTINCT x.paper) FROM {visible.CONFLICT} x WHERE {_IN_LIBRARY}", **view.parameters)
    )


def in_round(sql: Sql, view: Viewpoint) -> int:
    statement = f"SELECT count(*) FROM membership x WHERE {_IN_LIBRARY} AND round = :round"
    return papers(sql) if view.settings.whole else int(sql.value(statement, round=view.round.id))


def unassigned_progress(sql: Sql, view: Viewpoint, reviewer: str) -> tuple[int, int]:
    """How many papers a reviewer has rated, and is asked to, in a round without assignments."""

    def among(selected: str) -> int:
        statement = f"""WITH x(paper) AS ({selected}) SELECT count(DISTINCT x.paper) FROM x WHERE {_IN_LIBRARY}
            AND {IN_ROUND.format("x.paper")}"""
        return int(sql.value(statement, **view.parameters | {"you": reviewer}))

    # Counted by subtraction, since this runs after every rating and the queue may be the whole library.
    done = among(STATES["rated"])
    return done, done + in_round(sql, view) - among(f"{queue.SPARED} UNION {STATES['rated']}")


def uncounted(sql: Sql) -> Totals:
    """With only what is known at once."""
    return Totals(papers(sql), 0, 0, papers(sql, State.TRASH), 0, 0, 0, 0, 0, False, 0, 0, dict.fromkeys(Decision, 0))


def totals(sql: Sql, view: Viewpoint) -> Totals:
    def among(selected: str) -> int:
        statement = f"WITH x(paper) AS ({selected}) SELECT count(DISTINCT x.paper) FROM x WHERE {_IN_LIBRARY}"
        return int(sql.value(statement, **view.parameters))

    everything, rated_ = papers(sql), among(STATES["rated"])
    if queue.has_assignments(sql, view.round.id):
        asked, waiting = among(queue.asked(sql, view.round.id)), among(queue.waiting(sql, view.round.id))
    else:
        done, asked = unassigned_progress(sql, view, view.you.id)
        waiting = asked - done
    decided = _counts(sql, view, f"SELECT value, count(*) FROM decision x WHERE {_IN_LIBRARY} AND final GROUP BY value")
    return Totals(
        papers=everything,
        in_round=in_round(sql, view),
        lacking=_lacking(sql, view),
        trashed=papers(sql, State.TRASH),
        asked=asked,
        waiting=waiting,
        rated=rated_,
        disputed=among(STATES["disputed"]),
        duplicates=sql.value(f"SELECT count(*) FROM ({questions()})"),
        has_merges=bool(sql.value("SELECT 1 FROM link WHERE verdict = 'same' LIMIT 1")),
        conflicts=among(STATES["conflict"]),
        discussed=among(STATES["discussed"]),
        decided={decision: decided.get(decision, 0) for decision in Decision},
    )


def _lacking(sql: Sql, view: Viewpoint) -> int:
    if not (each := view.settings.per_paper) or local.get(sql, "for"):
        return 0
    statement = f"""SELECT total(min(reviews, :each)) FROM (SELECT count(*) AS reviews FROM assignment x
        WHERE {_IN_LIBRARY}
        AND round = :round AND {IN_ROUND.format("x.paper")} GROUP BY paper)"""
    return each * in_round(sql, view) - int(sql.value(statement, each=each, **view.parameters))


def by_tag(sql: Sql, view: Viewpoint) -> dict[str, int]:
    """Has every tag that is on any paper, and counts those in the library."""
    return _counts(
        sql,
        view,
        f"""SELECT tag, count(DISTINCT paper) FILTER (WHERE {_IN_LIBRARY}) FROM {visible.TAGGING} x GROUP BY tag""",
    )


def assigned(sql: Sql, view: Viewpoint, *, done: bool = False) -> dict[str, int]:
    """Each reviewer's assignments in this round, or the finished ones."""
    finished = f"AND EXISTS ({_RATED_BY_THEM})" if done else ""
    return _counts(
        sql,
        view,
        f"SELECT reviewer, count(*) FROM assignment x WHERE {_IN_LIBRARY} AND round = :round {finished} GROUP BY 1",
    )


def rated(sql: Sql, view: Viewpoint) -> dict[str, int]:
    return _counts(sql, view, f"SELECT reviewer, count(*) FROM ({visible.FINISHED}) x WHERE {_IN_LIBRARY} GROUP BY 1")


def _counts(sql: Sql, view: Viewpoint, statement: str) -> dict[str, int]:
    return {key: int(number) for key, number in sql.rows(statement, **view.parameters)}
