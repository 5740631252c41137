"""Reads, adds and removes the highlights and notes that are part of a PDF."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium
from pypdfium2 import raw

from annotator.core.pdfs.pages import Box, Markup
from annotator.formats.pdf.calls import Frame, read_text

_BY_READERS = (
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_TEXT,
)


def read(page: pdfium.PdfPage, index: int, frame: Frame) -> list[Markup]:
    found = []
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        with _opened(raw.FPDFPage_GetAnnot(page, at)) as annotation:
            if raw.FPDFAnnot_GetSubtype(annotation) in _BY_READERS:
                comment, author = (
                    read_text(raw.FPDFAnnot_GetStringValue, annotation, key) for key in (b"Contents", b"T")
                )
                found.append(Markup(index, _boxes(annotation, frame), comment.strip(), author.strip()))
    return found


def add(page: pdfium.PdfPage, mark: Markup, frame: Frame) -> None:
    """Adds a standard highlight, which other programs show and can edit."""
    quads = [[frame.on_page(x, y) for y in (box.top, box.bottom) for x in (box.left, box.right)] for box in mark.boxes]
    xs, ys = zip(*(corner for quad in quads for corner in quad), strict=True)
    with _opened(raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)) as annotation:
        raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *mark.colour, 255)
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
        raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
        for quad in quads:
            points = raw.FS_QUADPOINTSF(*(number for corner in quad for number in corner))
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, points)
        for key, text in ((b"Contents", mark.comment), (b"T", mark.author)):
            if text:
                encoded = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", errors="replace"))
                raw.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(encoded, raw.FPDF_WIDESTRING))


def remove_all(page: pdfium.PdfPage) -> None:
    """Links go too, since one may lead to an author's address."""
    for at in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        raw.FPDFPage_RemoveAnnot(page, at)


def _boxes(annotation: object, frame: Frame) -> list[Box]:
    boxes, quad, box = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        if raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append(frame.shown(min(xs), max(ys), max(xs), min(ys)))
    if not boxes and raw.FPDFAnnot_GetRect(annotation, box):
        boxes.append(frame.shown(box.left, box.top, box.right, box.bottom))
    return boxes


@contextmanager
def _opened(annotation: object) -> Iterator[object]:
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)
