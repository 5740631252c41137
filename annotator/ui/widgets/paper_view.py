"""Shows a paper's page in lines of a readable length, with words and passages marked."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QResizeEvent, QTextCharFormat, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QTextEdit

from annotator.project.library.papers import Papers
from annotator.ui.widgets.controls import tooltip
from annotator.ui.widgets.formula_browser import FormulaBrowser
from annotator.ui.widgets.offsets import from_qt, to_qt
from annotator.ui.widgets.outside import open_outside
from annotator.ui.widgets.paper_page import TO_SECTION, PaperPage, PassageMark, Section, WordMark
from annotator.ui.widgets.theme import Theme
from annotator.ui.widgets.typesetter import Typesetter

_CHARACTERS_TO_A_LINE = 74
_SAMPLE = "We propose a simple method, and show that it improves results on three benchmarks. "
_SIDE_MARGIN = 28


class PaperView(FormulaBrowser):
    # A link that does not lead to the web.
    link_clicked = Signal(str)
    zoomed = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("reader")
        self._theme = theme
        self._page: PaperPage | None = None
        # The abstract with its formulas as text. All positions that are kept here are text positions.
        self.abstract = ""
        self._abstract_start = self._abstract_end = 0
        # Each section that is set, with the position at which it ends.
        self._sections: list[tuple[Section, int]] = []
        self._marks: list[tuple[int, int, QTextCharFormat]] = []
        self.setAccessibleName("Abstract")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or long pages would be narrower
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(lambda _, end: self.verticalScrollBar().setEnabled(end > 0))
        self.reflowed.connect(self._show_marks)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._show_address)

    def show_page(self, page: PaperPage, *, afresh: bool = False) -> None:
        """Only what differs is set again, so a section that comes late disturbs neither selection nor scrolling."""
        shown, self._page = self._page, page
        sections = sorted((section for section in page.sections if section.lines), key=lambda section: section.order)
        is_same_head = shown is not None and shown.head == page.head and not afresh
        if is_same_head and sections == [section for section, _ in self._sections]:
            return
        anchor = position = scrolled = 0
        if shown is not None and shown.paper.id == page.paper.id:
            (anchor, position), scrolled = self.text_selection(), self.verticalScrollBar().value()
            anchor = anchor if is_same_head else position
        if not is_same_head:
            self._clear()
        with Typesetter(self.document(), self._theme, page) as typesetter:
            if not is_same_head:
                self._abstract_start, self._abstract_end = typesetter.set_head()
            unchanged_end = self._set_sections(typesetter, sections)
        if not is_same_head:
            self.abstract = self.text_between(self._abstract_start, self._abstract_end)
            self.typeset(typesetter.formulas)
        self.setTextCursor(self.cursor_over(min(anchor, unchanged_end), min(position, unchanged_end)))
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, passages: Sequence[PassageMark], words: Sequence[WordMark]) -> None:
        """Later marks are drawn over earlier ones. A mark on part of a typeset formula covers all of it."""
        self._marks = []
        for passage in passages:
            if place := passage.passage.locate(self.abstract):
                style = QTextCharFormat()
                style.setBackground(self._theme[passage.shade])
                self._marks.append((self._position(place[0]), self._position(place[1]), style))
        words = [mark for mark in words if mark.words]
        text = self.text_between(0, self._abstract_end) if words else ""
        for mark in words:
            style = self._word_style(mark)
            self._marks += [
                (to_qt(text, start), to_qt(text, end), style) for start, end in Papers.hits(text, mark.words)
            ]
        self._show_marks()

    def selected_passage(self) -> tuple[int, int]:
        """The part of the selection that lies in the abstract, as offsets into `abstract`."""
        start, end = sorted(self.text_selection())
        return self._offset(start), self._offset(end)

    def select_passage(self, start: int, end: int) -> None:
        self.setTextCursor(self.cursor_over(self._position(start), self._position(end)))

    def offset_at(self, point: QPoint) -> int | None:
        """The offset into `abstract` of a point in the viewport, if it lies there."""
        position = self.text_position(self.cursorForPosition(point).position())
        return self._offset(position) if self._abstract_start <= position <= self._abstract_end else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_margins()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoomed.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def _clear(self) -> None:
        self._sections, self._marks = [], []
        self._show_marks()
        self.forget_formulas()
        self.document().clear()
        self._fit_margins()

    def _set_sections(self, typesetter: Typesetter, sections: Sequence[Section]) -> int:
        """Replaces the sections from the first that differs, and returns the position at which that one starts."""
        kept = []
        for (old, end), new in zip(self._sections, sections, strict=False):
            if old != new:
                break
            kept.append((old, end))
        start = kept[-1][1] if kept else self._abstract_end
        typesetter.remove_from(self.document_position(start))
        added = [(section, self.text_position(typesetter.add_section(section))) for section in sections[len(kept) :]]
        self._sections = kept + added
        return start

    def _show_marks(self) -> None:
        self.setExtraSelections([_selection(self.cursor_over(start, end), style) for start, end, style in self._marks])

    def _word_style(self, mark: WordMark) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setForeground(self._theme[mark.colour])
        if mark.shade:
            style.setBackground(self._theme[mark.shade])
        if mark.underline != QTextCharFormat.UnderlineStyle.NoUnderline:
            style.setUnderlineStyle(mark.underline)
            style.setUnderlineColor(self._theme[mark.colour])
        return style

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

    def _offset(self, position: int) -> int:
        return from_qt(self.abstract, max(position - self._abstract_start, 0))

    def _position(self, offset: int) -> int:
        return self._abstract_start + to_qt(self.abstract, offset)

    def _show_address(self, address: QUrl) -> None:
        self.setToolTip(tooltip(address.toString()) if address.scheme() in ("http", "https") else "")

    def _follow(self, address: QUrl) -> None:
        if address.scheme() in ("http", "https"):
            open_outside(address)
        elif address.toString().startswith(TO_SECTION):
            order = int(address.toString().removeprefix(TO_SECTION))
            self.scrollToAnchor(next((own.title for own, _ in self._sections if own.order == order), ""))
        else:
            self.link_clicked.emit(address.toString())


def _selection(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor = cursor
    selection.format = style
    return selection
