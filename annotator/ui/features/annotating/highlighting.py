"""Selects, highlights and quotes passages of the abstract or a PDF, and marks the green and red words in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QMenu

from annotator.core.addresses import sentences
from annotator.core.anchors import cited
from annotator.core.markup import Span
from annotator.core.notes.highlights import COLOURS, Highlight, joined
from annotator.core.papers import Paper
from annotator.core.query import Text
from annotator.core.wording import quoted
from annotator.ui.features.annotating import sheets
from annotator.ui.services.actions import Action
from annotator.ui.services.passage import SELECT_FIRST
from annotator.ui.services.services import Services
from annotator.ui.widgets import picker
from annotator.ui.widgets.paper_page import Line, PassageMark, Section, WordMark, join_with_dots
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

# The links that edit and show a highlight are these, followed by the highlight's place among the paper's.
_EDIT, _SHOW = "annotator:highlight/", "annotator:highlighted/"
_Underline = QTextCharFormat.UnderlineStyle


class Highlighting(ReaderPart):
    def __init__(self, services: Services, quote_in_note: Callable[[str], None]) -> None:
        super().__init__(services)
        self._passage = services.passage
        self._highlights = services.project.highlights
        self._quote_in_note = quote_in_note

    def create_actions(self) -> Iterator[Action]:
        action = partial(Action, place="Paper/4/Highlight", enabled=self._services.navigation.is_on_one_paper)
        yield action("sentence", "Select the next sentence", run=partial(self._select_sentence, 1), keys=("V",))
        yield action(
            "sentence-back", "Select the sentence before", run=partial(self._select_sentence, -1), keys=("Shift+V",)
        )
        yield action(
            "highlight",
            "Highlight the selection",
            run=self._highlight,
            keys=("H",),
            icon="paint-brush",
            toolbar_order=30,
        )
        yield action("unhighlight", "Remove the selected highlight", run=self._remove)
        for colour in COLOURS[1:]:
            yield action(f"highlight-{colour}", f"Highlight in {colour}", run=partial(self._highlight, colour))
        yield action("annotate", "Colour or comment on a highlight…", run=self._edit_after_saving, keys=("Shift+H",))
        yield action("quote", "Quote in the note", run=self._quote_after_saving, keys=("Shift+Q",))

    def additions(self, paper: Paper) -> Additions:
        highlights, aids = self._highlights.yours(paper.number), self._services.session.overview.aids
        return Additions(
            sections=[Section(10, "Your highlights", [_line(own, at) for at, own in enumerate(highlights)])],
            passages=[PassageMark(own.passage, f"highlight_{own.colour}", own.remarks) for own in highlights]
            + self._marks_of_others(paper),
            # The lines differ, so that no meaning rests on colour alone.
            words=[
                WordMark(_as_queries(aids.green), "include", shade="", underline=_Underline.SingleUnderline),
                WordMark(_as_queries(aids.red), "exclude", shade="", underline=_Underline.WaveUnderline),
            ],
        )

    def follow_link(self, link: str) -> None:
        if link.startswith((_EDIT, _SHOW)):
            for highlight in self._read_highlights()[int(link.rpartition("/")[2]) :][:1]:
                if link.startswith(_EDIT):
                    self._open_sheet([highlight])
                else:
                    self._passage.show(self._services.selection.require_current().number, highlight.passage)

    def prepare_menu(self, offset: int | None) -> None:
        """The menu is for the selection, or else for the highlight that was clicked."""
        if offset is None or self._passage.selected():
            return
        for highlight in self._read_highlights():
            place = self._passage.current().place_of(highlight.passage)
            if place and place[0] <= offset <= place[1]:
                self._passage.select(*place)

    def extend_menu(self, menu: QMenu) -> None:
        if self._services.selection.count != 1:
            return
        steps: dict[str, Callable[[], None]] = {
            "Remove the highlight" if self._selected() and self._is_within_highlights() else "Highlight": lambda: (
                self._highlight()
            ),
            "Colour or comment…": self._edit_after_saving,
            "Quote in the note": self._quote_after_saving,
        }
        menu.addSeparator()
        for title, step in steps.items():
            menu.addAction(title, step).setEnabled(bool(self._selected()))

    def _select_sentence(self, direction: int) -> None:
        """The abstract goes round, and a PDF on to its next page."""
        piece = self._passage.current()
        blocks = pairwise([0, *piece.breaks, len(piece.text)])
        places = [(at + start, at + end) for at, stop in blocks for start, end in sentences(piece.text[at:stop])][
            ::direction
        ]
        ahead = [(start, end) for start, end in places if (start >= piece.end if direction > 0 else end <= piece.start)]
        if piece.page and not ahead:
            self._passage.turn_page(direction, partial(self._select_sentence, direction))
        elif places:
            self._passage.select(*(ahead or places)[0])

    def _highlight(self, colour: str | None = None) -> None:
        """A selection within highlights removes or recolours them. One that reaches beyond extends them."""
        selected, touched, is_within = self._selected(), self._touched_highlights(), self._is_within_highlights()
        if touched and is_within and colour is None:
            self._remove()
            return
        extended = touched if is_within else self._extended(touched)
        self._passage.deselect()
        if not selected:
            self._services.notices.show_status(SELECT_FIRST)
            return
        coloured = [replace(own, colour=colour or own.colour) for own in extended]
        paper = self._services.selection.require_current().number
        self._services.session.edit(
            partial(self._highlights.add_each, paper, coloured, [own.passage for own in touched])
        )

    def _remove(self) -> None:
        touched, paper = self._touched_highlights(), self._services.selection.require_current().number
        self._passage.deselect()
        if touched:
            self._services.session.edit(partial(self._highlights.remove, paper, [own.passage for own in touched]))

    def _is_within_highlights(self) -> bool:
        touched = self._touched_highlights()
        return all(piece.is_covered_by([own.passage for own in touched]) for piece in self._passage.pieces)

    def _extended(self, touched: Sequence[Highlight]) -> list[Highlight]:
        """The selection as a highlight for each page, grown by those that it touches."""
        highlights = []
        for piece in self._passage.pieces:
            parts = [own for own in touched if own.passage.page == piece.page]
            if passage := piece.grown_by([own.passage for own in parts]).selected:
                highlights.append(joined(parts, passage))
        return highlights

    def _edit_after_saving(self) -> None:
        self._services.session.writer.after_edits("edit the highlight", self._edit)

    def _edit(self) -> None:
        """Edits the selection's highlight, or else one of the paper's."""
        selected = self._selected()
        stored = self._touched_highlights() if selected else self._read_highlights()
        self._passage.deselect()
        if len(stored) > 1:
            lines = [
                picker.Line(
                    quoted(own.passage.quote), partial(self._open_sheet, [own]), own.passage.where or own.colour
                )
                for own in stored
            ]
            self._services.dialogs.pick("Highlights", "Which highlight", lines)
        elif stored or selected:
            self._open_sheet(stored or selected)
        else:
            self._services.notices.show_status(SELECT_FIRST)

    def _quote_after_saving(self) -> None:
        self._services.session.writer.after_edits("quote the highlight", self._quote)

    def _quote(self) -> None:
        """Quotes the selection, or else the latest highlight."""
        if highlights := self._selected() or self._read_highlights()[-1:]:
            self._passage.deselect()
            self._quote_in_note(cited([own.passage for own in highlights]))
        else:
            self._services.notices.show_status(SELECT_FIRST)

    def _open_sheet(self, parts: Sequence[Highlight]) -> None:
        services, paper = self._services, self._services.selection.require_current()
        sheets.ask_highlight(services.session, services.dialogs, paper, parts, self._quote_in_note)

    def _marks_of_others(self, paper: Paper) -> list[PassageMark]:
        """A PDF shows them, since a page is too far from the Notebook to look each up there."""
        others = (
            self._highlights.of_others(paper.number) if paper.pdfs and self._services.session.overview.is_team else ()
        )
        return [
            PassageMark(own.passage, "border", ": ".join(filter(None, (name, own.remarks))), is_yours=False)
            for name, own in others
            if own.passage.page
        ]

    def _read_highlights(self) -> Sequence[Highlight]:
        paper = self._services.selection.current
        return self._highlights.yours(paper.number) if paper else ()

    def _selected(self) -> list[Highlight]:
        """The selected words as a new highlight, or as one for each page that they are on."""
        return [Highlight(passage) for passage in self._passage.selected()]

    def _touched_highlights(self) -> list[Highlight]:
        """The stored highlights that overlap the selection."""
        stored = self._read_highlights() if self._passage.selected() else ()
        return [highlight for highlight in stored if self._passage.overlaps(highlight.passage)]


def _line(highlight: Highlight, at: int) -> Line:
    edit = Span("edit" if highlight.remarks else "comment", link=f"{_EDIT}{at}")
    where = Span(highlight.passage.where, link=f"{_SHOW}{at}")
    spans = [Span(" "), *join_with_dots([where, Span(highlight.colour), Span(highlight.remarks), edit])]
    return Line(spans, "muted", quote=quoted(highlight.passage.quote, 90), shade=f"highlight_{highlight.colour}")


@lru_cache(maxsize=4)
def _as_queries(words: tuple[str, ...]) -> list[Text]:
    """A word that ends in * matches as a prefix, and any other by its stem."""
    return [Text(word.rstrip("*"), not word.endswith("*"), word.endswith("*")) for word in words if word.strip("*")]
