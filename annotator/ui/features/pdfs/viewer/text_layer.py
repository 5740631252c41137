"""Ties the text of the pages to the rest of the window: what is marked on them, and what is selected."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QObject, QPointF

from annotator.core.anchors import Anchor, PdfPage
from annotator.core.pdfs.pages import Box, PageText, Target
from annotator.ui.features.pdfs.viewer.finding import FindBar
from annotator.ui.features.pdfs.viewer.marks import FOUND, FOUND_HERE, SELECTED, Mark, marks_on
from annotator.ui.features.pdfs.viewer.pages import Pages
from annotator.ui.features.pdfs.viewer.pointing import Pointer
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.services.passage import Passage, Piece
from annotator.ui.widgets.paper_page import PassageMark, WordMark

_MOST_PAGES_MARKED = 32


class TextLayer(QObject):
    def __init__(self, source: Source, pages: Pages, finder: FindBar, passage: Passage) -> None:
        super().__init__(pages)
        self._source, self._pages, self._finder, self._passage = source, pages, finder, passage
        self.pointer = Pointer(pages, source)
        self.digest = ""
        self._asked: tuple[Sequence[PassageMark], Sequence[WordMark]] = (), ()
        self._marks: dict[int, list[Mark]] = {}
        self._found: dict[int, list[Mark]] = {}
        self._selected: dict[int, Mark] = {}
        # Where the last link has led, which is marked in the margin.
        self.arrival: Target | None = None
        # What is to be done as soon as the text of a page is there.
        self._awaited: tuple[int, Callable[[PageText], object]] | None = None
        pages.marks_of, pages.held_pages = self._marks_of, self._held_pages
        source.arrived.connect(self._on_arrived)
        self.pointer.selection_changed.connect(self._on_selected)
        finder.found.connect(self._forget_hits)
        finder.stepped.connect(self._show_hit)
        passage.refresh_wanted.connect(self._report)

    def start_file(self, digest: str) -> None:
        self.digest, self._awaited, self.arrival = digest, None, None
        self._marks.clear()
        self.pointer.select(None)

    def mark(self, passages: Sequence[PassageMark], words: Sequence[WordMark]) -> None:
        if (passages, words) != self._asked:
            self._asked = passages, words
            self._marks.clear()
            self._pages.viewport().update()

    def select(self, start: int, end: int) -> None:
        """On the page that the window was last told of."""
        if (page := self._passage.page) is not None and page.index in self._source.contents:
            self._select(page.index, start, end)

    def show(self, passage: Anchor) -> None:
        def select(text: PageText) -> None:
            if place := passage.locate(text.text, passage.page):
                self._select(page, *place)

        if passage.page is not None and (page := passage.page.index) < len(self._pages.page_layout):
            self._with_text(page, select)

    def turn(self, direction: int, then: Callable[[], object]) -> None:
        """Puts the caret at the start of the next page, or at the end of the one before."""

        def put_caret(_: PageText) -> None:
            at = self._source.contents[page].body[direction < 0]
            self._select(page, at, at)
            then()

        if self._passage.page and 0 <= (page := self._passage.page.index + direction) < len(self._pages.page_layout):
            self._with_text(page, put_caret)

    def put_caret_at(self, point: QPointF) -> int | None:
        """Unless there is a selection. Returns the offset in its page."""
        spot = self.pointer.spot_at(point)
        if spot and all(start == end for _, start, end in self.pointer.selected()):
            self.pointer.select((spot, spot))
        return spot and spot[1]

    def _select(self, page: int, start: int, end: int) -> None:
        self.pointer.select(((page, start), (page, end)))
        self._bring_into_view(page, start, end)

    def _bring_into_view(self, page: int, start: int, end: int) -> None:
        boxes = self._source.contents[page].text.boxes(start, end)
        for box in boxes[-1:] + boxes[:1]:
            self._pages.bring_into_view(page, box)

    def _with_text(self, page: int, then: Callable[[PageText], object]) -> None:
        if page not in self._pages.page_layout.pages_in(self._pages.area):
            self._pages.go_to(page)
        self._awaited = page, then
        self._on_arrived(page)
        self._pages.refresh()

    def _on_arrived(self, page: int) -> None:
        if self._awaited and self._awaited[0] == page and page in self._source.contents:
            (_, then), self._awaited = self._awaited, None
            then(self._source.contents[page].text)

    def _held_pages(self) -> list[int]:
        return [*self.pointer.selected_pages, *(self._awaited[:1] if self._awaited else ())]

    def _on_selected(self) -> None:
        contents, parts = self._source.contents, self.pointer.selected()
        self._selected = {page: Mark(contents[page].text.boxes(start, end), SELECTED) for page, start, end in parts}
        self._pages.viewport().update()

    def _report(self) -> None:
        """Without a selection, and with the caret out of sight, reading goes on from the top of the view."""
        if not self._pages.isVisible():
            return
        parts = list(self.pointer.selected())
        if all(start == end for _, start, end in parts) and not any(
            self._is_in_view(page, at) for page, at, _ in parts
        ):
            parts = self._caret_at_top()
        contents = self._source.contents
        self._passage.pieces = [
            Piece(contents[page].text.text, start, end, self._page(page), contents[page].breaks)
            for page, start, end in parts
        ]

    def _is_in_view(self, page: int, offset: int) -> bool:
        text, layout = self._source.contents[page].text, self._pages.page_layout
        boxes = text.boxes(max(offset - 2, 0), offset + 2)
        if not boxes or offset in self._source.contents[page].body:
            return page in layout.pages_in(self._pages.area)
        return any(layout.area_of(page, box).toRect().intersects(self._pages.area) for box in boxes)

    def _caret_at_top(self) -> list[tuple[int, int, int]]:
        page = self._pages.current_page
        if (content := self._source.contents.get(page)) is None:
            return []
        top_page, _, top = self._pages.on_page(QPointF())
        text = content.text
        in_view = (at for at, letter in enumerate(text.text) if letter != " " and text.box(at).top >= top)
        offset = max(next(in_view, len(text.text)) if top_page == page else 0, content.body[0])
        return [(page, offset, offset)]

    def _page(self, index: int) -> PdfPage:
        return PdfPage(self.digest, index, self._source.contents[index].label)

    def _show_hit(self) -> None:
        if hit := self._finder.current:
            self._with_text(hit[0], lambda _: self._bring_into_view(*hit))

    def _forget_hits(self) -> None:
        self._found.clear()
        self._pages.viewport().update()

    def _marks_of(self, page: int) -> Iterator[Mark]:
        if (content := self._source.contents.get(page)) is None:
            return
        if max(len(self._marks), len(self._found)) > _MOST_PAGES_MARKED:
            self._marks.clear()
            self._found.clear()
        if page not in self._marks:
            self._marks[page] = list(marks_on(self._page(page), content.text, *self._asked))
        if page not in self._found:
            hits, current = (hit for hit in self._finder.hits if hit[0] == page), self._finder.current
            self._found[page] = [
                Mark(content.text.boxes(*hit[1:]), FOUND_HERE if hit == current else FOUND) for hit in hits
            ]
        yield from self._marks[page] + self._found[page]
        if self.arrival and self.arrival.page == page and self.arrival.left:
            left, top = self.arrival.left, self.arrival.top
            yield Mark([Box(left - 7, top + 2, left - 4, top + 26)], FOUND_HERE)
        if page in self._selected:
            yield self._selected[page]
