"""An open project as the window uses it: edits in order on one thread, figures and searches on others."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.changes import Changed
from annotator.core.errors import StorageError
from annotator.project.annotating.tags import first_colour
from annotator.project.project import Project
from annotator.ui.figures import Overview
from annotator.ui.safety.backlog import Backlog
from annotator.ui.worker import Worker

T = TypeVar("T")

# Seconds that the GUI thread waits for an edit. A longer one ends in the background.
_EDIT_PATIENCE = 0.025
_OVERVIEW_DELAY_MS = 80
_SLOW_COUNT_MS = 200
_WATCH_INTERVAL_MS = 1000
_WARMING_DELAY_MS = 300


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
        self._warmer = Worker("warming up", self)
        self._workers = self.writer, self.searcher, self.reporter, self.keeper, self._counter, self._warmer
        for worker in self._workers:
            worker.failed.connect(self.failed)
        self._last_change = project.history.last_change()
        self._tags_changed = True
        self._recount = QTimer(self, singleShot=True, interval=_OVERVIEW_DELAY_MS)
        self._recount.timeout.connect(self._count)
        self._take_overview(Overview.at_once(project))
        self._watch = QTimer(self, interval=_WATCH_INTERVAL_MS)
        self._watch.timeout.connect(self.notice_others)
        self._watch.start()
        self._warming = QTimer(self, singleShot=True, interval=_WARMING_DELAY_MS)
        self._warming.timeout.connect(self._warm_up)
        self._warming.start()
        self.reshaped.connect(self._warming.start)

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
        if changed.changes_lists:
            self.reshaped.emit()
        # The next key may be for another scale or another queue, and blinding changes every list.
        if changed.changes_viewpoint:
            self._switch(lambda: None)
        self._tags_changed |= changed.changes_tags
        # Where counting is slow, it waits for a pause between keys.
        if changed and (not self._recount.isActive() or self._recount.interval() > _SLOW_COUNT_MS):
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
            return Overview.at_once(self.project)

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
        self._tags_changed = True
        self._count()

    def finish(self) -> None:
        """Waits until no thread is using the project."""
        while busy := next((worker for worker in self._workers if worker.busy), None):
            busy.finish()

    def close(self) -> None:
        self.writer.finish()
        self.backlog.abandon()
        self._watch.stop()
        self._warming.stop()
        self._recount.stop()
        for worker in self._workers:
            worker.stop()
        self.project.close()

    def _warm_up(self, step: int = 0) -> None:
        if not step:
            self._warmer.forget()
        self._warmer.run(
            partial(self.project.papers.warm_up, step), lambda more: self._warm_up(step + 1) if more else None
        )

    def _count(self) -> None:
        """Where counting is slow it is done less often, so that it leaves the machine to the keys."""
        if self._counter.busy:
            self._recount.start()
            return
        tags, began = None if self._tags_changed else self.overview.tags, time.monotonic()
        self._tags_changed = False

        def done(overview: Overview) -> None:
            self._recount.setInterval(min(max(round(1000 * (time.monotonic() - began)), _OVERVIEW_DELAY_MS), 1000))
            self._take_overview(overview)

        self._counter.run(lambda: Overview.of(self.project, tags), done)

    def _take_overview(self, overview: Overview) -> None:
        self.overview = overview
        self._colours = {tag.name: tag.colour for tag in overview.tags}
        self.overview_changed.emit()
        if not overview.counted:
            self._tags_changed = True
            self._recount.start()
