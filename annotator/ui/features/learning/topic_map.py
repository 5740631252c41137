"""Draws the topics as groups of dots, of which a region can be chosen by drawing round it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from annotator.core.learning.map_layout import ASPECT, enclosed
from annotator.project.learning.findings import TopicMap
from annotator.ui.widgets.theme import Theme, mixed

Mask = NDArray[np.bool_]

_COLOURS = ("blue", "orange", "teal", "pink", "yellow", "purple")
_MOST_DOTS = 8000
_REACH = 24
_WIDEST_NAME = 130


class MapView(QWidget):
    # The row of the topic that was clicked, or a mask of the papers that were drawn round.
    topic_picked = Signal(int)
    region_picked = Signal(object)
    hovered = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(mouseTracking=True)
        self._theme = theme
        self._map: TopicMap | None = None
        self._chosen = self._excluded = np.zeros(0, bool)
        self._picture: QPixmap | None = None
        self._trail: list[QPointF] = []
        self.setAccessibleName("Topic map")
        self.setMinimumSize(320, 240)
        theme.changed.connect(self._redraw)

    def show_map(self, topics: TopicMap, chosen: Mask, excluded: Mask) -> None:
        self._map, self._chosen, self._excluded = topics, chosen, excluded
        self._redraw()

    def places(self) -> NDArray[np.float64]:
        """Where each paper is, in pixels. The map stands upright in a view that is higher than wide."""
        if self._map is None:
            return np.zeros((0, 2))
        places: NDArray[np.float64] = self._map.places - [ASPECT / 2, 0.5]
        size, room = np.array([ASPECT, 1]), np.array([self.width() - 40, self.height() - 64])
        if self.height() > self.width():
            places, size = np.fliplr(places), np.flip(size)
        places *= (room / size).min()
        places += [self.width() / 2, self.height() / 2 - 14]
        return places

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._trail = [event.position()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            if (event.position() - self._trail[-1]).manhattanLength() > 5:
                self._trail.append(event.position())
                self.update()
        elif self._map is not None and (row := self._nearest(event.position())) is not None:
            self.hovered.emit(int(self._map.papers[row]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        trail, self._trail = self._trail, []
        self.update()
        if len(trail) > 2:
            self.region_picked.emit(enclosed(self.places(), [(point.x(), point.y()) for point in trail]))
        elif self._map is not None and (row := self._nearest(event.position())) is not None:
            self.topic_picked.emit(int(self._map.groups[row]))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture = self._picture or self._draw_map()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._theme["accent"], 1.5, Qt.PenStyle.DashLine))
            painter.drawPolygon(self._trail)

    def _redraw(self) -> None:
        self._picture = None
        self.update()

    def _nearest(self, point: QPointF) -> int | None:
        distances = np.abs(self.places() - [point.x(), point.y()]).sum(axis=1)
        return int(distances.argmin()) if distances.min(initial=_REACH) < _REACH else None

    def _draw_map(self) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(self._theme["surface"])
        if self._map is None:
            return picture
        places, step, font = self.places(), len(self._map.papers) // _MOST_DOTS + 1, QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.88)
        size = max(min(0.3 * self.width() / (len(places) / step + 1) ** 0.5, 13), 2)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            names = []
            for group, topic in enumerate(self._map.topics):
                rows = np.flatnonzero(self._map.groups == group)
                colour, low, high = _COLOURS[group % len(_COLOURS)], places[rows].min(axis=0), places[rows].max(axis=0)
                radius = float(np.linalg.norm(places[rows] - (low + high) / 2, axis=1).max()) + size
                middle = QPointF(*((low + high) / 2).tolist())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self._theme.tint(colour))
                painter.drawEllipse(middle, radius, radius)
                self._draw_dots(painter, places, rows[::step], self._theme[colour], size)
                names.append((topic.name, middle + QPointF(0, radius)))
            self._draw_names(painter, names)
        return picture

    def _draw_dots(
        self, painter: QPainter, places: NDArray[np.float64], rows: NDArray[np.int64], colour: QColor, size: float
    ) -> None:
        """Chosen papers are larger, and excluded ones small and grey."""
        chosen, excluded = self._chosen[rows], self._excluded[rows]
        for among, shade, width in (
            (~chosen & ~excluded, mixed(colour, self._theme["surface"], 0.55), size),
            (chosen & ~excluded, self._theme["text"], size * 1.3),
            (excluded, self._theme["outline"], size * 0.6),
        ):
            painter.setPen(QPen(shade, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawPoints([QPointF(x, y) for x, y in places[rows[among]].tolist()])

    def _draw_names(self, painter: QPainter, names: list[tuple[str, QPointF]]) -> None:
        """Each has a point to hang from. A name's second line is left out where it would cover another."""
        metrics, drawn = painter.fontMetrics(), list[QRectF]()
        lines = [(line, text, below) for name, below in names for line, text in enumerate(name.split(", "))]
        for line, whole, below in sorted(lines, key=lambda own: own[0]):
            text = metrics.elidedText(whole, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
            width = metrics.horizontalAdvance(text) + 4
            box = QRectF(below.x() - width / 2, below.y() + line * metrics.ascent(), width, metrics.height())
            letters = box.adjusted(0, metrics.descent(), 0, -metrics.descent())
            if not line or not any(letters.intersects(other) for other in drawn):
                drawn.append(letters)
                painter.setPen(self._theme["muted" if line else "text"])
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
