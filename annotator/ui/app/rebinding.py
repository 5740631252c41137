"""The sheets in which an action is given another key."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QLineEdit

from annotator.ui.app.menus import actions_by_use
from annotator.ui.services.actions import Action, Actions
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import button, label
from annotator.ui.widgets.picker import Line


def ask_action(dialogs: Dialogs, actions: Actions) -> None:
    lines = [
        Line(action.title, partial(_ask_key, dialogs, actions, action), ", ".join(action.key_names), action.menu)
        for action in sorted(actions_by_use(actions), key=lambda action: not action.keys)
    ]
    dialogs.pick("Change a key", "Which command to give another key", lines)


def _ask_key(dialogs: Dialogs, actions: Actions, action: Action) -> None:
    field, outcome = QKeySequenceEdit(maximumSequenceLength=1), label(role="muted", wrap=True)
    for control in (field, *field.findChildren(QLineEdit)):
        control.setAccessibleName("The new key")
    outcome.setText(f"Press the new key. It is now {' or '.join(action.key_names) or 'none'}.")

    def pressed() -> str:
        return field.keySequence().toString(QKeySequence.SequenceFormat.PortableText)

    def describe() -> None:
        if pressed() == "Esc":
            dialogs.dismiss()
        elif pressed():
            rivals = ", ".join(f"“{other.title}”" for other in actions.rivals(action, pressed()))
            outcome.setText(f"This takes the key from {rivals}." if rivals else "That key is free.")
            go.setFocus()

    def save() -> None:
        if pressed():
            actions.rebind(action.id, pressed())

    unbind = button("No key", dialogs.closing(partial(actions.rebind, action.id, None)))
    go = dialogs.form(action.title.rstrip("…"), [field, outcome], "Use this key", save, field, [unbind])
    field.keySequenceChanged.connect(describe)
