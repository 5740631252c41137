"""An open project as the window uses it: edits go in order to one thread, and reads to others."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError, StorageError
from annotator.project.annotating.tags import first_colour
from annotator.project.project import Fate, Project
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.input_gate import InputGate
from annotator.ui.services.notices import Notices
from annotator.ui.services.overview import Overview
from annotator.ui.services.polling import call_when
from annotator.ui.services.worker import OnFailure, OnSuccess, Worker
from annotator.ui.services.writer import Writer

_SHORTEST_RECOUNT_DELAY_MS = 80
_LONGEST_RECOUNT_DELAY_MS = 1000
_SLOW_COUNT_MS = 200
_WATCH_INTERVAL_MS = 1000
_WARM_UP_DELAY_MS = 300


class Session(QObject):
    # What is shown about these papers is out of date. None stands for any paper.
    changed = Signal(object)
    # The list itself may be out of date: papers came or went, another program wrote, or someone else is acting.
    reshaped = Signal()
    overview_changed = Signal()
    # Another window, a command or a job has written.
    caught_up = Signal()
    # Another reviewer is acting, or another round is the current one.
    switched = Signal()
    # An undo or a redo was stored.
    history_stepped = Signal()
    # Whoever holds typed text should store it now.
    saving_typing = Signal()
    # The project is about to go on in another file, so other processes should let go of this one; and it has done so.
    leaving_file = Signal()
    file_changed = Signal()
    # Another file has taken the project's name. It is false if the project can no longer be read.
    file_replaced = Signal(bool)
    failed = Signal(str)

    def __init__(self, project: Project, notices: Notices, dialogs: Dialogs, gate: InputGate, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self._notices = notices
        self._dialogs = dialogs
        self._gate = gate
        self._said_in_a_sheet = ""
        self._workers: list[Worker] = []
        self.failed.connect(self._warn)
        self.writer = Writer(self.create_worker("edits"), gate)
        self.searcher = self.create_worker("searches")
        self.reporter = self.create_worker("reports")
        self._counter = self.create_worker("overview")
        self._warmer = self.create_worker("warming up")
        self._spare_keeper = self.create_worker("spare copy")
        self._last_change = project.history.last_change()
        self._tags_changed = True
        self._fate = Fate.IN_PLACE
        self._recount_timer = QTimer(self, singleShot=True, interval=_SHORTEST_RECOUNT_DELAY_MS)
        self._recount_timer.timeout.connect(self._count)
        self._set_overview(Overview.read_quickly(project))
        self._watch_timer = QTimer(self, interval=_WATCH_INTERVAL_MS)
        self._watch_timer.timeout.connect(self._watch)
        self._watch_timer.start()
        self._warm_up_timer = QTimer(self, singleShot=True, interval=_WARM_UP_DELAY_MS)
        self._warm_up_timer.timeout.connect(self._start_warming_up)
        self._warm_up_timer.start()
        self.reshaped.connect(self._warm_up_timer.start)

    def create_worker(self, name: str) -> Worker:
        """Starts a thread whose failures are announced, and whose work is finished before the project closes."""
        worker = Worker(name, self)
        worker.failed.connect(self.failed)
        self._workers.append(worker)
        return worker

    @property
    def is_working(self) -> bool:
        return any(worker.is_working for worker in self._workers)

    @property
    def idle(self) -> bool:
        return not (self.is_working or self._recount_timer.isActive())

    def tag_colour(self, name: str) -> str:
        return self._tag_colours.get(name) or first_colour(name)

    def save_typing(self) -> None:
        """Queues whatever is being typed, so that the work that is queued next sees it."""
        self.saving_typing.emit()

    def edit(
        self,
        change: Callable[[], Changed],
        on_success: OnSuccess[Changed] = None,
        on_failure: OnFailure = None,
        *,
        holds_keys: bool = True,
    ) -> None:
        """Stores a change after those before it, and tells the views. It may have to wait, but is never dropped.

        If it comes from a sheet and is refused, that sheet says why, with its text still in it.
        """

        def conclude(changed: Changed) -> None:
            self.announce(changed)
            if on_success is None:
                return
            if changed.changes_viewpoint:
                self.writer.after_edits("show the round", partial(on_success, changed))
            else:
                on_success(changed)

        def fail(error: Exception) -> None:
            if on_failure is not None:
                on_failure(error)
            self._explain(refuse, error)

        refuse = self._dialogs.refusal()
        self.writer.write(change, conclude, fail, holds_keys=holds_keys)

    def announce(self, changed: Changed) -> None:
        """Tells the views of a change that this window made."""
        if changed or changed.skipped:
            self._notices.show_status(changed.message, undoable=bool(changed))
        if changed.remarks:
            more = f" There are {len(changed.remarks) - 3:,} more such lines." if len(changed.remarks) > 3 else ""
            self._notices.tell(" ".join([changed.message, *changed.remarks[:3]]) + more)
        if changed.change == self._last_change + 1:
            self._last_change = changed.change
        self.changed.emit(changed.touched if changed else ())
        if changed.changes_lists:
            self.reshaped.emit()
        if changed.changes_viewpoint:
            self._reread_viewpoint()
        self._tags_changed |= changed.changes_tags
        # Restarting the timer makes a slow count wait for a pause between keys.
        is_slow = self._recount_timer.interval() > _SLOW_COUNT_MS
        if changed and (is_slow or not self._recount_timer.isActive()):
            self._recount_timer.start()

    def act_as(self, name: str, on_success: Callable[[], object] | None = None) -> None:
        switch = partial(self.project.reviewers.switch_to, name)
        self._switch(switch, name, lambda: f"You are now {self.overview.you.name}.", on_success)

    def use_round(self, name: str, on_success: Callable[[], object] | None = None) -> None:
        switch = partial(self.project.rounds.use, name, remember=True)
        self._switch(switch, name, lambda: f"You are now in {self.overview.round.name}.", on_success)

    def catch_up(self) -> None:
        """Shows what another window, a command or a job has written."""
        if self.writer.busy:
            return
        with suppress(StorageError):  # the next edit says what is wrong with the disk
            if self.project.history.last_change() != self._last_change:
                self.reload()
                self.caught_up.emit()

    def reload(self) -> None:
        self._last_change = self.project.history.last_change()
        self.changed.emit(None)
        self.reshaped.emit()
        self._tags_changed = True
        self._count()

    def stop_reading(self) -> None:
        """Abandons the reads that are under way, because the project is about to be closed."""
        self.blockSignals(True)
        for timer in (self._watch_timer, self._warm_up_timer, self._recount_timer):
            timer.stop()
        for worker in (self.searcher, self.reporter, self._counter, self._warmer):
            self.abandon_read(worker)

    def abandon_read(self, worker: Worker) -> None:
        """Stops what it is reading, and calls nobody back."""
        if worker.busy:
            worker.forget()
            self.project.interrupt(worker.thread_id)

    def close(self) -> None:
        """Call it once `is_working` is false."""
        self.stop_reading()
        for worker in self._workers:
            worker.stop()
        self.project.close()

    def _explain(self, refuse: Callable[[str], bool], error: Exception) -> None:
        if isinstance(error, AnnotatorError) and not isinstance(error, StorageError) and refuse(str(error)):
            self._said_in_a_sheet = str(error)

    def _warn(self, text: str) -> None:
        said, self._said_in_a_sheet = self._said_in_a_sheet, ""
        if text != said:
            self._notices.warn(text)

    def _watch(self) -> None:
        before, self._fate = self._fate, self.project.fate()
        if self._fate not in (Fate.REPLACED, Fate.OVERWRITTEN):
            self.catch_up()
            if not self._spare_keeper.busy:
                self._spare_keeper.run(self.project.backups.keep_spare, quiet=True)
        elif self._fate is not before:
            self.file_replaced.emit(self.project.backups.can_save_copy)

    def _switch(
        self, switch: Callable[[], None], name: str, describe: Callable[[], str], then: Callable[[], object] | None
    ) -> None:
        """Input is held meanwhile, or a key would act on the last queue and be stored for the next person or round."""
        self.save_typing()
        hold, refuse = self._gate.hold(f"switch to {name}"), self._dialogs.refusal()

        def work() -> Overview:
            switch()
            return Overview.read_quickly(self.project)

        def succeed(overview: Overview) -> None:
            try:
                self._show_viewpoint(overview)
                self.switched.emit()
                self._notices.show_status(describe())
                if then is not None:
                    then()
            finally:
                call_when(lambda: not self.searcher.busy, hold.release, self)  # once the new list is there

        def fail(error: Exception) -> None:
            self._explain(refuse, error)
            self._gate.drop_keys()
            self._reread_viewpoint()  # the switch may have been made, and the reading failed
            hold.release()

        self.writer.write_once(work, succeed, fail)

    def _reread_viewpoint(self) -> None:
        """The next key may be for another scale or another queue, and blinding changes every list."""
        hold = self._gate.hold("show the round")

        def succeed(overview: Overview) -> None:
            hold.release()
            self._show_viewpoint(overview)

        self.writer.run(partial(Overview.read_quickly, self.project), succeed, lambda _: hold.release())

    def _show_viewpoint(self, overview: Overview) -> None:
        self._counter.forget()
        self._set_overview(overview)
        self.changed.emit(None)
        self.reshaped.emit()

    def _start_warming_up(self) -> None:
        self._warmer.forget()
        self._warm_up(0)

    def _warm_up(self, step: int) -> None:
        def go_on(has_more: bool) -> None:
            if has_more:
                self._warm_up(step + 1)

        self._warmer.run(partial(self.project.papers.warm_up, step), go_on)

    def _count(self) -> None:
        """Where counting is slow it is done less often, so that it leaves the machine to the keys."""
        if self._counter.busy:
            self._recount_timer.start()
            return
        known_tags = None if self._tags_changed else self.overview.tags
        self._tags_changed = False
        began = time.monotonic()

        def succeed(overview: Overview) -> None:
            took = round(1000 * (time.monotonic() - began))
            self._recount_timer.setInterval(min(max(took, _SHORTEST_RECOUNT_DELAY_MS), _LONGEST_RECOUNT_DELAY_MS))
            self._set_overview(overview)

        def fail(_: Exception) -> None:
            self._tags_changed = True

        self._counter.run(partial(Overview.read, self.project, known_tags), succeed, fail)

    def _set_overview(self, overview: Overview) -> None:
        self.overview = overview
        self._tag_colours = {tag.name: tag.colour for tag in overview.tags}
        self.overview_changed.emit()
        if not overview.counted:
            self._tags_changed = True
            self._recount_timer.start()
