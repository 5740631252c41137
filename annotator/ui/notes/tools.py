"""The actions of note-taking: highlighting, quoting, versions, and opening a paper elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QUrl

from annotator.core.addresses import own_address, search_address
from annotator.core.anchors import Anchor
from annotator.core.errors import AnnotatorError
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.core.notes.markdown import quotation
from annotator.core.papers import Paper
from annotator.core.wording import quoted
from annotator.ui.actions import Action
from annotator.ui.notes import sheets
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.outside import open_outside
from annotator.ui.parts.picker import Line, Picker
from annotator.ui.reader import document
from annotator.ui.sidebar import entries

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_SELECT_FIRST = "Select some words of the rendered abstract first, with the mouse or with V."


class NoteTools:
    def __init__(self, workspace: "Workspace") -> None:
        self._w = w = workspace
        self._session, self._project, self._view = w.session, w.session.project, w.reader.view
        self._view.command_clicked.connect(self._on_command)
        self._view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._view.customContextMenuRequested.connect(self._show_menu)
        w.panel.paper_wanted.connect(w.show_paper)
        w.panel.versions_wanted.connect(self.show_versions)

    def actions(self) -> list[Action]:
        w, session = self._w, self._session

        def on_paper(id_: str, title: str, group: int, run: Callable[[], object], *keys: str, icon: str = "") -> Action:
            return Action(id_, title, f"Notes/{group}", run, keys, is_single, icon=icon)

        def is_single() -> bool:
            return w.has_paper and w.table.selected_count == 1

        def writing(id_: str, title: str, begin: Callable[[], object], key: str) -> Action:
            """It narrows a selection to the current paper. If it did nothing, the note would be typed as commands."""

            def run() -> None:
                if not is_single():
                    w.table.go_to(w.table.row)
                begin()

            return Action(id_, title, "Notes/1", run, (key,), lambda: w.has_paper)

        return [
            writing("note", "Write in the note", w.panel.note.begin, "N"),
            writing("private-note", "Write a private note", w.panel.begin_private_note, "Shift+N"),
            on_paper("versions", "Earlier versions of the note…", 1, self.show_versions),
            on_paper("private-versions", "Earlier versions of the private note…", 1, partial(self.show_versions, True)),
            on_paper("sentence", "Select the next sentence", 2, partial(self._view.select_sentence, 1), "V"),
            on_paper(
                "sentence-back", "Select the sentence before", 2, partial(self._view.select_sentence, -1), "Shift+V"
            ),
            on_paper("highlight", "Highlight the selection", 2, self.highlight, "H", icon="paint-brush"),
            *(on_paper(f"highlight-{c}", f"Highlight in {c}", 2, partial(self.highlight, c)) for c in COLOURS[1:]),
            on_paper("annotate", "Colour or comment on a highlight…", 2, self.describe_highlight, "Shift+H"),
            on_paper("quote", "Quote in the note", 2, self.quote, "Shift+Q"),
            on_paper("web", "Open on the web", 3, self.open_on_the_web, "B"),
            on_paper("pdf", "Open the PDF", 3, self.open_pdf, "P"),
            on_paper("link-pdf", "Link a PDF…", 3, self.ask_pdf),
            on_paper("unlink-pdf", "Remove the link to the PDF", 3, lambda: self._link(self._paper.number, None)),
            Action("notebook", "Notebook", "Notes/4", partial(w.show_page, entries.NOTEBOOK), ("Shift+B",)),
            Action("words", "Words to mark green or red…", "Notes/4", partial(sheets.ask_words, session, w.sheets)),
            Action("template", "Note template…", "Notes/4", partial(sheets.ask_template, session, w.sheets)),
        ]

    def highlight(self, colour: str | None = None) -> None:
        """Without a colour, a selection that touches highlights removes them."""
        new, touched = self._selection()
        number, highlights = self._paper.number, self._project.highlights
        self._view.deselect()
        if new is None:
            self._session.told.emit(_SELECT_FIRST, False)
        elif touched and colour is None:
            self._session.edit(partial(highlights.remove, number, [own.passage for own in touched]))
        else:
            self._session.edit(
                partial(highlights.add, number, replace(touched[0] if touched else new, colour=colour or COLOURS[0]))
            )

    def describe_highlight(self) -> None:
        """The selection's, or else one of the paper's."""
        self._session.writer.finish()
        new, touched = self._selection()
        found = touched or ([new] if new else self._project.highlights.yours(self._paper.number))
        self._view.deselect()
        if len(found) > 1:
            lines = [Line(quoted(own.passage.quote), partial(self._describe, own), own.colour) for own in found]
            Picker(self._w.sheets, "Highlights", "Which highlight", lines)
        elif found:
            self._describe(found[0])
        else:
            self._session.told.emit(_SELECT_FIRST, False)

    def quote(self) -> None:
        """The selection, or else the latest highlight."""
        self._session.writer.finish()
        new = self._selection()[0] or next(reversed(self._project.highlights.yours(self._paper.number)), None)
        if new is None:
            self._session.told.emit(_SELECT_FIRST, False)
        else:
            self._view.deselect()
            self._quote(new.passage.quote)

    def show_versions(self, private: bool = False) -> None:
        self._w.save_typing()
        self._session.writer.finish()
        self._w.list.focus_list()
        sheets.ask_earlier_version(self._session, self._w.sheets, self._paper, private=private)

    def open_on_the_web(self) -> None:
        open_outside(QUrl(own_address(self._paper) or search_address(self._paper)))

    def open_pdf(self) -> None:
        if (path := self._project.pdfs.of(self._paper.number)) is None:
            self.ask_pdf()
            return
        try:
            if not open_outside(QUrl.fromLocalFile(self._project.pdfs.checked(path))):
                self._w.notice.warn(f"This computer has no program to open {path.name} with; install a PDF viewer.")
        except AnnotatorError as error:
            self._w.notice.tell(str(error), [("Link a PDF…", self.ask_pdf)], trouble=True)

    def ask_pdf(self) -> None:
        number = self._paper.number
        file_dialogs.ask_files(
            self._w.window(), "Link a PDF", "PDF (*.pdf)", lambda paths: self._link(number, paths[0]), several=False
        )

    @property
    def _paper(self) -> Paper:
        if (paper := self._w.table.current) is None:
            raise AnnotatorError("No paper is selected; select one first.")
        return paper

    def _selection(self) -> tuple[Highlight | None, list[Highlight]]:
        """The selection as a new highlight, and the stored ones that it touches."""
        text = self._view.abstract
        if self._w.reader.shows_original or (passage := self._view.selected_passage()) is None:
            return None, []
        places = ((own, own.passage.locate(text)) for own in self._project.highlights.yours(self._paper.number))
        return Highlight(Anchor.at(text, *passage)), [
            own for own, at in places if at and at[0] < passage[1] and passage[0] < at[1]
        ]

    def _describe(self, highlight: Highlight) -> None:
        sheets.ask_highlight(self._session, self._w.sheets, self._paper, highlight, self._quote)

    def _quote(self, text: str) -> None:
        self._w.panel.note.append(quotation(text))

    def _link(self, paper: int, path: Path | None) -> None:
        self._session.edit(partial(self._project.pdfs.link, paper, path))

    def _show_menu(self, point: QPoint) -> None:
        """For the selection, or else for the highlight that was clicked."""
        if self._view.selected_passage() is None:
            self._view.select_highlight_at(point)
        menu = self._view.createStandardContextMenu(point)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._w.table.selected_count == 1:
            new, touched = self._selection()
            steps = {
                "Remove the highlight" if touched else "Highlight": lambda: self.highlight(),
                "Colour or comment…": self.describe_highlight,
                "Quote in the note": self.quote,
            }
            menu.addSeparator()
            for title, step in steps.items():
                menu.addAction(title, step).setEnabled(new is not None)
        menu.popup(self._view.viewport().mapToGlobal(point))

    def _on_command(self, command: str) -> None:
        if command == document.PDF:
            self.open_pdf()
        elif command.startswith(document.HIGHLIGHT):
            at = int(command.removeprefix(document.HIGHLIGHT))
            for highlight in self._project.highlights.yours(self._paper.number)[at : at + 1]:
                self._describe(highlight)
