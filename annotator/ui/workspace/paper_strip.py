"""Says which paper the panel is about, and leads to others, while the reader is out of sight."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from annotator.core.papers import Paper
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import label, row
from annotator.ui.workspace.panel import PanelSection, only_paper

_LONGEST = 200


class PaperStrip(PanelSection):
    order = 0
    is_pinned = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.heading = label(role="strong", wrap=True)
        self.heading.setMinimumWidth(1)
        self._layout = row(self.heading, spacing=2)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self.hide()
        services.panes.arranged.connect(self._follow_panes)

    def add_buttons(self, buttons: Sequence[QWidget]) -> None:
        for button in buttons:
            self._layout.addWidget(button)

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        paper = only_paper(selected, papers)
        self.heading.setText(paper.heading[:_LONGEST] if paper else "")

    def _follow_panes(self) -> None:
        self.setVisible(not self._services.panes.is_shown(Pane.READER))
