"""One formula in a document: as text, or as a blank that its drawing is painted on."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)

from annotator.core.markup import Formula
from annotator.core.markup.drawing import Drawing
from annotator.ui.widgets.controls import tooltip
from annotator.ui.widgets.drawings import Order
from annotator.ui.widgets.offsets import to_qt

# The name of the transparent image that keeps a formula's room.
_BLANK = "annotator:blank"

_X_HEIGHT = 0.473  # of the font that formulas are drawn in, in ems
# A formula that would have to shrink further is easier to read as text, which can be wrapped.
_LEAST_SCALE = 0.6
# How far a drawing may reach from the baseline before it would touch the next line, in ems.
_USUAL_ASCENT, _USUAL_DESCENT = 1.15, 0.55
_CLEARANCE = 0.15  # ems above and below a drawing that reaches further
_Height = QTextBlockFormat.LineHeightTypes


@dataclass(slots=True)
class FormulaPlace:
    """`start` is its position when every formula is text. `em` is in pixels, and is 0 while it is text itself."""

    formula: Formula
    start: int
    # The text form, piece by piece.
    pieces: list[tuple[str, QTextCharFormat]]
    # The format of the text around it.
    style: QTextCharFormat
    order: Order
    # The brackets and stops on either side. They are painted with it, since Qt would break a line next to any image.
    before: str = ""
    after: str = ""
    em: float = 0
    text: str = field(init=False)
    end: int = field(init=False)

    def __post_init__(self) -> None:
        self.text = "".join(text for text, _ in self.pieces)
        self.end = self.start + to_qt(self.text, len(self.text))

    @property
    def drawing(self) -> Drawing | None:
        return self.order.result() if self.order.done() else None

    @property
    def length(self) -> int:
        """How many positions of the document it takes now."""
        return 1 if self.em else self.end - self.start

    def fitting_em(self, room: float) -> float:
        """The size at which its letters are as tall as those around it, or else at which it fits. 0 means text."""
        if self.drawing is None:
            return 0
        natural = QFontMetricsF(self.style.font()).xHeight() / _X_HEIGHT
        em = min(natural, int(room / self.drawing.width * 4) / 4)
        return em if em >= natural * _LEAST_SCALE else 0

    def resize(self, cursor: QTextCursor, em: float) -> None:
        """Replaces what the cursor selects, which is this formula as it was."""
        self.em = em
        cursor.removeSelectedText()
        if not em or self.drawing is None:
            for text, style in self.pieces:
                cursor.insertText(text, style)
            return
        above, below = self.drawing.ascent * em, self.drawing.descent * em
        blank = QTextImageFormat()
        blank.merge(self.style)
        blank.setObjectType(QTextCharFormat.ObjectTypes.ImageObject)
        blank.setName(_BLANK)
        blank.setToolTip(tooltip(self.formula.source))
        metrics = QFontMetricsF(self.style.font())
        blank.setWidth(ceil(self.drawing.width * em + metrics.horizontalAdvance(self.before + self.after)))
        if above > _USUAL_ASCENT * em or below > _USUAL_DESCENT * em:
            above, below = above + _CLEARANCE * em, below + _CLEARANCE * em
            _let_lines_grow(cursor)
        above, below = max(above, metrics.ascent()), max(below, metrics.descent())
        blank.setHeight(int(above + below))
        # Qt lets such an image hang as far below the baseline as its font does, which is the only way to say how far.
        blank.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        blank.setFontPointSize(self.style.font().pointSizeF() * below / metrics.descent())
        blank.clearProperty(QTextCharFormat.Property.FontSizeAdjustment)
        cursor.insertImage(blank)

    def origin(self, document: QTextDocument, position: int) -> QPointF:
        """The left end of its baseline, in the document's coordinates."""
        block = document.findBlock(position)
        corner = document.documentLayout().blockBoundingRect(block).topLeft()
        offset = position - block.position()
        line = block.layout().lineForTextPosition(offset)
        left = min(line.cursorToX(offset)[0], line.cursorToX(offset + 1)[0])  # type: ignore[index]
        return corner + QPointF(left, line.y() + line.ascent())

    def paint(self, painter: QPainter, origin: QPointF, colour: QColor) -> None:
        assert self.drawing
        painter.setFont(self.style.font())
        painter.setPen(colour)
        painter.drawText(origin, self.before)
        left = origin.x() + QFontMetricsF(self.style.font()).horizontalAdvance(self.before)
        painter.drawText(QPointF(left + self.drawing.width * self.em, origin.y()), self.after)
        # The picture starts a whole number of pixels above the baseline, which keeps its strokes sharp.
        ratio = painter.device().devicePixelRatioF()
        top = round(origin.y() * ratio) - ceil(self.drawing.ascent * self.em * ratio)
        picture = _picture(self.drawing, self.em, colour.rgba(), ratio)
        painter.drawImage(QPointF(round(left * ratio), top) / ratio, picture)


def _let_lines_grow(cursor: QTextCursor) -> None:
    block = cursor.blockFormat()
    if block.lineHeightType() == _Height.FixedHeight.value:
        block.setLineHeight(block.lineHeight(), _Height.MinimumHeight.value)
        cursor.setBlockFormat(block)


@lru_cache(maxsize=128)
def _picture(drawing: Drawing, em: float, colour: int, ratio: float) -> QImage:
    from PySide6.QtSvg import QSvgRenderer

    width, above, below = (measure * em * ratio for measure in (drawing.width, drawing.ascent, drawing.descent))
    image = QImage(ceil(width), ceil(above) + ceil(below), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(drawing.svg).render(painter, QRectF(0, ceil(above) - above, width, above + below))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor.fromRgba(colour))
    image.setDevicePixelRatio(ratio)
    return image
