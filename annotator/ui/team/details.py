"""The sheet with one reviewer's name, address, capacity and expertise."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QSpinBox
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.project.reviewing.reviewers import Reviewer
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import Field, TextBox, button, column, label, row
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session

_EXPERTISE = "Keywords, or abstracts of their own papers with a blank line between them."


def ask_details(session: Session, sheets: Sheets, person: Reviewer) -> None:
    reviewers = session.project.reviewers
    name, email, known = Field("Name"), Field("Email", "To match bids from HotCRP"), TextBox("Expertise", _EXPERTISE, 8)
    capacity = QSpinBox(minimum=-1, maximum=1_000_000, value=-1 if person.capacity is None else person.capacity)
    capacity.setSpecialValueText("No limit")
    capacity.setAccessibleName("Capacity")
    name.setText(person.name)
    email.setText(person.email)
    known.setText("\n\n".join(reviewers.profile(person.name)))
    form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    for title, control in (("Name", name), ("Email", email), ("Most papers", capacity), ("Expertise", known)):
        form.addRow(label(title), control)

    def add_texts(texts: list[str]) -> None:
        if isValid(known):
            known.setText("\n\n".join(filter(None, [known.text().strip(), *texts])))

    def read(paths: list[Path]) -> None:
        session.reporter.run(partial(reviewers.texts_in, paths), add_texts)

    def save() -> None:
        new, limit = name.text(), None if capacity.value() < 0 else capacity.value()
        details = partial(reviewers.describe, email=email.text(), capacity=limit, profile=known.text().split("\n\n"))

        def both() -> Changed:
            changed = details(person.name)
            return changed if new == person.name else reviewers.rename(person.name, new)

        session.edit(both, lambda _: sheets.dismiss())

    add = partial(file_dialogs.ask_files, sheets.window(), "Their own papers", "", read, several=True)
    go = button("Save", save, "primary")
    buttons = row(button("Add papers from a file…", add, "link"), None, button("Cancel", sheets.dismiss), go)
    hint = label("Giving them another reviewer’s name merges the two.", "muted", wrap=True)
    sheets.open("Reviewer", column(label(person.name, "subtitle", wrap=True), form, hint, buttons), name, default=go)
