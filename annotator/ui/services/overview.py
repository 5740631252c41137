"""The names and counts of the whole project, which the sidebar, the panel and the status line show."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core import bids
from annotator.core.fields.catalogue import Catalogue
from annotator.core.order import QueueChoice
from annotator.core.purposes import Purpose
from annotator.core.rounds import Round
from annotator.core.totals import Totals
from annotator.project.annotating.preferences import Aids
from annotator.project.annotating.tags import Tag
from annotator.project.group.shortlists import Term
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.project.project import Project
from annotator.project.reviewing.reviewers import Reviewer

# Facts and papers together.
_MOST_COUNTED_QUICKLY = 30_000


@dataclass(frozen=True, slots=True)
class Shortlist:
    """That of a reading group's current term. `to_vote_on` has the papers that wait for your vote.

    `voted` of its `members` have voted. `picked` counts the papers of its programme, and `scheduled` their meetings.
    """

    name: str
    size: int
    papers: frozenset[int]
    to_vote_on: Sequence[int]
    members: int
    voted: int
    picked: int
    scheduled: int

    @classmethod
    def read(cls, project: Project) -> "Shortlist | None":
        if (current := project.shortlists.current(nominated=True)) is None:
            return None
        programme = project.programmes.current()
        tally, chosen = programme.tally, set(programme.chosen)
        return cls(
            *current,
            papers=frozenset(tally.titles),
            to_vote_on=project.voting.left_to_vote_on(),
            members=len(tally.cast),
            voted=len(tally.cast) - len(tally.silent),
            picked=len(chosen),
            scheduled=sum(meeting.paper.number in chosen for meeting in project.meetings.all()) if chosen else 0,
        )


@dataclass(frozen=True, slots=True)
class Overview:
    """The project's names and figures at one moment."""

    totals: Totals
    tags: Sequence[Tag]
    searches: Sequence[SavedSearch]
    sources: Sequence[Source]
    reviewers: Sequence[Reviewer]
    round: Round
    rounds: Sequence[Round]
    reasons: Sequence[str]
    blinding: str
    why_round_is_fixed: str
    made_for: str
    has_server: bool
    purpose: Purpose
    # How many disputes you can settle, which in a blind round is more than `totals` may say.
    disputes: int
    queue: QueueChoice
    aids: Aids
    shortlist: Shortlist | None
    terms: Sequence[Term]
    fields: Catalogue
    # Whether it has the counts as well as the names.
    counted: bool

    @classmethod
    def read_quickly(cls, project: Project) -> "Overview":
        """Leaves out the counts if the project is large or has much work in it."""
        return cls.read(project, counted=project.history.size() + project.papers.count() < _MOST_COUNTED_QUICKLY)

    @classmethod
    def read(cls, project: Project, tags: Sequence[Tag] | None = None, *, counted: bool = True) -> "Overview":
        """`tags` that are known not to have changed are not counted again."""
        with project.at_one_moment():
            return cls._read(project, tags, counted)

    @classmethod
    def _read(cls, project: Project, tags: Sequence[Tag] | None, counted: bool) -> "Overview":
        round_, totals = project.rounds.current(), project.papers.totals(counted=counted)
        return cls(
            totals=totals,
            tags=project.tags.all(counted=counted) if tags is None else tags,
            searches=project.searches.all(),
            sources=project.sources.all(),
            reviewers=project.reviewers.all(counted=counted),
            round=round_,
            rounds=project.rounds.all(),
            reasons=list(dict.fromkeys([*round_.reasons, *project.decisions.reasons()])),
            blinding=project.rounds.blinding(),
            why_round_is_fixed=project.rounds.why_fixed(),
            made_for=project.exchange.made_for,
            has_server=project.syncing.has_server,
            purpose=project.purposes.current(),
            disputes=totals.disputed + (len(project.disputes.hidden()) if counted else 0),
            queue=project.queue.choice(),
            aids=project.preferences.aids(),
            shortlist=Shortlist.read(project),
            terms=project.shortlists.terms(),
            fields=project.fields.all(),
            counted=counted,
        )

    @property
    def paper_style(self) -> object:
        """It is equal for overviews under which a paper is shown alike."""
        nominated = self.shortlist and (self.shortlist.name, self.shortlist.papers)
        tags, job = (
            [(tag.name, tag.colour) for tag in self.tags],
            (self.purpose, self.has_assignments, self.asks_for_bids),
        )
        return self.round, job, self.aids, self.you.name, self.is_team, tags, nominated, self.fields

    @property
    def you(self) -> Reviewer:
        return next(reviewer for reviewer in self.reviewers if reviewer.is_you)

    @property
    def people(self) -> list[Reviewer]:
        """The reviewers to choose among. One who has left comes back by being added again."""
        return [reviewer for reviewer in self.reviewers if not reviewer.has_left]

    @property
    def is_team(self) -> bool:
        return len(self.people) > 1

    @property
    def has_reviews(self) -> bool:
        """Otherwise a table of reviews is not offered, to export or to import."""
        return self.purpose.has_reviewers or bool(self.fields.questions)

    @property
    def chairs_a_blind_round(self) -> bool:
        return self.round.blind and self.you.is_chair

    @property
    def has_assignments(self) -> bool:
        return any(reviewer.assigned for reviewer in self.reviewers)

    @property
    def asks_for_bids(self) -> bool:
        """Whether you are a member of a committee whose round has neither assignments nor ratings yet."""
        is_member = (self.you.assignable or bool(self.made_for)) and not self.you.is_chair
        return is_member and self.counted and self.collects_bids and bool(self.totals.asked)

    @property
    def collects_bids(self) -> bool:
        is_under_way = self.has_assignments or any(reviewer.rated for reviewer in self.reviewers)
        return bids.asks_for_bids(self.purpose, self.round, is_under_way=is_under_way)

    @property
    def names(self) -> list[str]:
        return [reviewer.name for reviewer in self.people]
