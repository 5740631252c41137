"""Saves a copy of a PDF in which your highlights are ordinary ones, which any PDF program shows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.notes.highlights import Highlight
from annotator.core.pdfs.pages import Markup
from annotator.project.library.pdfs.reading import OpenPdf
from annotator.store.files import replacing

_COLOURS = {"green": (150, 230, 165), "blue": (160, 200, 255), "pink": (255, 175, 215), "orange": (255, 195, 120)}


def save(pdf: OpenPdf, highlights: Sequence[Highlight], author: str, path: Path) -> int:
    """Counts the highlights that were written."""
    if path.suffix.lower() != ".pdf":
        raise AnnotatorError(f"{path.name} does not end in .pdf; give the copy a name that does.")
    if path.exists() and path.samefile(pdf.path):
        raise AnnotatorError(f"{path.name} is the PDF itself, which is never changed; give the copy another name.")
    marks = list(_marks(pdf, highlights, author))
    with replacing(path) as temporary:
        pdf.save_marked(temporary, marks)
    return len(marks)


def _marks(pdf: OpenPdf, highlights: Sequence[Highlight], author: str) -> Iterator[Markup]:
    content = lru_cache(maxsize=8)(pdf.content)
    for highlight in highlights:
        page = highlight.passage.page
        if page is not None and page.index < len(pdf.sizes):
            text = content(page.index).text
            if (place := highlight.passage.locate(text.text, page)) and (boxes := text.boxes(*place)):
                yield Markup(page.index, boxes, highlight.remarks, author, _COLOURS[highlight.colour])
