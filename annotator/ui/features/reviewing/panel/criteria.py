"""The section of the panel with the round's criteria, the meaning of its points, and its reasons for exclusion."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.core.rounds import Round
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import column, label
from annotator.ui.workspace.panel import PanelSection


class CriteriaSection(PanelSection):
    order = 20

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._round: Round | None = None
        self.criteria, self._keys = label(wrap=True), label(role="muted", wrap=True)
        for text in (self.criteria, self._keys):
            text.setMinimumWidth(1)
        self.setLayout(column(label("Criteria", "section"), self.criteria, self._keys, margins=(0, 0, 0, 8), spacing=4))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        round_ = self._services.session.overview.round
        if round_ == self._round:
            return
        self._round = round_
        keys = []
        if round_.labels:
            keys.append(" · ".join(f"{point}\xa0{text}" for point, text in sorted(round_.labels.items())))
        if round_.reasons:
            reasons = (f"Alt+{key}\xa0{reason}" for key, reason in enumerate(round_.reasons[:9], 1))
            keys.append("Exclude: " + " · ".join(reasons))
        for widget, text in ((self.criteria, round_.criteria), (self._keys, "\n".join(keys))):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.setVisible(bool(round_.criteria or keys))
