"""Shows a plan before it is applied, and lets any review be given to someone else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from annotator.core.wording import count, quoted
from annotator.project.reviewing.assignments import AssignReport
from annotator.project.reviewing.plans import Pairing, Plan
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.session import Session
from annotator.ui.widgets.bars import Bar, Bars
from annotator.ui.widgets.controls import button, column, frame, label, row, scrolling
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.tables import Table

_EXPERTISE_COLUMN = 2
_NARROWEST_WITH_LOADS = 900


class PlanSheet(QObject):
    def __init__(self, session: Session, dialogs: Dialogs, plan: Plan) -> None:
        super().__init__()
        self._session = session
        self._plan = replace(plan, pairings=sorted(plan.pairings, key=lambda p: p.bid + p.expertise))
        self._title, self._gaps = label(role="subtitle"), label(role="warning", wrap=True)
        self._loads = Bars()
        self._table = Table("Planned reviews", {"Paper": 0, "Reviewer": 150, "Expertise": 84, "Why": 0})
        self._other = Dropdown("Give this review to", self._give)
        self._other.setMinimumWidth(220)
        self._go = button("Apply the plan", dialogs.closing(self._apply), "primary")
        side = frame(
            column(label("Loads afterwards", "section"), scrolling(frame(column(self._loads, None), "page"), "Loads"))
        )
        side.setFixedWidth(300)
        self._table.setColumnHidden(_EXPERTISE_COLUMN, not any(pairing.expertise for pairing in plan.pairings))
        has_scores = any(p.bid or p.expertise for p in plan.pairings)
        heading = "New reviews, the weakest matches first" if has_scores else "New reviews"
        pairs = column(label(heading, "section"), self._table)
        buttons = row(label("Give it to"), self._other, None, button("Cancel", dialogs.dismiss), self._go)
        content = column(self._title, self._gaps, row(side, pairs, spacing=24), buttons, spacing=12)
        dialogs.open("Plan", content, self._table, default=self._go, full=True)
        self.setParent(dialogs.sheet)
        side.setVisible(dialogs.width() >= _NARROWEST_WITH_LOADS)
        self._table.selectionModel().currentChanged.connect(self._offer)
        self._show()

    @property
    def _current(self) -> Pairing | None:
        return self._plan.pairings[self._table.row] if self._table.row >= 0 else None

    def _show(self) -> None:
        plan, added = self._plan, self._plan.added
        again = f", in place of {len(plan.withdrawn):,}" if plan.withdrawn else ""
        self._title.setText(
            f"Plan: {count(len(plan.pairings), 'new review')}{again}, for {plan.per_paper} on each paper"
        )
        self._gaps.setText(" ".join(_warnings(plan)))
        self._gaps.setVisible(bool(self._gaps.text()))
        totals = {name: load.kept + added[name] for name, load in plan.loads.items()}
        most, bars = max(totals.values()) or 1, []
        for name, load in plan.loads.items():
            limit = "" if load.capacity is None else f", at most {load.capacity:,}"
            new = f" (+{added[name]:,})" if load.kept else ""
            bars.append(Bar(name, totals[name] / most, f"{totals[name]:,}{limit}{new}"))
        self._loads.show_bars(bars)
        self._table.show_rows(len(plan.pairings), partial(_cells, plan))
        self._go.setEnabled(bool(plan.pairings or plan.withdrawn))
        self._offer()

    def _offer(self) -> None:
        pairing = self._current
        self._other.setEnabled(pairing is not None and not pairing.has_rated)
        if pairing is not None:
            names = [pairing.reviewer, *self._plan.alternatives(pairing)]
            self._other.offer({**{name: name for name in names}, None: "Nobody"}, pairing.reviewer)

    def _give(self, reviewer: str | None) -> None:
        if (pairing := self._current) and reviewer != pairing.reviewer:
            self._plan = self._plan.with_other(pairing, reviewer)
            self._show()

    def _apply(self) -> None:
        session = self._session

        def done(report: AssignReport) -> None:
            session.announce(report.changed)
            session.reshaped.emit()

        session.writer.write(partial(session.project.assignments.apply, self._plan), done)


def _warnings(plan: Plan) -> Iterator[str]:
    if plan.gaps:
        headings = {id_: quoted(heading) for id_, heading in plan.titles.values()}
        shortfall = re.sub(r"\bp[a-z2-7]{12}\b", lambda found: headings.get(found[0], found[0]), plan.shortfall)
        yield f"{count(plan.unfilled, 'review')} unfilled: {shortfall}"
    if unwanted := sum(pairing.bid < 0 for pairing in plan.pairings):
        yield f"Given to somebody who would rather not, to fill the reviews evenly: {count(unwanted, 'review')}."


def _cells(plan: Plan, at: int) -> list[str]:
    pairing = plan.pairings[at]
    return [
        plan.titles[pairing.paper][1],
        pairing.reviewer,
        f"{pairing.expertise:.3f}" if pairing.expertise else "",
        pairing.why,
    ]
