"""An open project as the window uses it: edits in order on one thread, figures and searches on others."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import StorageError
from annotator.core.order import QueueChoice
from annotator.project.preferences import Aids
from annotator.project.project import Project
from annotator.project.reviewers import Reviewer
from annotator.project.rounds import Round
from annotator.project.searches import SavedSearch
from annotator.project.sources import Source
from annotator.project.tags import Tag, first_colour
from annotator.project.values import Changed, Kind, Totals
from annotator.ui.safety.backlog import Backlog
from annotator.ui.worker import Worker

T = TypeVar("T")

# Seconds that the GUI thread waits for an edit. A longer one ends in the background.
_EDIT_PATIENCE = 0.04
_OVERVIEW_DELAY_MS = 80
_WATCH_INTERVAL_MS = 1000


@dataclass(frozen=True, slots=True)
class Overview:
    """The project's names and figures at one moment."""

    totals: Totals
    tags: Sequence[Tag]
    searches: Sequence[SavedSearch]
    sources: Sequence[Source]
    reviewers: Sequence[Reviewer]
    round: Round
    rounds: Sequence[Round]
    reasons: Sequence[str]
    blinding: str
    made_for: str
    queue: QueueChoice
    aids: Aids
    # The name and size of the shortlist.
    shortlist: tuple[str, int] | None

    @classmethod
    def of(cls, project: Project) -> "Overview":
        return cls(
            project.papers.totals(),
            project.tags.all(),
            project.searches.all(),
            project.sources.all(),
            project.reviewers.all(),
            project.rounds.current(),
            project.rounds.all(),
            list(dict.fromkeys([*project.rounds.current().reasons, *project.decisions.reasons()])),
            project.rounds.blinding(),
            project.exchange.made_for,
            project.queue.choice(),
            project.preferences.aids(),
            project.shortlists.current(nominated=True),
        )

    @property
    def you(self) -> Reviewer:
        return next(reviewer for reviewer in self.reviewers if reviewer.is_you)

    @property
    def is_team(self) -> bool:
        return len(self.reviewers) > 1


class Session(QObject):
    # What is shown about these papers is out of date; about any paper, if it is None.
    changed = Signal(object)
    # The list itself may be: papers came or went, another program wrote, or someone else is acting.
    reshaped = Signal()
    overview_changed = Signal()
    # What was just done, and whether it can be undone.
    told = Signal(str, bool)
    failed = Signal(str)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.writer = Worker("edits", self)
        self.searcher = Worker("searches", self)
        self.reporter = Worker("reports", self)
        self.keeper = Worker("backups and exchanges", self)
        self.backlog = Backlog(self.writer)
        self._counter = Worker("overview", self)
        self._workers = self.writer, self.searcher, self.reporter, self.keeper, self._counter
        for worker in self._workers:
            worker.failed.connect(self.failed)
        self._last_change = project.history.last_change()
        self._take_overview(Overview.of(project))
        self._recount = QTimer(self, singleShot=True, interval=_OVERVIEW_DELAY_MS)
        self._recount.timeout.connect(self._count)
        self._watch = QTimer(self, interval=_WATCH_INTERVAL_MS)
        self._watch.timeout.connect(self.notice_others)
        self._watch.start()

    @property
    def idle(self) -> bool:
        return not (any(worker.busy for worker in self._workers) or self._recount.isActive())

    def tag_colour(self, name: str) -> str:
        return self._colours.get(name) or first_colour(name)

    def edit(self, gesture: Callable[[], Changed], then: Callable[[Changed], object] | None = None) -> None:
        """Runs a gesture after those before it. It may have to wait for an import, and is never dropped."""

        def done(changed: Changed) -> None:
            self.report(changed)
            if then is not None:
                then(changed)

        self.run(gesture, done)

    def run(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """The same for a write whose result is not a `Changed`."""
        self.backlog.run(work, then, _EDIT_PATIENCE)

    def report(self, changed: Changed) -> None:
        """Tells the views of a change that this window made."""
        if changed or changed.skipped:
            self.told.emit(changed.message, bool(changed))
        if changed.change == self._last_change + 1:
            self._last_change = changed.change
        self.changed.emit(changed.touched if changed else ())
        # A corrected paper keeps its place in the list, even where that is no longer its place in the order.
        if changed.reshaped and not changed.kinds <= {Kind.CORRECTION, Kind.PREFERENCE}:
            self.reshaped.emit()
        # The next key may be for another scale or another queue, and blinding changes every list.
        if changed.kinds & {Kind.ROUND, Kind.QUEUE}:
            self._switch(lambda: None)
        if changed and not self._recount.isActive():
            self._recount.start()

    def act_as(self, name: str) -> None:
        def switch() -> None:
            self.project.reviewers.act_as(name, remember=True)
            self.project.reviewers.join()

        self._switch(switch)
        self.told.emit(f"You are now {self.overview.you.name}.", False)

    def use_round(self, name: str) -> None:
        self._switch(lambda: self.project.rounds.use(name, remember=True))
        self.told.emit(f"You are now in {self.overview.round.name}.", False)

    def _switch(self, switch: Callable[[], None]) -> None:
        """Waited for: a key pressed meanwhile would act on the last person's or round's queue."""

        def work() -> Overview:
            switch()
            return Overview.of(self.project)

        def done(overview: Overview) -> None:
            self._counter.forget()
            self._take_overview(overview)
            self.changed.emit(None)
            self.reshaped.emit()

        self.run(work, done)
        self.writer.finish()

    def notice_others(self) -> None:
        """Catches up with what another window, a command or a job has written."""
        if self.writer.busy:
            return
        with suppress(StorageError):  # the next edit says what is wrong with the disk
            if self.project.history.last_change() != self._last_change:
                self.reload()

    def reload(self) -> None:
        self._last_change = self.project.history.last_change()
        self.changed.emit(None)
        self.reshaped.emit()
        self._count()

    def finish(self) -> None:
        """Waits until no thread is using the project."""
        while busy := next((worker for worker in self._workers if worker.busy), None):
            busy.finish()

    def close(self) -> None:
        self.writer.finish()
        self.backlog.abandon()
        self._watch.stop()
        self._recount.stop()
        for worker in self._workers:
            worker.stop()
        self.project.close()

    def _count(self) -> None:
        self._counter.forget()
        self._counter.run(lambda: Overview.of(self.project), self._take_overview)

    def _take_overview(self, overview: Overview) -> None:
        self.overview = overview
        self._colours = {tag.name: tag.colour for tag in overview.tags}
        self.overview_changed.emit()
