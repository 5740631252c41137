"""Lists a term's meetings, changes them, and keeps each one's minutes."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from annotator.core.changes import Changed
from annotator.core.group.schedule import Meeting, double_bookings, wall_time
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, TextBox, button, column, frame
from annotator.ui.widgets.date_picker import DateTimeField
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.tables import Table
from annotator.ui.widgets.wrapping_row import WrappingRow

# Minutes have no drafts, so a crash loses at most this much typing.
_SAVE_DELAY_MS = 3000


class MeetingsPane(QStackedWidget):
    # The id of a paper that was double-clicked.
    opened = Signal(str)
    # The table was filled, and whether it has any meetings.
    filled = Signal(bool)

    def __init__(self, services: Services, term: Callable[[], str | None], if_empty: Advice) -> None:
        """`term` gives the term's present name."""
        super().__init__()
        self._session, self._dialogs, self._theme = services.session, services.dialogs, services.theme
        self._schedule, self._term = services.project.meetings, term
        self._meetings: Sequence[Meeting] = ()
        self._shown: Meeting | None = None
        self.table = Table("Meetings", {"When": 180, "Paper": 0, "Presenter": 120, "State": 100})
        self._presenter = Dropdown("Presenter", lambda name: self._edit(partial(self._schedule.change, presenter=name)))
        self._presenter.setFixedWidth(180)
        self.minutes, self._where = TextBox("Minutes", "Minutes, in Markdown", 7), ElidedLabel(role="muted")
        self._where.setMinimumWidth(120)
        self._discussed = button("Mark as not discussed", self._toggle_discussed, name="Mark as discussed, or not")
        postpone = button("Postpone", partial(self._edit, self._schedule.postpone))
        cancel = button("Cancel it", partial(self._edit, self._schedule.cancel))
        changes = WrappingRow(
            [self._presenter, button("Swap…", self._ask_swap), postpone, button("Move…", self._ask_time), cancel],
            [self._where, None, self._discussed],
        )
        blank = Blank(services.theme)
        blank.advise(if_empty)
        self.addWidget(blank)
        self.addWidget(frame(column(self.table, changes, self.minutes, margins=14)))
        self._saving = QTimer(self, singleShot=True, interval=_SAVE_DELAY_MS)
        self._saving.timeout.connect(self.save_typing)
        self.minutes.textChanged.connect(self._save_soon)
        self.minutes.editingFinished.connect(self.save_typing)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.activated.connect(self._open_paper)

    def load(self) -> None:
        """Shows the meetings at once."""
        self._take(self._schedule.all(self._term()))

    def refresh(self) -> None:
        """Reads on the edits' own thread, so that what is shown is never older than what was typed.

        An edit that is ahead of it there may rename the term, and then the next overview brings the meetings.
        """
        term = self._term()

        def read() -> Sequence[Meeting]:
            is_gone = term and all(own.name != term for own in self._session.project.shortlists.terms())
            return self._meetings if is_gone else self._schedule.all(term)

        if self.isVisible():
            self._session.writer.run(read, self._take)

    def save_typing(self) -> None:
        if (text := self.minutes.take_change()) is not None:
            self._edit(partial(self._schedule.change, minutes=text))

    def _save_soon(self) -> None:
        if not self._saving.isActive():  # not restarted by each key, or steady typing would never be saved
            self._saving.start()

    def _open_paper(self) -> None:
        if self._shown is not None:
            self.opened.emit(self._shown.paper.id)

    def _edit(self, change: Callable[[int], Changed]) -> None:
        self.save_typing()
        if self._shown is not None:
            self._session.edit(partial(change, self._shown.paper.number), lambda _: self.refresh())

    def _take(self, meetings: Sequence[Meeting]) -> None:
        ids, shown, had_none = [meeting.id for meeting in meetings], self._shown, not self._meetings
        self._meetings = ()  # while the table is laid out again, no meeting is current
        self.setCurrentIndex(1 if meetings else 0)
        sharing = {meeting.id for together in double_bookings(meetings) for meeting in together}
        self.table.show_rows(len(meetings), lambda at: _cells(meetings[at], sharing))
        if shown and shown.id in ids:
            self.table.go_to(ids.index(shown.id))
        self._meetings = meetings
        self._show_current()
        if had_none and meetings and self.isVisible():
            self.table.setFocus()
        self.filled.emit(bool(meetings))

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
            {"": "No presenter", **{name: name for name in self._session.overview.names}}, meeting.presenter
        )
        other_times = [f"Also moved to {time:%a} {time.day} {time:%b, %H:%M}" for time in meeting.other_times]
        self._where.setText(" · ".join(filter(None, (*other_times, str(meeting.time.tzinfo), meeting.place))))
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
        def move() -> None:
            text = field.complete_text()
            self._edit(lambda paper: self._schedule.change(paper, time=wall_time(text)))

        if self._shown:
            field = DateTimeField("Move this meeting to", self._theme, self._shown.time)
            field.selectAll()
            self._dialogs.form("Move this meeting to", [field], "Move", move, field)


def _cells(meeting: Meeting, sharing_a_time: Container[str]) -> list[str]:
    states = {
        "✓ Discussed": meeting.paper.discussed,
        "Moved twice": meeting.other_times,
        "Same time": meeting.id in sharing_a_time,
        "Has minutes": meeting.minutes,
    }
    state = next((title for title, holds in states.items() if holds), "")
    return [meeting.when, meeting.paper.heading, meeting.presenter, state]
