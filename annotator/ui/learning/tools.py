"""The actions that use learning, and showing what it finds beside the paper."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from annotator.core.order import QueueOrder
from annotator.core.wording import count, quoted
from annotator.project.learning import meaning
from annotator.project.learning.findings import Insight
from annotator.project.learning.learning import Learning
from annotator.project.reviewing.queue import ORDER_TITLES
from annotator.ui.actions import Action
from annotator.ui.sidebar import entries, scopes

if TYPE_CHECKING:
    from annotator.core.learning.stopping import Stopping
    from annotator.ui.workspace.screen import Workspace


class LearningTools:
    def __init__(self, workspace: "Workspace") -> None:
        self._w = w = workspace
        self._assistant, self._project = w.assistant, w.session.project
        self._paper: int | None = None
        self._checked, self._may_stop = -1, False
        w.assistant.insight_arrived.connect(self._show)
        w.session.overview_changed.connect(self._check_stopping)
        w.panel.suggestions.accepted.connect(lambda name: w.gestures.tag([name]))
        w.list.queue_order_picked.connect(self.order_queue)
        w.list.interest_wanted.connect(self.ask_interest)
        w.list.stopping_wanted.connect(partial(w.show_page, entries.STOPPING))
        w.reader.likes_wanted.connect(self.more_like_these)

    def actions(self) -> list[Action]:
        w, suggestions = self._w, self._w.panel.suggestions

        def paper() -> bool:
            return w.has_paper

        def is_ordered(order: QueueOrder) -> bool:
            return w.session.overview.queue.order is order

        return [
            *(
                Action(
                    f"queue-{o}",
                    f"Queue order: {title.lower()}",
                    "Discover/1",
                    partial(self.order_queue, o),
                    checked=partial(is_ordered, o),
                )
                for o, title in ORDER_TITLES.items()
            ),
            Action("interest", "Describe what you are looking for…", "Discover/2", self.ask_interest),
            Action(
                "why",
                "Why this paper: mark the words",
                "Discover/2",
                self._mark_words,
                ("Shift+Y",),
                paper,
                lambda: w.reader.marks_words,
            ),
            Action("stopping", "When to stop", "Discover/2", partial(w.show_page, entries.STOPPING)),
            Action("like", "More like these", "Discover/3", self.more_like_these, ("Shift+L",), paper),
            Action(
                "suggested",
                "Accept the suggested tag",
                "Discover/3",
                suggestions.accept_first,
                ("G",),
                lambda: paper() and bool(suggestions.tags),
            ),
            Action("topics", "Topic map", "Discover/3", partial(w.show_page, entries.TOPICS)),
            Action("meaning", "Search by meaning…", "Discover/4", self.ask_meaning, ("Ctrl+Shift+F",)),
            Action("model", "Set up search by meaning…", "Discover/4", self._set_up_meaning),
        ]

    def order_queue(self, order: QueueOrder | None = None, interest: str | None = None) -> None:
        def shown(_: object) -> None:
            self._w.show_scope(scopes.QUEUE)
            if order is QueueOrder.RELEVANT and not (self._w.session.overview.totals.rated or self._interest):
                text = "The queue learns from each rating. To give it a start, rate a paper you like, or describe one."
                self._w.notice.tell(text, [("Describe what you are looking for…", self.ask_interest)])

        self._w.session.edit(partial(self._project.queue.choose, order, interest), shown)

    def ask_interest(self) -> None:
        hint = "A sentence or some keywords. Your queue starts from it, and goes on to learn from your ratings."
        choose = partial(self.order_queue, None)
        self._w.sheets.ask(
            "What are you looking for?", self._interest, "Order my queue", choose, hint, may_be_empty=True
        )

    def more_like_these(self) -> None:
        papers, current = self._w.table.selected(), self._w.table.current
        title = f"Like {quoted(current.heading, 30) if current and len(papers) == 1 else count(len(papers), 'paper')}"
        self._list(title, partial(Learning.like, papers=papers))

    def ask_meaning(self) -> None:
        def search(text: str) -> None:
            self._list(f"Meaning {quoted(text, 30)}", partial(Learning.by_meaning, text=text))
            if (done := self._assistant.embedded) < 1:
                self._w.session.told.emit(
                    f"Only the {done:.0%} of the papers that are read so far were searched.", False
                )

        if meaning.folder() is None:
            self._set_up_meaning()
        else:
            self._assistant.turn_on()
            hint = "Describe it in your own words; the papers need not use them."
            self._w.sheets.ask("Search by meaning", self._w.browser.search, "Search", search, hint)

    @property
    def _interest(self) -> str:
        return self._w.session.overview.queue.interest

    def _set_up_meaning(self) -> None:
        from annotator.ui.learning.model_sheet import ask_model

        ask_model(self._w)

    def _list(self, title: str, question: partial[list[int]]) -> None:
        def show(papers: Sequence[int]) -> None:
            self._w.show_scope(scopes.of_papers(title, papers))

        self._assistant.ask("search", question, show)

    def _mark_words(self) -> None:
        self._w.reader.toggle_words()
        if self._w.reader.marks_words and not self._assistant.ranks:
            text = "Words are marked where they raised a paper: order your queue or the list by predicted interest."
            self._w.session.told.emit(text, False)

    def follow(self) -> None:
        """Call when the reader shows another paper."""
        current = self._w.table.current
        if (paper := current.number if current else None) != self._paper:
            self._paper = paper
            self._assistant.look_at(paper)
            if paper is not None and not self._assistant.is_on:
                self._w.reader.show_insight(Insight(paper))
        self._w.panel.suggestions.keep_for(self._w.table.selected())

    def _show(self, insight: Insight) -> None:
        if insight.paper == self._paper:
            self._w.reader.show_insight(insight)
            if self._w.table.selected_count == 1:
                self._w.panel.suggestions.offer(insight.paper, insight.tags)
                self._w.state_changed.emit()

    def _check_stopping(self) -> None:
        """Says so once, when the test is first passed."""

        def tell(stopping: "Stopping") -> None:
            could, self._may_stop = self._may_stop, stopping.may_stop and bool(stopping.unread)
            if self._may_stop and not could:
                self._w.notice.tell(stopping.advice, [("See why", partial(self._w.show_page, entries.STOPPING))])

        session, overview = self._w.session, self._w.session.overview
        is_screening = self._w.browser.scope.is_queue and overview.queue.order is QueueOrder.RELEVANT
        if is_screening and overview.totals.rated != self._checked and not session.reporter.busy:
            self._checked = overview.totals.rated
            session.reporter.run(self._project.queue.stopping, tell)
