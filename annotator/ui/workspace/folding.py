"""The actions and buttons that fold panes away and bring them back."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QPushButton

from annotator.ui.services.actions import Action
from annotator.ui.services.panes import NoteRoom, Pane
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button

_PANES = {
    Pane.SIDEBAR: ("Sidebar", "Ctrl+1"),
    Pane.LIST: ("List of papers", "Ctrl+2"),
    Pane.PANEL: ("Panel with tags and notes", "Ctrl+3"),
}


def folding_actions(services: Services) -> Iterator[Action]:
    panes = services.panes

    def has_room(room: NoteRoom) -> bool:
        return panes.note_room is room

    def toggle_room(room: NoteRoom) -> None:
        panes.give_note(NoteRoom.USUAL if has_room(room) else room)

    for pane, (title, key) in _PANES.items():
        toggle, is_shown = partial(_toggle, services, pane), partial(panes.is_shown, pane)
        yield Action(f"pane-{pane.name.lower()}", title, "View/0", toggle, (key,), checked=is_shown)
    for id_, title, key, room in (
        ("wide-note", "Wide note", "Ctrl+4", NoteRoom.WIDE),
        ("large-note", "Note in the abstract’s place", "Ctrl+5", NoteRoom.READERS_PLACE),
    ):
        yield Action(id_, title, "View/0", partial(toggle_room, room), (key,), checked=partial(has_room, room))


def create_unfold_button(services: Services) -> QPushButton:
    """It shows only while the sidebar or the list is out of sight, and brings back the nearer of them."""
    panes = services.panes

    def missing() -> Pane | None:
        wanted = (Pane.SIDEBAR,) if services.navigation.screen_key else (Pane.LIST, Pane.SIDEBAR)
        return next((pane for pane in wanted if not panes.is_shown(pane)), None)

    def describe() -> None:
        unfold.setText(" Lists" if missing() is Pane.LIST else " Sidebar")
        unfold.setVisible(missing() is not None and unfold.parentWidget() is not None)

    unfold = button(
        "", lambda: _toggle(services, missing() or Pane.SIDEBAR), "link", name="Show the sidebar or the list"
    )
    services.theme.give_icon(unfold, "list", "accent")
    panes.arranged.connect(describe)
    return unfold


def _toggle(services: Services, pane: Pane) -> None:
    """A narrow window has no room for the sidebar beside a screen."""
    if services.navigation.screen_key and (services.panes.is_narrow or pane is not Pane.SIDEBAR):
        services.navigation.back_to_list()
        services.panes.reveal(pane)
    else:
        services.panes.toggle(pane)
