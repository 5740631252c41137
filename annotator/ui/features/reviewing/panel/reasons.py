"""The section of the panel with a button for each of the round's reasons for exclusion."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.core.reasons import listed_reason
from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing.reason_buttons import ReasonButtons
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import column, label
from annotator.ui.workspace.panel import PanelSection, shared_value


class ReasonsSection(PanelSection):
    """It stands below the row that it excludes with: there is one for votes, and one for decisions."""

    def __init__(self, services: Services, verdicts: Verdicts, *, for_votes: bool) -> None:
        super().__init__(services)
        self.order = 12 if for_votes else 14
        self._is_for_votes = for_votes
        self._verdicts = verdicts
        self._title = label(role="section")
        self.buttons = ReasonButtons()
        self.buttons.picked.connect(self._exclude)
        self.setLayout(column(self._title, self.buttons, margins=(0, 0, 0, 8), spacing=6))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        overview = self._services.session.overview
        reasons, is_vote = overview.round.reasons, self._verdicts.is_vote
        can_exclude = is_vote or not (overview.made_for or self._verdicts.is_bidding)
        is_wanted = bool(reasons) and can_exclude and is_vote == self._is_for_votes and self._verdicts.asks_rating
        self.setVisible(is_wanted)
        if is_wanted:
            verb = "Exclude" if is_vote else overview.purpose.words.to_decide[Decision.EXCLUDE]
            self._title.setText(f"{verb} because")
            self.buttons.offer(reasons, shared_value(listed_reason(self._given(paper), reasons) for paper in papers))
            self.setEnabled(bool(selected))

    def _exclude(self, reason: str) -> None:
        """The queue moves on, so whatever is typed next is not for a field of this paper."""
        self._services.navigation.back_to_list()
        self._verdicts.give_verdict(Decision.EXCLUDE, reason)
        self._services.actions.words_expected.emit()

    def _given(self, paper: Paper) -> str:
        if not self._verdicts.is_vote:
            return paper.round_reason if paper.round_decision is Decision.EXCLUDE else ""
        rating = paper.your_rating
        return rating.comment if rating and rating.value == Decision.EXCLUDE else ""
