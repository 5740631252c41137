"""The screen that shows how far a round has come and how well its reviewers agree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from annotator.core.agreement import Agreement
from annotator.core.query import field_query, field_terms
from annotator.core.wording import count
from annotator.project.reviewing.statistics import Pace, QuestionAgreement, Report
from annotator.ui.services.services import Services
from annotator.ui.widgets.bars import Bar, Bars
from annotator.ui.widgets.controls import Item, column, frame, label, row
from annotator.ui.widgets.screen import Screen, centred

_NARROWEST_WITH_TWO_COLUMNS = 900
_TOO_FEW = "Known once two reviewers have rated the same paper."
# Landis and Koch's words for a kappa of at least so much.
_WORDS = ((0.8, "almost perfect"), (0.6, "substantial"), (0.4, "moderate"), (0.2, "fair"), (0, "slight"))
_BY_QUESTION = "How often two answers on one paper are the same, and Krippendorff’s alpha. Long texts are left out."
_MEANINGS = {
    "Percent agreement": "How often two ratings of one paper are the same. Click for the papers where they differ.",
    "Krippendorff’s alpha": "1 is full agreement and 0 is chance; near misses earn credit on a numeric scale. "
    "From 0.8 ratings are reliable, and below 0.67 the criteria need talking over.",
    "Fleiss’ kappa": "Exact agreement among everyone beyond what chance would give: 0 is chance, and 1 is perfect.",
}


class OverviewScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session = services.session
        self._session = session
        self.summary = label(role="muted")
        self.progress, self.ratings, self.pairs = Bars("Nobody has papers or ratings yet."), Bars(), Bars()
        self.figures = {name: Bars(title_width=150, figure_width=140) for name in _MEANINGS}
        self._agreement = column(spacing=2)
        for name, bars in self.figures.items():
            self._agreement.addLayout(
                column(bars, row(6, label(_MEANINGS[name], "muted", wrap=True), spacing=0), 8, spacing=0)
            )
        self._unknown, self._whose = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self._known = frame(self._agreement)
        self.questions = Bars()
        self._by_question = _card("Agreement by question", label(_BY_QUESTION, "muted", wrap=True), self.questions)
        self._of_ratings = [_card("Ratings", self._whose, self.ratings)]
        left = column(
            _card("Progress", label("Time left goes by each reviewer’s own pace.", "muted", wrap=True), self.progress),
            *self._of_ratings,
            None,
            spacing=16,
        )
        cohen = label("Exact agreement of two reviewers beyond chance, on the papers they share.", "muted", wrap=True)
        self._of_ratings += [_card("Agreement", self._unknown, self._known), _card("Cohen’s kappa", cohen, self.pairs)]
        right = column(self._by_question, *self._of_ratings[1:], None, spacing=16)
        self._sides = sides = row(left, right, spacing=16)
        for side in (0, 1):
            sides.setStretch(side, 1)
        self.lay_out("Overview", [self.summary], centred(sides, "Overview", 1200))
        session.overview_changed.connect(self.open)

    def open(self) -> None:
        if self.isVisible():
            self._session.reporter.run(self._session.project.statistics.report, self._show, patience=0.1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = self.width() >= _NARROWEST_WITH_TWO_COLUMNS
        self._sides.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)

    def _lister(self, query: str) -> Callable[[], None]:
        return partial(self.papers_wanted.emit, query)

    def _show(self, report: Report) -> None:
        round_, given, blinding = report.round, report.distribution, self._session.overview.blinding
        lacking = self._session.overview.totals.lacking
        summary = f"{round_.name}: {count(report.papers, 'paper')}"
        if round_.blind:
            summary += ", blind"
        if lacking:
            summary += f" · {count(lacking, 'review')} not assigned"
        self.summary.setText(summary)
        self.progress.show_bars([self._pace(pace) for pace in sorted(report.progress, key=lambda p: p.done / p.asked)])
        self._whose.setText(blinding or "Everyone’s, in this round.")
        most, bars = max(given.values()) or 1, []
        for point, number in reversed(list(given.items())):
            title = f"{str(round_.scale.spell(point)).capitalize()}  {round_.labels.get(point, '')}".strip()
            bars.append(Bar(title, number / most, f"{number:,}", self._lister(f"rated:{point}")))
        self.ratings.show_bars(bars)
        self._show_agreement(report.agreement, "Hidden by blinding." if blinding else _TOO_FEW)
        self.questions.empty_text = "Hidden by blinding." if blinding else "Known once two have answered on one paper."
        self.questions.show_bars([self._question(own) for own in report.questions if own.agreement.papers])
        self._by_question.setVisible(bool(report.questions))
        for card in self._of_ratings:
            card.setVisible(round_.asks_rating or not report.questions or any(given.values()))

    def _question(self, own: QuestionAgreement) -> Bar:
        percent, alpha = own.agreement.percent or 0, _figure(own.agreement.alpha)
        figure = f"{percent:.0f}% · α {alpha} · {count(own.agreement.papers, 'paper')}"
        return Bar(own.question.name, percent / 100, figure, self._lister(f"{field_terms.HAS}:{own.question.key}"))

    def _pace(self, pace: Pace) -> Bar:
        left = "" if not pace.seconds_left else f" · {_duration(pace.seconds_left)} left"
        query = " OR ".join(field_query(field, pace.name) for field in ("assigned", "by"))
        return Bar(pace.name, pace.done / pace.asked, f"{pace.done:,} of {pace.asked:,}{left}", self._lister(query))

    def _show_agreement(self, agreement: Agreement, unknown: str) -> None:
        self._unknown.setText(
            f"On the {count(agreement.papers, 'paper')} with two visible ratings or more."
            if agreement.papers
            else unknown
        )
        self._known.setVisible(bool(agreement.papers))
        percent, alpha, fleiss = self.figures
        bars = [
            Bar(percent, (agreement.percent or 0) / 100, f"{agreement.percent or 0:.0f}%", self._lister("is:split")),
            Bar(alpha, agreement.alpha or 0, _figure(agreement.alpha), self._lister("is:shared")),
            Bar(fleiss, agreement.fleiss or 0, _kappa(agreement.fleiss), self._lister("is:shared")),
        ]
        for bar in bars:
            self.figures[bar.title].show_bars([bar])
        self.pairs.empty_text = unknown
        self.pairs.show_bars(
            [
                Bar(
                    f"{pair.a} and {pair.b}",
                    pair.kappa or 0,
                    f"{_kappa(pair.kappa)} · {count(pair.papers, 'paper')}",
                    self._lister(f"{field_query('by', pair.a)} {field_query('by', pair.b)}"),
                )
                for pair in sorted(agreement.pairs, key=lambda pair: -pair.papers)
            ]
        )


def _card(title: str, *content: Item) -> QFrame:
    return frame(column(label(title, "subtitle"), *content, margins=16), "card")


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.2f}"


def _kappa(value: float | None) -> str:
    if value is None:
        return _figure(value)
    return f"{value:z.2f}, " + next((word for least, word in _WORDS if value >= least), "below chance")


def _duration(seconds: float) -> str:
    return f"{seconds / 3600:.1f} h" if seconds >= 5400 else f"{max(round(seconds / 60), 1)} min"
