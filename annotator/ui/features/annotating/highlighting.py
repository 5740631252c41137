"""Selects, highlights and quotes passages of the abstract, and marks the green and red words in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QMenu

from annotator.core.addresses import sentences
from annotator.core.anchors import Anchor
from annotator.core.markup import Span
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.core.papers import Paper
from annotator.core.query import Text
from annotator.core.wording import quoted
from annotator.ui.features.annotating import sheets
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets import picker
from annotator.ui.widgets.paper_page import Line, PassageMark, Section, WordMark, join_with_dots
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

# The link that edits a highlight is this, followed by the highlight's place among the paper's.
_EDIT = "annotator:highlight/"
_SELECT_FIRST = "Select some words of the rendered abstract first, with the mouse or with V."
_Underline = QTextCharFormat.UnderlineStyle


class Highlighting(ReaderPart):
    def __init__(self, services: Services, quote_in_note: Callable[[str], None]) -> None:
        super().__init__(services)
        self._passage = services.passage
        self._highlights = services.project.highlights
        self._quote_in_note = quote_in_note

    def create_actions(self) -> Iterator[Action]:
        action = partial(Action, place="Paper/4/Highlight", enabled=self._services.navigation.is_on_one_paper)
        yield action("sentence", "Select the next sentence", run=self._select_next_sentence, keys=("V",))
        yield action("sentence-back", "Select the sentence before", run=self._select_last_sentence, keys=("Shift+V",))
        yield action(
            "highlight",
            "Highlight the selection",
            run=self._highlight,
            keys=("H",),
            icon="paint-brush",
            toolbar_order=30,
        )
        for colour in COLOURS[1:]:
            yield action(f"highlight-{colour}", f"Highlight in {colour}", run=partial(self._highlight, colour))
        yield action("annotate", "Colour or comment on a highlight…", run=self._edit_after_saving, keys=("Shift+H",))
        yield action("quote", "Quote in the note", run=self._quote_after_saving, keys=("Shift+Q",))

    def additions(self, paper: Paper) -> Additions:
        highlights, aids = self._highlights.yours(paper.number), self._services.session.overview.aids
        return Additions(
            sections=[Section(10, "Your highlights", [_line(own, at) for at, own in enumerate(highlights)])],
            passages=[PassageMark(own.passage, f"highlight_{own.colour}") for own in highlights],
            # The lines differ, so that no meaning rests on colour alone.
            words=[
                WordMark(_as_queries(aids.green), "include", shade="", underline=_Underline.SingleUnderline),
                WordMark(_as_queries(aids.red), "exclude", shade="", underline=_Underline.WaveUnderline),
            ],
        )

    def follow_link(self, link: str) -> None:
        if link.startswith(_EDIT):
            at, highlights = int(link.removeprefix(_EDIT)), self._read_highlights()
            if at < len(highlights):
                self._open_sheet(highlights[at])

    def prepare_menu(self, offset: int | None) -> None:
        """The menu is for the selection, or else for the highlight that was clicked."""
        if offset is None or self._passage.start < self._passage.end:
            return
        for highlight in self._read_highlights():
            place = highlight.passage.locate(self._passage.abstract)
            if place and place[0] <= offset <= place[1]:
                self._passage.select(*place)

    def extend_menu(self, menu: QMenu) -> None:
        if self._services.selection.count != 1:
            return
        steps: dict[str, Callable[[], None]] = {
            "Remove the highlight" if self._touched_highlights() else "Highlight": lambda: self._highlight(),
            "Colour or comment…": self._edit_after_saving,
            "Quote in the note": self._quote_after_saving,
        }
        menu.addSeparator()
        for title, step in steps.items():
            menu.addAction(title, step).setEnabled(self._selected() is not None)

    def _select_next_sentence(self) -> None:
        if places := list(sentences(self._passage.abstract)):
            after = [(start, end) for start, end in places if start >= self._passage.end]
            self._passage.select(*(after or places)[0])

    def _select_last_sentence(self) -> None:
        if places := list(sentences(self._passage.abstract)):
            before = [(start, end) for start, end in places if end <= self._passage.start]
            self._passage.select(*(before or places)[-1])

    def _highlight(self, colour: str | None = None) -> None:
        """Without a colour, a selection that touches highlights removes them."""
        selected, touched = self._selected(), self._touched_highlights()
        session, paper = self._services.session, self._services.selection.require_current().number
        self._passage.deselect()
        if selected is None:
            self._services.notices.show_status(_SELECT_FIRST)
        elif touched and colour is None:
            session.edit(partial(self._highlights.remove, paper, [own.passage for own in touched]))
        else:
            highlight = replace(touched[0] if touched else selected, colour=colour or COLOURS[0])
            session.edit(partial(self._highlights.add, paper, highlight))

    def _edit_after_saving(self) -> None:
        self._services.session.writer.after_edits("edit the highlight", self._edit)

    def _edit(self) -> None:
        """Edits the selection's highlight, or else one of the paper's."""
        selected = self._selected()
        candidates = self._read_highlights() if selected is None else self._touched_highlights() or [selected]
        self._passage.deselect()
        if len(candidates) > 1:
            lines = [picker.Line(quoted(c.passage.quote), partial(self._open_sheet, c), c.colour) for c in candidates]
            self._services.dialogs.pick("Highlights", "Which highlight", lines)
        elif candidates:
            self._open_sheet(candidates[0])
        else:
            self._services.notices.show_status(_SELECT_FIRST)

    def _quote_after_saving(self) -> None:
        self._services.session.writer.after_edits("quote the highlight", self._quote)

    def _quote(self) -> None:
        """Quotes the selection, or else the latest highlight."""
        highlight = self._selected() or next(reversed(self._read_highlights()), None)
        if highlight is None:
            self._services.notices.show_status(_SELECT_FIRST)
        else:
            self._passage.deselect()
            self._quote_in_note(highlight.passage.quote)

    def _open_sheet(self, highlight: Highlight) -> None:
        services, paper = self._services, self._services.selection.require_current()
        sheets.ask_highlight(services.session, services.dialogs, paper, highlight, self._quote_in_note)

    def _read_highlights(self) -> Sequence[Highlight]:
        paper = self._services.selection.current
        return self._highlights.yours(paper.number) if paper else ()

    def _selected(self) -> Highlight | None:
        """The selected words of the rendered abstract, as a new highlight."""
        passage = self._passage
        if passage.is_original or passage.start == passage.end:
            return None
        return Highlight(Anchor.at(passage.abstract, passage.start, passage.end))

    def _touched_highlights(self) -> list[Highlight]:
        """The stored highlights that overlap the selection."""
        touched = []
        for highlight in self._read_highlights() if self._selected() else ():
            place = highlight.passage.locate(self._passage.abstract)
            if place and place[0] < self._passage.end and self._passage.start < place[1]:
                touched.append(highlight)
        return touched


def _line(highlight: Highlight, at: int) -> Line:
    edit = Span("edit" if highlight.remarks else "comment", link=f"{_EDIT}{at}")
    spans = [Span(" "), *join_with_dots([Span(highlight.colour), Span(highlight.remarks), edit])]
    return Line(spans, "muted", quote=quoted(highlight.passage.quote, 90), shade=f"highlight_{highlight.colour}")


@lru_cache(maxsize=4)
def _as_queries(words: tuple[str, ...]) -> list[Text]:
    """A word that ends in * matches as a prefix, and any other by its stem."""
    return [Text(word.rstrip("*"), not word.endswith("*"), word.endswith("*")) for word in words if word.strip("*")]
