"""The screen on which topics, or regions of their map, are tagged and decided in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from annotator.core.learning.clustering import MOST_TOPICS
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.features.learning.places import papers_scope, topic_scope
from annotator.ui.features.learning.topic_limit import TopicLimit
from annotator.ui.features.learning.topic_map import MapView, Mask
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.completing import CompletingField
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, number_field, row, tab_as_laid_out
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.screen import Screen

_HINT = "Click a topic, or drag round any region. Each dot is a paper; the excluded are small and grey."


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str


class TopicsScreen(Screen):
    def __init__(self, services: Services, assistant: Assistant) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._session, self._navigation, self._assistant = session, services.navigation, assistant
        self._chosen = self._excluded = np.zeros(0, bool)
        self._scope = papers_scope("", ())
        self.topics, self.map = LineList[_Line]("Topics", theme), MapView(theme)
        self._number = number_field("Number of topics", 1, MOST_TOPICS, 1)
        self._number.setKeyboardTracking(False)
        self.selection, self._hint = ElidedLabel(role="strong"), ElidedLabel(_HINT, "muted")
        self.tag_field = CompletingField(
            "Tag the selection", "Add a tag", lambda: (t.name for t in session.overview.tags)
        )
        self.tag_field.setMaximumWidth(220)
        self._verdicts = {d: button("", partial(self.decide, d), name=f"{d.capitalize()} them") for d in Decision}
        listing = button("List them", self._list, "primary")
        self._controls = frame(
            column(row(self.selection, None, listing), row(self.tag_field, None, *self._verdicts.values()))
        )
        side = column(self._controls, self.map, self._hint, margins=12)
        side.setStretch(1, 1)
        self._limit = TopicLimit(services, lambda query: assistant.want_topics(0, query))
        forget = button("Put the topics away", self._forget, "link")
        top = column(self._limit, row(label("How many", "muted"), self._number, None), margins=(12, 12, 12, 4))
        self._choosing = frame(column(top, self.topics, spacing=4))
        self._choosing.setFixedWidth(230)
        self._stepped = self.topics
        content = row(self._choosing, side, spacing=0)
        self.lay_out("Topics", [forget], content)
        tab_as_laid_out(content)
        self.topics.selectionModel().currentChanged.connect(self._choose_topic)
        self.topics.activated.connect(self._list)
        self.map.topic_picked.connect(self._pick)
        self.map.region_picked.connect(self._choose_region)
        self.map.hovered.connect(self._name_paper)
        self.tag_field.entered.connect(self._tag)
        self.tag_field.escaped.connect(self.topics.setFocus)
        self._number.valueChanged.connect(self._want_number)
        assistant.topics_changed.connect(self._take_topics)
        session.overview_changed.connect(self._fetch_excluded)
        self._take_topics()

    def open(self) -> None:
        if self._assistant.topics is None:
            self._want_number(self._assistant.number_of_topics)
        elif self._assistant.topics_query:  # a tag or a rating may have changed what matches
            self._assistant.ask_for_topics()
        self._limit.show_query(self._assistant.topics_query)
        self._fetch_excluded()
        self.topics.setFocus()
        overview = self._session.overview
        for decision, widget in self._verdicts.items():
            widget.setText(overview.purpose.words.to_decide[decision])
            widget.setVisible(overview.purpose is not Purpose.GROUP and not overview.made_for)

    @property
    def can_decide(self) -> bool:
        return bool(self._scope.papers) and not self._session.overview.made_for

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        self._session.edit(partial(self._session.project.decisions.set, self._scope.papers or (), decision, reason))

    def _want_number(self, number: int) -> None:
        self._assistant.want_topics(number, self._assistant.topics_query)

    def _tag(self, name: str) -> None:
        """The field stays for the next tag, so that its letters are not taken for commands."""
        if name.strip():
            self._session.edit(partial(self._session.project.tags.add, self._scope.papers or (), name))
        else:
            self.topics.setFocus()
        self.tag_field.clear()

    def _list(self) -> None:
        self._navigation.show_scope(self._scope)

    def _forget(self) -> None:
        self._assistant.want_topics(None)
        self.left.emit()

    def _take_topics(self) -> None:
        topic_map = self._assistant.topics
        topics = topic_map.topics if topic_map else ()
        self._excluded = np.zeros(len(topic_map.papers) if topic_map else 0, bool)
        lines = [_Line(t.name, " · ".join([count(len(t.papers), "paper"), *t.phrases[2:]])) for t in topics]
        self.topics.show_lines(lines, self.topics.row)
        self._number.blockSignals(True)
        self._number.setValue(len(topics))
        self._number.blockSignals(False)
        self._choose_topic()
        self._fetch_excluded()

    def _pick(self, at: int) -> None:
        self.topics.go_to(at)
        self._choose_topic()

    def _choose_topic(self) -> None:
        if (topic_map := self._assistant.topics) and 0 <= self.topics.row < len(topic_map.topics):
            self._choose(topic_map.groups == self.topics.row, topic_scope(topic_map.topics[self.topics.row]))
        else:
            self._choose(self._excluded, papers_scope("", ()))
            nothing = "No paper matches." if self._assistant.topics_query else "Import some papers to see their topics."
            self.selection.setText(nothing if topic_map else "Finding topics…")

    def _choose_region(self, chosen: Mask) -> None:
        if topic_map := self._assistant.topics:
            self.topics.clearSelection()
            self._choose(chosen, papers_scope("Region of the map", topic_map.papers[chosen].tolist()))

    def _choose(self, chosen: Mask, scope: Scope) -> None:
        self._chosen, self._scope = chosen, scope
        self.selection.setText(f"{count(len(scope.papers or ()), 'paper')} · {scope.title}")
        self._controls.setEnabled(self.can_decide)
        self._draw()
        self.moved.emit()

    def _fetch_excluded(self) -> None:
        def take(papers: Sequence[int]) -> None:
            if topic_map := self._assistant.topics:
                self._excluded = np.isin(topic_map.papers, papers)
                self._draw()

        if self.isVisible():
            self._session.reporter.run(partial(self._session.project.papers.find, "decision:exclude"), take)

    def _draw(self) -> None:
        if topic_map := self._assistant.topics:
            self.map.show_map(topic_map, self._chosen, self._excluded)

    def _name_paper(self, number: int) -> None:
        paper = self._session.project.papers.load([number]).get(number)
        self._hint.setText(paper.heading if paper else _HINT)
