"""Names the programme's papers that have no meeting, and gives one of them a date without moving the rest."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QFrame

from annotator.core.group.schedule import wall_time
from annotator.core.papers import Paper
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import ElidedLabel, button, row
from annotator.ui.widgets.date_picker import DateTimeField
from annotator.ui.widgets.picker import Line


class UndatedPapers(QFrame):
    """It is hidden until a programme has been scheduled, since then every paper is without a date."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._meetings = services, services.project.meetings
        self._papers: Sequence[Paper] = ()
        self.names = ElidedLabel(role="muted")
        layout = row(self.names, button("Give a date…", self._ask_which), margins=(14, 12, 14, 0))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def refresh(self) -> None:
        self._services.session.writer.run(self._read, lambda found: self._take(*found))

    def _read(self) -> tuple[list[Paper], set[int]]:
        papers = self._meetings.undated() if self._meetings.series() else []
        return papers, {meeting.paper.number for meeting in self._meetings.cancelled()} if papers else set()

    def _take(self, papers: Sequence[Paper], cancelled: set[int]) -> None:
        self._papers = papers
        were_all_cancelled = all(paper.number in cancelled for paper in papers)
        state = "Cancelled, with any minutes kept" if were_all_cancelled else "Without a date"
        self.names.setText(f"{state}: {' · '.join(paper.heading for paper in papers)}")
        self.setVisible(bool(papers))

    def _ask_which(self) -> None:
        if len(self._papers) == 1:
            self._ask_time(self._papers[0])
        else:
            lines = [Line(paper.heading, partial(self._ask_time, paper)) for paper in self._papers]
            self._services.dialogs.pick("Give a date", "Which paper to give a date", lines)

    def _ask_time(self, paper: Paper) -> None:
        def add() -> None:
            text = field.complete_text()
            self._services.session.edit(lambda: self._meetings.add(paper.number, wall_time(text)))

        field = DateTimeField("Date and time", self._services.theme, self._first_free_time())
        field.selectAll()
        self._services.dialogs.form(paper.heading, [field], "Set the date", add, field)

    def _first_free_time(self) -> datetime:
        """The series' next day on which nothing else is planned."""
        now, series = datetime.now().replace(second=0, microsecond=0), self._meetings.series()
        taken = {meeting.time.date() for meeting in self._meetings.all()}
        return next(time for time in series.times() if time > now and time.date() not in taken) if series else now
