"""The section of the panel with the tags that are suggested for the paper. None is applied until it is accepted."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt

from annotator.core.papers import Paper
from annotator.project.learning.findings import Insight
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, empty, label, row, tooltip
from annotator.ui.workspace.panel import PanelSection

_WIDTH_OF_TAGS = 130


class SuggestionsSection(PanelSection):
    order = 40

    def __init__(self, services: Services, assistant: Assistant) -> None:
        super().__init__(services)
        self._paper: int | None = None
        self._tags: list[str] = []
        self._buttons = row(spacing=0)
        self.setLayout(row(label("Suggested (G)", "muted"), self._buttons, None, spacing=2))
        self.hide()
        assistant.insight_arrived.connect(self._take_insight)

    def create_actions(self) -> Iterator[Action]:
        def has_suggestion() -> bool:
            return bool(self._tags) and self._services.navigation.is_on_paper()

        title = "Accept the suggested tag"
        yield Action(
            "suggested", title, "Paper/3", lambda: self._accept(self._tags[0]), ("G",), has_suggestion, hides=True
        )

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        if selected != [self._paper]:
            self._offer([])

    def _take_insight(self, insight: Insight) -> None:
        if self._services.selection.count == 1:
            self._paper = insight.paper
            self._offer(list(insight.tags))
            self._services.actions.refresh()

    def _offer(self, tags: list[str]) -> None:
        """The first tag is always shown, and then as many as fit."""
        if tags == self._tags:
            return
        self._tags = tags
        empty(self._buttons)
        metrics, room = self.fontMetrics(), _WIDTH_OF_TAGS
        for name in tags:
            if name != tags[0] and metrics.horizontalAdvance(name) > room:
                break
            shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
            link = button(shown, partial(self._accept, name), "link", name=f"Accept the tag {name}")
            link.setToolTip(tooltip(f"Add the tag {name}"))
            self._buttons.addWidget(link)
            room -= metrics.horizontalAdvance(shown) + 16
        self.setVisible(bool(tags))

    def _accept(self, name: str) -> None:
        self._offer([tag for tag in self._tags if tag != name])
        self._services.selection.edit(lambda papers: self._services.project.tags.add(papers, name))
