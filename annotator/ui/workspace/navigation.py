"""Keeps the sidebar in step with what is shown, and goes where it is clicked."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from annotator.project.annotating.tags import Tag
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.ui.parts.picker import Line
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.editing import SidebarEditing
from annotator.ui.sidebar.entries import PAGES, Entry, entries

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_KINDS: dict[type, str] = {Tag: "tag", SavedSearch: "saved search", Source: "source"}


class Navigation:
    def __init__(self, workspace: "Workspace") -> None:
        self._w = w = workspace
        self._editing = SidebarEditing(w.session, w.sheets, w.theme)
        self._editing.tag_renamed.connect(self._follow_tag)
        w.browser.listed.connect(self.show)
        w.assistant.topics_changed.connect(self.show)
        w.sidebar.picked.connect(self._go)
        w.sidebar.menu_wanted.connect(self.show_menu)
        w.list.save_wanted.connect(lambda: self._editing.save_search(w.browser.query()))

    def show(self) -> None:
        w, overview, browser = self._w, self._w.session.overview, self._w.browser
        saved = [f"saved {search.name}" for search in overview.searches if search.query == browser.search]
        listed = saved[0] if saved and browser.scope == scopes.ALL else browser.scope.key
        topics = w.assistant.topics.topics if w.assistant.topics else ()
        w.sidebar.show_entries(entries(overview, browser.scope, w.page_key, topics), w.page_key or listed)

    def places(self) -> list[Line]:
        """The tags, saved searches, sources and topics, for the palette."""
        return [
            Line(f"Show {entry.title}", partial(self._go, entry), _KINDS.get(type(entry.subject), ""))
            for entry in self._w.sidebar.entries
            if entry.subject is not None or (entry.scope and entry.icon != "files")
        ]

    def active_entry(self) -> Entry | None:
        return next((entry for entry in self._w.sidebar.lines if entry.key == self._w.sidebar.active), None)

    def show_menu(self, entry: Entry) -> None:
        if entry.subject is not None and entry in self._w.sidebar.lines:
            menu = QMenu(self._w)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._editing.fill(menu, entry.subject)
            menu.popup(self._w.sidebar.place_of(entry))

    def _go(self, entry: Entry) -> None:
        if entry.key in PAGES:
            self._w.show_page(entry.key)
        elif isinstance(entry.subject, SavedSearch):
            self._w.show_scope(scopes.ALL, entry.subject.query)
        elif entry.scope is not None:
            self._w.show_scope(entry.scope)
        else:
            self.show_menu(entry)

    def _follow_tag(self, old: str, new: str) -> None:
        if self._w.browser.scope == scopes.of_tag(old):
            self._w.browser.show(scopes.of_tag(self._w.session.project.tags.spelling(new)))
