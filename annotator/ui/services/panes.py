"""Decides which panes are in sight, from the window's width and from what has been folded away."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

# Below the first width, either the sidebar and the list are shown, or the reader and the panel. Below the second,
# the sidebar gives way so that the reader keeps lines of about 60 characters.
_NARROW = 960
_ROOM_FOR_ALL = 1180


class Pane(Enum):
    SIDEBAR = auto()
    LIST = auto()
    READER = auto()
    PANEL = auto()


class NoteRoom(Enum):
    USUAL = "Put the note back beside the abstract"
    WIDE = "Give the note half of the window"
    READERS_PLACE = "Put the note in the abstract’s place"


class Panes(QObject):
    # Other panes should be in sight; and the window has caught up with that.
    changed = Signal()
    arranged = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.note_room = NoteRoom.USUAL
        self._width = _ROOM_FOR_ALL
        # Whether a pane is wanted, for those that somebody has folded or unfolded.
        self._wanted: dict[Pane, bool] = {}
        self._is_browsing = self._has_screen = self._is_list_empty = False
        # Whether the list is a table, which takes the reader's room, and the panel's until that is asked for.
        self.has_table = self._has_panel_beside_table = False
        # Whether the panel holds a form, and so needs more room.
        self.has_form = False
        # The panes that give way to a PDF, until they are asked for. The panel does so only in a narrow window.
        self._giving_way: set[Pane] = set()
        self.reader_has_room = False

    @property
    def is_narrow(self) -> bool:
        return self._width < _NARROW

    @property
    def has_wide_note(self) -> bool:
        return self.note_room is NoteRoom.WIDE

    @property
    def next_note_room(self) -> NoteRoom:
        """The next larger, and after the largest the usual. Half of a narrow window would gain nothing."""
        if self.note_room is NoteRoom.READERS_PLACE:
            return NoteRoom.USUAL
        return NoteRoom.READERS_PLACE if self.has_wide_note or self.is_narrow else NoteRoom.WIDE

    def shown(self) -> list[Pane]:
        """While a screen is in front, that takes the place of all but the sidebar."""
        if self.has_table and not self._has_screen:
            return self._shown_with_table()
        if self.is_narrow:
            return self._shown_when_narrow()
        hidden = {pane for pane, is_wanted in self._wanted.items() if not is_wanted}
        if not self._has_screen:
            hidden |= set() if self._is_list_empty else self._giving_way - {Pane.PANEL}
            if self._width < _ROOM_FOR_ALL and Pane.LIST not in hidden and not self._wanted.get(Pane.SIDEBAR):
                hidden.add(Pane.SIDEBAR)
            if self._is_list_empty:  # it says why, and what to do next
                hidden.discard(Pane.LIST)
            elif self.note_room is NoteRoom.WIDE:
                hidden |= {Pane.SIDEBAR, Pane.LIST}
            elif self.note_room is NoteRoom.READERS_PLACE:
                hidden.add(Pane.READER)
        return [pane for pane in Pane if pane not in hidden]

    def is_shown(self, pane: Pane) -> bool:
        return pane in self.shown()

    def reveal(self, pane: Pane) -> None:
        if self.has_table and pane is Pane.READER and not self._has_screen:
            self._is_browsing = False
            self.show_table(False)
        if self.is_shown(pane):
            return
        self._giving_way.discard(pane)
        self._has_panel_beside_table |= self.has_table and pane is Pane.PANEL
        if pane is Pane.READER or (self.has_wide_note and pane is not Pane.PANEL and not self.is_narrow):
            self.note_room = NoteRoom.USUAL
        if self.is_narrow:
            self._is_browsing = pane in (Pane.SIDEBAR, Pane.LIST)
        if not self.is_narrow or pane is Pane.PANEL or self.has_table:
            self._wanted[pane] = True
        self.changed.emit()

    def toggle(self, pane: Pane) -> None:
        if not self.is_shown(pane):
            self.reveal(pane)
        elif self.has_table and pane is Pane.LIST:
            self.show_table(False)
        elif self.has_table and pane is Pane.PANEL:
            self._has_panel_beside_table = False
            self.changed.emit()
        elif self.is_narrow and pane is not Pane.PANEL and not self.has_table:
            self.stop_browsing()
        else:
            self._wanted[pane] = False
            if pane is Pane.PANEL:
                self.note_room = NoteRoom.USUAL
            self.changed.emit()

    def stop_browsing(self) -> None:
        """In a narrow window, goes from the list to the paper."""
        if self._is_browsing:
            self._is_browsing = False
            self.changed.emit()

    def give_note(self, room: NoteRoom) -> None:
        self.note_room, self._is_browsing, self._wanted[Pane.PANEL] = room, False, True
        self.has_table = False
        self.changed.emit()

    def give_reader_room(self, needs_room: bool) -> None:
        """A page of a PDF needs more width than an abstract."""
        self.reader_has_room = needs_room
        self._giving_way = {Pane.SIDEBAR, Pane.LIST, Pane.PANEL} if needs_room else set()
        if needs_room:
            self.reveal(Pane.READER)
        self.changed.emit()

    def show_table(self, has_table: bool) -> None:
        if has_table != self.has_table:
            self.has_table, self._has_panel_beside_table, self.note_room = has_table, False, NoteRoom.USUAL
            self.changed.emit()

    def show_form(self, has_form: bool) -> None:
        if has_form != self.has_form:
            self.has_form = has_form
            self.changed.emit()

    def fit(self, width: int) -> None:
        self._width = width

    def show_screen(self, has_screen: bool) -> None:
        if has_screen != self._has_screen:
            self._has_screen = has_screen
            self.changed.emit()

    def follow_list(self, *, is_empty: bool) -> None:
        if is_empty != self._is_list_empty:
            self._is_list_empty = is_empty
            self._is_browsing |= is_empty and self.is_narrow  # so that the papers that come next are seen as a list
            self.changed.emit()

    def _shown_with_table(self) -> list[Pane]:
        has_sidebar = self._wanted.get(Pane.SIDEBAR, not self.is_narrow)
        return [*[Pane.SIDEBAR] * has_sidebar, Pane.LIST, *[Pane.PANEL] * self._has_panel_beside_table]

    def _shown_when_narrow(self) -> list[Pane]:
        if self._has_screen:
            return [Pane.READER]
        if self._is_browsing or self._is_list_empty:
            return [Pane.SIDEBAR, Pane.LIST]
        if self.note_room is NoteRoom.READERS_PLACE:
            return [Pane.PANEL]
        has_panel = self._wanted.get(Pane.PANEL, True) and Pane.PANEL not in self._giving_way
        return [Pane.READER, Pane.PANEL] if has_panel else [Pane.READER]
