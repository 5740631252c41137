"""What annotating adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.papers import Paper
from annotator.ui.features.annotating import sheets
from annotator.ui.features.annotating.highlighting import Highlighting
from annotator.ui.features.annotating.notes.backlinks import Backlinks
from annotator.ui.features.annotating.notes.section import NotesSection
from annotator.ui.features.annotating.outside_links import create_web_action
from annotator.ui.features.annotating.tags.menu import tag_entries
from annotator.ui.features.annotating.tags.section import TagsSection
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import LIBRARY, Entry

NOTEBOOK = "notebook"


class AnnotatingFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.tags = TagsSection(services)
        self.notes = NotesSection(services)
        self._highlighting = Highlighting(services, self.notes.quote)

    def actions(self) -> Iterator[Action]:
        session, dialogs = self.services.session, self.services.dialogs
        yield from self.tags.create_actions()
        yield from self.notes.create_actions()
        yield from self._highlighting.create_actions()
        yield create_web_action(self.services)
        show_notebook = partial(self.services.navigation.show_screen, NOTEBOOK)
        yield Action("notebook", "Notebook", "Go/4", show_notebook, ("Shift+B",))
        yield Action("words", "Words to mark green or red…", "Edit/4", partial(sheets.ask_words, session, dialogs))
        yield Action("template", "Note template…", "Edit/4", partial(sheets.ask_template, session, dialogs))

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def notebook() -> Screen:
            from annotator.ui.features.annotating.notes.notebook_screen import NotebookScreen

            return NotebookScreen(self.services)

        return {NOTEBOOK: notebook}

    def panel_sections(self) -> list[PanelSection]:
        return [self.tags, self.notes]

    def reader_parts(self) -> list[ReaderPart]:
        return [self._highlighting, Backlinks(self.services)]

    def sidebar_entries(self) -> Iterator[Entry]:
        yield Entry(LIBRARY, "Notebook", NOTEBOOK, "notebook", order=70)
        yield from tag_entries(self.services)

    def chips(self, paper: Paper) -> list[Chip]:
        return [Chip(30, tag, self.services.session.tag_colour(tag)) for tag in paper.tags]

    def unsaved_texts(self) -> list[str]:
        return self.notes.note.unsaved + self.notes.private_note.unsaved
