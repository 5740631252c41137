"""The screen that ranks the rated papers, and previews a rule before it decides many of them."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox

from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import count, quoted
from annotator.project.reviewing.ranking import Proposal, Standing, Standings, score
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.dropdown import Dropdown
from annotator.ui.parts.page import Page
from annotator.ui.parts.tables import Table
from annotator.ui.parts.verdict_marks import WORDS
from annotator.ui.session import Session

_RULES = {"unanimous": "Follow unanimous ratings", "best": "Include the best", "above": "Include means of at least"}
_CALIBRATED = "A calibrated mean corrects for reviewers who rate everything higher or lower than the others do."


class RankingScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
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
    def has_rows(self) -> bool:
        return bool(self._ranked)

    can_decide = has_rows

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        paper = self._ranked[self.table.row].paper
        self._session.edit(partial(self._session.project.decisions.set, paper, decision, reason))

    def _open_paper(self) -> None:
        self.papers_wanted.emit(f"id:{self._session.project.papers.get(self._ranked[self.table.row].paper).id}")

    def _fetch(self) -> None:
        if self.isVisible():
            self._session.reporter.run(self._session.project.standings.current, self._take, 0.1)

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
        made = Counter(proposal.values())
        would = " and ".join(f"{decision} {count(made[decision], 'paper')}" for decision in Decision if made[decision])
        idle = "This rule would decide nothing." if self._ranked else "Papers appear here once they have been rated."
        had = sum(standing.decision is Decision.INCLUDE for standing in self._ranked)
        stay = (
            f"The {had:,} included already count among the best."
            if rule == "best" and had
            else "Earlier decisions stay."
        )
        self.outcome.setText(f"This would {would}, marked → below. {stay}" if would else idle)
        self._go.setEnabled(bool(proposal) and not self._session.overview.blinding)
        self.warning.setText(" ".join(self._warnings()))
        self.warning.setVisible(bool(self.warning.text()))

    def _warnings(self) -> list[str]:
        if blinding := self._session.overview.blinding:
            return [blinding]
        found, groups = [], self._standings.groups
        if len(groups) > 1:
            named = "; ".join(", ".join(group[:4]) + ", …" * (len(group) > 4) for group in groups[:4])
            found.append(f"{len(groups)} groups share no reviewer ({named}), so calibration cannot compare them.")
        sides = [
            [s for s in self._ranked if not s.decision and (self._proposal.get(s.paper) is Decision.INCLUDE) == side]
            for side in (True, False)
        ]
        if (
            self._rule.value == "best"
            and all(sides)
            and score(sides[0][-1], self._means.value) == score(sides[1][0], self._means.value)
        ):
            found.append(f"The last place is tied: {quoted(sides[1][0].heading)} has the same mean, and is left out.")
        if few := sum(
            len(s.points) < self._session.overview.round.per_paper for s in self._ranked if s.paper in self._proposal
        ):
            found.append(f"{few:,} of the papers that this would decide have fewer ratings than were planned.")
        return found

    def _cells(self, row_: int) -> list[str]:
        standing, proposed = self._ranked[row_], self._proposal.get(self._ranked[row_].paper)
        ratings = ", ".join(str(self._standings.scale.spell(point)) for point in standing.points)
        ratings += f"  (+{standing.awaited} not in)" * bool(standing.awaited)
        decision = WORDS[standing.decision] if standing.decision else f"→ {proposed}" if proposed else ""
        return [
            f"{row_ + 1:,}",
            standing.heading,
            ratings,
            f"{standing.mean:.2f}",
            f"{standing.calibrated:.2f}",
            decision,
        ]

    def _apply(self) -> None:
        reason = "Rated low by all" if self._rule.value == "unanimous" else "Below the cut-off"
        self._session.edit(partial(self._session.project.decisions.set_each, self._proposal, reason))
