"""Shows the pages of a PDF one below the other, and scrolls and zooms them."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from annotator.core.pdfs.pages import Box, Target
from annotator.ui.features.pdfs.viewer import marks
from annotator.ui.features.pdfs.viewer.layout import GAP, Layout, Sizes, scale_to_fit
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.widgets.controls import claims_arrows
from annotator.ui.widgets.theme import Theme

ZOOMS = (0.25, 0.33, 0.5, 0.67, 0.8, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0)
# The pixels to a point at 100%, where a page is about as large as on paper.
_ACTUAL_SIZE = 96 / 72
_LINE = 40
_NOTCH = 120


class Pages(QAbstractScrollArea):
    # It was scrolled or zoomed; and somebody chose another zoom.
    moved = Signal()
    zoomed = Signal()

    def __init__(self, source: Source, theme: Theme) -> None:
        super().__init__()
        self._source, self._theme = source, theme
        self._sizes: Sizes = ()
        self.page_layout = Layout()
        # It is 0 while the pages fit the width.
        self.chosen_zoom = 0.0
        self.marks_of: Callable[[int], Iterable[marks.Mark]] = lambda _: ()
        # The pages whose text must stay at hand although they are out of sight.
        self.held_pages: Callable[[], Iterable[int]] = tuple
        self.setAccessibleName("Pages of the PDF")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or fitting would never settle
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(_LINE)
        source.arrived.connect(self.refresh)

    @property
    def area(self) -> QRect:
        """The part of the layout that is in view."""
        return QRect(
            QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value()), self.viewport().size()
        )

    @property
    def zoom(self) -> float:
        return self.page_layout.scale / _ACTUAL_SIZE

    @property
    def place(self) -> float:
        return self.page_layout.place_at(self.area.top()) if self._sizes else 0

    @property
    def current_page(self) -> int:
        """The one that is being read. At the very end that is the last, however little of the view it fills."""
        bar, area = self.verticalScrollBar(), self.area
        is_at_end = 0 < bar.value() == bar.maximum()
        return self.page_layout.page_at(area.bottom() if is_at_end else area.top() + min(area.height() // 3, 150))

    def show_pages(self, sizes: Sizes, place: float = 0) -> None:
        self._sizes = sizes
        self._lay_out()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum() // 2)
        self.go_to(place)
        self.refresh()

    def go_to(self, place: float) -> None:
        if self._sizes:
            self.verticalScrollBar().setValue(self.page_layout.top_of(place))

    def follow(self, target: Target) -> None:
        if target.page < len(self._sizes):
            top = self.page_layout.area_of(target.page, Box(0, target.top, 0, target.top)).top()
            self.verticalScrollBar().setValue(round(top) - (2 if target.top else 1) * GAP)

    def bring_into_view(self, page: int, box: Box) -> None:
        wanted, area = self.page_layout.area_of(page, box).toRect(), self.area
        if not area.top() <= wanted.top() <= wanted.bottom() + _LINE <= area.bottom():
            self.verticalScrollBar().setValue(wanted.top() - area.height() // 3)
        if not area.left() <= wanted.left() <= wanted.right() <= area.right():
            self.horizontalScrollBar().setValue(wanted.left() - _LINE)

    def step_zoom(self, steps: int) -> None:
        """No steps fits the pages to the width."""
        larger = (zoom for zoom in ZOOMS if zoom > self.zoom * 1.02)
        smaller = (zoom for zoom in reversed(ZOOMS) if zoom < self.zoom / 1.02)
        self.zoom_to(next(larger if steps > 0 else smaller, self.zoom) if steps else 0)

    def zoom_to(self, zoom: float, fixed: QPointF | None = None) -> None:
        """What is at the `fixed` point of the view stays there."""
        self.chosen_zoom = zoom and max(ZOOMS[0], min(zoom, ZOOMS[-1]))
        self._lay_out_around(QPointF(self.viewport().width() / 2, 0) if fixed is None else fixed)
        self.zoomed.emit()

    def on_page(self, point: QPointF) -> tuple[int, float, float]:
        return self.page_layout.on_page(point + QPointF(self.area.topLeft()))

    def refresh(self) -> None:
        """Asks for what is in view, and then for what scrolling would bring."""
        layout, area, sharpness = self.page_layout, self.area, self.devicePixelRatioF()
        if self.isVisible():
            below, above = area.translated(0, area.height()), area.translated(0, -area.height() // 2)
            self._source.want(
                [
                    *layout.tiles_in(area, sharpness),
                    *layout.pages_in(area),
                    *self.held_pages(),
                    *layout.tiles_in(below, sharpness),
                    *layout.tiles_in(above, sharpness),
                ]
            )
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange):
            self.refresh()
        return claims_arrows(event) or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_to(self.zoom * (1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.go_to(0 if event.key() == Qt.Key.Key_Home else len(self._sizes))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom_to(self.zoom * 1.15 ** (event.angleDelta().y() / _NOTCH), event.position())
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_around(QPointF(self.viewport().width() / 2, 0), event.oldSize().width() / 2)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.refresh()
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self._theme["hover" if self._theme.name == "light" else "sidebar"])
            painter.translate(-self.area.topLeft())
            for page in self.page_layout.pages_in(self.area):
                self._paint_page(painter, page)

    def _paint_page(self, painter: QPainter, page: int) -> None:
        layout, rectangle, area = self.page_layout, self.page_layout.rectangle(page), QRectF(self.area)
        painter.fillRect(rectangle.adjusted(-1, -1, 1, 1), self._theme["outline"])
        painter.fillRect(rectangle, Qt.GlobalColor.white)
        pictures = self._source.pictures
        tiles = [tile for tile in layout.tiles_in(self.area, self.devicePixelRatioF()) if tile.page == page]
        if not all(tile in pictures for tile in tiles):  # meanwhile, those of another zoom are stretched
            tiles = sorted((tile for tile in pictures if tile.page == page), key=tiles.__contains__)
        for tile in tiles:
            painter.drawImage(layout.area_of_tile(tile), pictures[tile])
        if fault := self._source.faults.get(page):
            painter.setPen(QColor("#57606e"))
            room = rectangle.intersected(self.area).adjusted(_LINE, 0, -_LINE, 0)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, f"Page {page + 1}: {fault}")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks_of(page):
            for covered in (layout.area_of(page, box) for box in mark.boxes):
                if covered.intersects(area):
                    marks.paint(painter, mark, covered)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _lay_out_around(self, fixed: QPointF, earlier_x: float | None = None) -> None:
        if not self._sizes:
            return
        is_at_start = self.verticalScrollBar().value() == 0 and fixed.y() == 0
        page, x, y = self.on_page(fixed if earlier_x is None else QPointF(earlier_x, fixed.y()))
        self._lay_out()
        corner = self.page_layout.area_of(page, Box(x, y, x, y)).topLeft() - fixed
        self.horizontalScrollBar().setValue(round(corner.x()))
        self.verticalScrollBar().setValue(0 if is_at_start else round(corner.y()))
        self.refresh()
        self.moved.emit()

    def _lay_out(self) -> None:
        view = self.viewport().size()
        fitting = min(scale_to_fit(self._sizes, view.width()), ZOOMS[-1] * _ACTUAL_SIZE) if self._sizes else 1
        self.page_layout = layout = Layout(self._sizes, self.chosen_zoom * _ACTUAL_SIZE or fitting, view.width())
        bars = (
            (self.horizontalScrollBar(), layout.width, view.width()),
            (self.verticalScrollBar(), layout.height, view.height()),
        )
        for bar, whole, shown in bars:
            bar.setPageStep(max(shown - _LINE, _LINE))
            bar.setRange(0, max(0, whole - shown))
