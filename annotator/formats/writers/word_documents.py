"""What our Word documents share: A4 paper, numbered pages, one font, and properties that name nobody."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Mm, Pt, RGBColor

from annotator.core.wording import printable

SHORT_SIDE, LONG_SIDE, MARGIN = 210, 297, 20  # millimetres
FAMILY = "Arial"


def start_document() -> Document:
    document = docx.Document()
    styles: Any = document.styles
    styles["Normal"].font.name, styles["Normal"].font.size = FAMILY, Pt(10.5)
    styles["Normal"].paragraph_format.space_after = Pt(8)
    for name in ("Title", "Heading 1", "Heading 2", "Caption"):
        styles[name].element.rPr._remove_rFonts()  # which names the theme's font, in place of that of the text
        styles[name].font.color.rgb = RGBColor(0, 0, 0)
    set_page(document.sections[0], landscape=False)
    _number_pages(document.sections[0])
    return document


def finish_document(document: Document, title: str) -> bytes:
    about = document.core_properties
    about.title = printable(title)[:255]
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    document.save(stream := BytesIO())
    return stream.getvalue()


def set_page(section: Section, *, landscape: bool) -> None:
    width, height = (LONG_SIDE, SHORT_SIDE) if landscape else (SHORT_SIDE, LONG_SIDE)
    section.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN)


def _number_pages(section: Section) -> None:
    """Later sections share this footer."""
    paragraph = section.footer.paragraphs[0]
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
