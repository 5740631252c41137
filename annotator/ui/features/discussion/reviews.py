"""Shows each of the other reviews whole, under the abstract, while the round is in discussion."""

from annotator.core.markup import Span, Style
from annotator.core.papers import Paper, Rating
from annotator.core.rounds import Round
from annotator.core.wording import count
from annotator.ui.features.discussion.inbox import Inbox
from annotator.ui.services.services import Services
from annotator.ui.widgets.answer_lines import answer_lines, paragraph_lines
from annotator.ui.widgets.paper_page import TO_SECTION, Line, Section
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

# Straight under the abstract.
_ORDER = 4


class OtherReviews(ReaderPart):
    def __init__(self, services: Services, inbox: Inbox) -> None:
        super().__init__(services)
        self._inbox = inbox

    def additions(self, paper: Paper) -> Additions:
        round_ = self._services.session.overview.round
        if not round_.in_discussion:
            return Additions()
        lines: dict[str, list[Line]] = {}
        for rating in paper.ratings:
            if rating.current and not rating.yours:
                lines.setdefault(rating.reviewer, []).extend(_rating_lines(rating, round_))
        for answer in paper.answers:
            if answer.round == round_.name and not answer.yours:
                lines.setdefault(answer.reviewer, []).extend(answer_lines(answer))
        new, mark = self._inbox.marks_on(paper).reviews, Line([], quote=" New ", shade="highlight_blue")
        said = count(len(lines), "review") + (f" ({len(new)} new)" if new else "")
        return Additions(
            links=[Span(said, link=f"{TO_SECTION}{_ORDER}")] if lines else [],
            sections=[
                Section(_ORDER, f"Review by {name}", [mark, *lines[name]] if name in new else lines[name])
                for name in sorted(lines, key=str.casefold)
            ],
        )


def _rating_lines(rating: Rating, round_: Round) -> list[Line]:
    meaning = f"(does not count: {rating.absence})" if rating.absence else round_.labels.get(rating.point, "")
    verdict = [Span("Rating  ", Style.BOLD), Span(f"{rating.value} {meaning}".strip())]
    return [Line(verdict, "muted" if rating.absence else "text", 2), *paragraph_lines(rating.comment)]
