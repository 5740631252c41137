"""The sheet with one reviewer's name, address, capacity and expertise."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QSpinBox
from shiboken6 import isValid

from annotator.core.changes import Changed
from annotator.core.names import name_and_email
from annotator.core.purposes import Purpose
from annotator.project.reviewing.reviewers import Reviewer
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.session import Session
from annotator.ui.widgets.controls import Field, TextBox, button, column, label, row

_EXPERTISE = "Keywords, or abstracts of their own papers with a blank line between them."


def ask_details(session: Session, dialogs: Dialogs, person: Reviewer) -> None:
    reviewers = session.project.reviewers
    name, email, expertise = (
        Field("Name"),
        Field("Email"),
        TextBox("Expertise", _EXPERTISE, 8),
    )
    capacity = QSpinBox(minimum=-1, maximum=1_000_000, value=-1 if person.capacity is None else person.capacity)
    capacity.setSpecialValueText("No limit")
    capacity.setAccessibleName("Capacity")
    name.setText(person.name)
    email.setText(person.email)
    expertise.setText("\n\n".join(reviewers.profile(person.name)))
    form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
    for title, control in (("Name", name), ("Email", email), ("Most papers", capacity), ("Expertise", expertise)):
        form.addRow(label(title), control)

    is_a_member = session.overview.purpose is Purpose.GROUP
    for only_for_reviews in (capacity, expertise) if is_a_member else ():
        form.setRowVisible(only_for_reviews, False)

    def add_texts(texts: list[str]) -> None:
        if isValid(expertise):
            expertise.setText("\n\n".join(filter(None, [expertise.text().strip(), *texts])))

    def read(paths: list[Path]) -> None:
        session.reporter.run(partial(reviewers.texts_in, paths), add_texts)

    def save() -> None:
        new, address = (person.name, "") if name.text() == person.name else name_and_email(name.text())
        limit = None if capacity.value() < 0 else capacity.value()
        details = partial(
            reviewers.describe, email=address or email.text(), capacity=limit, profile=expertise.text().split("\n\n")
        )

        def describe_and_rename() -> Changed:
            changed = details(person.name)
            return changed if new == person.name else reviewers.rename(person.name, new)

        session.edit(describe_and_rename, lambda _: dialogs.dismiss())

    add = partial(dialogs.files.ask_files, "Their own papers", "", read)
    go = button("Save", save, "primary")
    more = [] if is_a_member else [button("Add papers from a file…", add, "link")]
    buttons = row(*more, None, button("Cancel", dialogs.dismiss), go)
    hint = label("Giving them somebody else’s name merges the two.", "muted", wrap=True)
    dialogs.open("Reviewer", column(label(person.name, "subtitle", wrap=True), form, hint, buttons), name, default=go)
