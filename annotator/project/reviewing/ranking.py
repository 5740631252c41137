"""The rated papers of a round in order, and deciding many of them by one rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.core.verdicts import Decision, Scale
from annotator.project.context import Subject
from annotator.project.reviewing.statistics import visible_ratings
from annotator.store.reads import visible
from annotator.store.sql import array

Proposal = dict[int, Decision]


@dataclass(frozen=True, slots=True)
class Standing:
    """`awaited` counts the assigned ratings that have not come. `decision` is this round's."""

    paper: int
    heading: str
    points: Sequence[int]
    mean: float
    calibrated: float
    awaited: int
    decision: Decision | None


@dataclass(frozen=True, slots=True)
class Standings:
    """`offsets` say how far each reviewer rates above the others. `groups` of reviewers share no paper.

    The rules propose decisions for undecided papers only.
    """

    papers: Sequence[Standing]
    scale: Scale
    offsets: Mapping[str, float]
    groups: Sequence[Sequence[str]]

    def ranked(self, *, calibrated: bool) -> list[Standing]:
        return sorted(self.papers, key=lambda s: (-score(s, calibrated), -len(s.points), s.heading))

    def unanimous(self) -> Proposal:
        """Papers whose ratings are all in, at least two, and all on one side of the scale's middle."""
        middle = (self.scale.low + self.scale.high) / 2
        full = [s for s in self.papers if not s.decision and len(s.points) > 1 and not s.awaited]
        proposal = {s.paper: Decision.INCLUDE for s in full if min(s.points) > middle}
        return proposal | {s.paper: Decision.EXCLUDE for s in full if max(s.points) < middle}

    def above(self, cut_off: float, *, calibrated: bool) -> Proposal:
        return {s.paper: Decision.INCLUDE for s in self.papers if not s.decision and score(s, calibrated) >= cut_off}

    def best(self, number: int, *, calibrated: bool) -> Proposal:
        """Brings the included papers up to this number."""
        places = max(number - sum(s.decision is Decision.INCLUDE for s in self.papers), 0)
        undecided = [s.paper for s in self.ranked(calibrated=calibrated) if not s.decision]
        return dict.fromkeys(undecided[:places], Decision.INCLUDE)

    def excluding_the_rest(self, proposal: Proposal) -> Proposal:
        """Except for papers that still await a rating."""
        return {s.paper: Decision.EXCLUDE for s in self.papers if not s.decision and not s.awaited} | proposal


def score(standing: Standing, calibrated: bool) -> float:
    """As it is shown, so that a cut-off takes what it seems to."""
    return round(standing.calibrated if calibrated else standing.mean, 2)


class Scoreboard(Subject):
    def current(self) -> Standings:
        from annotator.core.calibration import calibrated  # loads NumPy

        with self._context.reading() as (sql, view):
            ratings = visible_ratings(sql, view)
            rows = sql.rows(
                f"""SELECT n, heading,
                (SELECT count(*) FROM assignment a WHERE paper = n AND round = :round
                    AND NOT EXISTS (SELECT 1 FROM {visible.RATING} r WHERE NOT r.conflict
                        AND (r.paper, r.round, r.reviewer) = (a.paper, a.round, a.reviewer))),
                (SELECT value FROM decision WHERE paper = n AND round = :round AND NOT conflict)
                FROM paper_text WHERE n IN (SELECT value FROM json_each(:papers))""",
                papers=array(ratings),
                **view.parameters,
            )
        fit, papers = calibrated(ratings), []
        for paper, heading, awaited, decision in rows:
            points = sorted(ratings[paper].values(), reverse=True)
            means = sum(points) / len(points), fit.means[paper]
            papers.append(Standing(paper, heading, points, *means, awaited, decision and Decision(decision)))
        return Standings(papers, view.scale, fit.offsets, fit.groups)
