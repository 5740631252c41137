"""The section of the panel with your rating. It stays in place while the others scroll."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import ElidedLabel, button, column, row
from annotator.ui.widgets.verdict_marks import KEYS, VOTE_ICONS
from annotator.ui.workspace.panel import PanelSection, shared_value


class RatingSection(PanelSection):
    order = 10
    is_pinned = True

    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__(services)
        self._verdicts = verdicts
        self._title = ElidedLabel(role="section")
        self._skip = button("Skip", verdicts.skip, "link", name="Skip for now")
        self._skip.setToolTip("Move it to the end of your queue (S)")
        policy = self._skip.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._skip.setSizePolicy(policy)
        self.rating = Choices(services.theme)
        self.rating.picked.connect(verdicts.rate)
        self.setLayout(column(row(self._title, None, self._skip), self.rating, spacing=4))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        round_ = self._services.session.overview.round
        value = shared_value(paper.your_rating.value if paper.your_rating else None for paper in papers)
        title = "Your vote on" if round_.scale.three_way else "Your rating of"
        if len(selected) > 1:
            self._title.setText(f"{title} {count(len(selected), 'paper')}")
        else:
            meaning = round_.labels.get(value, "") if isinstance(value, int) else ""
            self._title.setText(": ".join(filter(None, (title.rpartition(" ")[0], meaning))))
        self._skip.setVisible(self._services.listing.scope.is_queue and bool(selected))
        self.rating.offer(_points(round_))
        self.rating.show_value(value)
        self.rating.setEnabled(bool(selected))
        self.setVisible(not self._verdicts.is_bidding)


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
