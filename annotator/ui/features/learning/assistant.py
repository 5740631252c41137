"""Asks the project's learning what the window needs, one question at a time, and keeps the latest answers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import CancelledError
from annotator.core.order import QueueOrder
from annotator.project.learning import meaning
from annotator.project.learning.findings import Insight, TopicMap
from annotator.project.learning.learning import Learning
from annotator.project.learning_process import LearningProcess
from annotator.ui.services.session import Session

# Up to this many papers are learned in milliseconds, on a thread. More need a process of their own, which takes as much
# memory as the window, and so is started only when it is asked for.
_MOST_ON_A_THREAD = 300
# The key that led to a question is painted before the question is asked.
_DELAY_MS = 30
_EMBEDDING_SECONDS = 0.25
# Questions wait under these names, the most urgent first. A new one replaces the one of the same name.
_URGENCY = ("search", "ranking", "insight", "topics", "embedding")


class Assistant(QObject):
    # The papers in the order of the prediction.
    ranked = Signal(object)
    # It is about the paper that was last looked at.
    insight_arrived = Signal(Insight)
    topics_changed = Signal()
    # The stage, and the share that is done. An empty stage means that there is nothing to wait for.
    progressed = Signal(str, float)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._worker = session.create_worker("learning")
        self._process: LearningProcess | None = None
        self._waiting: dict[str, tuple[Callable[..., Any], Callable[[Any], object]]] = {}
        self._wishes = session.project.learning.wishes()
        self._paper: int | None = None
        self._library_size = session.overview.totals.papers
        self._is_started = self._has_failed = self._is_stopped = False
        self.sorts_by_prediction = False
        self.topics: TopicMap | None = None
        self.share_embedded = 1.0
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._delay.timeout.connect(self._ask_next)
        session.changed.connect(self._ask_again)
        session.reshaped.connect(self.start_over)
        session.leaving_file.connect(self._pause)

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._worker.busy

    @property
    def ranks(self) -> bool:
        """Whether the queue or the list is in the order of the prediction."""
        return self.sorts_by_prediction or self._session.overview.queue.order is QueueOrder.RELEVANT

    @property
    def is_on(self) -> bool:
        """Whether each paper is given its similar papers and suggestions."""
        is_cheap = self._is_started or self._library_size <= _MOST_ON_A_THREAD
        return bool(self.ranks or self._wishes.get("similar", is_cheap)) and not self._has_failed

    @property
    def number_of_topics(self) -> int:
        return int(self._wishes.get("topics", 0))

    @property
    def topics_query(self) -> str:
        """What the topics are limited to. It is empty for the whole library."""
        return str(self._wishes.get("query", ""))

    def start_over(self) -> None:
        """Call it when the papers, the reviewer, the round or the model have changed."""
        self._library_size = self._session.project.papers.count()
        if "topics" in self._wishes:
            self.ask_for_topics()
        if meaning.folder() and (self.is_on or (self._is_started and not self._has_failed)):
            self._embed_more()
        self._ask_again()

    def ask_for_topics(self) -> None:
        question = partial(Learning.topics, number=self.number_of_topics, query=self.topics_query)
        self.ask("topics", question, self._take_topics)

    def look_at(self, paper: int | None) -> None:
        if paper != self._paper:
            self._paper = paper
            self._ask_for_insight()

    def turn_on(self) -> None:
        self._is_started, self._has_failed = True, False
        self.start_over()

    def want_similar(self, is_wanted: bool) -> None:
        """This copy remembers it. The process ends if nothing else needs it."""
        self._keep_wishes({**self._wishes, "similar": is_wanted})
        if is_wanted:
            self.turn_on()
            return
        if self._paper is not None:
            self.insight_arrived.emit(Insight(self._paper))  # which takes the suggestions away
        if not (self.ranks or self.busy or "topics" in self._wishes):
            self._is_started = False
            self._pause()

    def rank(self, patience: float = 0) -> None:
        """With `patience`, a ranking that is quickly made has been announced on return."""
        self.ask("ranking", Learning.ranking, self.ranked.emit)
        if patience and self._worker.wait(patience):
            self._ask_next()
        if patience and "ranking" not in self._waiting:
            self._worker.wait(patience)

    def want_topics(self, number: int | None, query: str = "") -> None:
        """0 stands for the usual number. With None, topics are no longer kept."""
        others = {name: wish for name, wish in self._wishes.items() if name not in ("topics", "query")}
        self._keep_wishes(others if number is None else {**others, "topics": number, "query": query})
        if number is None:
            self._take_topics(None)
        else:
            self.turn_on()

    def ask(self, name: str, question: Callable[..., Any], on_answer: Callable[[Any], object]) -> None:
        """`question` is a method of Learning, with its arguments bound by keyword."""
        self._waiting[name] = question, on_answer
        if not self._delay.isActive():
            self._delay.start()

    def stop(self) -> None:
        self._is_stopped = True
        self._worker.forget()
        self._pause()

    def _keep_wishes(self, wishes: dict[str, Any]) -> None:
        self._wishes = wishes
        self._session.writer.write(partial(self._session.project.learning.keep_wishes, wishes))

    def _pause(self) -> None:
        """Lets go of the project's file until the next question."""
        self._waiting.clear()
        self._delay.stop()
        if self._process is not None:
            self._process.stop()
            self._process = None

    def _ask_again(self) -> None:
        if self.ranks and self.is_on:
            self.rank()
        self._ask_for_insight()

    def _ask_for_insight(self) -> None:
        if self._paper is not None and self.is_on:
            self.ask("insight", partial(Learning.insight, paper=self._paper, why=self.ranks), self._take_insight)

    def _take_insight(self, insight: Insight) -> None:
        if insight.paper == self._paper and self.is_on:
            self.insight_arrived.emit(insight)

    def _embed_more(self) -> None:
        self.ask("embedding", partial(Learning.embed, seconds=_EMBEDDING_SECONDS), self._take_share_embedded)

    def _take_share_embedded(self, share: float) -> None:
        was_complete, self.share_embedded = self.share_embedded == 1, share
        self.progressed.emit("Reading for meaning" if share < 1 else "", share)
        if share < 1:
            self._embed_more()
        elif not was_complete:
            self.start_over()

    def _take_topics(self, topics: TopicMap | None) -> None:
        self.topics = topics if "topics" in self._wishes else None
        self.topics_changed.emit()

    def _ask_next(self) -> None:
        if self._worker.busy or self._is_stopped or not self._waiting:
            return
        question, on_answer = self._waiting.pop(min(self._waiting, key=_URGENCY.index))
        if self._process is None and self._library_size > _MOST_ON_A_THREAD:
            self._is_started = True
            self._process = LearningProcess(self._session.project)
        if self._process is None:
            work = partial(question, self._session.project.learning)
        else:
            work = partial(self._process.ask, question, self.progressed.emit)

        def succeed(answer: object) -> None:
            if self.share_embedded == 1:
                self.progressed.emit("", 0)
            on_answer(answer)
            self._ask_next()

        self._worker.run(work, succeed, self._fail)

    def _fail(self, error: Exception) -> None:
        self.share_embedded = 1
        self.progressed.emit("", 0)
        has_died = self._process is not None and not self._process.is_alive
        if has_died and not isinstance(error, CancelledError):  # it is not started again until it is asked for
            self._process, self._has_failed = None, True
            self._waiting.clear()
        self._ask_next()
