"""The sheets that choose reviewers: who you are, and who gets the selected papers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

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
    """Each tick is applied at once. `papers` may be empty when too many are selected to look at."""
    assignments = session.project.assignments

    def toggle(box: QCheckBox, name: str) -> None:
        box.setTristate(False)
        session.edit(partial(assignments.add if box.isChecked() else assignments.remove, selected, name))

    boxes: list[QWidget] = []
    for person in session.overview.reviewers:
        having = sum(any(a.current and a.reviewer == person.name for a in paper.assignments) for paper in papers)
        box = QCheckBox(without_mnemonics(person.name))
        box.setAccessibleName(person.name)
        if having:
            box.setCheckState(Qt.CheckState.Checked if having == len(papers) else Qt.CheckState.PartiallyChecked)
        box.clicked.connect(lambda _=False, box=box, name=person.name: toggle(box, name))
        boxes.append(box)
    title = f"Who rates {'this paper' if len(selected) == 1 else 'these ' + count(len(selected), 'paper')}?"
    done = button("Done", sheets.dismiss, "primary")
    content = column(label(title, "subtitle"), 4, _listed(boxes, 8), row(None, done))
    sheets.open("Assign by hand", content, boxes[0], default=done)


def _listed(lines: Sequence[QWidget], spacing: int = 0) -> QWidget:
    content = frame(column(*lines, spacing=spacing))
    return content if len(lines) <= _LINES_WITHOUT_SCROLLING else scrolling(content, "Reviewers")
