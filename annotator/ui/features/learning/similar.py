"""Shows below the abstract why a paper was predicted and which papers are like it."""

from collections.abc import Iterator, Sequence
from functools import partial

from annotator.core.markup import Span, Style
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.query import Text
from annotator.core.wording import count, quoted
from annotator.project.learning.findings import Insight
from annotator.project.learning.learning import Learning
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.features.learning.places import papers_scope
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.paper_page import Line, Section, WordMark
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_LIST_SIMILAR = "annotator:likes"
_MARK_WORDS = "annotator:words"


class SimilarPapers(ReaderPart):
    def __init__(self, services: Services, assistant: Assistant) -> None:
        super().__init__(services)
        self._assistant = assistant
        self.insight: Insight | None = None
        self._marks_words = False
        services.selection.shown.connect(self._follow_selection)
        assistant.insight_arrived.connect(self._take_insight)

    def create_actions(self) -> Iterator[Action]:
        on_paper = self._services.navigation.is_on_paper
        title = "Why this paper: mark the words"
        yield Action("why", title, "View/1", self._toggle_words, ("Shift+Y",), on_paper, lambda: self._marks_words)
        title, assistant = "Similar papers and suggested tags", self._assistant
        yield Action("similar", title, "View/1", self._toggle, (), lambda: not assistant.ranks, lambda: assistant.is_on)
        yield Action("like", "More like these", "Paper/5", self._list, ("Shift+L",), on_paper, list_menu_order=70)

    def additions(self, paper: Paper) -> Additions:
        """While the assistant is off, there is only the link that asks it."""
        insight = self.insight if self._assistant.is_on else Insight(paper.number)
        if insight is None or insight.paper != paper.number:
            return Additions()
        marks = [WordMark([Text(word) for word in insight.words])] if self._marks_words else []
        return Additions(sections=list(_sections(insight)), words=marks)

    def follow_link(self, link: str) -> None:
        if link == _LIST_SIMILAR and not self._assistant.is_on:
            self._toggle()
        elif link == _LIST_SIMILAR:
            self._list()
        elif link == _MARK_WORDS:
            self._toggle_words()

    def _follow_selection(self) -> None:
        current = self._services.selection.current
        self._assistant.look_at(current.number if current else None)

    def _take_insight(self, insight: Insight) -> None:
        self.insight = insight
        self.changed.emit()

    def _toggle(self) -> None:
        self._assistant.want_similar(not self._assistant.is_on)
        self.changed.emit()
        self._services.actions.refresh()

    def _toggle_words(self) -> None:
        self._marks_words = not self._marks_words
        self.changed.emit()
        if self._marks_words and not self._assistant.ranks:
            text = "Words are marked where they raised a paper: order your queue or the list by predicted interest."
            self._services.notices.show_status(text)

    def _list(self) -> None:
        papers, current = self._services.selection.numbers(), self._services.selection.current
        what = quoted(current.heading, 30) if current and len(papers) == 1 else count(len(papers), "paper")

        def show(similar: Sequence[int]) -> None:
            self._services.navigation.show_scope(papers_scope(f"Like {what}", similar))

        self._assistant.ask("search", partial(Learning.like, papers=papers), show)


def _sections(insight: Insight) -> Iterator[Section]:
    if insight.words:
        spans = [Span(", ".join(insight.words) + " · "), Span("mark in the text", link=_MARK_WORDS)]
        yield Section(30, "Why this paper", [Line(spans, space_above=2)])
    lines = [Line([Span(similar.heading[:200], link=PAPER + similar.id)]) for similar in insight.similar]
    more = Span("More like this" if insight.similar else "Find similar papers", Style.BOLD, _LIST_SIMILAR)
    yield Section(35, "Similar papers", [*lines, Line([more], space_above=6)])
