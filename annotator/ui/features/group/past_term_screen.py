"""The screen of a past term: its votes, its meetings, and the way to its papers."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from annotator.core.wording import count
from annotator.project.group.programmes import Programme
from annotator.project.group.shortlists import Term
from annotator.ui.features.group.documents import ask_agenda
from annotator.ui.features.group.meetings_pane import MeetingsPane
from annotator.ui.features.group.places import past_terms
from annotator.ui.features.group.scopes import term_scope
from annotator.ui.features.group.tally_table import TallyTable
from annotator.ui.features.group.terms import ask_other_name
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, row
from annotator.ui.widgets.screen import Screen

_VOTES, _MEETINGS = 0, 1


class PastTermScreen(Screen):
    def __init__(self, services: Services, term: Term) -> None:
        super().__init__()
        self._services, self._session, self._term = services, services.session, term
        self._name, self.turnout, self.table = ElidedLabel(role="subtitle"), label(wrap=True), TallyTable()
        advice = Advice("calendar", "No meetings", "None of this term’s papers was given a date.")
        self.meetings = MeetingsPane(services, lambda: self._term.name, advice)
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(self.turnout, self.table, self.table.voters, margins=14)))
        self._stack.addWidget(self.meetings)
        self._tabs = [
            button("Votes", partial(self._turn_to, _VOTES), name="The term’s votes"),
            button("Meetings", partial(self._turn_to, _MEETINGS), name="The term’s meetings"),
        ]
        for tab in self._tabs:
            tab.setCheckable(True)
            tab.setMinimumWidth(tab.sizeHint().width() + 8)  # for its text in bold
        papers = button("List its papers", lambda: services.navigation.show_scope(term_scope(self._term.name)))
        rename = button("Rename…", lambda: ask_other_name(services, self._term.name), "link")
        self._export = button("Export…", lambda: ask_agenda(services, self._term.name), name="Export the meetings")
        heading = row(self._name, rename, None, *self._tabs, margins=(14, 12, 14, 0))
        self.lay_out("Past term", [papers, self._export], heading, self._stack)
        self.table.opened.connect(self.paper_wanted)
        self.meetings.opened.connect(self.paper_wanted)
        self.meetings.filled.connect(self._export.setEnabled)
        self._session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._fetch()
        self.meetings.load()
        self._turn_to(self._stack.currentIndex())

    def save_typing(self) -> None:
        self.meetings.save_typing()

    def _turn_to(self, page: int) -> None:
        self._stack.setCurrentIndex(page)
        for at, tab in enumerate(self._tabs):
            tab.setChecked(at == page)
        self._stepped = table = self.table if page == _VOTES else self.meetings.table
        table.setFocus()
        self.meetings.refresh()
        self.moved.emit()

    def _fetch(self) -> None:
        if not self.isVisible():
            return
        term = next((term for term in past_terms(self._services) if term.id == self._term.id), None)
        if term is None:  # an undo has made it the current one again
            self.left.emit()
            return
        self._term = term
        self._name.setText(term.name)
        self._session.reporter.run(partial(self._session.project.programmes.current, term.name), self._take)
        self.meetings.refresh()

    def _take(self, programme: Programme) -> None:
        tally = programme.tally
        voters = count(len(tally.cast) - len(tally.silent), "member")
        self.turnout.setText(f"{count(len(tally.places), 'paper')}, {len(programme.chosen)} picked. {voters} voted.")
        self.table.show_programme(programme, {})
        self.moved.emit()
