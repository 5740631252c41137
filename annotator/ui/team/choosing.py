"""The sheets that choose reviewers: who you are, who gets the selected papers, and who must not."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.wording import count
from annotator.ui.parts.controls import Field, button, column, frame, label, row, scrolling, without_mnemonics
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session

_LINES_WITHOUT_SCROLLING = 10


def ask_who(session: Session, sheets: Sheets, then: Callable[[str], object]) -> None:
    people = session.overview.reviewers
    lines: list[QWidget] = []
    for person in people:
        left = f"  ·  {person.assigned - person.done:,} left to rate" if person.assigned else ""
        lines.append(button(person.name + left, sheets.closing(partial(then, person.name)), "row", name=person.name))
    other = Field("Another name", "Or type a name, also a new one, and press Enter")
    other.returnPressed.connect(sheets.closing(lambda: then(other.text().strip() or session.overview.you.name)))
    hint = label("Ratings, tags and notes are saved under this name. There are no passwords.", "muted", wrap=True)
    content = column(label("Which of these are you?", "subtitle"), hint, _listed(lines), other)
    sheets.open("Which of these are you?", content, other)


def ask_assignees(session: Session, sheets: Sheets, selected: list[int], papers: Sequence[Paper]) -> None:
    """`papers` may be empty when too many are selected to look at."""
    assignments = session.project.assignments
    _ask_ticks(
        session,
        sheets,
        f"Who rates {_these(selected)}?",
        [{a.reviewer for a in paper.assignments if a.current} for paper in papers],
        lambda name, ticked: (assignments.add if ticked else assignments.remove)(selected, name),
    )


def ask_conflicts(session: Session, sheets: Sheets, selected: list[int], papers: Sequence[Paper]) -> None:
    _ask_ticks(
        session,
        sheets,
        f"Who has a conflict of interest with {_these(selected)}?",
        [set(paper.conflicts_of_interest) for paper in papers],
        lambda name, ticked: session.project.stances.set_conflict(selected, name, conflict=ticked),
    )


def _these(selected: list[int]) -> str:
    return "this paper" if len(selected) == 1 else f"these {count(len(selected), 'paper')}"


def _ask_ticks(
    session: Session, sheets: Sheets, title: str, ticked: list[set[str]], change: Callable[[str, bool], Changed]
) -> None:
    """Each tick is applied at once. `ticked` has the names for each paper."""

    def toggle(box: QCheckBox, name: str) -> None:
        wanted = box.isChecked()
        box.setTristate(False)
        box.setChecked(not wanted)  # until it is stored, for it may be refused
        session.edit(partial(change, name, wanted), lambda _: box.setChecked(wanted) if isValid(box) else None)

    boxes: list[QWidget] = []
    for person in session.overview.reviewers:
        box = QCheckBox(without_mnemonics(person.name))
        box.setAccessibleName(person.name)
        if having := sum(person.name in names for names in ticked):
            box.setCheckState(Qt.CheckState.Checked if having == len(ticked) else Qt.CheckState.PartiallyChecked)
        box.clicked.connect(lambda _=False, box=box, name=person.name: toggle(box, name))
        boxes.append(box)
    done = button("Done", sheets.dismiss, "primary")
    content = column(label(title, "subtitle", wrap=True), 4, _listed(boxes, 8), row(None, done))
    sheets.open(title, content, boxes[0], default=done)


def _listed(lines: Sequence[QWidget], spacing: int = 0) -> QWidget:
    content = frame(column(*lines, spacing=spacing))
    return content if len(lines) <= _LINES_WITHOUT_SCROLLING else scrolling(content, "Reviewers")
