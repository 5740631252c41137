"""The screen on which topics, or regions of their map, are tagged and decided in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Signal

from annotator.core.learning.clustering import MOST_TOPICS
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.learning.assistant import Assistant
from annotator.ui.learning.topic_map import MapView, Mask
from annotator.ui.parts.completing import CompletingField
from annotator.ui.parts.controls import ElidedLabel, button, column, frame, label, number_field, row
from annotator.ui.parts.line_list import LineList
from annotator.ui.parts.page import Page
from annotator.ui.session import Session
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.scopes import Scope
from annotator.ui.theme import Theme

_HINT = "Click a topic, or drag round any region. Each dot is a paper; the excluded are small and grey."


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str


class TopicsScreen(Page):
    scope_wanted = Signal(Scope)

    def __init__(self, session: Session, assistant: Assistant, theme: Theme) -> None:
        super().__init__()
        self._session, self._assistant = session, assistant
        self._chosen = self._excluded = np.zeros(0, bool)
        self._scope = scopes.of_papers("", ())
        self.topics, self.map = LineList[_Line]("Topics", theme), MapView(theme)
        self.topics.setFixedWidth(250)
        self._number = number_field("Number of topics", 1, MOST_TOPICS, 1)
        self._number.setKeyboardTracking(False)
        self.selection, self._hint = ElidedLabel(role="strong"), ElidedLabel(_HINT, "muted")
        self.tag_field = CompletingField(
            "Tag the selection", "Add a tag", lambda: (t.name for t in session.overview.tags)
        )
        self.tag_field.setFixedWidth(150)
        verdicts = [button(d.capitalize(), partial(self.decide, d), name=f"{d.capitalize()} them") for d in Decision]
        self._tools = frame(
            row(self.selection, None, self.tag_field, *verdicts, button("List them", self._list, "primary"))
        )
        side = column(self._tools, self.map, self._hint, margins=12)
        side.setStretch(1, 1)
        forget = button("Put the topics away", self._forget, "link")
        self._stepped = self.topics
        self.lay_out("Topics", [label("How many", "muted"), self._number, forget], row(self.topics, side, spacing=0))
        self.topics.selectionModel().currentChanged.connect(self._choose_topic)
        self.topics.activated.connect(self._list)
        self.map.topic_picked.connect(self._pick)
        self.map.region_picked.connect(self._choose_region)
        self.map.hovered.connect(self._name_paper)
        self.tag_field.entered.connect(self._tag)
        self.tag_field.escaped.connect(self.topics.setFocus)
        self._number.valueChanged.connect(assistant.want_topics)
        self._number.editingFinished.connect(lambda: self._number.hasFocus() and self.topics.setFocus())
        assistant.topics_changed.connect(self._take_topics)
        session.overview_changed.connect(self._fetch_excluded)
        self._take_topics()

    def open(self) -> None:
        if self._assistant.topics is None:
            self._assistant.want_topics(self._assistant.number_of_topics)
        self._fetch_excluded()
        self.topics.setFocus()

    @property
    def has_rows(self) -> bool:
        return bool(self.topics.lines)

    @property
    def can_decide(self) -> bool:
        return bool(self._scope.papers)

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        self._session.edit(partial(self._session.project.decisions.set, self._scope.papers or (), decision, reason))

    def _tag(self, name: str) -> None:
        if name.strip():
            self._session.edit(partial(self._session.project.tags.add, self._scope.papers or (), name))
        self.tag_field.clear()
        self.topics.setFocus()

    def _list(self) -> None:
        self.scope_wanted.emit(self._scope)

    def _forget(self) -> None:
        self._assistant.want_topics(None)
        self.left.emit()

    def _take_topics(self) -> None:
        found = self._assistant.topics
        topics = found.topics if found else ()
        self._excluded = np.zeros(len(found.papers) if found else 0, bool)
        lines = [_Line(t.name, " · ".join([count(len(t.papers), "paper"), *t.phrases[2:]])) for t in topics]
        self.topics.show_lines(lines, self.topics.row)
        self._number.blockSignals(True)
        self._number.setValue(len(topics))
        self._number.blockSignals(False)
        self._choose_topic()
        self._fetch_excluded()

    def _pick(self, row_: int) -> None:
        self.topics.go_to(row_)
        self._choose_topic()

    def _choose_topic(self) -> None:
        if (found := self._assistant.topics) and 0 <= self.topics.row < len(found.topics):
            self._choose(found.groups == self.topics.row, scopes.of_topic(found.topics[self.topics.row]))
        else:
            self._choose(self._excluded, scopes.of_papers("", ()))
            self.selection.setText("Import some papers to see their topics." if found else "Finding topics…")

    def _choose_region(self, chosen: Mask) -> None:
        if found := self._assistant.topics:
            self.topics.clearSelection()
            self._choose(chosen, scopes.of_papers("Region of the map", found.papers[chosen].tolist()))

    def _choose(self, chosen: Mask, scope: Scope) -> None:
        self._chosen, self._scope = chosen, scope
        self.selection.setText(f"{count(len(scope.papers or ()), 'paper')} · {scope.title}")
        self._tools.setEnabled(self.can_decide)
        self._draw()
        self.moved.emit()

    def _fetch_excluded(self) -> None:
        def take(papers: Sequence[int]) -> None:
            if found := self._assistant.topics:
                self._excluded = np.isin(found.papers, papers)
                self._draw()

        if self.isVisible():
            self._session.reporter.run(partial(self._session.project.papers.find, "decision:exclude"), take)

    def _draw(self) -> None:
        if found := self._assistant.topics:
            self.map.show_map(found, self._chosen, self._excluded)

    def _name_paper(self, number: int) -> None:
        paper = self._session.project.papers.load([number]).get(number)
        self._hint.setText(paper.heading if paper else _HINT)
