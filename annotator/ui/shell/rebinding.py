"""The sheets in which an action is given another key."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QLineEdit

from annotator.ui.actions import Action, Actions
from annotator.ui.parts.controls import button, label
from annotator.ui.parts.picker import Line, Picker
from annotator.ui.parts.sheets import Sheets


def ask_action(sheets: Sheets, actions: Actions) -> None:
    lines = [
        Line(action.title, partial(_ask_key, sheets, actions, action), ", ".join(action.key_names), action.menu)
        for action in sorted(actions, key=lambda action: not action.keys)
    ]
    Picker(sheets, "Change a key", "Which command to give another key", lines)


def _ask_key(sheets: Sheets, actions: Actions, action: Action) -> None:
    field, outcome = QKeySequenceEdit(maximumSequenceLength=1), label(role="muted", wrap=True)
    for control in (field, *field.findChildren(QLineEdit)):
        control.setAccessibleName("The new key")
    outcome.setText(f"Press the new key. It is now {' or '.join(action.key_names) or 'none'}.")

    def pressed() -> str:
        return field.keySequence().toString(QKeySequence.SequenceFormat.PortableText)

    def describe() -> None:
        if pressed() == "Esc":
            sheets.dismiss()
        elif pressed():
            rivals = ", ".join(f"“{other.title}”" for other in actions.rivals(action, pressed()))
            outcome.setText(f"This takes the key from {rivals}." if rivals else "That key is free.")
            go.setFocus()

    def save() -> None:
        if pressed():
            actions.rebind(action.id, pressed())

    unbind = button("No key", sheets.closing(partial(actions.rebind, action.id, None)))
    go = sheets.form(action.title.rstrip("…"), [field, outcome], "Use this key", save, field, [unbind])
    field.keySequenceChanged.connect(describe)
