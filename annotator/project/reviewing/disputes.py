"""The papers that are ready to be decided from their ratings: those in dispute, and those on which all agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.core.papers import Paper, Rating
from annotator.core.reasons import reason_to_follow
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.project.context import Context, Subject
from annotator.project.library.papers import Papers
from annotator.project.reviewing.rounds import blind_round_sharing_papers
from annotator.store.connections import Connection
from annotator.store.reads import completion, papers, ratings
from annotator.store.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class Dispute:
    """The highest of the `ratings` comes first. `reason` is the one that those against the paper give."""

    paper: int
    heading: str
    ratings: tuple[Rating, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Consensus:
    """The decisions that would follow from votes that are all in and alike, and the reasons for the exclusions."""

    decisions: Mapping[int, Decision]
    reasons: Mapping[int, str]


class Disputes(Subject):
    """In a blind round, the chair alone is shown a paper's ratings here, once they are all in."""

    def __init__(self, context: Context, papers: Papers) -> None:
        super().__init__(context)
        self._papers = papers

    def all(self) -> list[Dispute]:
        with self._context.reading() as (connection, view):
            numbers = list(_hidden(connection, view) or self._papers.find("is:disputed"))
            loaded = papers.load(connection, _for_settling(view), numbers)
        return [_dispute(loaded[number], view.settings) for number in numbers if number in loaded]

    def hidden(self) -> Sequence[int]:
        """The disputed papers of a blind round that you may settle."""
        with self._context.reading() as (connection, view):
            return _hidden(connection, view)

    def consensus(self) -> Consensus:
        """Only a three-way round has any. One vote is enough for a paper that was not to have more."""
        with self._context.reading() as (connection, view):
            is_hidden = view.is_blinded and not _may_settle_blind(view) and blind_round_sharing_papers(connection, view)
            if is_hidden or not view.scale.three_way:
                return Consensus({}, {})
            view = _for_settling(view)
            complete = completion.undecided_with_all_ratings(connection, view)
            given, against = ratings.points_by_reviewer(connection, view), ratings.comments_against(connection, view)
        points = {paper: set(given[paper].values()) for paper in complete if paper in given}
        decisions = {paper: Decision(str(view.scale.spell(*own))) for paper, own in points.items() if len(own) == 1}
        reasons = {paper: reason_to_follow(against[paper], view.settings) for paper in against if paper in decisions}
        if view.settings.full_text:  # without one reason, the votes to exclude do not settle it
            decisions = {paper: word for paper, word in decisions.items() if reasons.get(paper) != ""}
        return Consensus(decisions, reasons)


def _may_settle_blind(view: Viewpoint) -> bool:
    return view.is_chair and view.settings.blind


def _for_settling(view: Viewpoint) -> Viewpoint:
    return completion.as_if_open(view) if _may_settle_blind(view) else view


def _hidden(connection: Connection, view: Viewpoint) -> Sequence[int]:
    if not _may_settle_blind(view):
        return ()
    return completion.undecided_with_all_ratings(connection, completion.as_if_open(view), disputed=True)


def _dispute(paper: Paper, round_: Round) -> Dispute:
    counted = sorted((rating for rating in paper.ratings if rating.counts), key=lambda rating: -rating.point)
    against = [rating.comment for rating in counted if rating.point < round_.scale.middle]
    return Dispute(paper.number, paper.heading, tuple(counted), reason_to_follow(against, round_))
