"""The sheet on which the chair chooses among papers that are tied for the last places."""

from collections.abc import Callable, Collection
from textwrap import shorten

from PySide6.QtWidgets import QCheckBox, QWidget

from annotator.core.wording import count
from annotator.project.reviewing.ranking import Standing, Tie
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import button, column, label, row, scrolling_if_long, without_mnemonics

_LONGEST_HEADING = 90


def ask_about_tie(
    dialogs: Dialogs,
    tie: Tie,
    chosen: Collection[int],
    spell_ratings: Callable[[Standing], str],
    then: Callable[[set[int]], object],
) -> None:
    """More than the places may be chosen, since a chair may rather take the whole tie."""
    boxes: dict[int, QCheckBox] = {}
    figures = label(role="muted")

    def ticked() -> set[int]:
        return {paper for paper, box in boxes.items() if box.isChecked()}

    def show_figures() -> None:
        figures.setText(f"{len(ticked()):,} chosen, for {count(tie.places, 'place')}")

    for standing in tie.papers:
        heading = shorten(standing.heading, _LONGEST_HEADING, placeholder="…")
        boxes[standing.paper] = box = QCheckBox(f"{without_mnemonics(heading)}  ·  {spell_ratings(standing)}")
        box.setAccessibleName(standing.heading)
        box.setChecked(standing.paper in chosen)
        box.toggled.connect(show_figures)
    show_figures()

    def finish(papers: set[int]) -> None:
        dialogs.dismiss()
        then(papers)

    lines: list[QWidget] = list(boxes.values())
    every = button("Take them all", lambda: finish(set(boxes)), "link")
    done = button("Done", lambda: finish(ticked()), "primary")
    title = f"{count(len(boxes), 'paper')} have the same mean. Which go in?"
    buttons = row(figures, None, every, button("Cancel", dialogs.dismiss), done)
    content = column(label(title, "subtitle"), 4, scrolling_if_long(lines, "Tied papers"), 4, buttons)
    dialogs.open("Tied papers", content, lines[0], default=done, wide=True)
