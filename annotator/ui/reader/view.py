"""Shows a set page in lines of a readable length, with search hits and highlights marked."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QResizeEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from annotator.core.addresses import sentences
from annotator.core.query import Text
from annotator.project.annotating.preferences import Aids
from annotator.project.learning.findings import Insight
from annotator.ui.parts.controls import tooltip
from annotator.ui.parts.offsets import from_qt, to_qt
from annotator.ui.parts.outside import open_outside
from annotator.ui.reader import marks
from annotator.ui.reader.document import Page, Typesetter
from annotator.ui.theme import Theme

_CHARACTERS_TO_A_LINE = 78
_SAMPLE = "We propose a simple method, and show that it improves results on three benchmarks. "
_SIDE_MARGIN = 28


class PageView(QTextBrowser):
    command_clicked = Signal(str)
    zoomed = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("reader")
        self._theme = theme
        self._page: Page | None = None
        self._abstract = self._inserted = (0, 0)
        self.insight = Insight(0)
        self.setAccessibleName("Abstract")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or long pages would be narrower
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(lambda _, end: self.verticalScrollBar().setEnabled(end > 0))
        self.setUndoRedoEnabled(False)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._show_address)

    @property
    def abstract(self) -> str:
        """The abstract as it is displayed."""
        return self._text(*self._abstract)

    def show_page(self, page: Page, *, again: bool = False) -> None:
        shown, self._page = self._page, page
        if shown is not None and shown.key == page.key and not again:
            return
        is_same = shown is not None and shown.paper.id == page.paper.id
        scrolled, position = (self.verticalScrollBar().value(), self.textCursor().position()) if is_same else (0, 0)
        self.setExtraSelections([])
        self.document().clear()
        self._fit_margins()
        start, end, place = Typesetter(self.document(), self._theme, page).set()
        self._abstract, self._inserted = (start, end), (place, place)
        insight, self.insight = self.insight, Insight(0)
        self.show_insight(insight)
        self.setTextCursor(self._cursor(min(position, end), min(position, end)))
        self.verticalScrollBar().setValue(scrolled)

    def show_insight(self, insight: Insight) -> None:
        """It comes after the page, and is put in without disturbing a selection or the scrolling."""
        if self._page is not None and insight.paper == self._page.paper.number and insight != self.insight:
            self.insight = insight
            end = Typesetter(self.document(), self._theme, self._page).insert_insight(insight, *self._inserted)
            self._inserted = self._inserted[0], end

    def mark(self, wanted: Sequence[Text], aids: Aids) -> None:
        highlights, (start, end), selections = self._page.highlights if self._page else (), self._abstract, []
        abstract, text = (
            self.abstract if highlights else "",
            self._text(0, end) if wanted or aids.green or aids.red else "",
        )
        for offset, within, found in (
            (start, abstract, marks.of_highlights(abstract, highlights, self._theme)),
            (0, text, marks.of_words(text, wanted, aids, self._theme)),
        ):
            for first, last, style in found:
                selection = QTextEdit.ExtraSelection()
                selection.cursor = self._cursor(offset + to_qt(within, first), offset + to_qt(within, last))
                selection.format = style
                selections.append(selection)
        self.setExtraSelections(selections)

    def select_sentence(self, step: int) -> None:
        """The one after the cursor or before it, going round at the ends."""
        text, start, cursor = self.abstract, self._abstract[0], self.textCursor()
        found = [(start + to_qt(text, first), start + to_qt(text, last)) for first, last in sentences(text)][::step]
        ahead = [(a, b) for a, b in found if (a >= cursor.selectionEnd() if step > 0 else b <= cursor.selectionStart())]
        if found:
            self.setTextCursor(self._cursor(*(ahead or found)[0]))

    def select_highlight_at(self, point: QPoint) -> None:
        text, start, clicked = self.abstract, self._abstract[0], self.cursorForPosition(point).position()
        for highlight in self._page.highlights if self._page else ():
            if place := highlight.passage.locate(text):
                first, last = (start + to_qt(text, offset) for offset in place)
                if first <= clicked <= last:
                    self.setTextCursor(self._cursor(first, last))

    def selected_passage(self) -> tuple[int, int] | None:
        """The part of the selection that lies in the abstract, as offsets into `abstract`."""
        cursor, (start, end) = self.textCursor(), self._abstract
        first, last = max(cursor.selectionStart(), start), min(cursor.selectionEnd(), end)
        return (from_qt(self.abstract, first - start), from_qt(self.abstract, last - start)) if first < last else None

    def deselect(self) -> None:
        cursor = self.textCursor()
        cursor.clearSelection()
        self.setTextCursor(cursor)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Nothing in a page may load a file."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_margins()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoomed.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def _fit_margins(self) -> None:
        if self._page is None:
            return
        font = QFont(self._theme.reading_family)
        font.setPointSizeF(self._page.size)
        line = QFontMetricsF(font).horizontalAdvance(_SAMPLE) / len(_SAMPLE) * _CHARACTERS_TO_A_LINE
        side = max(_SIDE_MARGIN, round((self.width() - line) / 2))
        root = self.document().rootFrame()
        margins = root.frameFormat()
        if margins.leftMargin() != side:
            margins.setMargin(20)
            margins.setLeftMargin(side)
            margins.setRightMargin(side - 10)  # the scroll bar is part of it
            root.setFrameFormat(margins)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _text(self, start: int, end: int) -> str:
        return self._cursor(start, end).selectedText().replace("\u2029", "\n")

    def _show_address(self, address: QUrl) -> None:
        self.setToolTip(tooltip(address.toString()) if address.scheme() in ("http", "https") else "")

    def _follow(self, address: QUrl) -> None:
        if address.scheme() in ("http", "https"):
            open_outside(address)
        else:
            self.command_clicked.emit(address.toString())
