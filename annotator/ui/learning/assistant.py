"""Asks the project's learning what the window needs, one question at a time, and keeps the latest answers."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.order import QueueOrder
from annotator.project.learning import meaning
from annotator.project.learning.findings import Insight, TopicMap
from annotator.project.learning.learning import Learning
from annotator.project.learning.process import LearningProcess
from annotator.ui.session import Session
from annotator.ui.worker import Worker

if TYPE_CHECKING:
    from annotator.core.learning.vectors import Rows

# Up to this many papers are learned in milliseconds, on a thread. More get a process of their own.
_ON_A_THREAD = 300
# A larger library costs enough memory that it is read only when asked for.
_UNASKED = 20_000
# The key that led to a question is painted before the question is asked.
_DELAY_MS = 30
_EMBEDDING_SLICE = 0.25
# Questions wait under these names, the most urgent first. A new one takes the place of its namesake.
_URGENCY = ("search", "ranking", "insight", "topics", "embedding")


class Assistant(QObject):
    ranked = Signal()
    insight_arrived = Signal(Insight)
    topics_changed = Signal()
    # The stage, and the share that is done. An empty stage means that there is nothing to wait for.
    progressed = Signal(str, float)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._worker = Worker("learning", self)
        self._process: LearningProcess | None = None
        self._waiting: dict[str, tuple[Callable[..., Any], Callable[[Any], object]]] = {}
        self._wishes = session.project.learning.wishes()
        self._paper: int | None = None
        self._size = session.overview.totals.papers
        self._is_started = self._has_failed = self._is_stopped = self.sorts_by_prediction = False
        self.ranking: Rows | None = None
        self.topics: TopicMap | None = None
        self.embedded = 1.0
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._delay.timeout.connect(self._ask_next)
        session.changed.connect(self._on_changed)
        session.reshaped.connect(self.start_over)

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._worker.busy

    @property
    def is_on(self) -> bool:
        """Whether each paper is given its similar papers and suggestions."""
        is_wanted = self._is_started or self.ranks or self._size <= _UNASKED
        return is_wanted and not self._has_failed

    @property
    def number_of_topics(self) -> int:
        return self._wishes.get("topics", 0)

    def start_over(self) -> None:
        """The papers, the reviewer, the round or the model have changed."""
        self._size = self._session.project.papers.count()
        if "topics" in self._wishes:
            self.ask("topics", partial(Learning.topics, number=self.number_of_topics), self._take_topics)
        if meaning.folder() and self.is_on:
            self._embed()
        self._on_changed()

    def look_at(self, paper: int | None) -> None:
        self._paper = paper
        if paper is not None and self.is_on:
            self.ask("insight", partial(Learning.insight, paper=paper, why=self.ranks), self.insight_arrived.emit)

    def turn_on(self) -> None:
        self._is_started, self._has_failed = True, False
        self.start_over()

    def rank(self, patience: float = 0) -> None:
        """With `patience`, a ranking that is quickly made is there on return."""
        self.ask("ranking", Learning.ranking, self._take_ranking)
        if patience and self._worker.wait(patience):
            self._ask_next()
        if patience and "ranking" not in self._waiting:
            self._worker.wait(patience)

    def want_topics(self, number: int | None) -> None:
        """0 is the usual number. With None, topics are no longer kept."""
        self._wishes = {} if number is None else {"topics": number}
        self._session.run(partial(self._session.project.learning.keep_wishes, self._wishes))
        if number is None:
            self._take_topics(None)
        else:
            self.turn_on()

    def ask(self, name: str, question: Callable[..., Any], then: Callable[[Any], object]) -> None:
        self._waiting[name] = question, then
        if not self._delay.isActive():
            self._delay.start()

    def pause(self) -> None:
        """Lets go of the project file until the next question."""
        self._waiting.clear()
        self._delay.stop()
        if self._process is not None:
            self._process.stop()
            self._process = None
        self._worker.wait(None)

    def stop(self) -> None:
        self._worker.forget()
        self.pause()
        self._worker.stop()
        self._is_stopped = True

    @property
    def ranks(self) -> bool:
        return self.sorts_by_prediction or self._session.overview.queue.order is QueueOrder.RELEVANT

    def _on_changed(self) -> None:
        if self.ranks and self.is_on:
            self.rank()
        self.look_at(self._paper)

    def _embed(self, done: float | None = None) -> None:
        if done is not None:
            was_done, self.embedded = self.embedded == 1, done
            self.progressed.emit("Reading for meaning" if done < 1 else "", done)
            if done == 1:
                return None if was_done else self.start_over()
        return self.ask("embedding", partial(Learning.embed, seconds=_EMBEDDING_SLICE), self._embed)

    def _take_ranking(self, ranking: "Rows") -> None:
        self.ranking = ranking
        self.ranked.emit()

    def _take_topics(self, topics: TopicMap | None) -> None:
        self.topics = topics if "topics" in self._wishes else None
        self.topics_changed.emit()

    def _ask_next(self) -> None:
        if self._worker.busy or self._is_stopped or not self._waiting:
            return
        name = min(self._waiting, key=_URGENCY.index)
        (question, then), project = self._waiting.pop(name), self._session.project
        if self._process is None and self._size > _ON_A_THREAD:
            self._process = LearningProcess(project)
        process, self._is_started = self._process, True

        def work() -> object:
            try:
                return process.ask(question, self.progressed.emit) if process else question(project.learning)
            except AnnotatorError as error:
                return error

        def done(answer: object) -> None:
            if self.embedded == 1:
                self.progressed.emit("", 0)
            if isinstance(answer, AnnotatorError):
                self._fail(answer)
            else:
                then(answer)
            self._ask_next()

        self._worker.run(work, done)

    def _fail(self, error: AnnotatorError) -> None:
        self.embedded = 1
        self.progressed.emit("", 0)
        if not isinstance(error, CancelledError):
            if self._process is not None and not self._process.is_alive:  # it is not started again unasked
                self._process, self._has_failed = None, True
                self._waiting.clear()
            self._session.failed.emit(str(error))
