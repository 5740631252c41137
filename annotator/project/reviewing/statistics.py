"""How far a round has come, how well its reviewers agree, and what became of every record."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from statistics import median

from annotator.core.agreement import Agreement, agreement
from annotator.core.flow import Flow, Stage
from annotator.core.rounds import Round
from annotator.project.context import Subject
from annotator.store.derived.papers import SIGHTINGS
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import names, queue, totals
from annotator.store.reads.field_search import IN_ROUND, RATINGS, UNREAD
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

NO_REASON = "No reason given"
# A longer gap between two ratings is a break.
_LONGEST_READ = 900


@dataclass(frozen=True, slots=True)
class Pace:
    """`seconds_left` goes by the reviewer's usual time for a paper, and is None until that is known."""

    name: str
    done: int
    asked: int
    seconds_left: float | None


@dataclass(frozen=True, slots=True)
class Report:
    """`papers` are the round's. `distribution` counts the ratings at each point of its scale."""

    round: Round
    papers: int
    progress: Sequence[Pace]
    distribution: Mapping[int, int]
    agreement: Agreement
    flow: Flow


def visible_ratings(sql: Sql, view: Viewpoint) -> dict[int, dict[str, int]]:
    """For each rated paper of the round, the points by reviewer's name."""
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for paper, name, value in sql.rows(
        f"""SELECT paper, (SELECT name FROM name WHERE id = reviewer), value {RATINGS} AND {queue.IN_LIBRARY}
        AND {IN_ROUND.format("paper")}""",
        **view.parameters,
    ):
        found[paper][name] = value
    return dict(found)


class Statistics(Subject):
    def report(self) -> Report:
        with self._context.reading() as (sql, view):
            ratings = visible_ratings(sql, view)
            given = Counter(value for unit in ratings.values() for value in unit.values())
            return Report(
                view.settings,
                totals.in_round(sql, view),
                _progress(sql, view),
                {point: given[point] for point in view.scale.points},
                agreement(ratings.values(), ordinal=not view.scale.three_way),
                _flow(sql, view),
            )


def _progress(sql: Sql, view: Viewpoint) -> list[Pace]:
    times = defaultdict(list)
    statement = "SELECT DISTINCT reviewer, time FROM rating WHERE round = :round ORDER BY time"
    for who, time in sql.rows(statement, round=view.round.id):
        times[who].append(datetime.fromisoformat(time).timestamp())
    assignable, rated = names.properties(sql, Kind.REVIEWER, "assignable"), totals.rated(sql, view)
    has_assignments, paces = queue.has_assignments(sql, view.round.id), []
    assigned, finished = totals.assigned(sql, view), totals.assigned(sql, view, done=True)
    for person in names.every(sql, Kind.REVIEWER):
        if has_assignments:
            done, asked = finished.get(person.id, 0), assigned.get(person.id, 0)
        elif assignable.get(person.id) or person.id in rated:
            done, asked = totals.unassigned_progress(sql, view, person.id)
        else:
            continue
        gaps = [gap for a, b in pairwise(times[person.id]) if (gap := b - a) <= _LONGEST_READ]
        if asked:
            paces.append(Pace(person.name, done, asked, (asked - done) * median(gaps) if len(gaps) > 1 else None))
    return paces


def _flow(sql: Sql, view: Viewpoint) -> Flow:
    sources = sql.rows(
        f"""SELECT st.name, count(*) FROM paper p CROSS JOIN member m ON m.paper = p.n {SIGHTINGS}
        WHERE p.state != {State.ABSENT} GROUP BY st.source ORDER BY st.rank, st.name"""
    )
    decisions = sql.rows(
        f"""SELECT round, value, reason, count(*) FROM decision WHERE final AND {queue.IN_LIBRARY}
        GROUP BY 1, 2, 3 ORDER BY reason = '', count(*) DESC, reason"""
    )
    papers, removed = totals.papers(sql), totals.papers(sql, State.TRASH)
    decided: Counter[str] = Counter()
    reasons = defaultdict(list)
    for round_, value, reason, number in decisions:
        decided[value] += number
        if value == "exclude":
            reasons[round_].append((reason or NO_REASON, number))
    stages, left = [], papers
    for round_ in [id_ for id_ in view.rounds if id_ in reasons] or [view.round.id]:
        stages.append(Stage(view.rounds[round_].name, left, reasons[round_]))
        left -= stages[-1].excluded
    duplicates = sum(number for _, number in sources) - papers - removed
    # A count of progress, which blinding leaves visible.
    unread = sql.value(f"SELECT count(*) FROM ({UNREAD.format('rating')} AND state = {State.LIBRARY})")
    counts = decided["include"], decided["maybe"], papers - decided.total(), unread
    return Flow([(name, number) for name, number in sources], duplicates, removed, stages, *counts)
