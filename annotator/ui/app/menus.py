"""The menus, the command palette and the key sheet: three views of the one list of actions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenuBar

from annotator.ui.services.actions import Action, Actions
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import button, column, frame, label, row, scrolling
from annotator.ui.widgets.picker import Line

# Before Help stands the one menu of the project's purpose, if it has one. The palette has the actions of the others.
_MENUS = {"File": "&File", "Edit": "&Edit", "View": "&View", "Go": "&Go", "Paper": "&Paper"}
# What is used most comes first.
_BY_USE = ("Paper", "Go", "Edit", "File", "View", "Review", "Group", "Help")
_KEY_COLUMNS = (("Paper",), ("Go", "Edit", "File"), ("View", "Review", "Group", "Help"))
_KEY_COLUMN_WIDTH = 330


def actions_in(actions: Actions, menu: str) -> list[Action]:
    return sorted((action for action in actions if action.menu == menu), key=lambda a: (a.place, a.order))


def actions_by_use(actions: Actions) -> list[Action]:
    return [action for menu in _BY_USE for action in actions_in(actions, menu)]


def fill_menus(bar: QMenuBar, actions: Actions) -> None:
    for old in bar.actions():
        if menu := old.menu():
            menu.deleteLater()
    bar.clear()
    for name, title in {**_MENUS, **actions.purpose_menu, "Help": "&Help"}.items():
        if members := actions_in(actions, name):
            actions.fill(bar.addMenu(title), members)


def show_palette(dialogs: Dialogs, actions: Actions, places: Sequence[Line] = ()) -> None:
    lines = [
        Line(action.title, partial(actions.run, action.id), ", ".join(action.key_names), action.place)
        for action in actions_by_use(actions)
        if action.enabled() and action.id != "palette"
    ]
    dialogs.pick("Command palette", "Type a command, a tag or a saved search", [*lines, *places])


def show_keys(dialogs: Dialogs, actions: Actions) -> None:
    fitting = max(1, min(dialogs.window().width() // _KEY_COLUMN_WIDTH - 1, len(_KEY_COLUMNS)))
    columns = [column(spacing=4) for _ in range(fitting)]
    for at, menus in enumerate(_KEY_COLUMNS):
        lines = columns[at % fitting]
        for menu in (menu for menu in menus if menu in (*_MENUS, *actions.purpose_menu, "Help")):
            lines.addSpacing(8)
            lines.addWidget(label(actions.purpose_menu.get(menu, menu).replace("&", ""), "section"))
            for title, keys in _keys_in(actions, menu).items():
                lines.addLayout(row(label(title), None, *(label(key, "key") for key in keys), spacing=4))
    for lines in columns:
        lines.addStretch()
    area = scrolling(frame(row(*columns, spacing=32, margins=(0, 0, 8, 0))), "Keys")
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    change = button("Change a key…", partial(actions.run, "rebind"), "link")
    head = row(label("Keys", "subtitle"), None, change, button("Close", dialogs.dismiss, "link"))
    hint = label("Single keys work everywhere except in a text field; Esc leaves the field.", "muted", wrap=True)
    dialogs.open("Keys", column(head, hint, area, spacing=2), area, wide=True)


def _keys_in(actions: Actions, menu: str) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for action in actions_in(actions, menu):
        if action.keys:
            keys.setdefault(action.series or action.title.rstrip("…"), []).extend(action.key_names)
    return keys
