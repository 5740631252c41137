"""One open PDF. Its public methods are what the child process can be asked.

This build of pdfium has no JavaScript and no network code. Forms are never set up, and no action is ever carried out.
"""

import ctypes
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs import structure
from annotator.core.pdfs.attachments import LARGEST_PDF, MOST_PAGES
from annotator.core.pdfs.front_page import FrontPage, Line, without_line_numbers
from annotator.core.pdfs.pages import Markup, OutlineEntry, PageContent, Tile
from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.formats.pdf import letters, markups, navigation
from annotator.formats.pdf.calls import Frame, read_text

# pdfium keeps every font and picture that it has read until the file is closed, so it is opened afresh now and then.
_PAGES_BETWEEN_OPENINGS = 60
_PAGES_KEPT_OPEN = 3
_LOAD_TROUBLES = {raw.FPDF_ERR_PASSWORD: Trouble.ENCRYPTED, raw.FPDF_ERR_SECURITY: Trouble.PROTECTED}
_A4 = 595.0, 842.0
# The format allows a side of 200 inches.
_LONGEST_SIDE = 14_400


class Document:
    def __init__(self, path: Path, password: str) -> None:
        _require_pdf(path)
        try:
            self._pdf = pdfium.PdfDocument(path, password or None)
        except pdfium.PdfiumError as error:
            raise PdfError(_LOAD_TROUBLES.get(error.err_code, Trouble.DAMAGED)) from error
        if len(self._pdf) > MOST_PAGES:
            self._pdf.close()
            raise PdfError(Trouble.TOO_LONG)
        self._pages_read = 0
        self._open_pages: dict[int, pdfium.PdfPage] = {}

    @property
    def is_spent(self) -> bool:
        return self._pages_read >= _PAGES_BETWEEN_OPENINGS

    def close(self) -> None:
        self._pdf.close()

    def sizes(self) -> list[tuple[float, float]]:
        """The width and height of each page."""
        sizes, size = [], raw.FS_SIZEF()
        for index in range(len(self._pdf)):
            is_known = raw.FPDF_GetPageSizeByIndexF(self._pdf, index, size)
            is_sound = is_known and all(1 <= side <= _LONGEST_SIDE for side in (size.width, size.height))
            sizes.append((size.width, size.height) if is_sound else _A4)
        return sizes

    def front_page(self) -> tuple[int, FrontPage]:
        """Also counts the pages."""
        first, second = (self._lines(index) if index < len(self._pdf) else [] for index in range(2))
        title, subject, doi = (
            read_text(raw.FPDF_GetMetaText, self._pdf, key) for key in (b"Title", b"Subject", b"doi")
        )
        return len(self._pdf), FrontPage(first, second, title, f"{doi} {subject}")

    def outline(self) -> list[OutlineEntry]:
        return navigation.outline(self._pdf)

    def markups(self, start: int, end: int) -> list[tuple[Markup, str]]:
        """What other programs have marked on some pages, each with the words that it covers."""
        found = []
        for index in range(start, min(end, len(self._pdf))):
            page = self._page(index)
            if marks := markups.read(page, index, Frame(page)):
                text = letters.page_text(page, Frame(page))
                found += [(mark, text.within(mark.boxes)) for mark in marks]
        return found

    def texts(self, start: int, end: int) -> list[str]:
        """The text of some pages, as `content` gives it. A damaged page has none."""
        texts = []
        for index in range(start, min(end, len(self._pdf))):
            try:
                texts.append(letters.plain_text(self._page(index)))
            except pdfium.PdfiumError:
                texts.append("")
        return texts

    def content(self, index: int) -> PageContent:
        page = self._page(index)
        frame = Frame(page)
        text = letters.page_text(page, frame)
        lines = text.lines(0, len(text.text))
        return PageContent(
            text,
            read_text(raw.FPDF_GetPageLabel, self._pdf, index),
            navigation.links(self._pdf, page, frame),
            markups.read(page, index, frame),
            structure.body(lines, len(text.text), page.get_height()),
            structure.breaks(lines),
        )

    def draw(self, tile: Tile) -> bytes:
        """Four bytes for each pixel: blue, green, red and 255. What other programs have marked is drawn too."""
        pixels = (ctypes.c_ubyte * (4 * tile.width * tile.height))()
        page = self._page(tile.page)
        width, height = (round(side * tile.scale) for side in page.get_size())
        bitmap = raw.FPDFBitmap_CreateEx(tile.width, tile.height, raw.FPDFBitmap_BGRx, pixels, 4 * tile.width)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, tile.width, tile.height, 0xFFFFFFFF)
        raw.FPDF_RenderPageBitmap(bitmap, page, -tile.left, -tile.top, width, height, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        return bytes(pixels)

    def save_marked(self, path: Path, marks: Sequence[Markup]) -> None:
        """Writes a copy that has these highlights too."""
        self._pages_read = _PAGES_BETWEEN_OPENINGS  # what is open is then no longer the file as it is
        for mark in marks:
            page = self._page(mark.page)
            markups.add(page, mark, Frame(page))
        self._pdf.save(path)

    def save_without_names(self, path: Path) -> None:
        """Writes a new file of the same pages, without the metadata and the notes, which name people."""
        with closing(pdfium.PdfDocument.new()) as copy:
            copy.import_pages(self._pdf)
            for page in copy:
                with closing(page):
                    markups.remove_all(page)
            copy.save(path)

    def _lines(self, index: int) -> list[Line]:
        return without_line_numbers(list(letters.lines(self._page(index))))

    def _page(self, index: int) -> pdfium.PdfPage:
        """The last few stay open, since loading a page takes as long as drawing it."""
        if index not in self._open_pages:
            self._pages_read += 1
            self._open_pages[index] = self._pdf[index]
            if len(self._open_pages) > _PAGES_KEPT_OPEN:
                self._open_pages.pop(next(iter(self._open_pages))).close()
        return self._open_pages[index]


def _require_pdf(path: Path) -> None:
    if path.stat().st_size > LARGEST_PDF:
        raise PdfError(Trouble.TOO_LARGE)
    with path.open("rb") as stream:
        start = stream.read(1024)
    if not start:
        raise PdfError(Trouble.EMPTY)
    if b"%PDF" not in start:
        raise PdfError(Trouble.WEB_PAGE if b"<html" in start.lower() else Trouble.NOT_A_PDF)
