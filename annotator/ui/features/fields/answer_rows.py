"""One question of a paper, with each reviewer's answer and the final value side by side."""

import html
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from annotator.core import paper_values
from annotator.core.fields import values
from annotator.core.fields.definitions import ValueType
from annotator.core.notes.highlights import Highlight
from annotator.core.papers import Answer, Paper
from annotator.core.wording import quoted
from annotator.project.fields.comparing import ComparedQuestion
from annotator.ui.widgets.controls import column, label, row
from annotator.ui.widgets.markdown_label import MarkdownLabel, rendered

_NAME_WIDTH, _LONGEST_EVIDENCE = 130, 160


class _Card(QFrame):
    clicked = Signal()

    def __init__(self, name: str, content: str, state: str) -> None:
        super().__init__()
        self.setObjectName("answer")
        self.setAccessibleName(name)
        self.setProperty("state", state)
        self.text = MarkdownLabel()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.text.show_html(content)
        self.setLayout(column(self.text, margins=(8, 5, 8, 5)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class AnswerRow(QFrame):
    # The row was clicked; an answer was double-clicked, by its reviewer's place; the final value was.
    chosen = Signal()
    taken = Signal(int)
    final_wanted = Signal()

    def __init__(self, paper: Paper, compared: ComparedQuestion, reviewers: Sequence[str]) -> None:
        super().__init__()
        self.setObjectName("question")
        question, cards = compared.question, []
        for at, (answers, evidence) in enumerate(zip(compared.answers, compared.evidence, strict=True)):
            state = "differs" if compared.is_unsettled and answers else ""
            cards.append(_Card(f"{question.name} by {reviewers[at]}", _answer_html(answers, evidence), state))
            cards[-1].clicked.connect(lambda at=at: self.taken.emit(at))
        state = "final" if compared.final is not None else ""
        cards.append(_Card(f"Final value of {question.name}", _final_html(paper, compared), state))
        cards[-1].clicked.connect(self.final_wanted)
        marks = " ≠" * compared.differs + "\n(confidential)" * question.confidential
        self.setLayout(side_by_side(label(question.name + marks, "strong", wrap=True), cards))

    def show_current(self, is_current: bool) -> None:
        self.setProperty("current", is_current)
        self.style().polish(self)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()


def side_by_side(name: QWidget, cells: Sequence[QWidget]) -> QBoxLayout:
    """Every cell has the same width, whatever it holds."""
    name.setFixedWidth(_NAME_WIDTH)
    line = row(name, margins=(8, 4, 8, 4), spacing=6)
    for cell in cells:
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, cell.sizePolicy().verticalPolicy())
        line.addWidget(cell, 1)
    return line


def _answer_html(answers: Sequence[Answer], evidence: Sequence[Highlight]) -> str:
    parts = []
    for answer in answers:
        spelled = values.spell_with_label(answer.field, answer.value)
        if answer.absence:
            parts.append(f"<s>{html.escape(quoted(values.spell(answer.value), 200))}</s> {answer.absence}")
        else:
            parts.append(rendered(spelled) if answer.field.is_long else html.escape(spelled))
    parts += [
        f"<i>{html.escape(quoted(own.passage.quote, _LONGEST_EVIDENCE))}</i> {html.escape(own.passage.where)}".strip()
        for own in evidence
    ]
    return "".join(f"<div>{part}</div>" for part in parts) or "—"


def _final_html(paper: Paper, compared: ComparedQuestion) -> str:
    question, value = compared.question, paper_values.value_of(paper, compared.question)
    if compared.final is not None:
        return f"<b>{html.escape(values.spell_with_label(question, compared.final))}</b>"
    if versions := [quoted(values.spell(own.value)) for own in paper.final_values if own.field.id == question.id]:
        return f"<i>To settle again. It was settled as {html.escape(' and as '.join(versions))}.</i>"
    if value is not None and not question.is_long:
        return html.escape(values.spell_with_label(question, value))
    open_ = f"Mean {paper_values.text_of(paper, question)}" if question.type is ValueType.SCALE else "To settle"
    return f"<i>{open_}</i>" if compared.differs else "—"
