"""The screen that sets the reviewers' answers side by side, and settles each difference by one key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSplitter, QStackedWidget

from annotator.core.fields.definitions import Value
from annotator.core.wording import count
from annotator.project.fields.comparing import ComparedPaper, ComparedQuestion, Comparison
from annotator.ui.features.fields.answer_rows import AnswerRow, side_by_side
from annotator.ui.features.fields.final_sheet import ask_final_value
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, empty, frame, label, scrolling
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.paper_page import PaperPage, PassageMark
from annotator.ui.widgets.paper_view import PaperView
from annotator.ui.widgets.screen import Screen

_NARROWEST_WITH_A_LIST = 900
_KEYS = "↑↓ question · 1, 2… take that reviewer’s answer · E give another · 0 clear · N, P next and previous paper"


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str
    paper: int


class AnswersScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._session = services, services.session
        self.comparison: Comparison | None = None
        self.row, self._has_undone, self._is_listing = -1, False, False
        self._rows: list[AnswerRow] = []
        self._papers: Sequence[ComparedPaper] = ()
        self.list: LineList[_Line] = LineList("Papers with answers", services.theme)
        self.summary, self._blank, self._view = label(role="muted"), Blank(services.theme), PaperView(services.theme)
        self._heading, self._names, self._lines = ElidedLabel(role="strong"), column(), column(spacing=0)
        self._area = scrolling(frame(column(self._lines, None, margins=(8, 0, 8, 8)), "page"), "Answers")
        self._names.setContentsMargins(8, 0, 8, 0)
        self._heading.setContentsMargins(16, 10, 16, 0)
        keys = label(_KEYS, "muted", wrap=True)
        keys.setContentsMargins(16, 4, 16, 8)
        panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        for pane in (self.list, frame(column(self._heading, self._names, self._area, keys, spacing=2)), self._view):
            panes.addWidget(pane)
        panes.setStretchFactor(1, 1)
        panes.setSizes([230, 700, 380])
        self._stack = QStackedWidget()
        self._stack.addWidget(panes)
        self._stack.addWidget(self._blank)
        self._with_abstract = QCheckBox("Abstract")
        self._with_abstract.setAccessibleName("Show the abstract")
        self._with_abstract.toggled.connect(self._view.setVisible)
        self._view.hide()
        self.summary.setContentsMargins(0, 0, 12, 0)
        self._read = button("Read it", self._open_paper, name="Read this paper")
        self._stepped = self
        self.lay_out("Answers", [self.summary, self._with_abstract, self._read], self._stack)
        self.list.selectionModel().currentChanged.connect(self._show_paper)
        self._session.overview_changed.connect(self._fetch)
        self._session.history_stepped.connect(self._note_undo)
        self._session.changed.connect(self._follow_undo)

    def open(self) -> None:
        self.comparison, papers = None, self._services.project.comparisons.all()
        self._show_papers(papers, next((own.paper for own in papers if own.unsettled), None))
        self.setFocus()

    def go_to(self, row: int) -> None:
        """Goes to a question."""
        self.row = max(0, min(row, len(self._rows) - 1)) if self._rows else -1
        for at, line in enumerate(self._rows):
            line.show_current(at == self.row)
        QTimer.singleShot(0, self, self._bring_into_sight)

    def step_paper(self, step: int) -> None:
        self.list.go_to(self.list.row + step)

    def take_answer(self, place: int) -> None:
        """Makes the answer of the reviewer in this place the final value."""
        answers = self._current.answers[place] if place < len(self._current.answers) else ()
        if counting := [answer.value for answer in answers if answer.absence is None]:
            self.settle(counting[0])
        else:
            self._services.notices.show_status(f"There is no answer {place + 1} to take.")

    def ask_value(self) -> None:
        ask_final_value(self._services, self._current, self.settle)

    def settle(self, value: Value | None) -> None:
        """Keys wait until the next difference is shown, so that a second key is never for the same one."""
        assert self.comparison is not None
        answers, paper = self._services.project.answers, self.comparison.paper.number
        change = partial(answers.set, paper, self._current.question.id, value, final=True)
        self._session.edit(change, lambda _: self._show_paper() if value is None else self._go_on())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setVisible(self.width() >= _NARROWEST_WITH_A_LIST)

    @property
    def _current(self) -> ComparedQuestion:
        assert self.comparison is not None
        return self.comparison.questions[self.row]

    def _go_on(self) -> None:
        """To the next difference that is unsettled, on this paper or else on the next that has one."""
        self._show_paper()
        questions = self.comparison.questions if self.comparison else ()
        if unsettled := [at for at, own in enumerate(questions) if own.is_unsettled]:
            self.go_to(next((at for at in unsettled if at > self.row), unsettled[0]))
        elif later := [at for at, own in enumerate(self._papers) if own.unsettled and at > self.list.row]:
            self.list.go_to(later[0])

    def _note_undo(self) -> None:
        self._has_undone = self.isVisible()

    def _fetch(self) -> None:
        if self.isVisible():
            self._session.reporter.run(self._services.project.comparisons.all, self._follow, patience=0.1)

    def _follow_undo(self, touched: Sequence[int] | None) -> None:
        """It leads back to the difference that it has opened again."""
        has_undone, self._has_undone, numbers = self._has_undone, False, [own.paper for own in self._papers]
        if has_undone and touched and touched[0] in numbers:
            self.comparison = None
            self.list.go_to(numbers.index(touched[0]))
            self._show_paper()

    def _follow(self, papers: Sequence[ComparedPaper]) -> None:
        self._show_papers(papers, self.list.current.paper if self.list.current else None)

    def _show_papers(self, papers: Sequence[ComparedPaper], current: int | None) -> None:
        overview = self._session.overview
        papers = () if overview.blinding and not overview.you.is_chair else papers
        self._papers, numbers = papers, [own.paper for own in papers]
        self._is_listing = True
        self.list.show_lines(list(map(_line, papers)), numbers.index(current) if current in numbers else 0)
        self._is_listing = False
        unsettled = sum(own.unsettled for own in papers)
        self.summary.setText(f"{count(unsettled, 'difference')} to settle" if unsettled else "Nothing to settle")
        self._blank.advise(self._advice())
        self._stack.setCurrentIndex(0 if papers else 1)
        for control in (self.summary, self._with_abstract, self._read):
            control.setVisible(bool(papers))
        self._show_paper()

    def _advice(self) -> Advice:
        overview = self._session.overview
        if not overview.fields.form:
            return Advice("list-dashes", "This round has no form", "Once it has one, the answers are compared here.")
        if overview.blinding and not overview.you.is_chair:
            return Advice("eye-slash", "Hidden by blinding", overview.blinding)
        if overview.blinding:
            text = "The round is blind, so a paper appears here once each of its reviews has every required answer."
            return Advice("eye-slash", "No paper has all its reviews yet", text)
        return Advice("git-diff", "No answers yet", "Papers appear here once somebody has answered the form.")

    def _show_paper(self) -> None:
        if self._is_listing:
            return
        before, line = self.comparison, self.list.current
        self.comparison = comparison = self._services.project.comparisons.of(line.paper) if line else None
        if comparison == before and comparison is not None:
            return
        empty(self._lines)
        empty(self._names)
        self._rows = []
        if comparison is not None:
            self._lay_out(comparison)
        is_same = before is not None and comparison is not None and before.paper.id == comparison.paper.id
        questions = comparison.questions if comparison else ()
        self.go_to(self.row if is_same else next((at for at, own in enumerate(questions) if own.is_unsettled), 0))
        self.moved.emit()

    def _lay_out(self, comparison: Comparison) -> None:
        paper, reviewers = comparison.paper, comparison.reviewers
        ratings = {rating.reviewer: f" · rated {rating.value}" for rating in paper.ratings if rating.counts}
        names = [f"{at}  {name}{ratings.get(name, '')}" for at, name in enumerate(reviewers, 1)]
        self._heading.setText(f"{self.list.row + 1:,} of {len(self._papers):,}   {paper.heading}")
        self._names.addWidget(
            frame(side_by_side(label(), [ElidedLabel(name, "section") for name in (*names, "Final")]))
        )
        for at, compared in enumerate(comparison.questions):
            line = AnswerRow(paper, compared, reviewers)
            line.chosen.connect(partial(self.go_to, at))
            line.taken.connect(self.take_answer)
            line.final_wanted.connect(self.ask_value)
            self._lines.addWidget(line)
            self._rows.append(line)
        evidence = [own for compared in comparison.questions for marked in compared.evidence for own in marked]
        is_numbered = shows_numbers(self._services.session.overview)
        self._view.show_page(PaperPage(paper, 10.5 * 96 / self.logicalDpiY(), is_numbered=is_numbered))
        self._view.mark([PassageMark(own.passage, f"highlight_{own.colour}") for own in evidence], [])

    def _bring_into_sight(self) -> None:
        if self._rows:
            self._area.ensureWidgetVisible(self._rows[self.row], 0, 40)

    def _open_paper(self) -> None:
        if self.comparison is not None:
            self.paper_wanted.emit(self.comparison.paper.id)


def _line(own: ComparedPaper) -> _Line:
    state = f"{own.unsettled:,} to settle" if own.unsettled else "Settled" if own.differing else "No differences"
    return _Line(own.heading, state, own.paper)
