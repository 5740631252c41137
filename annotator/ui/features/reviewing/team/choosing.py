"""The sheets that choose reviewers: who gets the selected papers, and who must not."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.core.wording import count
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row, scrolling_if_long, without_mnemonics


def ask_assignees(services: Services, beside: QWidget) -> None:
    assignments, selected = services.project.assignments, services.selection.numbers()

    def change(name: str, is_assigned: bool) -> Changed:
        return assignments.add(selected, name) if is_assigned else assignments.remove(selected, name)

    assigned = [{a.reviewer for a in paper.assignments if a.current} for paper in services.selection.papers()]
    _ask_ticks(services, f"Who rates {_these(selected)}?", assigned, change, beside)


def ask_conflicts_of_interest(services: Services, beside: QWidget) -> None:
    selected = services.selection.numbers()

    def change(name: str, has_conflict: bool) -> Changed:
        return services.project.stances.set_conflict(selected, name, conflict=has_conflict)

    noted = [set(paper.conflicts_of_interest) for paper in services.selection.papers()]
    _ask_ticks(services, f"Who has a conflict of interest with {_these(selected)}?", noted, change, beside)


def _these(selected: list[int]) -> str:
    return "this paper" if len(selected) == 1 else f"these {count(len(selected), 'paper')}"


def _ask_ticks(
    services: Services, title: str, ticked: list[set[str]], change: Callable[[str, bool], Changed], beside: QWidget
) -> None:
    """Each tick is applied at once. `ticked` has the names for each paper."""
    session, dialogs = services.session, services.dialogs

    def toggle(box: QCheckBox, name: str) -> None:
        wanted = box.isChecked()
        box.setTristate(False)
        box.setChecked(not wanted)  # until it is stored, for it may be refused
        session.edit(partial(change, name, wanted), lambda _: box.setChecked(wanted) if isValid(box) else None)

    boxes: list[QWidget] = []
    for person in session.overview.reviewers:
        having = sum(person.name in names for names in ticked)
        if person.has_left and not having:
            continue
        box = QCheckBox(without_mnemonics(person.name))
        box.setAccessibleName(person.name)
        if having:
            box.setCheckState(Qt.CheckState.Checked if having == len(ticked) else Qt.CheckState.PartiallyChecked)
        box.clicked.connect(lambda _=False, box=box, name=person.name: toggle(box, name))
        boxes.append(box)
    done = button("Done", dialogs.dismiss, "primary")
    content = column(label(title, "subtitle", wrap=True), 4, scrolling_if_long(boxes, "Reviewers"), row(None, done))
    dialogs.open(title, content, boxes[0], default=done, beside=beside)
