"""The menus, the command palette and the key sheet: three views of the one list of actions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenuBar

from annotator.ui.actions import Action, Actions
from annotator.ui.parts.controls import button, column, frame, label, row, scrolling
from annotator.ui.parts.picker import Line, Picker
from annotator.ui.parts.sheets import Sheets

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
_KEY_COLUMNS = {"Paper": 0, "Notes": 0, "Go": 1, "Edit": 1, "File": 1}


def _in(actions: Actions, menu: str) -> list[Action]:
    return sorted((action for action in actions if action.menu == menu), key=lambda action: action.place)


def fill_menus(bar: QMenuBar, actions: Actions) -> None:
    for old in bar.actions():
        if menu := old.menu():
            menu.deleteLater()
    bar.clear()
    for name, title in _MENUS.items():
        if members := _in(actions, name):
            actions.fill(bar.addMenu(title), [action.id for action in members])


def show_palette(sheets: Sheets, actions: Actions, places: Sequence[Line] = ()) -> None:
    lines = [
        Line(action.title, partial(actions.run, action.id), ", ".join(action.key_names), action.menu)
        for menu in _BY_USE
        for action in _in(actions, menu)
        if action.enabled() and action.id != "palette"
    ]
    Picker(sheets, "Command palette", "Type a command, a tag or a saved search", [*lines, *places])


def show_keys(sheets: Sheets, actions: Actions) -> None:
    columns = [column(spacing=4) for _ in range(3)]
    for menu in _BY_USE:
        lines = columns[_KEY_COLUMNS.get(menu, 2)]
        keyed = [action for action in _in(actions, menu) if action.keys]
        ratings = [action for action in keyed if action.id.startswith("rate-")]
        shown = [("Rate", [action.key_names[0] for action in ratings])] if ratings else []
        shown += [(action.title.rstrip("…"), action.key_names) for action in keyed if action not in ratings]
        if shown:
            lines.addSpacing(8)
            lines.addWidget(label(menu, "section"))
        for title, keys in shown:
            lines.addLayout(row(label(title), None, *(label(key, "key") for key in keys), spacing=4))
    for lines in columns:
        lines.addStretch()
    area = scrolling(frame(row(*columns, spacing=40, margins=(0, 0, 8, 0))), "Keys")
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    change = button("Change a key…", partial(actions.run, "rebind"), "link")
    head = row(label("Keys", "subtitle"), None, change, button("Close", sheets.dismiss, "link"))
    hint = label("Single keys work everywhere except in a text field; Esc leaves the field.", "muted", wrap=True)
    sheets.open("Keys", column(head, hint, area, spacing=2), area, wide=True)
