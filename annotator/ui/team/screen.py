"""The screen where reviewers are added, given papers and followed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from annotator.core.wording import count, quoted
from annotator.project.assignments import AssignReport
from annotator.project.reviewers import Reviewer
from annotator.ui.panel.choices import Choice, Choices
from annotator.ui.parts.controls import (
    ElidedLabel,
    Field,
    button,
    column,
    empty,
    frame,
    label,
    progress_bar,
    row,
    scrolling,
    show_progress,
)
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session

_INTRODUCTION = "Add the people who will rate, then give each paper to some of them. Each gets a queue of their own."
_MOST_PER_PAPER = 8


class TeamScreen(QFrame):
    left = Signal()
    work_as_wanted = Signal(str)

    def __init__(self, session: Session, sheets: Sheets) -> None:
        super().__init__()
        self.setObjectName("page")
        self._session = session
        self._project = session.project
        self._sheets = sheets
        self._shown: Sequence[Reviewer] = ()
        self._per_paper = 2
        self.name = Field("Name of a new reviewer", "A name, or several with commas between")
        self.name.returnPressed.connect(self._add)
        self._people = QGridLayout()
        self._people.setSpacing(8)
        self._people.setColumnStretch(0, 1)
        self._choices = Choices()
        self._choices.picked.connect(self._pick)
        self._assign = button("Assign", self._top_up, "primary")
        self.outlook = label(role="muted", wrap=True)
        people = column(self._people, 4, row(self.name, button("Add", self._add, name="Add reviewers")), margins=16)
        assigning = column(
            row(label("Reviewers for each paper"), 4, self._choices, None, self._assign), self.outlook, margins=16
        )
        page = frame(
            column(
                row(label("Reviewers", "title"), None, button("Back to the papers", self.left.emit)),
                label(_INTRODUCTION, "muted", wrap=True),
                8,
                frame(people, "card"),
                12,
                label("Assign papers", "subtitle"),
                frame(assigning, "card"),
                None,
            )
        )
        page.setMaximumWidth(780)
        centred = row(None, page, None, margins=28)
        centred.setStretch(1, 20)
        self.setLayout(column(scrolling(frame(centred, "page"), "Reviewers")))
        session.overview_changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        overview = self._session.overview
        if overview.reviewers != self._shown:
            self._shown = overview.reviewers
            empty(self._people)
            for line, reviewer in enumerate(overview.reviewers):
                self._add_line(line, reviewer)
        pool = sum(reviewer.assignable for reviewer in overview.reviewers)
        given = sum(reviewer.assigned for reviewer in overview.reviewers)
        most = min(max(pool, 3), _MOST_PER_PAPER)
        self._per_paper = min(self._per_paper, most)
        self._choices.offer([Choice(n, str(n), f"{count(n, 'reviewer')} for each paper") for n in range(1, most + 1)])
        self._choices.setFixedWidth(44 * most)
        self._choices.show_value(self._per_paper)
        self._assign.setEnabled(bool(pool and overview.totals.papers))
        self.outlook.setText(_outlook(overview.totals.papers, pool, self._per_paper, given))

    def _add_line(self, line: int, reviewer: Reviewer) -> None:
        name, reviewers = reviewer.name, self._project.reviewers
        roles = ", ".join(role for role, has in (("you", reviewer.is_you), ("chair", reviewer.is_chair)) if has)
        self._people.addWidget(frame(row(ElidedLabel(name, "strong"), label(roles, "muted"), None)), line, 0)
        if reviewer.assigned:
            bar = progress_bar(f"Progress of {name}", 140)
            show_progress(bar, reviewer.done, reviewer.assigned)
            self._people.addWidget(bar, line, 1)
        self._people.addWidget(label(_progress(reviewer), "muted"), line, 2, Qt.AlignmentFlag.AlignRight)
        work_as = button("Open queue", partial(self.work_as_wanted.emit, name), "link", name=f"Work as {name}")
        work_as.setToolTip("Switch to this reviewer and open their queue")
        rename = button("Rename", partial(self._rename, name), "link", name=f"Rename {name}")
        if reviewer.assignable:
            toggle = button(
                "Retire", partial(self._session.edit, partial(reviewers.retire, name)), "link", name=f"Retire {name}"
            )
            toggle.setToolTip("Take back their unrated papers and give them no more. Their ratings stay.")
        else:
            toggle = button(
                "Give papers",
                partial(self._session.edit, partial(reviewers.add, name)),
                "link",
                name=f"Give papers to {name}",
            )
            toggle.setToolTip("Count them in when papers are assigned")
        for place, widget in enumerate((work_as, rename, toggle), 3):
            self._people.addWidget(widget, line, place)

    def _add(self) -> None:
        if names := [name for name in self.name.text().split(",") if name.strip()]:
            self._session.edit(lambda: self._project.reviewers.add(*names), lambda _: self.name.clear())

    def _rename(self, old: str) -> None:
        def rename(new: str) -> None:
            self._session.edit(lambda: self._project.reviewers.rename(old, new))

        self._sheets.ask(f"Rename {quoted(old)}", old, "Rename", rename, "Another reviewer’s name merges the two.")

    def _pick(self, per_paper: int | None) -> None:
        self._per_paper = per_paper or self._per_paper
        self._show()

    def _top_up(self) -> None:
        self._assign.setFocus()  # or the next single key would be typed into a name
        self._session.run(partial(self._project.assignments.top_up, self._per_paper), self._report)

    def _report(self, report: AssignReport) -> None:
        self._session.report(report.changed)
        if report.unfilled:
            self._session.failed.emit(f"{count(report.unfilled, 'review')} unfilled: {report.reason}")
        elif not report.added:
            self._session.told.emit("Every paper has that many reviewers already.", False)


def _progress(reviewer: Reviewer) -> str:
    if reviewer.assigned:
        return f"{reviewer.done:,} of {reviewer.assigned:,} rated"
    if reviewer.rated:
        return f"{reviewer.rated:,} rated"
    return "no papers yet" if reviewer.assignable else "gets no papers"


def _outlook(papers: int, pool: int, per_paper: int, given: int) -> str:
    if not pool:
        return "Add a reviewer above to start. To rate papers yourself too, choose “Give papers” beside your name."
    if not papers:
        return "There are no papers yet. Import some, then come back."
    reviews = papers * min(per_paper, pool)
    low, spare = divmod(reviews, pool)
    each = f"{low:,} or {low + 1:,}" if spare else f"{low:,}"
    short = f" With {count(pool, 'reviewer')}, a paper cannot have more than {pool}." if per_paper > pool else ""
    plan = f"{count(papers, 'paper')} make {count(reviews, 'review')}: {each} for each reviewer."
    if given:
        plan = f"{count(given, 'review')} assigned so far, and none will move. Papers with fewer than {per_paper} "
        plan += "get more, from the reviewers who have least."
    return f"{plan}{short} To assign by hand, select papers in the list and press A."
