"""A report as a Word document on A4 paper. It uses Word's own styles, so that a journal's template can restyle it."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, assert_never

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt

from annotator.core.report.diagram import Diagram
from annotator.core.report.document import Block, Figure, Heading, Paragraph, Table, Verbatim
from annotator.core.wording import printable
from annotator.formats.writers.word_documents import (
    FAMILY,
    LONG_SIDE,
    MARGIN,
    SHORT_SIDE,
    finish_document,
    set_page,
    start_document,
)

_ROOM_FOR_HEADING_AND_CAPTION = 28
_MOST_MM_PER_PIXEL = 0.25
_CELL, _VERBATIM = "Table Text", "Verbatim"


def word(blocks: Sequence[Block], png: Callable[[Diagram], bytes]) -> bytes:
    document = start_document()
    _set_styles(document)
    for block in blocks:
        match block:
            case Heading(text, level):
                document.add_heading(printable(text), level)
            case Paragraph(text, is_bold):
                document.add_paragraph().add_run(printable(text)).bold = is_bold or None
            case Verbatim(text):
                document.add_paragraph(printable(text), _VERBATIM)
            case Table():
                _add_table(document, block)
            case Figure():
                _add_figure(document, block, png(block.diagram))
            case other:
                assert_never(other)
    return finish_document(document, next((block.text for block in blocks if isinstance(block, Heading)), ""))


def _set_styles(document: Document) -> None:
    styles: Any = document.styles
    styles["Title"].font.size = Pt(20)
    for name in ("Heading 1", "Heading 2"):
        styles[name].paragraph_format.space_after = Pt(6)
    styles["Caption"].font.bold = False
    for name, family, space in ((_CELL, FAMILY, 2), (_VERBATIM, "Courier New", 4)):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.name, style.font.size = styles["Normal"], family, Pt(9)
        style.paragraph_format.line_spacing = 1
        style.paragraph_format.space_before = style.paragraph_format.space_after = Pt(space)


def _add_figure(document: Document, figure: Figure, picture: bytes) -> None:
    """It has a page of its own, which is turned if the diagram comes out larger that way."""
    diagram = figure.diagram
    upright, turned = (
        min(
            (width - 2 * MARGIN) / diagram.width,
            (height - 2 * MARGIN - _ROOM_FOR_HEADING_AND_CAPTION) / diagram.height,
            _MOST_MM_PER_PIXEL,
        )
        for width, height in ((SHORT_SIDE, LONG_SIDE), (LONG_SIDE, SHORT_SIDE))
    )
    set_page(document.add_section(), landscape=turned > upright)
    document.add_heading(figure.heading).paragraph_format.space_before = Pt(0)
    shape = document.add_picture(BytesIO(picture), width=Mm(diagram.width * max(upright, turned)))
    shape._inline.docPr.set("descr", diagram.description)  # python-docx has no name for the alternative text
    document.add_paragraph(figure.caption, "Caption")
    set_page(document.add_section(), landscape=False)


def _add_table(document: Document, table: Table) -> None:
    """The header is repeated on every page, and no row is split between two."""
    added = document.add_table(0, len(table.header), "Table Grid")
    added.autofit = False
    for column, share in zip(added.columns, table.widths, strict=True):
        column.width = Emu(round(Mm(SHORT_SIDE - 2 * MARGIN) * share / sum(table.widths)))
    style_id = document.styles[_CELL].style_id
    for at, texts in enumerate([table.header, *table.rows]):
        row = added.add_row()
        for cell, text in zip(row.cells, texts, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style_id  # setting it by name would search all the styles for every cell
            paragraph.add_run(printable(text)).bold = at == 0 or None
            if at == 0:
                paragraph.paragraph_format.keep_with_next = True
                shade = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "EDEDED"})
                cell._tc.get_or_add_tcPr().append(shade)
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        if at == 0:
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
