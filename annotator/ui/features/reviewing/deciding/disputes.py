"""The screen that shows each disputed paper with all its ratings, to be settled by one key."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSplitter, QStackedWidget

from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.project.reviewing.disputes import Consensus, Dispute
from annotator.ui.features.reviewing.criteria_text import CriteriaText
from annotator.ui.features.reviewing.deciding.rating_card import rating_card
from annotator.ui.features.reviewing.outcome_buttons import OutcomeButtons
from annotator.ui.features.reviewing.reason_buttons import ReasonButtons
from annotator.ui.features.reviewing.required_reason import ask_reason, counted_as, lacks_reason
from annotator.ui.features.reviewing.team.planning import plan_tie_breaks
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import button, column, empty, frame, label, row, scrolling
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.notice import Notice
from annotator.ui.widgets.paper_page import PaperPage
from annotator.ui.widgets.paper_sections import origin_sections
from annotator.ui.widgets.paper_view import PaperView
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.verdict_marks import KEYS

_NARROWEST_WITH_A_LIST = 900


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str
    dispute: Dispute


def _summary(dispute: Dispute) -> str:
    ratings = ", ".join(f"{rating.reviewer} {rating.value}" for rating in dispute.ratings)
    if len({rating.point for rating in dispute.ratings}) > 1:
        return ratings
    return (
        "Excluded for different reasons" if any(own.comment for own in dispute.ratings) else "Excluded with no reason"
    )


class DisputesScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._services, self._session, self._theme = services, session, theme
        self._consensus = Consensus({}, {})
        self.list: LineList[_Line] = LineList("Disputed papers", theme)
        self.blank, self._view, self.agreed = Blank(theme), PaperView(theme), Notice()
        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.list, self._view, frame(self._create_side(services), "panel")):
            parts.addWidget(part)
        parts.setStretchFactor(1, 1)
        parts.setSizes([260, 600, 300])
        self._stack = QStackedWidget()
        self._stack.addWidget(parts)
        self._stack.addWidget(self.blank)
        self._tie_break = button(
            "Ask for one more review of each…", partial(self._ask_more, services), name="Tie-break"
        )
        self._stepped = self.list
        self.lay_out("Disputes", [self._tie_break], self.agreed, self._stack)
        self.list.selectionModel().currentChanged.connect(self._show_paper)
        self._view.link_clicked.connect(self._open_paper)
        self.list.activated.connect(self._open_paper)
        session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        disputes, self._consensus = self._read()
        self._show(disputes, 0)
        (self.list if self.list.isVisible() else self).setFocus()

    @property
    def can_decide(self) -> bool:
        return self.has_rows

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        self.give(decision, reason)

    def give(self, decision: Decision | str | None, reason: str | None = None) -> None:
        """It may be an outcome's name. Moves on at once, so that a second key is never for the same paper."""
        if (line := self.list.current) and decision:
            if (word := counted_as(self._services, decision)) is Decision.EXCLUDE:
                reason = reason or line.dispute.reason
            if lacks_reason(self._services, word, reason):
                ask_reason(self._services, partial(self.give, decision))
                return
            self._show([other for other in self.list.lines if other is not line], self.list.row)
            decide = partial(self._session.project.decisions.set, worded_for=self._session.overview.purpose)
            self._session.edit(partial(decide, line.dispute.paper, decision, reason))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setVisible(self.width() >= _NARROWEST_WITH_A_LIST)

    def _create_side(self, services: Services) -> QBoxLayout:
        self._position, self._decisions, self._reasons = label(role="section"), Choices(self._theme), ReasonButtons()
        self._decisions.picked.connect(lambda word: self.decide(Decision(word)))
        self._outcomes = OutcomeButtons()
        self._outcomes.picked.connect(self.give)
        self._reasons.picked.connect(partial(self.decide, Decision.EXCLUDE))
        self._cards, self.criteria, self._criteria_title = column(), CriteriaText(), label("Criteria", "section")
        self._because = label(role="section")
        steps = [services.actions.button("previous"), services.actions.button("next")]
        pinned = column(
            row(self._position, None, *steps, spacing=2),
            self._decisions,
            self._outcomes,
            margins=(16, 8, 16, 0),
            spacing=4,
        )
        below = column(
            self._because,
            self._reasons,
            4,
            self._cards,
            4,
            self._criteria_title,
            self.criteria,
            None,
            margins=(16, 8, 16, 16),
        )
        area = scrolling(frame(below, "scrolled"), "Ratings and criteria")
        area.setMinimumWidth(260)
        return column(pinned, area, spacing=0)

    def _read(self) -> tuple[list[_Line], Consensus]:
        disputes = self._session.project.disputes
        lines = [_Line(own.heading, _summary(own), own) for own in disputes.all()]
        return lines, disputes.consensus()

    def _fetch(self) -> None:
        def take(read: tuple[list[_Line], Consensus]) -> None:
            if not self._session.writer.busy and read != (self.list.lines, self._consensus):
                lines, self._consensus = read
                self._show(lines, self.list.place_among(lines))

        if self.isVisible():
            self._session.writer.run(self._read, take)

    def _show(self, lines: list[_Line], at: int) -> None:
        round_, words = self._session.overview.round, self._session.overview.purpose.words
        self._decisions.offer([Choice(d.value, words.to_decide[d], f"Settle as {d}", KEYS[d]) for d in Decision])
        self._outcomes.offer(round_, words)
        self._outcomes.setVisible(bool(round_.outcomes))
        self._decisions.setVisible(not round_.outcomes)
        self._reasons.offer(round_.reasons)
        self._because.setText(f"{words.to_decide[Decision.EXCLUDE]} because")
        self._because.setVisible(bool(round_.reasons))
        self.criteria.show_round(round_)
        self._criteria_title.setVisible(bool(self.criteria.text()))
        self.list.show_lines(lines, at)
        self.blank.advise(self._advice())
        self._stack.setCurrentIndex(0 if lines else 1)
        self._tie_break.setVisible(bool(lines))
        if lines and self._consensus.decisions:
            self.agreed.say(self._describe_consensus(), [("Follow the votes", self._follow_consensus)])
        else:
            self.agreed.hide()
        self.moved.emit()

    def _advice(self) -> Advice:
        overview = self._session.overview
        if self._consensus.decisions:
            return Advice(
                "scales", "No disputes", self._describe_consensus(), "Follow the votes", self._follow_consensus
            )
        if overview.blinding and not overview.chairs_a_blind_round:
            return Advice("eye-slash", "Hidden by blinding", overview.blinding)
        differ = (
            "its votes differ" if overview.round.scale.three_way else "its ratings differ by half the scale or more"
        )
        if overview.round.full_text:
            differ += ", or it is excluded for different reasons"
        text = f"An undecided paper appears here when {differ}."
        if overview.round.blind:
            text += " The round is blind, so only you see it, and only once all of them are in."
        return Advice("scales", "No disputes", text)

    def _describe_consensus(self) -> str:
        words = Counter(self._consensus.decisions.values())
        votes = ", ".join(f"{words[word]:,} {word}" for word in Decision if words[word])
        return f"The votes are all in and alike on {count(words.total(), 'undecided paper')}: {votes}."

    def _follow_consensus(self) -> None:
        consensus = self._consensus
        self._session.edit(
            partial(self._session.project.decisions.set_each, consensus.decisions, "", consensus.reasons)
        )

    def _ask_more(self, services: Services) -> None:
        plan_tie_breaks(services, [line.dispute for line in self.list.lines])

    def _open_paper(self) -> None:
        if line := self.list.current:
            self.paper_wanted.emit(self._session.project.papers.get(line.dispute.paper).id)

    def _show_paper(self) -> None:
        line = self.list.current
        if line is None or (paper := next(iter(self._session.project.papers.each([line.dispute.paper])), None)) is None:
            return
        empty(self._cards)
        for rating in line.dispute.ratings:
            self._cards.addWidget(rating_card(self._theme, self._session.overview.round, paper, rating))
        size, is_numbered = 11.25 * 96 / self.logicalDpiY(), shows_numbers(self._session.overview)
        self._view.show_page(PaperPage(paper, size, sections=origin_sections(paper), is_numbered=is_numbered))
        self._position.setText(f"Decision  ·  {self.list.row + 1:,} of {len(self.list.lines):,}")
