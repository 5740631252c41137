"""One reviewer's rating of a paper, with their comment, answers and note."""

import html

from PySide6.QtWidgets import QFrame, QLabel

from annotator.core.fields import values
from annotator.core.papers import Paper, Rating
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.ui.widgets import icons
from annotator.ui.widgets.controls import ElidedLabel, column, frame, row
from annotator.ui.widgets.markdown_label import MarkdownLabel, rendered
from annotator.ui.widgets.theme import Theme
from annotator.ui.widgets.verdict_marks import VOTE_ICONS


def rating_card(theme: Theme, round_: Round, paper: Paper, rating: Rating) -> QFrame:
    vote, mark = Decision(str(rating.value)) if round_.scale.three_way else None, QLabel()
    mark.setPixmap(icons.pixmap(VOTE_ICONS[vote] if vote else "star-fill", theme[vote or "accent"].name(), 16))
    value = " ".join(filter(None, (str(rating.value).capitalize(), round_.labels.get(rating.point))))
    lines = column(row(mark, ElidedLabel(value, "strong"), None, ElidedLabel(rating.reviewer, "muted")), margins=10)
    remarks = [f"<p style='white-space: pre-wrap'>{html.escape(rating.comment)}</p>"] if rating.comment else []
    remarks += [
        f"<p style='white-space: pre-wrap'><b>{html.escape(own.field.name)}:</b> "
        f"{html.escape(values.spell_with_label(own.field, own.value))}</p>"
        for own in paper.answers
        if (own.reviewer, own.round, own.absence) == (rating.reviewer, round_.name, None)
    ]
    remarks += [rendered(note.text) for note in paper.notes if note.reviewer == rating.reviewer and not note.private]
    if remarks:
        lines.addWidget(text := MarkdownLabel())
        text.show_html("".join(remarks))
    return frame(lines, "boxed")
