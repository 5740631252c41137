"""What the sidebar, the panel and the status line need to know of the whole project."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.order import QueueChoice
from annotator.core.totals import Totals
from annotator.project.annotating.preferences import Aids
from annotator.project.annotating.tags import Tag
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.project.project import Project
from annotator.project.reviewing.reviewers import Reviewer
from annotator.project.reviewing.rounds import Round

_QUICKLY_COUNTED = 30_000  # facts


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
    made_for: str
    queue: QueueChoice
    aids: Aids
    # The name and size of the shortlist.
    shortlist: tuple[str, int] | None
    counted: bool

    @classmethod
    def at_once(cls, project: Project) -> "Overview":
        """Of a project with much work in it, this has the names but not yet the counts."""
        return cls.of(project, counted=project.history.size() < _QUICKLY_COUNTED)

    @classmethod
    def of(cls, project: Project, tags: Sequence[Tag] | None = None, *, counted: bool = True) -> "Overview":
        """`tags` that are known not to have changed are not counted again."""
        return cls(
            project.papers.totals(counted=counted),
            project.tags.all(counted=counted) if tags is None else tags,
            project.searches.all(),
            project.sources.all(),
            project.reviewers.all(counted=counted),
            project.rounds.current(),
            project.rounds.all(),
            list(dict.fromkeys([*project.rounds.current().reasons, *project.decisions.reasons()])),
            project.rounds.blinding(),
            project.exchange.made_for,
            project.queue.choice(),
            project.preferences.aids(),
            project.shortlists.current(nominated=True),
            counted,
        )

    @property
    def you(self) -> Reviewer:
        return next(reviewer for reviewer in self.reviewers if reviewer.is_you)

    @property
    def is_team(self) -> bool:
        return len(self.reviewers) > 1
