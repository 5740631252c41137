"""The section of the panel with your rating. It stays in place while the others scroll."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.features.reviewing.panel.comment import CommentSection
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, row
from annotator.ui.widgets.verdict_marks import KEYS, VOTE_ICONS
from annotator.ui.workspace.panel import PanelSection, shared_value


class RatingSection(PanelSection):
    order = 10
    is_pinned = True

    def __init__(self, services: Services, verdicts: Verdicts, comment: CommentSection) -> None:
        super().__init__(services)
        self._comment = comment
        self._verdicts = verdicts
        self._title = ElidedLabel(role="section")
        self._skip = button("Skip", verdicts.skip, "link", name="Skip for now")
        self._skip.setToolTip("Move it to the end of your queue (S)")
        self._next = button("Next paper", self._go_on, "next", name="Go on in the queue")
        title = frame(row(self._title, None, self._skip, self._next))
        title.setFixedHeight(self.fontMetrics().height() + 10)  # so that the buttons below never move
        self.rating = Choices(services.theme)
        self.rating.picked.connect(self._rate_by_click)
        self.setLayout(column(title, self.rating, spacing=4))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        round_ = self._services.session.overview.round
        value = shared_value(paper.your_rating.value if paper.your_rating else None for paper in papers)
        title = "Your vote on" if round_.scale.three_way else "Your rating of"
        if len(selected) > 1:
            self._title.setText(f"{title} {count(len(selected), 'paper')}")
        else:
            meaning = round_.labels.get(value, "") if isinstance(value, int) else ""
            self._title.setText(": ".join(filter(None, (title.rpartition(" ")[0], meaning))))
        in_queue = self._services.listing.scope.is_queue and bool(selected)
        is_done = bool(papers) and all(map(self._verdicts.is_reviewed, papers))
        self._skip.setVisible(in_queue and not is_done)
        self._next.setVisible(in_queue and is_done)
        self.rating.setVisible(self._verdicts.asks_rating)
        if not self._verdicts.asks_rating:
            self._title.setText(round_.name)
        self.rating.offer(_points(round_))
        self.rating.show_value(value)
        self.rating.setEnabled(bool(selected))
        self.setVisible(not self._verdicts.is_bidding and (in_queue or self._verdicts.asks_rating))

    def _go_on(self) -> None:
        if self._verdicts.has_form:
            self._services.actions.run("finish-review")
        else:
            self._verdicts.move_on()

    def _rate_by_click(self, value: int | str | None) -> None:
        """Where a comment or a reason usually follows, the queue waits for it, and Next goes on."""
        overview = self._services.session.overview
        goes_on_writing = self._comment.box.hasFocus() or (
            overview.purpose.has_reviewers and not (self._verdicts.is_vote or self._verdicts.has_form)
        )
        needs_a_reason = value == Decision.EXCLUDE and bool(overview.round.reasons)
        self._verdicts.rate(value, moves_on=not (goes_on_writing or needs_a_reason))
        if goes_on_writing and value is not None and self._services.listing.scope.is_queue:
            self._comment.box.begin()
        else:
            self._services.actions.words_expected.emit()


def _points(round_: Round) -> list[Choice]:
    if round_.scale.three_way:
        return [
            Choice(vote.value, vote.capitalize(), f"Rate {vote}", KEYS[vote], VOTE_ICONS[vote]) for vote in Decision
        ]
    return [
        Choice(
            point, str(point), f"Rate {point}", str(point) if 0 < point < 10 else "", hint=round_.labels.get(point, "")
        )
        for point in round_.scale.points
    ]
