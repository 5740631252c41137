"""The rated papers of a round in order, and deciding many of them by one rule."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.reasons import reason_to_follow
from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.store.connections import Connection
from annotator.store.kinds.decision import outcome_name
from annotator.store.reads import assignments, decisions, fields, full_texts, library, ratings, rounds
from annotator.store.reads.decisions import Given
from annotator.store.viewpoint import Viewpoint

Proposal = dict[int, Decision]


@dataclass(frozen=True, slots=True)
class Standing:
    """`awaited` counts the assigned ratings that have not come. `decision` is this round's.

    `reason` is the one for which its reviewers would exclude it, if they gave any. `weights` go with the `points`.
    """

    paper: int
    heading: str
    points: Sequence[int]
    mean: float
    calibrated: float
    awaited: int
    decision: Decision | None
    reason: str = ""
    weights: Sequence[float] = ()
    outcome: str = ""
    # The decisions that copies have given it differently. No rule chooses among them.
    versions: Sequence[Decision] = ()

    @property
    def is_open(self) -> bool:
        return not (self.decision or self.versions)


@dataclass(frozen=True, slots=True)
class Barred:
    """A paper with which the reader has a conflict of interest. It has no rank, and only a chair sees its decision."""

    paper: int
    heading: str
    decision: Decision | None
    outcome: str


@dataclass(frozen=True, slots=True)
class Tie:
    """Papers that have the same mean, and that are more than the `places` left for them."""

    papers: Sequence[Standing] = ()
    places: int = 0


@dataclass(frozen=True, slots=True)
class Standings:
    """`offsets` say how far each reviewer rates above the others. `groups` of reviewers share no paper.

    The rules propose decisions for undecided papers only. Where it `needs_reasons`, low ratings must share one.
    No figure rests on the reviews of the `barred` papers, and no rule decides them.
    """

    papers: Sequence[Standing]
    scale: Scale
    offsets: Mapping[str, float]
    groups: Sequence[Sequence[str]]
    needs_reasons: bool = False
    barred: Sequence[Barred] = ()

    def ranked(self, *, calibrated: bool) -> list[Standing]:
        return sorted(self.papers, key=lambda own: (-score(own, calibrated), -len(own.points), own.heading))

    def unanimous(self) -> Proposal:
        """Papers whose ratings are all in, at least two, and all on one side of the scale's middle."""
        middle = self.scale.middle
        full = [own for own in self.papers if own.is_open and len(own.points) > 1 and not own.awaited]
        proposal = {own.paper: Decision.INCLUDE for own in full if min(own.points) > middle}
        against = [own for own in full if max(own.points) < middle and (own.reason or not self.needs_reasons)]
        return proposal | {own.paper: Decision.EXCLUDE for own in against}

    def above(self, cut_off: float, *, calibrated: bool) -> Proposal:
        return {own.paper: Decision.INCLUDE for own in self.papers if own.is_open and score(own, calibrated) >= cut_off}

    def best(self, number: int, *, calibrated: bool, chosen: Collection[int] = ()) -> Proposal:
        """Brings the included papers up to this number. Of a tie for the last places, it takes only the `chosen`."""
        tied = {own.paper for own in self.tie(number, calibrated=calibrated).papers}
        leading = self._undecided(calibrated)[: self._places(number)]
        papers = [own.paper for own in leading if own.paper not in tied]
        return dict.fromkeys([*papers, *tied.intersection(chosen)], Decision.INCLUDE)

    def tie(self, number: int, *, calibrated: bool) -> Tie:
        """The papers between which the best so many cannot decide."""
        undecided, places = self._undecided(calibrated), self._places(number)
        if not 0 < places < len(undecided):
            return Tie()
        first_out = score(undecided[places], calibrated)
        tied = [own for own in undecided if score(own, calibrated) == first_out]
        left = places - undecided.index(tied[0])
        return Tie(tied, left) if left else Tie()

    def excluding_the_rest(self, proposal: Proposal, spared: Collection[int] = ()) -> Proposal:
        """Adds the exclusion of every other undecided paper, unless it still awaits a rating or is `spared`."""
        rest = [own.paper for own in self.papers if own.is_open and not (own.awaited or own.paper in spared)]
        return dict.fromkeys(rest, Decision.EXCLUDE) | proposal

    @property
    def reasons(self) -> dict[int, str]:
        return {own.paper: own.reason for own in self.papers if own.reason}

    @property
    def included(self) -> int:
        decided = [own.decision for own in self.papers] + [own.decision for own in self.barred]
        return decided.count(Decision.INCLUDE) + sum(set(own.versions) == {Decision.INCLUDE} for own in self.papers)

    def _places(self, number: int) -> int:
        return max(number - self.included, 0)

    def _undecided(self, calibrated: bool) -> list[Standing]:
        return [own for own in self.ranked(calibrated=calibrated) if own.is_open]


