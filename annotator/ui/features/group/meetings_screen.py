"""The screen that lists the meetings, and keeps each one's minutes."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from annotator.core.changes import Changed
from annotator.core.group.schedule import Meeting, wall_time
from annotator.ui.features.group.documents import ask_agenda
from annotator.ui.features.group.places import VOTES
from annotator.ui.features.group.schedule_sheet import ask_series
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, TextBox, button, column, frame
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.tables import Table
from annotator.ui.widgets.wrapping_row import WrappingRow

# Minutes have no drafts, so a crash loses at most this much typing.
_SAVE_DELAY_MS = 3000


class MeetingsScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, dialogs, theme = services.session, services.dialogs, services.theme
        self._session, self._dialogs, self._schedule = session, dialogs, session.project.meetings
        self._meetings: Sequence[Meeting] = ()
        self._shown: Meeting | None = None
        self.table = Table("Meetings", {"When": 190, "Paper": 0, "Presenter": 160, "State": 150})
        self._presenter = Dropdown("Presenter", lambda name: self._edit(partial(self._schedule.change, presenter=name)))
        self._presenter.setFixedWidth(180)
        self.minutes, self._where = TextBox("Minutes", "Minutes, in Markdown", 8), ElidedLabel(role="muted")
        self._discussed = button("", self._toggle_discussed, name="Mark as discussed, or not")
        postpone = button("Postpone", partial(self._edit, self._schedule.postpone))
        cancel = button("Cancel it", partial(self._edit, self._schedule.cancel))
        changes = WrappingRow(
            [self._presenter, button("Swap…", self._ask_swap), postpone, button("Move…", self._ask_time), cancel],
            [self._where, None, self._discussed],
        )
        blank = Blank(theme)
        text = "Pick a programme from the shortlist, then give it dates and presenters."
        blank.advise(
            Advice(
                "calendar", "No meetings yet", text, "Go to the votes", partial(services.navigation.show_screen, VOTES)
            )
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(blank)
        self._stack.addWidget(frame(column(self.table, changes, self.minutes, margins=14)))
        self._export = button("Export…", partial(ask_agenda, services), name="Export the meetings")
        self._stepped = self.table
        self.lay_out("Meetings", [button("Schedule…", partial(ask_series, services)), self._export], self._stack)
        self._saving = QTimer(self, singleShot=True, interval=_SAVE_DELAY_MS)
        self._saving.timeout.connect(self.save_typing)
        self.minutes.textChanged.connect(self._save_soon)
        self.minutes.editingFinished.connect(self.save_typing)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.activated.connect(self._open_paper)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._take(self._schedule.all())
        self._fetch()  # again, after the edits that are on their way
        self.table.setFocus()

    def save_typing(self) -> None:
        if (text := self.minutes.take_change()) is not None:
            self._edit(partial(self._schedule.change, minutes=text))

    def _save_soon(self) -> None:
        if not self._saving.isActive():  # not restarted by each key, or steady typing would never be saved
            self._saving.start()

    def _open_paper(self) -> None:
        if self._shown is not None:
            self.paper_wanted.emit(self._shown.paper.id)

    def _edit(self, change: Callable[[int], Changed]) -> None:
        self.save_typing()
        if self._shown is not None:
            self._session.edit(partial(change, self._shown.paper.number), lambda _: self._fetch())

    def _fetch(self) -> None:
        """Reads on the edits' own thread, so that what is shown is never older than what was typed."""
        if self.isVisible():
            self._session.writer.run(self._schedule.all, self._take)

    def _take(self, meetings: Sequence[Meeting]) -> None:
        ids, shown, had_none = [meeting.id for meeting in meetings], self._shown, not self._meetings
        self._meetings = ()  # while the table is laid out again, no meeting is current
        self._stack.setCurrentIndex(1 if meetings else 0)
        self._export.setEnabled(bool(meetings))
        self.table.show_rows(len(meetings), lambda at: _cells(meetings[at]))
        if shown and shown.id in ids:
            self.table.go_to(ids.index(shown.id))
        self._meetings = meetings
        self._show_current()
        if had_none and meetings and self.isVisible():
            self.table.setFocus()
        self.moved.emit()

    def _show_current(self) -> None:
        if not 0 <= self.table.row < len(self._meetings):
            return
        meeting = self._meetings[self.table.row]
        is_other = self._shown is None or meeting.id != self._shown.id
        if is_other:
            self.save_typing()
        self._shown = meeting
        if is_other or not (self.minutes.hasFocus() or self.minutes.isModified()):
            self.minutes.setText(meeting.minutes)
        self._presenter.offer(
            {"": "No presenter", **{p.name: p.name for p in self._session.overview.reviewers}}, meeting.presenter
        )
        self._where.setText(" · ".join(filter(None, (str(meeting.time.tzinfo), meeting.place))))
        self._discussed.setText("Mark as not discussed" if meeting.paper.discussed else "Mark as discussed")

    def _toggle_discussed(self) -> None:
        discussed = not (self._shown and self._shown.paper.discussed)
        self._edit(partial(self._session.project.shortlists.mark_discussed, discussed=discussed))

    def _ask_swap(self) -> None:
        lines = [
            Line(m.paper.heading, partial(self._edit, partial(self._schedule.swap, m.paper.number)), m.when)
            for m in self._meetings
            if m is not self._shown and not m.paper.discussed
        ]
        self._dialogs.pick("Swap", "Which meeting to change dates with", lines)

    def _ask_time(self) -> None:
        def move(text: str) -> None:
            self._edit(lambda paper: self._schedule.change(paper, time=wall_time(text)))

        if self._shown:
            self._dialogs.ask("Move this meeting to", f"{self._shown.time:%Y-%m-%d %H:%M}", "Move", move)


def _cells(meeting: Meeting) -> list[str]:
    states = [
        word for word, applies in (("discussed", meeting.paper.discussed), ("minutes", meeting.minutes)) if applies
    ]
    state = ", ".join(states).capitalize()
    return [meeting.when, meeting.paper.heading, meeting.presenter, state]
