"""The sheet on which the chair chooses among papers that are tied for the last places."""

from collections.abc import Callable, Collection
from functools import partial
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from annotator.core.papers import Paper
from annotator.core.wording import count
from annotator.project.reviewing.ranking import Standing, Tie
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, frame, label, row, scrolling, without_mnemonics

_LONGEST_HEADING = 52
_PIXELS_TO_A_LETTER = 22  # of the window, half of which has the headings
_HINT = "Point at a paper to read its reviews and its abstract."


class _TiedPaper(QCheckBox):
    pointed_at = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.pointed_at.emit()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.pointed_at.emit()


def ask_about_tie(
    services: Services,
    tie: Tie,
    chosen: Collection[int],
    spell_ratings: Callable[[Standing], str],
    then: Callable[[set[int]], object],
) -> None:
    """More than the places may be chosen, since a chair may rather take the whole tie."""
    dialogs, figures, reading = services.dialogs, label(role="muted"), QPlainTextEdit(readOnly=True)
    reading.setAccessibleName("The paper and its reviews")
    boxes: dict[int, _TiedPaper] = {}

    def ticked() -> set[int]:
        return {paper for paper, box in boxes.items() if box.isChecked()}

    def show_figures() -> None:
        figures.setText(f"{len(ticked()):,} chosen, for {count(tie.places, 'place')}")

    def show_paper(number: int) -> None:
        reading.setPlainText("".join(map(_with_reviews, services.project.papers.each([number]))))

    def finish(papers: set[int]) -> None:
        dialogs.dismiss()
        then(papers)

    for standing in tie.papers:
        heading = shorten(
            standing.heading, min(_LONGEST_HEADING, dialogs.window().width() // _PIXELS_TO_A_LETTER), placeholder="…"
        )
        boxes[standing.paper] = box = _TiedPaper(f"{spell_ratings(standing)}  ·  {without_mnemonics(heading)}")
        box.setAccessibleName(standing.heading)
        box.setChecked(standing.paper in chosen)
        box.toggled.connect(show_figures)
        box.pointed_at.connect(partial(show_paper, standing.paper))
    show_figures()
    every = button("Take them all", lambda: finish(set(boxes)), "link")
    done = button("Done", lambda: finish(ticked()), "primary")
    title = label(f"{count(len(boxes), 'paper')} are tied. Which go in?", "subtitle")
    sides = row(scrolling(frame(column(*boxes.values(), None, spacing=12)), "Tied papers"), reading, spacing=16)
    sides.setStretch(0, 1)
    sides.setStretch(1, 1)
    buttons = row(figures, None, every, button("Cancel", dialogs.dismiss), done)
    content = column(title, label(_HINT, "muted"), 4, sides, 4, buttons)
    dialogs.open("Tied papers", content, next(iter(boxes.values())), default=done, wide=True)


def _with_reviews(paper: Paper) -> str:
    counted = [rating for rating in paper.ratings if rating.counts]
    reviews = [f"{own.reviewer} rated it {own.value}. {own.comment}".strip() for own in counted]
    return "\n\n".join([paper.heading, *reviews, paper.text])
