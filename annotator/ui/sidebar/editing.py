"""What can be done to a tag, a saved search or a source in the sidebar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from annotator.core.changes import Changed
from annotator.core.wording import quoted
from annotator.project.annotating.tags import COLOURS, Tag
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.ui.parts.controls import without_mnemonics
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session
from annotator.ui.theme import Theme


class SidebarEditing(QObject):
    tag_renamed = Signal(str, str)

    def __init__(self, session: Session, sheets: Sheets, theme: Theme) -> None:
        super().__init__(session)
        self._session = session
        self._project = session.project
        self._sheets = sheets
        self._theme = theme

    def fill(self, menu: QMenu, subject: Tag | SavedSearch | Source) -> None:
        if isinstance(subject, Tag):
            self._fill_for_tag(menu, subject)
        elif isinstance(subject, SavedSearch):
            menu.addAction("Rename…", lambda: self._rename_search(subject))
            menu.addAction("Delete", self._editing(partial(self._project.searches.delete, subject.name)))
        elif subject.trashed:
            menu.addAction("Restore", self._editing(partial(self._project.sources.restore, subject)))
        else:
            menu.addAction("Move to trash", self._editing(partial(self._project.sources.trash, subject)))

    def save_search(self, query: str) -> None:
        def save(name: str) -> None:
            self._session.edit(lambda: self._project.searches.save(name, query))

        self._sheets.ask("Save this search as", query[:40], "Save", save, "It will be in the sidebar, under Saved.")

    def _fill_for_tag(self, menu: QMenu, tag: Tag) -> None:
        tags = self._project.tags
        hint = "Giving it the name of another tag merges the two."
        rename = partial(self._rename_tag, tag)
        menu.addAction(
            "Rename…", lambda: self._sheets.ask(f"Rename {quoted(tag.name)}", tag.name, "Rename", rename, hint)
        )
        colours = menu.addMenu("Colour")
        for colour in COLOURS:
            icon = self._theme.icon("check-circle-fill" if colour == tag.colour else "circle-fill", colour)
            colours.addAction(icon, colour.capitalize(), self._editing(partial(tags.set_colour, tag.name, colour)))
        others = menu.addMenu("Merge into")
        for other in self._session.overview.tags:
            if other != tag:
                others.addAction(without_mnemonics(other.name), partial(rename, other.name))
        others.setEnabled(not others.isEmpty())
        menu.addSeparator()
        menu.addAction("Delete", self._editing(partial(tags.delete, tag.name)))

    def _rename_tag(self, tag: Tag, name: str) -> None:
        self._session.edit(
            lambda: self._project.tags.rename(tag.name, name), lambda _: self.tag_renamed.emit(tag.name, name)
        )

    def _rename_search(self, search: SavedSearch) -> None:
        def rename(name: str) -> None:
            self._session.edit(lambda: self._project.searches.rename(search.name, name))

        self._sheets.ask(f"Rename {quoted(search.name)}", search.name, "Rename", rename)

    def _editing(self, gesture: Callable[[], Changed]) -> Callable[[], None]:
        return lambda: self._session.edit(gesture)
