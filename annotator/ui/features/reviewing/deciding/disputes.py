"""The screen that shows each disputed paper with all its ratings, to be settled by one key."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QStackedWidget

from annotator.core.papers import Paper, Rating
from annotator.core.reasons import shared_reason
from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing.team.planning import plan_tie_breaks
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import ElidedLabel, button, column, empty, frame, label, row
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.paper_page import PaperPage
from annotator.ui.widgets.paper_sections import origin_sections
from annotator.ui.widgets.paper_view import PaperView
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.verdict_marks import KEYS

_NONE = "An undecided paper appears here when its ratings differ by half the scale or more."


@dataclass(frozen=True, slots=True)
class _Dispute:
    paper: int
    heading: str
    reason: str
    excluded_for: str


class DisputesScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._session = session
        self.list: LineList[_Dispute] = LineList("Disputed papers", theme)
        self.blank, self._view, self._position = Blank(theme), PaperView(theme), label(role="muted")
        self._cards = row(margins=(16, 12, 16, 8))
        cards = QScrollArea(widgetResizable=True)
        cards.setWidget(frame(self._cards, "page"))
        cards.setAccessibleName("Ratings")
        cards.setFixedHeight(180)
        verdicts = [
            button(f"{d.capitalize()} ({KEYS[d]})", partial(self.decide, d), name=f"Settle as {d}") for d in Decision
        ]
        self._reasons = Dropdown("Exclude for a reason", self._exclude_for)
        self._reasons.setMinimumWidth(200)
        answers = row(*verdicts, self._reasons, None, self._position, margins=(16, 10, 16, 10))
        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        parts.addWidget(self.list)
        parts.addWidget(frame(column(cards, self._view, frame(answers, "status"), spacing=0)))
        parts.setStretchFactor(1, 1)
        parts.setSizes([280, 900])
        self._stack = QStackedWidget()
        self._stack.addWidget(parts)
        self._stack.addWidget(self.blank)
        self._tie_break = button(
            "Ask for one more review of each…", partial(plan_tie_breaks, services), name="Tie-break"
        )
        self._stepped = self.list
        self.lay_out("Disputes", [self._tie_break], self._stack)
        self.list.selectionModel().currentChanged.connect(self._show_paper)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._show(self._read(), 0)
        self.list.setFocus()

    @property
    def can_decide(self) -> bool:
        return self.has_rows

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        """Moves on at once, so that a second key is never for the same paper."""
        if (dispute := self.list.current) and decision:
            if decision is Decision.EXCLUDE:
                reason = reason or dispute.excluded_for
            self._show([other for other in self.list.lines if other is not dispute], self.list.row)
            self._session.edit(partial(self._session.project.decisions.set, dispute.paper, decision, reason))

    def _exclude_for(self, reason: str | None) -> None:
        if reason:
            self.decide(Decision.EXCLUDE, reason)

    def _read(self) -> list[_Dispute]:
        papers = self._session.project.papers
        round_, disputes = self._session.project.rounds.current(), []
        for paper in papers.each(papers.find("is:disputed")):
            ratings = [rating for rating in paper.ratings if rating.counts]
            summary = ", ".join(f"{rating.reviewer} {rating.value}" for rating in ratings)
            against = [rating.comment for rating in ratings if rating.point < round_.scale.middle]
            disputes.append(_Dispute(paper.number, paper.heading, summary, shared_reason(against, round_.reasons)))
        return disputes

    def _fetch(self) -> None:
        def take(disputes: list[_Dispute]) -> None:
            if not self._session.writer.busy and disputes != self.list.lines:
                self._show(disputes, self.list.place_among(disputes))

        if self.isVisible():
            self._session.writer.run(self._read, take)

    def _show(self, disputes: list[_Dispute], at: int) -> None:
        self.list.show_lines(disputes, at)
        overview = self._session.overview
        self.blank.advise(
            Advice("scales", "Hidden by blinding" if overview.blinding else "No disputes", overview.blinding or _NONE)
        )
        self._reasons.offer({None: "Exclude for a reason…", **{r: r for r in overview.reasons}}, None)
        self._reasons.setVisible(bool(overview.reasons))
        self._stack.setCurrentIndex(0 if disputes else 1)
        self._tie_break.setEnabled(bool(disputes))
        self.moved.emit()

    def _show_paper(self) -> None:
        dispute = self.list.current
        if dispute is None or (paper := self._session.project.papers.load([dispute.paper]).get(dispute.paper)) is None:
            return
        empty(self._cards)
        for rating in sorted((rating for rating in paper.ratings if rating.counts), key=lambda rating: -rating.point):
            self._cards.addWidget(self._card(paper, rating), 1)
        self._view.show_page(PaperPage(paper, 11.25 * 96 / self.logicalDpiY(), sections=origin_sections(paper)))
        self._position.setText(f"{self.list.row + 1:,} of {len(self.list.lines):,}")

    def _card(self, paper: Paper, rating: Rating) -> QFrame:
        meaning = self._session.overview.round.labels.get(rating.point, "")
        remarks = [
            rating.comment,
            *(note.text for note in paper.notes if note.reviewer == rating.reviewer and not note.private),
        ]
        text = label("\n\n".join(filter(None, remarks)) or "No comment.", "" if any(remarks) else "muted", wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        value = label(str(rating.value).capitalize(), "subtitle")
        top = row(value, ElidedLabel(meaning, "muted"), None, ElidedLabel(rating.reviewer, "strong"))
        card = frame(column(top, text, None, margins=12), "card")
        card.setMinimumWidth(200)
        return card
