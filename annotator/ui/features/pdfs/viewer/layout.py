"""Where each page lies in the scrolled area, at one zoom."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import median_low

from PySide6.QtCore import QPointF, QRect, QRectF

from annotator.core.pdfs.pages import Box, Tile

GAP = 10
# A page is drawn in parts of this many pixels, so that what is in view comes first, and a strong zoom takes no more
# memory than a weak one.
_TILE_WIDTH, _TILE_HEIGHT = 2048, 768

Sizes = Sequence[tuple[float, float]]


def scale_to_fit(sizes: Sizes, width: int) -> float:
    """It goes by the usual page, so that one wide table does not make all the text small."""
    return max(width - 2 * GAP, 50) / median_low(page_width for page_width, _ in sizes)


class Layout:
    """`scale` is in pixels to the point. The pages are centred in a view of this width."""

    def __init__(self, sizes: Sizes = (), scale: float = 1, view_width: int = 0) -> None:
        self.scale = scale
        self._sizes = [(round(width * scale), round(height * scale)) for width, height in sizes]
        self._tops = list(accumulate((height + GAP for _, height in self._sizes), initial=GAP))
        self.width = max([view_width, *(width + 2 * GAP for width, _ in self._sizes)])
        self.height = self._tops[-1]

    def __len__(self) -> int:
        return len(self._sizes)

    def rectangle(self, page: int) -> QRect:
        width, height = self._sizes[page]
        return QRect((self.width - width) // 2, self._tops[page], width, height)

    def page_at(self, y: float) -> int:
        return max(0, min(bisect_right(self._tops, y + GAP / 2) - 1, len(self) - 1))

    def pages_in(self, area: QRect) -> range:
        return range(self.page_at(area.top()), self.page_at(area.bottom()) + 1) if self._sizes else range(0)

    def place_at(self, y: float) -> float:
        """In pages from the start, which stays the same at any zoom."""
        page = self.page_at(y + GAP)
        return page + max(0.0, min((y + GAP - self._tops[page]) / (self._sizes[page][1] + GAP), 0.999))

    def top_of(self, place: float) -> int:
        page = max(0, min(int(place), len(self) - 1))
        return round(self._tops[page] - GAP + (place - page) * (self._sizes[page][1] + GAP))

    def on_page(self, point: QPointF) -> tuple[int, float, float]:
        """The nearest page, and the point in that page's own measure."""
        page = self.page_at(point.y())
        corner = self.rectangle(page).topLeft()
        return page, (point.x() - corner.x()) / self.scale, (point.y() - corner.y()) / self.scale

    def area_of(self, page: int, box: Box) -> QRectF:
        left, top, right, bottom = (side * self.scale for side in box)
        return QRectF(left, top, right - left, bottom - top).translated(self.rectangle(page).topLeft())

    def tiles_in(self, area: QRect, sharpness: float) -> Iterator[Tile]:
        """`sharpness` is how many of the screen's pixels make one of the window's."""
        for page in self.pages_in(area):
            rectangle = self.rectangle(page)
            part = area.intersected(rectangle).translated(-rectangle.topLeft())
            width, height = round(rectangle.width() * sharpness), round(rectangle.height() * sharpness)
            for top in _starts(part.top(), part.bottom(), sharpness, _TILE_HEIGHT) if not part.isEmpty() else ():
                for left in _starts(part.left(), part.right(), sharpness, _TILE_WIDTH):
                    size = min(_TILE_WIDTH, width - left), min(_TILE_HEIGHT, height - top)
                    if min(size) > 0:
                        yield Tile(page, self.scale * sharpness, left, top, *size)

    def area_of_tile(self, tile: Tile) -> QRectF:
        """It may have been drawn for another zoom."""
        sides = tile.left, tile.top, tile.left + tile.width, tile.top + tile.height
        return self.area_of(tile.page, Box(*(side / tile.scale for side in sides)))


def _starts(first: int, last: int, sharpness: float, size: int) -> range:
    return range(int(first * sharpness) // size * size, int(last * sharpness) + 1, size)