def ranks(ranked: Sequence[Standing], calibrated: bool) -> list[str]:
    """Papers with the same mean share a rank, as in "1", "=2", "=2", "4"."""
    shown: list[str] = []
    for _, tied in groupby(ranked, lambda own: score(own, calibrated)):
        size, rank = len(list(tied)), f"{len(shown) + 1:,}"
        shown += [rank if size == 1 else f"={rank}"] * size
    return shown


def score(standing: Standing, calibrated: bool) -> float:
    """The mean, rounded as it is shown, so that a cut-off takes the papers that it seems to take."""
    return round(standing.calibrated if calibrated else standing.mean, 2)


class Rankings(Subject):
    def current(self, by: str | None = None, weigh_by: str | None = None) -> Standings:
        """By the ratings, or `by` a question that has a scale, whose final value then stands in for its answers.

        With `weigh_by`, a review weighs 1 at the low end of that question's scale, and 1 more for each point above.
        One that lacks that answer weighs as the middle does.
        """
        from annotator.core.calibration import calibrated  # loads NumPy

        with self._context.reading() as (connection, view):
            question, confidence = (_scale_question(view, name) if name else None for name in (by, weigh_by))
            given = _points(connection, view, question) if question else ratings.points_by_reviewer(connection, view)
            barred = library.titles(connection, rounds.papers_of_your_conflicts(connection, view))
            given = {paper: points for paper, points in given.items() if paper not in barred}
            settled = fields.final_values(connection, view, question) if question else {}
            weighing = _points(connection, view, confidence) if confidence else {}
            titles, awaited = library.titles(connection, sorted(given)), assignments.awaited(connection, view, question)
            decided = decisions.given_in_round(connection, view, [*given, *barred])
            contested = decisions.in_conflict(connection, view)
            against = ratings.comments_against(connection, view)
            missing = {mark.paper for mark in full_texts.marks(connection, view) if mark.round == view.round.id}
        fit, papers = calibrated(given), []
        for paper, title in titles.items():
            if paper in missing and paper not in decided:
                continue
            points, final = given[paper], settled.get(paper)
            weights = [_weight(confidence, weighing.get(paper, {}).get(reviewer)) for reviewer in points]
            highest_first = sorted(zip(points.values(), weights, strict=True), reverse=True)
            corrected = [point - fit.offsets[reviewer] for reviewer, point in points.items()]
            papers.append(
                Standing(
                    paper=paper,
                    heading=title.heading,
                    points=[point for point, _ in highest_first],
                    mean=final if isinstance(final, int) else fmean(points.values(), weights),
                    calibrated=final if isinstance(final, int) else fmean(corrected, weights),
                    awaited=awaited.get(paper, 0),
                    decision=_word(decided.get(paper)),
                    outcome=_outcome(view, decided.get(paper)),
                    versions=[own.word for own in contested.get(paper, ())],
                    reason=reason_to_follow(against.get(paper, ()), view.settings),
                    weights=[weight for _, weight in highest_first] if confidence else (),
                )
            )
        scale = question.scale if question else view.scale
        apart = [
            Barred(paper, title.heading, _word(decided.get(paper)), _outcome(view, decided.get(paper)))
            for paper, title in barred.items()
        ]
        return Standings(papers, scale, fit.offsets, fit.groups, view.settings.full_text, apart)


def _word(given: Given | None) -> Decision | None:
    return given.word if given else None


def _outcome(view: Viewpoint, given: Given | None) -> str:
    return outcome_name(view, view.round.id, given.word, given.outcome) if given else ""


def _scale_question(view: Viewpoint, name: str) -> FieldDefinition:
    question = view.fields.existing(name)
    if question.round != view.round.id or question.type is not ValueType.SCALE:
        raise AnnotatorError(f"{quoted(question.title)} is no question of this round with a scale; choose another.")
    return question


def _points(connection: Connection, view: Viewpoint, question: FieldDefinition) -> dict[int, dict[str, int]]:
    return {
        paper: {reviewer: point for reviewer, point in answers.items() if isinstance(point, int)}
        for paper, answers in fields.answers_by_paper(connection, view, question).items()
    }


def _weight(confidence: FieldDefinition | None, point: int | None) -> float:
    if confidence is None:
        return 1
    return (confidence.scale.middle if point is None else point) - confidence.scale.low + 1
