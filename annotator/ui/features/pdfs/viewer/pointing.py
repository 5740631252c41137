"""What the mouse does on the pages: selecting text, following links, and showing remarks."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from annotator.core.pdfs.pages import Link, PageContent, Target
from annotator.ui.features.pdfs.viewer.pages import Pages
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.widgets.controls import tooltip

# A page, and an offset into its text.
Spot = tuple[int, int]
_MOST_PAGES_SELECTED = 10
_SCROLL_INTERVAL_MS = 25
_LONGEST_REMARK = 1500
_LEFT = Qt.MouseButton.LeftButton


class Pointer(QObject):
    selection_changed = Signal()
    link_clicked = Signal(Link)

    def __init__(self, pages: Pages, source: Source) -> None:
        super().__init__(pages)
        self._pages, self._source = pages, source
        # Where the selection began, and where it has been drawn to.
        self._ends: tuple[Spot, Spot] | None = None
        self._pressed_at: QPointF | None = None
        self._position, self._is_dragging = QPointF(), False
        self._scrolling = QTimer(self, interval=_SCROLL_INTERVAL_MS)
        self._scrolling.timeout.connect(self._scroll_on)
        pages.viewport().setMouseTracking(True)
        pages.viewport().installEventFilter(self)

    @property
    def selected_pages(self) -> range:
        return range(min(self._ends)[0], max(self._ends)[0] + 1) if self._ends else range(0)

    def selected(self) -> Iterator[tuple[int, int, int]]:
        """The page, start and end of each part of the selection. Where there is only a caret, the two are equal.

        Where it runs from one page to the next, it leaves out the foot of the one and the head of the other.
        """
        if self._ends:
            (first, start), (last, end) = sorted(self._ends)
            for page in self.selected_pages:
                if content := self._source.contents.get(page):
                    body_start, body_end = content.body
                    own_start = start if page == first else min(body_start, end) if page == last else body_start
                    yield page, own_start, end if page == last else max(body_end, own_start)

    def select(self, ends: tuple[Spot, Spot] | None) -> None:
        if ends != self._ends:
            self._ends = ends
            self.selection_changed.emit()

    def spot_at(self, point: QPointF) -> Spot | None:
        page, x, y = self._pages.on_page(point)
        return (page, content.text.offset_at(x, y)) if (content := self._source.contents.get(page)) else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._pages.page_layout:
            return False
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.remark_at(QPointF(event.pos()))), self._pages)
            return True
        if isinstance(event, QMouseEvent):
            self._position = event.position()
            if event.type() == QEvent.Type.MouseMove:
                self._move()
            elif event.button() == _LEFT and event.type() == QEvent.Type.MouseButtonPress:
                self._press(extends=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            elif event.button() == _LEFT and event.type() == QEvent.Type.MouseButtonDblClick:
                self._select_word()
            elif event.button() == _LEFT:
                self._release()
        return False

    def remark_at(self, point: QPointF) -> str:
        """Where a link leads, and what was said of a highlight, here or in another program."""
        page, x, y = self._pages.on_page(point)
        markups = self._source.contents.get(page, PageContent()).markups
        remarks = [(own.boxes, own.remark) for own in markups]
        remarks += [(own.boxes, own.remark) for own in self._pages.marks_of(page)]
        said = [remark[:_LONGEST_REMARK] for boxes, remark in remarks if remark and any(box.has(x, y) for box in boxes)]
        if link := self._link_at(point):
            said.append(f"To page {link.target.page + 1}" if isinstance(link.target, Target) else link.target)
        return "\n".join(said)

    def _press(self, *, extends: bool) -> None:
        self._pressed_at, self._is_dragging = self._position, extends and self._ends is not None
        if self._is_dragging:
            self._extend()
        else:
            spot = self.spot_at(self._position)
            self.select(spot and (spot, spot))

    def _move(self) -> None:
        if self._pressed_at is None:
            shape = Qt.CursorShape.PointingHandCursor if self._link_at(self._position) else Qt.CursorShape.IBeamCursor
            self._pages.viewport().setCursor(shape)
        elif (
            self._is_dragging
            or (self._position - self._pressed_at).manhattanLength() > QApplication.startDragDistance() / 2
        ):
            self._is_dragging = True
            self._extend()
            if not self._scrolling.isActive():
                self._scrolling.start()

    def _release(self) -> None:
        is_click = self._pressed_at is not None and not self._is_dragging
        self._pressed_at, self._is_dragging = None, False
        self._scrolling.stop()
        if is_click and (link := self._link_at(self._position)):
            self.link_clicked.emit(link)

    def _extend(self) -> None:
        spot = self.spot_at(self._position)
        if spot and self._ends and abs(spot[0] - self._ends[0][0]) < _MOST_PAGES_SELECTED:
            self.select((self._ends[0], spot))

    def _select_word(self) -> None:
        page, x, y = self._pages.on_page(self._position)
        text = self._source.contents.get(page, PageContent()).text
        if (letter := text.letter_near(x, y)) is not None:
            start, end = text.word_around(letter)
            self.select(((page, start), (page, end)))

    def _scroll_on(self) -> None:
        """While a drag is beyond the edge of the view, the pages follow it."""
        view, point = self._pages.viewport(), self._position
        bars = (
            (self._pages.verticalScrollBar(), point.y(), view.height()),
            (self._pages.horizontalScrollBar(), point.x(), view.width()),
        )
        for bar, at, size in bars:
            if beyond := min(at, 0) + max(at - size, 0):
                bar.setValue(bar.value() + round(beyond))
                self._extend()

    def _link_at(self, point: QPointF) -> Link | None:
        page, x, y = self._pages.on_page(point)
        return next((link for link in self._source.contents.get(page, PageContent()).links if link.box.has(x, y)), None)
