"""Works out and paints what lies over a page: highlights, marked words, the hits of finding, and the selection."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTextCharFormat

from annotator.core.anchors import PdfPage
from annotator.core.pdfs.pages import Box, PageText
from annotator.project.library.papers import Papers
from annotator.ui.widgets.paper_page import PassageMark, WordMark
from annotator.ui.widgets.theme import load_colours, mixed

Underline = QTextCharFormat.UnderlineStyle
SELECTED, FOUND, FOUND_HERE = "selected", "hit", "found here"
_Mode = QPainter.CompositionMode
_MOST_HITS = 300


@dataclass(frozen=True, slots=True)
class Mark:
    """`shade` and `ink` name colours. `remark` is shown when the pointer rests on it."""

    boxes: Sequence[Box]
    shade: str = ""
    ink: str = ""
    underline: Underline = Underline.NoUnderline
    remark: str = ""


def marks_on(
    page: PdfPage, text: PageText, passages: Sequence[PassageMark], words: Sequence[WordMark]
) -> Iterator[Mark]:
    for own in passages:
        if place := own.passage.locate(text.text, page):
            yield Mark(text.boxes(*place), own.shade, remark=own.remark)
    for mark in words:
        if hits := Papers.hits(text.text, mark.words, _MOST_HITS):
            yield Mark([box for hit in hits for box in text.boxes(*hit)], mark.shade, mark.colour, mark.underline)


def paint(painter: QPainter, mark: Mark, area: QRectF) -> None:
    """A shade is multiplied with the page, as a felt pen's is, so that the letters stay black.

    Marked and found words often lie on a highlight. Multiplying would make those muddy, so they only darken it.
    """
    is_on_words = mark.ink or mark.shade in (FOUND, FOUND_HERE)
    painter.setCompositionMode(_Mode.CompositionMode_Darken if is_on_words else _Mode.CompositionMode_Multiply)
    if mark.shade:
        painter.fillRect(area.adjusted(-1, 0, 1, 0).toRect(), _colours()[mark.shade])
    if mark.underline is not Underline.NoUnderline:
        ink, weight = _colours()[mark.ink], max(1.0, area.height() / 12)
        painter.fillRect(area.toRect(), mixed(ink, QColor("white"), 0.13))
        painter.setPen(QPen(ink, weight))
        step = 1.6 * weight if mark.underline is Underline.WaveUnderline else area.width() or 1
        swing = weight * 0.8 if mark.underline is Underline.WaveUnderline else 0
        corners = range(int(area.width() / step) + 1)
        painter.drawPolyline(
            QPolygonF([QPointF(area.left() + n * step, area.bottom() + swing * (-1) ** n) for n in corners])
        )
    painter.setCompositionMode(_Mode.CompositionMode_SourceOver)


@cache
def _colours() -> dict[str, QColor]:
    """Paper is white in the dark theme too, so these are the light one's."""
    colours = {name: QColor(value) for name, value in load_colours("light").items()}
    return colours | {SELECTED: mixed(colours["accent"], QColor("white"), 0.3), FOUND_HERE: QColor("#ffab4a")}
