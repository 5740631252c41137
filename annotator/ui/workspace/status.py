"""The line at the foot of the window: who you are, how far you are, and what just happened."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame

from annotator.ui.jobs import Jobs
from annotator.ui.parts.controls import (
    ElidedLabel,
    button,
    label,
    progress_bar,
    row,
    show_progress,
    tooltip,
    without_mnemonics,
)
from annotator.ui.session import Session
from annotator.ui.theme import Theme


class StatusLine(QFrame):
    undo_wanted = Signal()
    redo_wanted = Signal()
    switch_wanted = Signal()
    folder_wanted = Signal()

    def __init__(self, session: Session, jobs: Jobs, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("status")
        self._session = session
        self._failed = False
        self.saved, self.progress = label(role="muted"), label(role="muted")
        self.you = button("", self.switch_wanted.emit, "quiet", name="Switch reviewer")
        self.you.setToolTip("Switch reviewer")
        self.you.setMaximumWidth(220)
        theme.give_icon(self.you, "user")
        self._bar = progress_bar("Your progress", 100)
        self.message = ElidedLabel()
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._undo = button(f"Undo ({_spelled('Ctrl+Z')})", self.undo_wanted.emit, "link", name="Undo")
        self._redo = button(f"Redo ({_spelled('Ctrl+Shift+Z')})", self.redo_wanted.emit, "link", name="Redo")
        self.stage = ElidedLabel()
        self._job_bar = progress_bar("Progress of the job", 160)
        self._cancel = button("Cancel", jobs.cancel, "link", name="Cancel the job")
        self.exchanged = button("", self.folder_wanted.emit, "quiet", name="Shared folder")
        self.exchanged.hide()
        self.learning = label(role="muted")
        self.learning.hide()
        figures = row(self.saved, self.exchanged, self.you, self.progress, self._bar, self.learning, spacing=12)
        layout = row(
            figures,
            16,
            self.message,
            self._undo,
            self._redo,
            self.stage,
            self._job_bar,
            self._cancel,
            margins=(16, 2, 8, 2),
        )
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self._tell("", False)
        self._show_job("", 0)
        self._show_figures()
        session.overview_changed.connect(self._show_figures)
        session.writer.busy_changed.connect(self._show_saved)
        session.writer.failed.connect(self._on_failed)
        session.backlog.changed.connect(self._show_saved)
        session.told.connect(self._tell)
        jobs.progressed.connect(self._show_job)

    def show_exchange(self, state: str, details: str) -> None:
        self.exchanged.setText(state)
        self.exchanged.setToolTip(tooltip(details))
        self.exchanged.setVisible(bool(state))

    def show_learning(self, stage: str, done: float) -> None:
        self.learning.setText(f"{stage}… {done:.0%}")
        self.learning.setVisible(bool(stage))

    def _show_figures(self) -> None:
        overview = self._session.overview
        asked, done = overview.totals.asked, overview.totals.asked - overview.totals.waiting
        self.you.setText(without_mnemonics(overview.you.name))
        self.you.setVisible(overview.is_team)
        is_review = overview.is_team or len(overview.rounds) > 1
        rated = f"{done:,} of {asked:,} rated" if asked else ""
        self.progress.setText(" · ".join(filter(None, (overview.round.name if is_review else "", rated))))
        self._bar.setVisible(bool(asked))
        show_progress(self._bar, done, asked)
        self._show_saved()

    def _show_saved(self) -> None:
        state = "Saving…" if self._session.writer.busy else "Last edit not saved" if self._failed else "Saved"
        state = "Not saved" if self._session.backlog.size else state
        self.saved.setText("Read-only" if self._session.project.read_only else state)

    def _on_failed(self) -> None:
        self._tell("", False)
        self._failed = True

    def _tell(self, text: str, undoable: bool) -> None:
        self._failed = False
        self.message.setText(text)
        undone = text.startswith("Undid")
        self._undo.setVisible(undoable and not undone)
        self._redo.setVisible(undoable and undone)

    def _show_job(self, stage: str, done: float) -> None:
        self.stage.setText(f"{stage}…")
        show_progress(self._job_bar, round(done * 1000), 1000)
        for widget in (self.stage, self._job_bar, self._cancel):
            widget.setVisible(bool(stage))


def _spelled(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
