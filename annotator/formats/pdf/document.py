"""One open PDF. Its public methods are what the child process can be asked.

This build of pdfium has no JavaScript and no network code. Forms are never set up, and no action is ever carried out.
"""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs.attachments import LARGEST_PDF, MOST_PAGES
from annotator.core.pdfs.front_page import FrontPage, Line, joined
from annotator.core.pdfs.pages import Markup, OutlineEntry, PageContent, Tile
from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.formats.pdf import letters, markups, navigation
from annotator.formats.pdf.calls import Frame, read_text

# pdfium keeps every font and picture that it has read until the file is closed, so it is opened afresh now and then.
_PAGES_BETWEEN_OPENINGS = 60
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

    def texts(self, start: int, end: int) -> list[str]:
        """The text of some pages, as `content` gives it. A damaged page has none."""
        texts = []
        for index in range(start, min(end, len(self._pdf))):
            try:
                with self._page(index) as page:
                    texts.append(letters.plain_text(page))
            except pdfium.PdfiumError:
                texts.append("")
        return texts

    def content(self, index: int) -> PageContent:
        with self._page(index) as page:
            frame = Frame(page)
            return PageContent(
                letters.page_text(page, frame),
                read_text(raw.FPDF_GetPageLabel, self._pdf, index),
                navigation.links(self._pdf, page, frame),
                markups.read(page, index, frame),
            )

    def draw(self, tile: Tile) -> bytes:
        """Four bytes for each pixel: blue, green, red and 255. What other programs have marked is drawn too."""
        pixels = (ctypes.c_ubyte * (4 * tile.width * tile.height))()
        with self._page(tile.page) as page:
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
            with self._page(mark.page) as page:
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
        with self._page(index) as page:
            return [line for line in letters.lines(page) if joined([line])]

    @contextmanager
    def _page(self, index: int) -> Iterator[pdfium.PdfPage]:
        self._pages_read += 1
        with closing(self._pdf[index]) as page:
            yield page


def _require_pdf(path: Path) -> None:
    if path.stat().st_size > LARGEST_PDF:
        raise PdfError(Trouble.TOO_LARGE)
    with path.open("rb") as stream:
        start = stream.read(1024)
    if not start:
        raise PdfError(Trouble.EMPTY)
    if b"%PDF" not in start:
        raise PdfError(Trouble.WEB_PAGE if b"<html" in start.lower() else Trouble.NOT_A_PDF)
