"""A text browser that shows formulas typeset as soon as they are drawn, and still knows them as text.

A typeset formula takes one position in the document. A *text position* is the one that a character would have if
every formula were text, so it stays the same when a drawing arrives.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from annotator.core.markup import Formula
from annotator.core.markup.formula_text import formula_text
from annotator.ui.widgets import drawings
from annotator.ui.widgets.formula_place import FormulaPlace
from annotator.ui.widgets.offsets import from_qt

_MOST_FORMULAS = 200  # in one document; any more stay text
_LOOK_EVERY_MS = 25
# Drawings are put in together, so that the lines move once. After this many looks, those that are ready go in.
_MOST_LOOKS = 40
_SPARE_WIDTH = 12  # pixels, for a full stop after a formula
_OPENING_SIGNS, _CLOSING_SIGNS = frozenset("([“"), frozenset(".,;:!?)]”")
_MOST_SIGNS = 3
# Qt's own copying makes these line breaks, table edges and no-break spaces plain too.
_AS_COPIED = str.maketrans("\u2028\ufdd0\ufdd1\u00a0", "\n\n\n ")


@dataclass(frozen=True, slots=True)
class FormulaRange:
    """The positions between which a formula was written as text, and the format of the text around it."""

    formula: Formula
    start: int
    end: int
    style: QTextCharFormat


class FormulaBrowser(QTextBrowser):
    # Formulas have changed between text and drawing, which moves all positions after them.
    reflowed = Signal()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setUndoRedoEnabled(False)
        self._places: list[FormulaPlace] = []
        self._looks = 0
        self._waiting = QTimer(self, interval=_LOOK_EVERY_MS)
        self._waiting.timeout.connect(self._look_for_drawings)

    @property
    def awaits_drawings(self) -> bool:
        return self._waiting.isActive()

    @property
    def typeset_formulas(self) -> list[str]:
        """The LaTeX of those that are shown as drawings."""
        return [place.formula.source for place in self._places if place.em]

    def forget_formulas(self) -> None:
        """Call it before the document is emptied."""
        self._places = []
        self._waiting.stop()

    def typeset(self, ranges: Sequence[FormulaRange]) -> None:
        """Call it once for a document, with its formulas in order. Those that were drawn before are shown at once."""
        ranges = ranges[:_MOST_FORMULAS]
        orders = drawings.order([found.formula for found in ranges])
        self._places = []
        for index, found in enumerate(ranges):
            limit = ranges[index + 1].start if index + 1 < len(ranges) else found.end + _MOST_SIGNS
            self._places.append(self._create_place(found, orders[index], limit))
        if not all(order.done() for order in orders):
            self._looks = 0
            self._waiting.start()
        self._fit_formulas()

    def text_position(self, position: int) -> int:
        for place in self._places:
            if place.em and place.start < position:
                position += place.end - place.start - 1
        return position

    def document_position(self, text_position: int, *, is_end: bool = False) -> int:
        """A position inside a typeset formula gives that before it, or the one after it if a range ends there."""
        position = text_position
        for place in self._places:
            if place.em and place.end <= text_position:
                position -= place.end - place.start - 1
            elif place.em and place.start < text_position:
                position -= text_position - place.start - is_end
        return position

    def text_selection(self) -> tuple[int, int]:
        """The text positions at which the selection was begun and ended."""
        cursor = self.textCursor()
        return self.text_position(cursor.anchor()), self.text_position(cursor.position())

    def cursor_over(self, anchor: int, position: int) -> QTextCursor:
        """Selects between two text positions, and all of any typeset formula that the range touches."""
        return self._cursor(
            self.document_position(anchor, is_end=anchor > position),
            self.document_position(position, is_end=position > anchor),
        )

    def text_between(self, start: int, end: int) -> str:
        """The text between two text positions, with each formula in its text form."""
        return self._read(self.document_position(start), self.document_position(end, is_end=True), for_copying=False)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Nothing in a document may load a file, so every resource is the blank. Without one, Qt would look itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32_Premultiplied)
        blank.fill(Qt.GlobalColor.transparent)
        return blank

    def createMimeDataFromSelection(self) -> QMimeData:
        data, cursor = super().createMimeDataFromSelection(), self.textCursor()
        if any(cursor.selectionStart() <= position < cursor.selectionEnd() for _, position in self._drawn()):
            data.text()  # Qt fills in the formats when one is first read, and would do so over ours
            data.clear()
            data.setText(self._read(cursor.selectionStart(), cursor.selectionEnd(), for_copying=True))
        return data

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_formulas()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would veil an image in the colour of a selection or highlight, so formulas are painted afterwards."""
        super().paintEvent(event)
        if drawn := list(self._drawn()):
            with QPainter(self.viewport()) as painter:
                for place, position in drawn:
                    origin = place.origin(self.document(), position) - self.scrolled_by
                    if -self.height() < origin.y() < 2 * self.height():
                        place.paint(painter, origin, self._ink(place, position))

    @property
    def scrolled_by(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _create_place(self, found: FormulaRange, order: drawings.Order, limit: int) -> FormulaPlace:
        """It takes in the signs that touch it, but nothing of the formula before, nor from `limit` on."""
        character = self.document().characterAt
        start, end = found.start, found.end
        if start > (self._places[-1].end if self._places else 0) and character(start - 1) in _OPENING_SIGNS:
            start -= 1
        while end < min(limit, found.end + _MOST_SIGNS) and character(end) in _CLOSING_SIGNS:
            end += 1
        before, after = self._raw(start, found.start), self._raw(found.end, end)
        return FormulaPlace(found.formula, start, list(self._pieces(start, end)), found.style, order, before, after)

    def _ink(self, place: FormulaPlace, position: int) -> QColor:
        cursor = self.textCursor()
        if cursor.selectionStart() <= position < cursor.selectionEnd():
            return self.palette().highlightedText().color()
        brush = place.style.foreground()
        return (self.palette().text() if brush.style() == Qt.BrushStyle.NoBrush else brush).color()

    def _look_for_drawings(self) -> None:
        self._looks += 1
        if all(place.order.done() for place in self._places):
            self._waiting.stop()
        if not self.awaits_drawings or self._looks % _MOST_LOOKS == 0:
            self._fit_formulas()

    def _fit_formulas(self) -> None:
        """Gives each formula the form and size that fit. The selection stays, and so does the first line in view."""
        sized = [(place, place.fitting_em(self._room(place))) for place in self._places if place.drawing]
        if not (changes := [(place, em) for place, em in sized if em != place.em]):
            return
        selection, bar = self.text_selection(), self.verticalScrollBar()
        scrolled = bar.value()
        first = self.text_position(self.cursorForPosition(QPoint(0, 0)).position())
        height = self._height_of(first)
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        for place, em in changes:
            start = self.document_position(place.start)
            place.resize(self._cursor(start, start + place.length), em)
        edit.endEditBlock()
        self.setTextCursor(self.cursor_over(*selection))
        bar.setValue(scrolled and scrolled + self._height_of(first) - height)
        self.reflowed.emit()

    def _room(self, place: FormulaPlace) -> float:
        document = self.document()
        page = document.rootFrame().frameFormat()
        block = document.findBlock(self.document_position(place.start)).blockFormat()
        margins = page.leftMargin() + page.rightMargin() + block.leftMargin() + block.rightMargin()
        # The scroll bar always counts, or its coming and going could resize a formula without end.
        return self.contentsRect().width() - self.verticalScrollBar().sizeHint().width() - margins - _SPARE_WIDTH

    def _height_of(self, text_position: int) -> int:
        return self.cursorRect(self.cursor_over(text_position, text_position)).top() + self.verticalScrollBar().value()

    def _drawn(self) -> Iterator[tuple[FormulaPlace, int]]:
        """Each typeset formula, with its position in the document."""
        saved = 0
        for place in self._places:
            if place.em:
                yield place, place.start - saved
                saved += place.end - place.start - 1

    def _read(self, start: int, end: int, *, for_copying: bool) -> str:
        parts = []
        for place, position in self._drawn():
            if start <= position < end:
                parts.append(self._raw(start, position))
                copied = place.before + formula_text(place.formula.source) + place.after if for_copying else place.text
                parts.append(copied)
                start = position + 1
        parts.append(self._raw(start, end))
        text = "".join(parts).replace("\u2029", "\n")
        return text.translate(_AS_COPIED) if for_copying else text

    def _pieces(self, start: int, end: int) -> Iterator[tuple[str, QTextCharFormat]]:
        block = self.document().findBlock(start)
        for run in block.textFormats():
            first, last = max(start, block.position() + run.start), min(end, block.position() + run.start + run.length)
            if first < last:
                yield self._raw(first, last), QTextCharFormat(run.format)

    def _raw(self, start: int, end: int) -> str:
        """A cursor could give the same, but moving one has Qt shape its paragraph again."""
        text = self.document().toRawText() if start < end else ""
        return text[from_qt(text, start) : from_qt(text, end)]

    def _cursor(self, anchor: int, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return cursor
