"""Reads a PDF's outline and links. Of all that a link can do, only going to a page or to the web is kept."""

import ctypes
from itertools import islice

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs.pages import Link, OutlineEntry, Target
from annotator.formats.pdf.calls import Frame, read_text

_MOST_ENTRIES = 5000


def outline(pdf: pdfium.PdfDocument) -> list[OutlineEntry]:
    entries = []
    for bookmark in islice(pdf.get_toc(), _MOST_ENTRIES):
        title = " ".join(read_text(raw.FPDFBookmark_GetTitle, bookmark).split())
        if title and (target := _target(pdf, raw.FPDFBookmark_GetDest(pdf, bookmark))):
            entries.append(OutlineEntry(bookmark.level, title, target))
    return entries


def links(pdf: pdfium.PdfDocument, page: pdfium.PdfPage, frame: Frame) -> list[Link]:
    found, position, link, box = [], ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        if raw.FPDFLink_GetAnnotRect(link, box) and (target := _where_it_leads(pdf, link)):
            found.append(Link(frame.shown(box.left, box.top, box.right, box.bottom), target))
    return found


def _where_it_leads(pdf: pdfium.PdfDocument, link: object) -> Target | str | None:
    action = raw.FPDFLink_GetAction(link)
    kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
    if kind == raw.PDFACTION_URI:
        address = read_text(raw.FPDFAction_GetURIPath, pdf, action, encoding="utf-8").strip()
        return address if address.lower().startswith(("http://", "https://")) else None
    return _target(pdf, raw.FPDFLink_GetDest(pdf, link)) if kind == raw.PDFACTION_GOTO else None


def _target(pdf: pdfium.PdfDocument, destination: object) -> Target | None:
    """The height is taken to be on an upright page, since loading each page to learn more would be slow."""
    index = raw.FPDFDest_GetDestPageIndex(pdf, destination) if destination else -1
    if not 0 <= index < len(pdf):
        return None
    has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    raw.FPDFDest_GetLocationInPage(destination, has_x, has_y, has_zoom, x, y, zoom)
    height = pdf.get_page_size(index)[1]
    return Target(
        index, height - y.value if has_y.value and 0 <= y.value <= height else 0, x.value if has_x.value else 0
    )
