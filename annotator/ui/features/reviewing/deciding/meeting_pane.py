"""Beside the ranking, what a meeting needs of the selected paper: its summary, its reviews and its discussion."""

from collections.abc import Iterator
from html import escape

from PySide6.QtWidgets import QTextBrowser

from annotator.core import cells, paper_values
from annotator.core.fields import values
from annotator.core.papers import Paper
from annotator.core.planning.authorship import Authorship
from annotator.core.wording import in_a_row
from annotator.ui.services.services import Services

_YOUR_CONFLICT = "You have a conflict of interest with this paper, so its rank, reviews and discussion are hidden."


class MeetingPane(QTextBrowser):
    def __init__(self, services: Services) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self._services = services
        self._shown = ""
        self.setObjectName("boxed")
        self.setAccessibleName("Summary, reviews and discussion")
        self.document().setDocumentMargin(12)
        self.setMinimumWidth(240)

    def show_paper(self, paper: Paper | None) -> None:
        """It keeps its place if nothing has changed."""
        if (page := "".join(self._parts(paper)) if paper else "") != self._shown:
            self._shown = page
            self.setHtml(page)

    def _parts(self, paper: Paper) -> Iterator[str]:
        yield self._line(f"{cells.short_id(paper)}  {paper.heading}", "font-weight: 600; font-size: large")
        if self._services.session.overview.you.name in paper.conflicts_of_interest:
            yield self._line(_YOUR_CONFLICT, self._colour("exclude"))
        else:
            if paper.conflicts_of_interest:
                yield self._line(
                    f"Conflict of interest: {in_a_row(paper.conflicts_of_interest)}", self._colour("exclude")
                )
            members = {name: name for name in self._services.session.overview.names}
            if authors := sorted(
                Authorship(members).among(paper.fields.authors).difference(paper.conflicts_of_interest)
            ):
                yield self._line(f"Named among its authors: {in_a_row(authors)}", self._colour("exclude"))
            yield from self._section("Summary", [(own.reviewer, own.text) for own in paper.summaries if own.current])
            yield from self._section("Reviews", self._reviews(paper))
            yield from self._section("Discussion", [(own.reviewer, own.text) for own in paper.comments if own.current])
        yield from self._section("Abstract", [("", paper.text)] if paper.text else [])

    def _reviews(self, paper: Paper) -> list[tuple[str, str]]:
        overview = self._services.session.overview
        ratings, form = {own.reviewer: own for own in paper.ratings if own.counts}, overview.fields.form
        texts = {name: [own.comment] for name, own in sorted(ratings.items(), key=lambda pair: -pair[1].point)}
        for question in form:
            name = f"{question.name} (confidential)" if question.confidential else question.name
            for answer in paper_values.answers_to(paper, question):
                texts.setdefault(answer.reviewer, []).append(
                    f"{name}: {values.spell_with_label(question, answer.value)}"
                )
        scores = {name: f": {own.value} {overview.round.labels.get(own.point, '')}" for name, own in ratings.items()}
        return [(name + scores.get(name, ""), "\n".join(filter(None, own))) for name, own in texts.items()]

    def _section(self, title: str, entries: list[tuple[str, str]]) -> Iterator[str]:
        if entries:
            yield self._line(title.upper(), f"{self._colour('muted')}; font-weight: 600; font-size: small", above=16)
        for who, text in entries:
            yield self._line(who, "font-weight: 600") if who else ""
            yield self._line(text, above=1 if who else 6) if text else ""

    def _colour(self, name: str) -> str:
        return f"color: {self._services.theme[name].name()}"

    @staticmethod
    def _line(text: str, style: str = "", *, above: int = 6) -> str:
        lines = escape(text).replace("\n", "<br>")
        return f'<p style="margin-top: {above}px; margin-bottom: 0; white-space: pre-wrap; {style}">{lines}</p>'
