"""The sheet that shows the versions of a note side by side, to keep one or all."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from annotator.project.annotating.notes import NoteEdit
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session


def ask_version(session: Session, sheets: Sheets, edit: NoteEdit) -> None:
    def keeping(text: str) -> None:
        sheets.dismiss()
        session.edit(partial(session.project.notes.save, edit, text))

    sides = row(spacing=16)
    for number, version in enumerate(edit.versions, 1):
        text = QPlainTextEdit(version, readOnly=True, tabChangesFocus=True)
        text.setAccessibleName(f"Version {number}")
        sides.addLayout(
            column(text, button("Keep only this", partial(keeping, version), name=f"Keep version {number}"))
        )
    both = button(
        "Keep both" if len(edit.versions) == 2 else "Keep all", partial(keeping, "\n\n".join(edit.versions)), "primary"
    )
    hint = label("They were written in different copies, or on papers that were then merged.", "muted")
    title = label(f"Your note has {len(edit.versions)} versions", "subtitle")
    content = column(title, hint, sides, row(None, button("Cancel", sheets.dismiss), both))
    sheets.open("Versions of the note", content, both, default=both, wide=True)
