"""Writes a programme as a Word document. Its parts have named styles, so that it can be restyled as a whole."""

from collections.abc import Sequence
from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor

from annotator.core.markup import Span, Style
from annotator.core.programme import Programme
from annotator.core.wording import printable
from annotator.formats.writers.word_documents import FAMILY, finish_document, start_document

_AUTHORS, _ABSTRACT = "Authors", "Abstract"
_MUTED, _ACCENT = RGBColor(0x57, 0x60, 0x6E), RGBColor(0x27, 0x56, 0xC4)
_FONT_SWITCHES = {
    Style.BOLD: "bold",
    Style.ITALIC: "italic",
    Style.UNDERLINE: "underline",
    Style.STRIKE: "strike",
    Style.SMALL_CAPS: "small_caps",
    Style.SUB: "subscript",
    Style.SUP: "superscript",
}


def word(programme: Programme) -> bytes:
    document = start_document()
    style_ids = _set_styles(document)

    def add(style: str, spans: Sequence[Span], number: str = "") -> None:
        paragraph = document.add_paragraph()
        paragraph._p.style = style_ids[style]  # setting it by name would search all the styles for every paragraph
        if number:
            paragraph.add_run(f"{printable(number)}\u2002").font.color.rgb = _MUTED
        for span in spans:
            font = paragraph.add_run(printable(span.text)).font
            for own, switch in _FONT_SWITCHES.items():
                if own in span.style:
                    setattr(font, switch, True)
            if Style.CODE in span.style:
                font.name = "Courier New"

    add("Title", [Span(programme.title)])
    document.add_paragraph().add_run(programme.subtitle).font.color.rgb = _MUTED
    for name, papers in programme.groups:
        add("Heading 1", [Span(name)])
        for paper in papers:
            add("Heading 2", paper.title, paper.number)
            if paper.authors:
                add(_AUTHORS, [Span(paper.authors)])
            for paragraph in paper.abstract:
                add(_ABSTRACT, paragraph)
    return finish_document(document, programme.title)


def _set_styles(document: Document) -> dict[str, str]:
    """Returns the ids of the styles by name."""
    styles: Any = document.styles
    styles["Title"].font.size = Pt(24)
    styles["Heading 1"].font.size, styles["Heading 1"].font.color.rgb = Pt(16), _ACCENT
    styles["Heading 2"].font.size = Pt(11.5)
    styles["Heading 2"].paragraph_format.space_before, styles["Heading 2"].paragraph_format.space_after = Pt(14), Pt(3)
    for name in (_AUTHORS, _ABSTRACT):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.name, style.font.size = styles["Normal"], FAMILY, Pt(10)
        style.paragraph_format.space_after = Pt(4)
    styles[_AUTHORS].font.italic = True
    return {name: styles[name].style_id for name in ("Title", "Heading 1", "Heading 2", _AUTHORS, _ABSTRACT)}
