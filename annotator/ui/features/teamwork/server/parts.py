"""What the server's sheets have in common: what is under way, and how the exchanges stand."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit

from annotator.core.serving import ServerState
from annotator.core.wording import count
from annotator.ui.features.teamwork.server.link import ServerLink
from annotator.ui.widgets.controls import ElidedLabel, button, column, label, progress_bar, row, show_progress

_MOST_LINES = 4


def say(line: QLabel, text: str) -> None:
    """A line with nothing to say takes no room. It must have its parent."""
    line.setText(text)
    line.setVisible(bool(text))


class Activity(QFrame):
    """A sheet may cover the status line, so it shows the progress of a job itself."""

    def __init__(self, link: ServerLink) -> None:
        super().__init__()
        self._link = link
        self._job_stage = ""
        self._stage = ElidedLabel()
        self._bar = progress_bar("Progress with the server", 120)
        self.setLayout(row(self._stage, None, self._bar, button("Stop", self._stop, "link", name="Stop waiting")))
        link.changed.connect(self._show)
        link.services.jobs.progressed.connect(self._show_job)
        self._stage.setText(f"{link.activity or 'Working'}…")
        if not link.is_busy:
            self.hide()

    def _show_job(self, stage: str, done: float) -> None:
        self._job_stage = stage
        show_progress(self._bar, round(done * 1000), 1000)
        self._show()

    def _show(self) -> None:
        self._stage.setText(f"{self._link.activity or self._job_stage or 'Starting'}…")
        self._bar.setVisible(bool(self._job_stage))
        self.setVisible(self._link.is_busy)

    def _stop(self) -> None:
        self._link.give_up_waiting()
        if not self._link.activity:
            self._link.services.jobs.cancel()


class Standing(QFrame):
    """The place, the last exchange, why it failed, and whatever did not get through."""

    def __init__(self, link: ServerLink, state: ServerState) -> None:
        super().__init__()
        self._link = link
        self._place, self._when = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._trouble = label(role="warning", wrap=True)
        self._remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._remarks.setAccessibleName("What the exchanges have reported")
        self._remarks.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.now = button("Exchange now", link.exchange_now)
        head = row(column(self._place, self._when, spacing=2), self.now)
        head.setStretch(0, 1)
        self.setLayout(column(head, self._trouble, self._remarks))
        link.changed.connect(self._follow)
        link.status.changed.connect(self._follow)
        self._show(state)

    def _follow(self) -> None:
        if self._link.state is not None:
            self._show(self._link.state)

    def _show(self, state: ServerState) -> None:
        status = self._link.status
        waiting = f"Waiting to go out: {count(state.unsent, 'change')}." if state.unsent else "Nothing waits to go out."
        self._place.setText(state.place)
        self._when.setText((" " if state.is_chair else "\n").join([status.when, waiting]))
        say(self._trouble, status.trouble)
        lines = [f"Set aside on the server: {text}." for text in state.set_aside]
        if state.held_back:
            lines.insert(
                0,
                f"Held back: {count(state.held_back, 'change')} that the server does not take from this login. "
                "This copy keeps them" + ("." if state.is_chair else ", and File > Send back writes them to a file."),
            )
        lines += [text for text in status.news if not any(own in text for own in state.set_aside)]
        if (text := "\n".join(lines)) != self._remarks.toPlainText():
            self._remarks.setPlainText(text)
        shown = min(max(len(lines), 2), _MOST_LINES) if state.is_chair else _MOST_LINES  # a reviewer's sheet is narrow
        self._remarks.setFixedHeight(shown * self.fontMetrics().height() + 20)
        self._remarks.setVisible(bool(lines))
