"""The section of the panel with the round's criteria. Someone who knows them by heart can fold them away."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.ui.features.reviewing.criteria_text import CriteriaText
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.workspace.panel import PanelSection


class CriteriaSection(PanelSection):
    order = 17

    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__(services)
        self._verdicts = verdicts
        self.criteria = CriteriaText()
        self._fold = button("Hide", self._toggle, "link", name="Hide or show the criteria")
        title = row(label("Criteria", "section"), None, self._fold)
        self.setLayout(column(title, self.criteria, margins=(0, 0, 0, 4), spacing=2))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        round_ = self._services.session.overview.round
        self.criteria.show_round(round_)
        self.setVisible(bool(round_.criteria or (round_.labels and not self._verdicts.is_bidding)))

    def _toggle(self) -> None:
        self.criteria.setVisible(self.criteria.isHidden())
        self._fold.setText("Show" if self.criteria.isHidden() else "Hide")
