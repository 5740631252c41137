"""The menus, the command palette and the key sheet: three views of the one list of actions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenuBar

from annotator.ui.services.actions import Action, Actions
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import button, column, frame, label, row, scrolling
from annotator.ui.widgets.picker import Line

_MENUS = {
    "File": "&File",
    "Edit": "&Edit",
    "Paper": "&Paper",
    "Notes": "&Notes",
    "Go": "&Go",
    "View": "&View",
    "Discover": "&Discover",
    "Review": "&Review",
    "Group": "Gro&up",
    "Help": "&Help",
}
# What is used most comes first.
_BY_USE = ("Paper", "Notes", "Go", "Edit", "File", "View", "Discover", "Review", "Group", "Help")
# The column of the key sheet for each menu. The others go in the third.
_KEY_COLUMNS = {"Paper": 0, "Notes": 0, "Go": 1, "Edit": 1, "File": 1}


def actions_in(actions: Actions, menu: str) -> list[Action]:
    return sorted((action for action in actions if action.menu == menu), key=lambda a: (a.place, a.order))


def actions_by_use(actions: Actions) -> list[Action]:
    return [action for menu in _BY_USE for action in actions_in(actions, menu)]


def fill_menus(bar: QMenuBar, actions: Actions) -> None:
    for old in bar.actions():
        if menu := old.menu():
            menu.deleteLater()
    bar.clear()
    for name, title in _MENUS.items():
        if members := actions_in(actions, name):
            actions.fill(bar.addMenu(title), members)


def show_palette(dialogs: Dialogs, actions: Actions, places: Sequence[Line] = ()) -> None:
    lines = [
        Line(action.title, partial(actions.run, action.id), ", ".join(action.key_names), action.menu)
        for action in actions_by_use(actions)
        if action.enabled() and action.id != "palette"
    ]
    dialogs.pick("Command palette", "Type a command, a tag or a saved search", [*lines, *places])


def show_keys(dialogs: Dialogs, actions: Actions) -> None:
    columns = [column(spacing=4) for _ in range(3)]
    for menu in _BY_USE:
        lines = columns[_KEY_COLUMNS.get(menu, 2)]
        shown: dict[str, list[str]] = {}
        for action in actions_in(actions, menu):
            if action.keys:
                shown.setdefault(action.series or action.title.rstrip("…"), []).extend(action.key_names)
        if shown:
            lines.addSpacing(8)
            lines.addWidget(label(menu, "section"))
        for title, keys in shown.items():
            lines.addLayout(row(label(title), None, *(label(key, "key") for key in keys), spacing=4))
    for lines in columns:
        lines.addStretch()
    area = scrolling(frame(row(*columns, spacing=40, margins=(0, 0, 8, 0))), "Keys")
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    change = button("Change a key…", partial(actions.run, "rebind"), "link")
    head = row(label("Keys", "subtitle"), None, change, button("Close", dialogs.dismiss, "link"))
    hint = label("Single keys work everywhere except in a text field; Esc leaves the field.", "muted", wrap=True)
    dialogs.open("Keys", column(head, hint, area, spacing=2), area, wide=True)
