"""The screen that ranks the rated papers, and previews a rule before it decides many of them."""

from collections import Counter
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QSplitter

from annotator.core import cells
from annotator.core.fields.definitions import ValueType
from annotator.core.purposes import Purpose, Words
from annotator.core.verdicts import Decision
from annotator.core.wording import count, first_few
from annotator.project.reviewing.ranking import Barred, Proposal, Standing, Standings, Tie, ranks, score
from annotator.ui.features.reviewing.deciding.meeting_pane import MeetingPane
from annotator.ui.features.reviewing.deciding.rule_outcomes import RuleOutcomes
from annotator.ui.features.reviewing.deciding.tie_sheet import ask_about_tie
from annotator.ui.features.reviewing.outcome_buttons import OutcomeButtons
from annotator.ui.features.reviewing.required_reason import ask_reason, counted_as, lacks_reason
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.flow_layout import FlowLayout
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.tables import Table
from annotator.ui.widgets.verdict_marks import KEYS

_COLUMNS = {"No.": 52, "Paper": 0, "Ratings": 130, "Mean": 54, "Calibrated": 84, "Rank": 50, "Decision": 104}
_VOTE_COLUMNS = {"No.": 52, "Paper": 0, "Include": 66, "Maybe": 62, "Exclude": 66, "Rank": 50, "Decision": 190}
_NARROWEST_WITH_A_PANE = 940
_BARRED = "Conflict of interest"
_NUMBERS_AT_ONCE = 40
_WIDEST_NUMBER = 130
_STILL_BLIND = "The round is blind, so others’ ratings are hidden. Open it to rank the papers."
_CALIBRATED = "A calibrated mean corrects for reviewers who rate everything higher or lower than the others do."


class RankingScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session = services.session
        self._session, self._services = session, services
        self._standings = Standings((), session.overview.round.scale, {}, ())
        self._ranked: list[Standing] = []
        self._ranks: list[str] = []
        self._rows: list[Standing | Barred] = []
        self._numbers: dict[int, str] = {}
        self._last_row = 0
        self._reader = session.overview.you.name
        self._proposal: Proposal = {}
        self._tie = Tie()
        self._chosen: set[int] = set()
        self._rule, self._means = Dropdown("Rule", self._show), Dropdown("Rank by", self._show)
        self._rule.offer(self._rules(), "best" if session.overview.purpose is Purpose.COMMITTEE else "unanimous")
        self._means.offer({False: "Rank by mean", True: "Rank by calibrated mean"}, False)
        self._score, self._weight = Dropdown("Score", self._fetch), Dropdown("Weight", self._fetch)
        self._offer_questions()
        self._best, self._cut_off = (
            QSpinBox(minimum=1, maximum=1_000_000, value=max(1, min(10, session.overview.totals.in_round // 2))),
            QDoubleSpinBox(singleStep=0.1),
        )
        self._cut_off.setRange(-999, 999)
        self._cut_off.setValue(4)
        self._rest = QCheckBox()
        self._given = RuleOutcomes(self._show)
        for control, name in ((self._best, "How many"), (self._cut_off, "Cut-off"), (self._rest, "Exclude the rest")):
            control.setAccessibleName(name)
        for box in (self._rule, self._means, self._score, self._weight):
            box.setMinimumWidth(215)
        self._go = button("Apply", self._apply, "primary", name="Apply the rule")
        self.outcome, self.warning = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self._choose = button("Choose among the tied…", self._ask_about_tie, name="Choose among the tied papers")
        self.table = Table("Ranking", _COLUMNS)
        self._open = button("Open the round", self._open_round, name="Open the round")
        self._open.setToolTip("Everyone who has the whole project will see all ratings. It can be undone.")
        self._decisions = Choices(services.theme)
        self._decisions.setFixedWidth(250)
        self._decisions.picked.connect(lambda word: self.decide(Decision(word) if word else None))
        self._outcomes, self.pane = OutcomeButtons(), MeetingPane(services)
        self._outcomes.picked.connect(self.give)
        best_as, rest_as = self._given.included, self._given.excluded
        rule = FlowLayout(self._rule, self._best, self._cut_off, best_as, self._rest, rest_as, self._choose, self._go)
        warnings = row(self.warning, self._open)
        warnings.setStretch(0, 1)
        self._read = button("Read it", self._open_paper, name="Read the selected paper")
        selected = row(label("The selected paper", "muted"), self._decisions, self._outcomes, self._read, None)
        sides = QSplitter(childrenCollapsible=False, handleWidth=10)
        sides.setStyleSheet("QSplitter::handle { background: transparent; }")
        sides.addWidget(self.table)
        sides.addWidget(self.pane)
        sides.setSizes([780, 340])
        self._hint = label(_CALIBRATED, "muted", wrap=True)
        self._stepped = self.table
        content = column(rule, self.outcome, warnings, sides, selected, self._hint, margins=14)
        content.setStretchFactor(sides, 1)
        self.lay_out("Decide", [self._score, self._means, self._weight], content)
        self.table.selectionModel().currentChanged.connect(self._show_decision)
        for changed in (self._best.valueChanged, self._cut_off.valueChanged, self._rest.toggled):
            changed.connect(self._show)
        self.table.activated.connect(self._open_paper)
        session.overview_changed.connect(self._fetch)
        services.theme.changed.connect(self._show_decision)

    def open(self) -> None:
        self._forget()
        self._fetch()
        self.table.setFocus()

    @property
    def can_decide(self) -> bool:
        """A chair may enter what the others have decided on a paper that they have a conflict of interest with."""
        return self.has_rows and (
            isinstance(self._rows[self.table.row], Standing) or self._session.overview.you.is_chair
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pane.setVisible(self.width() >= _NARROWEST_WITH_A_PANE)

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        self.give(decision, reason)

    def give(self, decision: Decision | str | None, reason: str | None = None) -> None:
        """`decision` may be the name of an outcome."""
        standing, word = self._rows[self.table.row], counted_as(self._services, decision)
        if word is Decision.EXCLUDE and standing.decision is not word:
            reason = reason or (standing.reason if isinstance(standing, Standing) else None)
            if lacks_reason(self._services, word, reason):
                ask_reason(self._services, partial(self.give, decision))
                return
        decide = partial(self._session.project.decisions.set, worded_for=self._session.overview.purpose)
        self._session.edit(partial(decide, standing.paper, decision, reason))

    @property
    def _words(self) -> Words:
        return self._session.overview.purpose.words

    @property
    def _may_open(self) -> bool:
        return bool(self._session.overview.blinding) and self._session.overview.you.is_chair

    def _rules(self) -> dict[str, str]:
        """Votes have no mean."""
        take = self._words.to_decide[Decision.INCLUDE]
        if self._standings.scale.three_way:
            return {"unanimous": "Follow unanimous votes", "best": f"{take} the best"}
        return {
            "unanimous": "Follow unanimous ratings",
            "best": f"{take} the best",
            "above": f"{take} means of at least",
        }

    def _open_round(self) -> None:
        self._session.edit(self._session.project.rounds.open_blinding)

    def _show_decision(self) -> None:
        words = self._words.to_decide
        self._decisions.offer([Choice(d.value, words[d], f"{words[d]} the selected paper", KEYS[d]) for d in Decision])
        overview, current = self._session.overview, self._rows[self.table.row] if self.has_rows else None
        self._decisions.show_value(current.decision if current else None)
        self._outcomes.offer(overview.round, self._words, with_digits=True)
        self._outcomes.show_counts(overview.round.outcomes, overview.totals.round_outcomes)
        self._outcomes.show_value((current.outcome or current.decision) if current else None)
        for control in (self._decisions, self._outcomes):
            control.setEnabled(self.can_decide)
            control.setVisible((control is self._outcomes) == bool(overview.round.outcomes))
        self._read.setEnabled(self.has_rows)
        self.pane.show_paper(next(self._session.project.papers.each([current.paper]), None) if current else None)
        self.moved.emit()

    def _open_paper(self) -> None:
        self.paper_wanted.emit(self._session.project.papers.get(self._rows[self.table.row].paper).id)

    def _offer_questions(self) -> None:
        """In a round that asks for no rating, the first question with a scale stands in for it."""
        overview = self._session.overview
        scales: dict[str | None, str] = {
            own.id: own.name for own in overview.fields.form if own.type is ValueType.SCALE
        }
        rating: dict[str | None, str] = {} if scales and not overview.round.asks_rating else {None: "The rating"}
        weights = {None: "Every review counts alike", **{id_: f"Weigh by {name}" for id_, name in scales.items()}}
        for box, titles in ((self._score, {**rating, **scales}), (self._weight, weights)):
            box.offer(titles, box.value if box.count() and box.value in titles else next(iter(titles)))
            if box.parentWidget() is not None:  # shown without a parent, it would be a window
                box.setVisible(bool(scales))

    def _forget(self) -> None:
        """Whoever looks now may have a conflict of interest with a paper that was ranked."""
        self._reader = self._session.overview.you.name
        self._standings = Standings((), self._standings.scale, {}, ())
        self._ranked, self._rows, self._proposal = [], [], {}
        self._last_row = max(self.table.row, 0) if self.has_rows else self._last_row
        self.table.show_rows(0, self._cells)
        self.pane.show_paper(None)
        self.outcome.clear()
        self._go.setEnabled(False)

    def _fetch(self, _: object = None) -> None:
        if self._reader != self._session.overview.you.name:
            self._forget()
        if self.isVisible():
            self._offer_questions()
            rank = partial(self._session.project.standings.current, self._score.value, self._weight.value)
            self._session.reporter.run(rank, partial(self._take, self._reader), patience=0.1)

    def _take(self, reader: str, standings: Standings) -> None:
        if reader != self._reader:
            return
        self._standings, self._numbers, was_empty = standings, {}, not self._rows
        self._given.offer(self._session.overview.round.outcomes)
        rules, is_vote = self._rules(), standings.scale.three_way
        self._rule.offer(rules, self._rule.value if self._rule.value in rules else "unanimous")
        self._rest.setText(f"and {self._words.to_decide[Decision.EXCLUDE].lower()} the rest")
        renamed = {"Ratings": "Scores × weights", "Mean": "Weighted"} if self._weight.value else {}
        renamed = {"Ratings": "Answers"} | renamed if self._score.value else renamed
        columns = {
            renamed.get(title, title): width and width + 30 * (title in renamed) for title, width in _COLUMNS.items()
        }
        if is_vote:
            self._means.setCurrentIndex(0)
        for only_for_numbers in (self._means, self._hint):
            only_for_numbers.setVisible(not is_vote)
        self._show()
        self.table.show_columns((_VOTE_COLUMNS if is_vote else columns) | {"No.": self._width_of_numbers()})
        if was_empty:
            self.table.go_to(self._last_row)

    def _show(self, _: object = None) -> None:
        standings, rule, calibrated = self._standings, self._rule.value, self._means.value
        self._best.setVisible(rule == "best")
        self._cut_off.setVisible(rule == "above")
        self._rest.setVisible(rule != "unanimous")
        self._given.show_choices(excludes=rule == "unanimous" or self._rest.isChecked())
        tie = standings.tie(self._best.value(), calibrated=calibrated) if rule == "best" else Tie()
        if tie != self._tie:
            self._tie, self._chosen = tie, set()
        self._choose.setVisible(bool(tie.papers))
        self._proposal = proposal = self._propose()
        self._ranked = standings.ranked(calibrated=calibrated)
        self._ranks = ranks(self._ranked, calibrated)
        self._rows = [*self._ranked, *standings.barred]
        self.table.show_rows(len(self._rows), self._cells)
        self.outcome.setText(self._describe_outcome())
        self._go.setEnabled(bool(proposal) and not self._session.overview.blinding)
        self.warning.setText(" ".join(self._warnings()))
        self.warning.setVisible(bool(self.warning.text()))
        self._open.setVisible(self._may_open)
        self._show_decision()

    def _propose(self) -> Proposal:
        standings, calibrated = self._standings, self._means.value
        if self._rule.value == "unanimous":
            return standings.unanimous()
        if self._rule.value == "best":
            proposal = standings.best(self._best.value(), calibrated=calibrated, chosen=self._chosen)
        else:
            proposal = standings.above(self._cut_off.value(), calibrated=calibrated)
        return standings.excluding_the_rest(proposal, self._unsettled) if self._rest.isChecked() else proposal

    @property
    def _unsettled(self) -> set[int]:
        """The tied papers that are neither included nor excluded, until the places have been filled."""
        has_places = len(self._chosen) < self._tie.places
        return {own.paper for own in self._tie.papers} - self._chosen if has_places else set()

    def _ask_about_tie(self) -> None:
        def take(chosen: set[int]) -> None:
            self._chosen = chosen
            self._show()
            self._services.notices.show_status("Your choice is marked →. Nothing is decided until you apply the rule.")

        ask_about_tie(self._services, self._tie, self._chosen, self._spell_ratings, take)

    def _spell_ratings(self, standing: Standing) -> str:
        spelled = [str(self._standings.scale.spell(point)) for point in standing.points]
        return ", ".join(
            [f"{own}×{weight:g}" for own, weight in zip(spelled, standing.weights, strict=False)] or spelled
        )

    def _describe_outcome(self) -> str:
        if self._session.overview.blinding:
            return ""
        if not self._ranked:
            return "Papers appear here once they have been rated."
        if all(standing.decision for standing in self._ranked):
            return "Every rated paper is decided, and no rule changes a decision. Undo, or change one below the table."
        if not self._proposal:
            return "This rule would decide nothing."
        counts = Counter(self._proposal.values())
        would = " and ".join(
            f"{self._words.to_decide[d].lower()} {count(counts[d], 'paper')}" for d in Decision if counts[d]
        )
        included = self._standings.included
        earlier = "Earlier decisions stay."
        if self._rule.value == "best" and included:
            earlier = f"The {included:,} {self._words.decided[Decision.INCLUDE].lower()} already count among the best."
        return f"This would {would}, marked → below. {earlier}"

    def _warnings(self) -> list[str]:
        if blinding := self._session.overview.blinding:
            return [_STILL_BLIND if self._session.overview.chairs_a_blind_round else blinding]
        warnings, groups = [], self._standings.groups
        if len(groups) > 1 and self._means.value:
            named = "; ".join(", ".join([*group[:4], "…"] if len(group) > 4 else group) for group in groups[:4])
            warnings.append(f"{len(groups)} groups share no reviewer ({named}), so calibration cannot compare them.")
        if self._unsettled:
            tied, places = (
                self._tie.papers,
                "the last place" if self._tie.places == 1 else f"the last {self._tie.places:,} places",
            )
            where = "" if self._standings.scale.three_way else f" at {score(tied[0], self._means.value):.2f}"
            warnings.append(
                f"{len(tied):,} papers are tied{where} for {places}. "
                "Those marked “tied” stay undecided until you choose among them."
            )
        warnings += self._given.over_quota(self._proposal, self._session.overview.totals.round_outcomes)
        if contested := [self._number(at) for at, own in enumerate(self._ranked) if own.versions]:
            warnings.append(f"Decided differently in two copies, and left to you: no. {first_few(contested, 8)}.")
        if self._rest.isChecked() and self._rule.value != "unanimous":
            told_of = {*self._proposal, *(own.paper for own in self._tie.papers if self._unsettled)}
            if late := sum(own.is_open and own.awaited > 0 and own.paper not in told_of for own in self._ranked):
                warnings.append(f"Left undecided until all reviews are in: {count(late, 'paper')} of the rest.")
        if barred := len(self._standings.barred):
            warnings.append(
                f"You have a conflict of interest with {count(barred, 'paper')}, listed last, which no rule decides."
            )
        if self._ranked and (unrated := self._session.overview.totals.in_round - len(self._rows)) > 0:
            lacking = "that answer" if self._score.value else "a rating"
            warnings.append(f"Not listed, for lack of {lacking}: {count(unrated, 'paper')}.")
        planned = self._session.overview.round.per_paper
        if few := sum(len(s.points) < planned for s in self._ranked if s.paper in self._proposal):
            warnings.append(f"This would decide {count(few, 'paper')} with fewer ratings than were planned.")
        return warnings

    def _number(self, at: int) -> str:
        """Short numbers are read for a screenful of rows at a time."""
        if self._rows[at].paper not in self._numbers:
            near = [own.paper for own in self._rows[max(at - _NUMBERS_AT_ONCE // 4, 0) :][:_NUMBERS_AT_ONCE]]
            loaded = self._session.project.papers.load(near)
            self._numbers |= {number: cells.short_id(loaded[number]) if number in loaded else "" for number in near}
        return self._numbers[self._rows[at].paper]

    def _width_of_numbers(self) -> int:
        """Some files give their papers long ids."""
        widths = (
            self.table.fontMetrics().horizontalAdvance(self._number(at)) for at in range(min(len(self._rows), 10))
        )
        return min(max(max(widths, default=0) + 24, _COLUMNS["No."]), _WIDEST_NUMBER)

    def _cells(self, at: int) -> list[str]:
        standing, proposed = self._rows[at], self._proposal.get(self._rows[at].paper)
        decided = standing.outcome or (self._words.decided[standing.decision] if standing.decision else "")
        if isinstance(standing, Barred):
            if self._standings.scale.three_way:  # its columns are too narrow for the words
                return [self._number(at), f"{_BARRED}: {standing.heading}", "", "", "", "", decided]
            return [self._number(at), standing.heading, _BARRED, "", "", "", decided]
        ratings = self._spell_ratings(standing)
        if standing.awaited:
            ratings += f"  (+{standing.awaited} {'unseen' if self._session.overview.blinding else 'not in'})"
        decision = f"→ {self._given.name_for(proposed) or self._words.to_decide[proposed].lower()}" if proposed else ""
        if proposed is Decision.EXCLUDE and standing.reason and self._rule.value == "unanimous":
            decision += f": {standing.reason}"
        if standing.paper in self._unsettled:
            decision = "tied"
        if standing.versions:
            decision = "two decisions"
        if (scale := self._standings.scale).three_way:
            figures = [str(standing.points.count(scale.read(vote)) or "") for vote in Decision]
        else:
            figures = [ratings, f"{standing.mean:.2f}", f"{standing.calibrated:.2f}"]
        return [self._number(at), standing.heading, *figures, self._ranks[at], decided or decision]

    def _apply(self) -> None:
        follows_ratings = self._rule.value == "unanimous"
        reason, own = ("Rated low by all", self._standings.reasons) if follows_ratings else ("Below the cut-off", {})
        outcomes = self._given.names
        self._session.edit(partial(self._session.project.decisions.set_each, self._proposal, reason, own, outcomes))
