"""The names and counts of the whole project, which the sidebar, the panel and the status line show."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.order import QueueChoice
from annotator.core.rounds import Round
from annotator.core.totals import Totals
from annotator.project.annotating.preferences import Aids
from annotator.project.annotating.tags import Tag
from annotator.project.group.shortlists import Term
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.project.project import Project
from annotator.project.reviewing.reviewers import Reviewer

_MOST_FACTS_COUNTED_QUICKLY = 30_000


@dataclass(frozen=True, slots=True)
class Shortlist:
    """That of a reading group's current term. `to_vote_on` has the papers that wait for your vote."""

    name: str
    size: int
    papers: frozenset[int]
    to_vote_on: Sequence[int]

    @classmethod
    def read(cls, project: Project) -> "Shortlist | None":
        if (current := project.shortlists.current(nominated=True)) is None:
            return None
        return cls(*current, frozenset(project.shortlists.papers()), project.voting.left_to_vote_on())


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
    queue: QueueChoice
    aids: Aids
    shortlist: Shortlist | None
    terms: Sequence[Term]
    # Whether it has the counts as well as the names.
    counted: bool

    @classmethod
    def read_quickly(cls, project: Project) -> "Overview":
        """Leaves out the counts if the project has much work in it."""
        return cls.read(project, counted=project.history.size() < _MOST_FACTS_COUNTED_QUICKLY)

    @classmethod
    def read(cls, project: Project, tags: Sequence[Tag] | None = None, *, counted: bool = True) -> "Overview":
        """`tags` that are known not to have changed are not counted again."""
        with project.at_one_moment():
            return cls._read(project, tags, counted)

    @classmethod
    def _read(cls, project: Project, tags: Sequence[Tag] | None, counted: bool) -> "Overview":
        round_ = project.rounds.current()
        return cls(
            totals=project.papers.totals(counted=counted),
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
            queue=project.queue.choice(),
            aids=project.preferences.aids(),
            shortlist=Shortlist.read(project),
            terms=project.shortlists.terms(),
            counted=counted,
        )

    @property
    def paper_style(self) -> object:
        """It is equal for overviews under which a paper is shown alike."""
        nominated = self.shortlist and (self.shortlist.name, self.shortlist.papers)
        tags = [(tag.name, tag.colour) for tag in self.tags]
        return self.round, self.aids, self.you.name, self.is_team, tags, nominated

    @property
    def you(self) -> Reviewer:
        return next(reviewer for reviewer in self.reviewers if reviewer.is_you)

    @property
    def is_team(self) -> bool:
        return len(self.reviewers) > 1
