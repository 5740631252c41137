"""The rated papers of a round in order, and deciding many of them by one rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.core.verdicts import Decision, Scale
from annotator.project.context import Subject
from annotator.store.reads import assignments, decisions, library, ratings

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
        return sorted(self.papers, key=lambda own: (-score(own, calibrated), -len(own.points), own.heading))

    def unanimous(self) -> Proposal:
        """Papers whose ratings are all in, at least two, and all on one side of the scale's middle."""
        middle = (self.scale.low + self.scale.high) / 2
        full = [own for own in self.papers if not own.decision and len(own.points) > 1 and not own.awaited]
        proposal = {own.paper: Decision.INCLUDE for own in full if min(own.points) > middle}
        return proposal | {own.paper: Decision.EXCLUDE for own in full if max(own.points) < middle}

    def above(self, cut_off: float, *, calibrated: bool) -> Proposal:
        return {
            own.paper: Decision.INCLUDE for own in self.papers if not own.decision and score(own, calibrated) >= cut_off
        }

    def best(self, number: int, *, calibrated: bool) -> Proposal:
        """Brings the included papers up to this number."""
        places = max(number - sum(own.decision is Decision.INCLUDE for own in self.papers), 0)
        undecided = [own.paper for own in self.ranked(calibrated=calibrated) if not own.decision]
        return dict.fromkeys(undecided[:places], Decision.INCLUDE)

    def excluding_the_rest(self, proposal: Proposal) -> Proposal:
        """Adds the exclusion of every other undecided paper, unless it still awaits a rating."""
        return {own.paper: Decision.EXCLUDE for own in self.papers if not own.decision and not own.awaited} | proposal


def score(standing: Standing, calibrated: bool) -> float:
    """The mean, rounded as it is shown, so that a cut-off takes the papers that it seems to take."""
    return round(standing.calibrated if calibrated else standing.mean, 2)


class Rankings(Subject):
    def current(self) -> Standings:
        from annotator.core.calibration import calibrated  # loads NumPy

        with self._context.reading() as (connection, view):
            given = ratings.points_by_reviewer(connection, view)
            titles, awaited = library.titles(connection, sorted(given)), assignments.awaited(connection, view)
            decided = decisions.of_round(connection, view, given)
        fit, papers = calibrated(given), []
        for paper, title in titles.items():
            points = sorted(given[paper].values(), reverse=True)
            papers.append(
                Standing(
                    paper=paper,
                    heading=title.heading,
                    points=points,
                    mean=sum(points) / len(points),
                    calibrated=fit.means[paper],
                    awaited=awaited.get(paper, 0),
                    decision=decided.get(paper),
                )
            )
        return Standings(papers, view.scale, fit.offsets, fit.groups)
