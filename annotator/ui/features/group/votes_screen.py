"""The screen with a shortlist's tally, on which the programme is picked."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from annotator.core.wording import count
from annotator.project.group.programmes import MOST_PICKED, Pick, Programme
from annotator.ui.features.group import documents, terms, voting
from annotator.ui.features.group.schedule_sheet import ask_series
from annotator.ui.features.group.tally_table import PICKS, TallyTable, describe_turnout
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, number_field, row
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.screen import Screen

_AIM = "Pick proposes papers that are well liked, differ in topic, and give each member a favourite."


class VotesScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, dialogs, theme = services.session, services.dialogs, services.theme
        self._session, self._dialogs, self._programmes = session, dialogs, session.project.programmes
        self._programme: Programme | None = None
        self._topics: Mapping[int, str] = {}
        self._size, self._reserves = (
            number_field("Papers to pick", 1, MOST_PICKED, 10),
            number_field("Reserves", 0, 20, 2),
        )
        self.table, self._name = TallyTable(), ElidedLabel(role="subtitle")
        self.turnout, self.outcome = label(wrap=True), label(role="muted", wrap=True)
        self._pin, self._swap = button("Pin", self._toggle_pin, name="Pin or unpin"), button("Swap…", self._ask_swap)
        self._schedule = button("Schedule…", partial(ask_series, services))
        pick = button("Pick", self._pick, "primary")
        picking = row(pick, self._size, label("papers and"), self._reserves, label("reserves"), None)
        for control in (self._pin, self._swap, self._schedule):
            picking.addWidget(control)
        blank = Blank(theme)
        text = "Click Nominate beside the papers that you propose. The group votes on those, here or on a ballot."
        blank.advise(Advice("list-bullets", "Nothing on the shortlist", text, "Choose papers", self.left.emit))
        self._stack = QStackedWidget()
        self._stack.addWidget(blank)
        self._stack.addWidget(
            frame(column(self.turnout, picking, self.outcome, self.table, self.table.voters, margins=(14, 4, 14, 14)))
        )
        self._rename = button("Rename…", lambda: terms.ask_other_name(services, self._name.text()), "link")
        new_term = button("Start a new term…", partial(terms.ask_new_term, services), "link")
        heading = row(self._name, self._rename, None, new_term, margins=(14, 12, 14, 0))
        members = button("Add members…", partial(voting.ask_members, services))
        self._steps = [
            button("Save a ballot…", partial(documents.ask_ballot, services)),
            button("Count ballots…", partial(voting.ask_returned_ballots, services)),
            button("Vote here", partial(voting.vote_here, services)),
        ]
        self._stepped = self.table
        self.lay_out("Votes", [members, *self._steps], heading, self._stack)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.opened.connect(self.paper_wanted)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._fetch()
        self.table.setFocus()

    def _fetch(self) -> None:
        size = self._size.value()

        def work() -> tuple[Programme | None, Mapping[int, str]]:
            programme = self._programmes.current() if self._session.project.shortlists.current() else None
            if programme is None or not programme.tally.places:
                return None, {}
            return programme, self._programmes.topics(
                [p.paper for p in programme.tally.places], len(programme.chosen) or size
            )

        if self.isVisible():
            shortlist = self._session.overview.shortlist
            self._name.setText(shortlist.name if shortlist else "")
            self._rename.setVisible(shortlist is not None)
            self._session.reporter.run(work, lambda result: self._take(*result), patience=0.04)

    def _take(self, programme: Programme | None, topics: Mapping[int, str]) -> None:
        had_none, self._programme, self._topics = self._programme is None, programme, topics
        self._stack.setCurrentIndex(0 if programme is None else 1)
        for step in self._steps:
            step.setEnabled(programme is not None)
        self.table.show_programme(programme, topics)
        if programme is not None:
            self._describe(programme)
            if had_none and programme.chosen:
                self._size.setValue(len(programme.chosen))
            if had_none and self.isVisible():
                self.table.setFocus()
        self.moved.emit()

    def _describe(self, programme: Programme) -> None:
        tally, chosen = programme.tally, programme.chosen
        voters = len(tally.cast) - len(tally.silent)
        self.turnout.setText(describe_turnout(tally))
        topics = {self._topics.get(paper) for paper in chosen}
        outcome = f"{count(len(chosen), 'paper')} from {count(len(topics), 'topic')}."
        if programme.disappointed and voters:
            outcome += f" None of the favourites of {', '.join(programme.disappointed)} is in."
        elif voters:
            outcome += " Every voter gets a favourite."
        if (shortlist := self._session.overview.shortlist) and 0 < shortlist.scheduled < shortlist.picked:
            outcome += f" {shortlist.picked - shortlist.scheduled:,} without a date: schedule again."
        self.outcome.setText(outcome if chosen else _AIM)
        self._schedule.setEnabled(bool(programme.upcoming))

    def _show_current(self) -> None:
        if self._programme and self.table.row >= 0:
            self._pin.setText("Unpin" if self._programme.picks.get(self.table.paper) is Pick.PINNED else "Pin")
            is_waiting = self.table.paper not in self._programme.tally.discussed
            self._pin.setEnabled(is_waiting)
            self._swap.setEnabled(is_waiting and bool(self._programme.upcoming))

    def _pick(self) -> None:
        self._session.edit(partial(self._programmes.pick, self._size.value(), self._reserves.value()))
        self.table.setFocus()

    def _toggle_pin(self) -> None:
        self._session.edit(partial(self._programmes.pin, self.table.paper, pinned=self._pin.text() == "Pin"))

    def _ask_swap(self) -> None:
        assert self._programme
        programme, paper = self._programme, self.table.paper
        is_in = paper in programme.chosen
        others = [p.paper for p in programme.tally.places if (p.paper in programme.chosen) != is_in]
        lines = []
        others = [other for other in others if other not in programme.tally.discussed]
        for other in sorted(others, key=lambda other: other not in programme.picks):  # the reserves come first
            leaving, entering = (paper, other) if is_in else (other, paper)
            swap = partial(self._session.edit, partial(self._programmes.swap, leaving, entering))
            _, heading = programme.tally.titles[other]
            lines.append(Line(heading, swap, PICKS[programme.picks.get(other)]))
        self._dialogs.pick("Swap", "Which paper takes its place" if is_in else "Which paper it replaces", lines)
