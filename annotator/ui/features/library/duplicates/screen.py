"""The screen where doubtful pairs are answered, and automatic merges are audited."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.core.wording import count
from annotator.project.library.duplicates import Question
from annotator.ui.features.library.duplicates.comparison import Comparison, Side
from annotator.ui.features.library.duplicates.copies import sources_of
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import button, column, frame, label, row
from annotator.ui.widgets.flow_layout import FlowLayout
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.screen import Screen

ASKED, MERGED = "asked", "merged"
_NARROWEST_WITH_A_LIST = 900
_NOTHING = {
    ASKED: ("Nothing to check", "When an import brings a paper that may be a copy of another, the pair waits here."),
    MERGED: (
        "No merges to audit",
        "Merges are listed here until you confirm them. Identical copies need none.",
    ),
}


class DuplicatesScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._session = session
        self._duplicates = session.project.duplicates
        self._tab = ASKED
        self._pairs: dict[str, Sequence[Question]] = {ASKED: (), MERGED: ()}
        self._tabs = Choices(theme)
        self._tabs.setFixedWidth(380)
        self.list: LineList[Question] = LineList("Pairs", theme)
        self.comparison, self.blank = Comparison(theme), Blank(theme)
        self.reason, self._position = label(role="strong", wrap=True), label(role="muted")
        self._same = button("", partial(self.answer, same=True), "primary", name="Same paper")
        self._different = button("", partial(self.answer, same=False), name="Different papers")
        self._same_study = button("Same study (R)", self.answer_same_study, name="Same study")
        self._same_study.setToolTip("Two papers that report one study, such as a meeting’s abstract and the article")
        skip = button("Skip (S)", partial(self.step, 1), name="Skip")
        answers = row(
            FlowLayout(self._same, self._same_study, self._different, skip), self._position, margins=(16, 10, 16, 10)
        )
        answers.setStretch(0, 1)
        detail = column(row(self.reason, margins=(17, 12, 16, 0)), self.comparison, frame(answers, "status"), spacing=0)
        pairs = QSplitter(childrenCollapsible=False, handleWidth=1)
        pairs.addWidget(self.list)
        pairs.addWidget(frame(detail))
        pairs.setStretchFactor(1, 1)
        pairs.setSizes([280, 900])
        self._stack = QStackedWidget()
        self._stack.addWidget(pairs)
        self._stack.addWidget(self.blank)
        self._stepped = self.list
        self.lay_out("Duplicates", [self._tabs], self._stack)
        self._tabs.picked.connect(lambda tab: self.show_tab(tab or self._tab))
        self.list.selectionModel().currentChanged.connect(self._show_pair)
        session.reshaped.connect(self._fetch)

    def open(self) -> None:
        """Opens at the questions, or at the merges if there are none."""
        self._pairs = self._read()
        self.show_tab(MERGED if self._pairs[MERGED] and not self._pairs[ASKED] else ASKED)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setVisible(self.width() >= _NARROWEST_WITH_A_LIST)

    def go_to(self, pair: Question) -> None:
        if pair in self.list.lines:
            self.list.go_to(self.list.lines.index(pair))

    def show_tab(self, tab: str) -> None:
        self._tab = tab
        self._show(0)
        self.list.setFocus()

    def answer(self, *, same: bool) -> None:
        if (pair := self.list.current) is None:
            return
        duplicates = self._duplicates
        agree = partial(duplicates.merge, [pair.a, pair.b]) if self._tab == ASKED else partial(duplicates.confirm, pair)
        self._settle(pair, agree if same else partial(duplicates.separate, pair.a, pair.b))

    @property
    def offers_studies(self) -> bool:
        """Only a literature review counts studies."""
        overview = self._session.overview
        return overview.purpose is Purpose.REVIEW and not overview.made_for

    def answer_same_study(self) -> None:
        if (pair := self.list.current) is not None:
            self._settle(pair, partial(self._session.project.studies.group_pair, pair.a, pair.b))

    def _settle(self, pair: Question, change: Callable[[], Changed]) -> None:
        """Moves on at once, so that a second key is never for the same pair."""
        self._pairs[self._tab] = [other for other in self.list.lines if other is not pair]
        self._show(self.list.row)
        self._session.edit(change)

    def _read(self) -> dict[str, Sequence[Question]]:
        return {ASKED: self._duplicates.questions(), MERGED: self._duplicates.merges()}

    def _fetch(self) -> None:
        if self.isVisible():
            self._session.writer.run(self._read, self._take)

    def _take(self, pairs: dict[str, Sequence[Question]]) -> None:
        if self._session.writer.busy:  # answers are still being stored, and each will fetch again
            return
        self._pairs = pairs
        self._show(self.list.place_among(pairs[self._tab]))

    def _show(self, at: int) -> None:
        titles = {ASKED: "To check", MERGED: "Merged automatically"}
        sizes = {tab: count(len(self._pairs[tab]), "pair") for tab in titles}
        self._tabs.offer([Choice(tab, f"{title}: {sizes[tab]}", title) for tab, title in titles.items()])
        self._tabs.show_value(self._tab)
        self._same.setText("Same paper: merge (Y)" if self._tab == ASKED else "Same paper: confirm (Y)")
        self._different.setText("Different papers (N)" if self._tab == ASKED else "Different papers: separate (N)")
        self._same_study.setVisible(self.offers_studies)
        self.list.show_lines(self._pairs[self._tab], at)
        if not self.list.lines:
            self.blank.advise(Advice("copy", *_NOTHING[self._tab], "Back to the papers", self.left.emit))
        self._stack.setCurrentIndex(0 if self.list.lines else 1)
        self.moved.emit()

    def _show_pair(self) -> None:
        if (pair := self.list.current) is None:
            return
        try:
            papers = [self._session.project.papers.get(id_) for id_ in (pair.a, pair.b)]
        except AnnotatorError:  # another program has just taken it away, and the list is about to follow
            return
        if self._tab == ASKED:
            sides = [Side(paper.fields, {"From": sources_of(paper), "Work": _work(paper)}) for paper in papers]
        else:
            records = self._duplicates.records(pair.a) | self._duplicates.records(pair.b)
            ids = [id_ for id_ in (pair.a, pair.b) if id_ in records]
            sides = [Side(records[id_], {"From": sources_of(papers[0], id_)}) for id_ in ids]
        self.comparison.show_sides(sides)
        self.reason.setText(f"{pair.reason[:1].upper()}{pair.reason[1:]}.")
        self._position.setText(f"{self.list.row + 1:,} of {len(self.list.lines):,}")


def _work(paper: Paper) -> str:
    counts = [count(len(items), noun) for noun, items in (("rating", paper.ratings), ("note", paper.notes)) if items]
    return " · ".join(filter(None, [(paper.decision or "").capitalize(), *counts, ", ".join(paper.tags)]))
