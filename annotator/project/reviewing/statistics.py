"""How far a round has come, how well its reviewers agree, and what became of every record."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from annotator.core.agreement import Agreement, agreement
from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.flow import Flow, Stage
from annotator.core.reasons import NO_REASON
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import moment
from annotator.project.context import Subject
from annotator.store.connections import Connection
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import decisions, fields, names, queue, ratings, sources, totals
from annotator.store.viewpoint import Viewpoint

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
class QuestionAgreement:
    question: FieldDefinition
    agreement: Agreement


@dataclass(frozen=True, slots=True)
class Report:
    """`papers` are the round's. `distribution` counts the ratings at each point of its scale."""

    round: Round
    papers: int
    progress: Sequence[Pace]
    distribution: Mapping[int, int]
    agreement: Agreement
    flow: Flow
    questions: Sequence[QuestionAgreement] = ()


class Statistics(Subject):
    def report(self) -> Report:
        with self._context.reading() as (connection, view):
            by_paper = ratings.points_by_reviewer(connection, view).values()
            given = Counter(point for points in by_paper for point in points.values())
            return Report(
                view.settings,
                totals.papers_in_round(connection, view),
                _progress(connection, view),
                {point: given[point] for point in view.scale.points},
                agreement(by_paper, ordinal=not view.scale.three_way),
                _flow(connection, view),
                [_agreement_on(connection, view, question) for question in view.fields.form if not question.is_long],
            )


def _agreement_on(connection: Connection, view: Viewpoint, question: FieldDefinition) -> QuestionAgreement:
    """Near misses earn credit between numbers. Any other two answers are the same, or are not."""
    by_paper = fields.answers_by_paper(connection, view, question).values()
    distinct = {values.comparable(value) for answers in by_paper for value in answers.values()}
    in_order = sorted(distinct, key=lambda value: value if isinstance(value, int | float) else 0)
    ranks = {value: rank for rank, value in enumerate(in_order)}
    units = ({who: ranks[values.comparable(value)] for who, value in answers.items()} for answers in by_paper)
    return QuestionAgreement(question, agreement(units, ordinal=question.type.is_numeric))


def _progress(connection: Connection, view: Viewpoint) -> list[Pace]:
    times = ratings.times_by_reviewer(connection, view)
    assignable, rated = names.properties(connection, REVIEWER, "assignable"), totals.rated(connection, view)
    has_assignments, paces = queue.has_assignments(connection, view), []
    assigned, finished = totals.assigned(connection, view), totals.assigned(connection, view, done=True)
    for person in names.every(connection, REVIEWER):
        if has_assignments:
            done, asked = finished.get(person.id, 0), assigned.get(person.id, 0)
        elif assignable.get(person.id) or person.id in rated:
            done, asked = totals.unassigned_progress(connection, view, person.id)
        else:
            continue
        if asked:
            usual = _usual_seconds(times.get(person.id, []))
            paces.append(Pace(person.name, done, asked, None if usual is None else (asked - done) * usual))
    return paces


def _usual_seconds(times: list[str]) -> float | None:
    """The median time between two ratings, once there are at least two such gaps that are no breaks."""
    moments = [moment(time).timestamp() for time in times]
    gaps = [later - earlier for earlier, later in pairwise(moments) if later - earlier <= _LONGEST_READ]
    return median(gaps) if len(gaps) > 1 else None


def _flow(connection: Connection, view: Viewpoint) -> Flow:
    entries = sources.shown_sightings(connection)
    papers, removed = totals.papers(connection), totals.papers_in_trash(connection)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    reasons = defaultdict(list)
    for round_id, word, reason, number in decisions.count_final(connection):
        outcomes[round_id][word] += number
        if word == Decision.EXCLUDE:
            reasons[round_id].append((reason or NO_REASON, number))
    decided, awaiting = sum(outcomes.values(), Counter[str]()), decisions.count_awaiting(connection)
    missing = decisions.count_awaiting(connection, not_retrieved=True)
    undecided = papers - decided.total() - sum(awaiting.values()) - sum(missing.values())
    stages, left, legs = [], papers, _legs(view)
    for leg in legs:
        # Every leg is shown, by its rounds that excluded papers or else by one of the others.
        stand_in = view.round.id if len(legs) == 1 else leg[0]
        for round_id in [id_ for id_ in leg if id_ in reasons or view.rounds[id_].is_stage] or [stand_in]:
            stages.append(Stage(view.rounds[round_id].name, left, reasons[round_id]))
            left -= stages[-1].excluded
        stages[-1] = last = replace(
            stages[-1],
            maybe=sum(outcomes[id_][Decision.MAYBE] for id_ in leg),
            undecided=undecided if leg is legs[0] else 0,
            awaiting=awaiting.get(leg[0], 0),
            not_retrieved=missing.get(leg[0], 0),
        )
        left -= last.maybe + last.undecided + last.awaiting + last.not_retrieved
    return Flow(
        sources=entries,
        duplicates=sum(number for _, number in entries) - papers - removed,
        removed=removed,
        stages=stages,
        included=decided[Decision.INCLUDE],
        maybe=decided[Decision.MAYBE],
        undecided=undecided,
        unread=totals.unread(connection, view),
        awaiting=sum(awaiting.values()),
        removed_late=totals.screened_in_trash(connection),
        not_retrieved=sum(missing.values()),
    )


def _legs(view: Viewpoint) -> list[list[str]]:
    """The ids of the rounds, divided before each stage."""
    legs: list[list[str]] = []
    for round_id, round_ in view.rounds.items():
        if round_.is_stage or not legs:
            legs.append([])
        legs[-1].append(round_id)
    return legs
