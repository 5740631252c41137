"""The screen that ranks the rated papers, and previews a rule before it decides many of them."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox

from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import count, quoted
from annotator.project.reviewing.ranking import Proposal, Standing, Standings, score
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.tables import Table
from annotator.ui.widgets.verdict_marks import WORDS

_RULES = {"unanimous": "Follow unanimous ratings", "best": "Include the best", "above": "Include means of at least"}
_CALIBRATED = "A calibrated mean corrects for reviewers who rate everything higher or lower than the others do."


class RankingScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session = services.session
        self._session = session
        self._standings = Standings((), Scale(), {}, ())
        self._ranked: list[Standing] = []
        self._proposal: Proposal = {}
        self._rule, self._means = Dropdown("Rule", self._show), Dropdown("Rank by", self._show)
        self._rule.offer(_RULES, "unanimous")
        self._means.offer({False: "Rank by mean", True: "Rank by calibrated mean"}, False)
        self._best, self._cut_off = QSpinBox(minimum=1, maximum=1_000_000, value=10), QDoubleSpinBox(singleStep=0.1)
        self._cut_off.setRange(-999, 999)
        self._cut_off.setValue(4)
        self._rest = QCheckBox("and exclude the rest")
        for control, name in ((self._best, "How many"), (self._cut_off, "Cut-off"), (self._rest, "Exclude the rest")):
            control.setAccessibleName(name)
        for box in (self._rule, self._means):
            box.setMinimumWidth(215)
        self._go = button("Apply", self._apply, "primary", name="Apply the rule")
        self.outcome, self.warning = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.table = Table(
            "Ranking", {"#": 56, "Paper": 0, "Ratings": 170, "Mean": 64, "Calibrated": 88, "Decision": 130}
        )
        rule = row(self._rule, self._best, self._cut_off, self._rest, None, self._go)
        hint = label(f"I, M and X decide the selected paper; Enter opens it. {_CALIBRATED}", "muted", wrap=True)
        self._stepped = self.table
        self.lay_out("Decide", [self._means], column(rule, self.outcome, self.warning, self.table, hint, margins=14))
        for changed in (self._best.valueChanged, self._cut_off.valueChanged, self._rest.toggled):
            changed.connect(self._show)
        self.table.activated.connect(self._open_paper)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._fetch()
        self.table.setFocus()

    @property
    def can_decide(self) -> bool:
        return self.has_rows

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        paper = self._ranked[self.table.row].paper
        self._session.edit(partial(self._session.project.decisions.set, paper, decision, reason))

    def _open_paper(self) -> None:
        self.papers_wanted.emit(f"id:{self._session.project.papers.get(self._ranked[self.table.row].paper).id}")

    def _fetch(self) -> None:
        if self.isVisible():
            self._session.reporter.run(self._session.project.standings.current, self._take, patience=0.1)

    def _take(self, standings: Standings) -> None:
        self._standings = standings
        self._show()
        self.moved.emit()

    def _show(self, _: object = None) -> None:
        standings, rule, calibrated = self._standings, self._rule.value, self._means.value
        self._best.setVisible(rule == "best")
        self._cut_off.setVisible(rule == "above")
        self._rest.setVisible(rule != "unanimous")
        proposal = standings.unanimous()
        if rule != "unanimous":
            best = standings.best(self._best.value(), calibrated=calibrated)
            proposal = best if rule == "best" else standings.above(self._cut_off.value(), calibrated=calibrated)
            proposal = standings.excluding_the_rest(proposal) if self._rest.isChecked() else proposal
        self._proposal, self._ranked = proposal, standings.ranked(calibrated=calibrated)
        self.table.show_rows(len(self._ranked), self._cells)
        self.outcome.setText(self._describe_outcome())
        self._go.setEnabled(bool(proposal) and not self._session.overview.blinding)
        self.warning.setText(" ".join(self._warnings()))
        self.warning.setVisible(bool(self.warning.text()))

    def _describe_outcome(self) -> str:
        if not self._proposal:
            return (
                "This rule would decide nothing." if self._ranked else "Papers appear here once they have been rated."
            )
        counts = Counter(self._proposal.values())
        would = " and ".join(f"{d} {count(counts[d], 'paper')}" for d in Decision if counts[d])
        included = sum(standing.decision is Decision.INCLUDE for standing in self._ranked)
        earlier = "Earlier decisions stay."
        if self._rule.value == "best" and included:
            earlier = f"The {included:,} included already count among the best."
        return f"This would {would}, marked → below. {earlier}"

    def _warnings(self) -> list[str]:
        if blinding := self._session.overview.blinding:
            return [blinding]
        warnings, groups = [], self._standings.groups
        if len(groups) > 1:
            named = "; ".join(", ".join([*group[:4], "…"] if len(group) > 4 else group) for group in groups[:4])
            warnings.append(f"{len(groups)} groups share no reviewer ({named}), so calibration cannot compare them.")
        if self._rule.value == "best" and (tied := self._left_out_by_a_tie()):
            warnings.append(f"The last place is tied: {quoted(tied.heading)} has the same mean, and is left out.")
        planned = self._session.overview.round.per_paper
        if few := sum(len(s.points) < planned for s in self._ranked if s.paper in self._proposal):
            warnings.append(f"{few:,} of the papers that this would decide have fewer ratings than were planned.")
        return warnings

    def _left_out_by_a_tie(self) -> Standing | None:
        """The best paper that the rule leaves out, if it scores as much as the last that it includes."""
        undecided = [standing for standing in self._ranked if not standing.decision]
        included = [s for s in undecided if self._proposal.get(s.paper) is Decision.INCLUDE]
        left_out = [s for s in undecided if self._proposal.get(s.paper) is not Decision.INCLUDE]
        calibrated = self._means.value
        if included and left_out and score(included[-1], calibrated) == score(left_out[0], calibrated):
            return left_out[0]
        return None

    def _cells(self, at: int) -> list[str]:
        standing, proposed = self._ranked[at], self._proposal.get(self._ranked[at].paper)
        ratings = ", ".join(str(self._standings.scale.spell(point)) for point in standing.points)
        if standing.awaited:
            ratings += f"  (+{standing.awaited} not in)"
        decision = f"→ {proposed}" if proposed else ""
        if standing.decision:
            decision = WORDS[standing.decision]
        return [
            f"{at + 1:,}",
            standing.heading,
            ratings,
            f"{standing.mean:.2f}",
            f"{standing.calibrated:.2f}",
            decision,
        ]

    def _apply(self) -> None:
        reason = "Rated low by all" if self._rule.value == "unanimous" else "Below the cut-off"
        self._session.edit(partial(self._session.project.decisions.set_each, self._proposal, reason))
