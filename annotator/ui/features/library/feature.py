"""What the library adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.ui.features.library import exporting, searches, sources
from annotator.ui.features.library.duplicates.checking import DUPLICATES, duplicate_actions
from annotator.ui.features.library.reader_part import LibraryReaderPart
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import LIBRARY, TO_CHECK, Entry, scope_entry

_MOST_MERGED = 20


class LibraryFeature(Feature):
    def actions(self) -> Iterator[Action]:
        services, show_scope = self.services, self.services.navigation.show_scope
        yield from exporting.actions(services)
        yield from searches.actions(services)
        yield Action("all", "All papers", "Go/2", partial(show_scope, scopes.ALL), ("L",))
        yield Action(f"go-{scopes.TRASH.key}", "Trash", "Go/3", partial(show_scope, scopes.TRASH), order=2)
        # What a reviewer's copy did to papers would be held back, and the chair would wait for a rating.
        if not services.session.overview.made_for:
            yield from self._paper_actions()
            yield from sources.actions(services)
        yield from duplicate_actions(services)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def duplicates() -> Screen:
            from annotator.ui.features.library.duplicates.screen import DuplicatesScreen

            return DuplicatesScreen(self.services)

        return {DUPLICATES: duplicates}

    def reader_parts(self) -> list[ReaderPart]:
        return [LibraryReaderPart(self.services)]

    def list_buttons(self) -> list[QWidget]:
        return [searches.create_save_button(self.services)]

    def sidebar_entries(self) -> Iterator[Entry]:
        services, totals = self.services, self.services.session.overview.totals
        yield scope_entry(LIBRARY, scopes.ALL, totals.papers, order=10)
        if totals.trashed or services.listing.scope == scopes.TRASH:
            yield scope_entry(LIBRARY, scopes.TRASH, totals.trashed, order=90)
        yield from searches.sidebar_entries(services)
        if services.session.overview.made_for:
            return
        if totals.duplicates or services.navigation.screen_key == DUPLICATES:
            yield Entry(TO_CHECK, "Duplicates", DUPLICATES, "copy", totals.duplicates, order=10)
        yield from sources.sidebar_entries(services)

    def advice_for_empty_list(self) -> Advice | None:
        overview = self.services.session.overview
        if self.services.listing.scope != scopes.ALL:
            return None
        if overview.made_for and overview.has_server:
            return Advice(scopes.ALL.icon, "No papers for you yet", "They come from the server by themselves.")
        ask_files = partial(self.services.actions.run, "import")
        return Advice("download-simple", "No papers yet", scopes.ALL.purpose, "Import files…", ask_files)

    def _paper_actions(self) -> Iterator[Action]:
        project, selection = self.services.project, self.services.selection
        on_paper = self.services.navigation.is_on_paper

        def is_trashed() -> bool:
            return selection.current is not None and selection.current.trashed

        yield Action(
            "merge",
            "Merge the selected papers",
            "Paper/6",
            partial(selection.edit, project.duplicates.merge),
            enabled=lambda: on_paper() and 1 < selection.count <= _MOST_MERGED,
            list_menu_order=110,
        )
        yield Action(
            "trash",
            "Move to trash",
            "Paper/6",
            partial(selection.edit, project.papers.trash),
            ("Del", "Ctrl+Backspace"),
            lambda: on_paper() and not is_trashed(),
            icon="trash",
            toolbar_order=70,
            list_menu_order=120,
        )
        yield Action(
            "restore",
            "Restore from trash",
            "Paper/6",
            partial(selection.edit, project.papers.restore),
            enabled=lambda: on_paper() and is_trashed(),
            hides=True,
            list_menu_order=130,
        )
