"""The screen with a shortlist's tally, on which the programme is picked."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from annotator.core.wording import count
from annotator.project.group.programmes import MOST_PICKED, Pick, Programme
from annotator.ui.features.group import documents, voting
from annotator.ui.features.group.schedule_sheet import ask_series
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, number_field, row
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.tables import Table
from annotator.ui.widgets.wrapping_row import WrappingRow

_PICKS = {Pick.PICKED: "✓ Picked", Pick.PINNED: "✓ Pinned", Pick.RESERVE: "Reserve", None: ""}
_AIM = "Pick proposes papers that are well liked, differ in topic, and give each member a favourite."
_SCORE = "A score is the mean of the votes and two more at the middle of the scale, so few votes count for less."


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
        self.table = Table("Tally", {"#": 48, "Paper": 0, "Topic": 200, "Score": 60, "Votes": 150, "Programme": 100})
        self.turnout, self.outcome, self._votes = label(wrap=True), label(role="muted", wrap=True), ElidedLabel()
        self._pin, self._swap = button("Pin", self._toggle_pin, name="Pin or unpin"), button("Swap…", self._ask_swap)
        self._schedule = button("Schedule…", partial(ask_series, services))
        pick = button("Pick", self._pick, "primary")
        picking = row(pick, self._size, label("papers and"), self._reserves, label("reserves"), None)
        for control in (self._pin, self._swap, self._schedule):
            picking.addWidget(control)
        hint = label(f"{_SCORE} = marks a tie. Enter opens the paper.", "muted", wrap=True)
        blank = Blank(theme)
        text = "Select papers and press Shift+S to nominate them. The group votes on those, here or on a ballot."
        blank.advise(Advice("list-bullets", "Nothing on the shortlist", text, "Choose papers", self.left.emit))
        self._stack = QStackedWidget()
        self._stack.addWidget(blank)
        self._stack.addWidget(
            frame(column(self.turnout, picking, self.outcome, self.table, self._votes, hint, margins=14))
        )
        members = button("Add members…", partial(voting.ask_members, services))
        ballot = button("Save a ballot…", partial(documents.ask_ballot, services))
        returns = button("Count ballots…", partial(voting.ask_returned_ballots, services))
        self._steps = WrappingRow(
            [members, ballot], [returns, button("Vote here", partial(voting.vote_here, services))]
        )
        self._stepped = self.table
        self.lay_out("Votes", [self._steps], self._stack)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.activated.connect(self._open_paper)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._fetch()
        self.table.setFocus()

    @property
    def _paper(self) -> int:
        assert self._programme
        return self._programme.tally.places[self.table.row].paper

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
            self._session.reporter.run(work, lambda result: self._take(*result), patience=0.04)

    def _take(self, programme: Programme | None, topics: Mapping[int, str]) -> None:
        had_none, self._programme, self._topics = self._programme is None, programme, topics
        self._stack.setCurrentIndex(0 if programme is None else 1)
        self._steps.setEnabled(programme is not None)
        self.table.show_rows(len(programme.tally.places) if programme else 0, self._cells)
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
        turnout = [f"{tally.round.name}: {count(len(tally.places), 'paper')}."]
        turnout.append(
            f"{voters} of {count(len(tally.cast), 'member')} voted." if tally.cast else "Nobody has voted yet."
        )
        if tally.silent:
            turnout.append(f"Not yet: {', '.join(tally.silent)}.")
        if tally.round.blind:
            turnout.append("The round is blind: only your own votes show.")
        self.turnout.setText(" ".join(turnout))
        topics = {self._topics.get(paper) for paper in chosen}
        outcome = f"{count(len(chosen), 'paper')} from {count(len(topics), 'topic')}."
        if programme.disappointed and voters:
            outcome += f" None of the favourites of {', '.join(programme.disappointed)} is in."
        elif voters:
            outcome += " Every voter gets a favourite."
        self.outcome.setText(outcome if chosen else _AIM)
        self._schedule.setEnabled(bool(programme.upcoming))

    def _cells(self, at: int) -> list[str]:
        assert self._programme
        tally = self._programme.tally
        place = tally.places[at]
        _, heading = tally.titles[place.paper]
        votes = " ".join(str(tally.round.scale.spell(point)) for point in sorted(place.votes.values(), reverse=True))
        return [
            f"={place.rank}" if place.tied else str(place.rank),
            heading,
            self._topics.get(place.paper, ""),
            f"{place.score:.2f}",
            votes,
            "✓ Discussed" if place.paper in tally.discussed else _PICKS[self._programme.picks.get(place.paper)],
        ]

    def _show_current(self) -> None:
        if self._programme and self.table.row >= 0:
            scale, votes = self._programme.tally.round.scale, self._programme.tally.places[self.table.row].votes
            cast = " · ".join(f"{name} {scale.spell(votes[name])}" for name in sorted(votes))
            self._votes.setText(f"Votes for this paper: {cast or 'none'}")
            self._pin.setText("Unpin" if self._programme.picks.get(self._paper) is Pick.PINNED else "Pin")
            is_waiting = self._paper not in self._programme.tally.discussed
            self._pin.setEnabled(is_waiting)
            self._swap.setEnabled(is_waiting and bool(self._programme.upcoming))

    def _pick(self) -> None:
        self._session.edit(partial(self._programmes.pick, self._size.value(), self._reserves.value()))
        self.table.setFocus()

    def _toggle_pin(self) -> None:
        self._session.edit(partial(self._programmes.pin, self._paper, pinned=self._pin.text() == "Pin"))

    def _ask_swap(self) -> None:
        assert self._programme
        programme, paper = self._programme, self._paper
        is_in = paper in programme.chosen
        others = [p.paper for p in programme.tally.places if (p.paper in programme.chosen) != is_in]
        lines = []
        others = [other for other in others if other not in programme.tally.discussed]
        for other in sorted(others, key=lambda other: other not in programme.picks):  # the reserves come first
            leaving, entering = (paper, other) if is_in else (other, paper)
            swap = partial(self._session.edit, partial(self._programmes.swap, leaving, entering))
            _, heading = programme.tally.titles[other]
            lines.append(Line(heading, swap, _PICKS[programme.picks.get(other)]))
        self._dialogs.pick("Swap", "Which paper takes its place" if is_in else "Which paper it replaces", lines)

    def _open_paper(self) -> None:
        if self._programme:
            id_, _ = self._programme.tally.titles[self._paper]
            self.paper_wanted.emit(id_)
