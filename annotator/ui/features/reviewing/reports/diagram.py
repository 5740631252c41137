"""Draws a PRISMA 2020-style flow diagram: on the screen, and as SVG, PNG or PDF."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QImageWriter,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QPolygonF,
)
from PySide6.QtSvg import QSvgGenerator

from annotator.core.flow import Counts, Flow
from annotator.core.query import field_query

WIDTH = 780
_LEFT, _RIGHT, _BOX, _GAP, _PAD, _LINE = 56, 444, 328, 32, 10, 19
_MOST_LINES = 12
_PNG_SCALE = 3
_UNDECIDED = "(is:undecided -is:awaiting -is:unread)"
PRINTED = {"text": QColor("black"), "surface": QColor("white"), "muted": QColor("#333"), "selection": QColor("#dfe8fb")}


@dataclass(frozen=True, slots=True)
class Box:
    """The first of its `lines` is its title. `query` finds its papers, where there is one."""

    rect: QRectF
    lines: Counts
    query: str | None


class Diagram:
    def __init__(self, flow: Flow) -> None:
        self._rows: list[tuple[str, Box, Box | None]] = []
        top = 8.0
        for phase, (lines, query), aside in _steps(flow):
            fewest_lines = 4 if phase == "Identification" else 3
            height = max(len(lines), len(aside[0]) if aside else 0, fewest_lines) * _LINE + 2 * _PAD
            beside = Box(QRectF(_RIGHT, top, _BOX, height), *aside) if aside else None
            self._rows.append((phase, Box(QRectF(_LEFT, top, _BOX, height), lines, query), beside))
            top += height + _GAP
        self.size = QSize(WIDTH, round(top - _GAP) + 8)

    @property
    def boxes(self) -> list[Box]:
        return [box for _, main, beside in self._rows for box in (main, beside) if box]

    def paint(self, painter: QPainter, colours: dict[str, QColor]) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = QFont()
        font.setPixelSize(13)
        for at, (_, main, beside) in enumerate(self._rows):
            middle = main.rect.center()
            if at:
                _draw_arrow(
                    painter, QPointF(middle.x(), main.rect.top() - _GAP), QPointF(middle.x(), main.rect.top()), colours
                )
            if beside:
                _draw_arrow(painter, QPointF(main.rect.right(), middle.y()), QPointF(_RIGHT, middle.y()), colours)
        for box in self.boxes:
            _draw_box(painter, box, font, colours)
        for phase in dict.fromkeys(phase for phase, _, _ in self._rows):
            rects = [main.rect for own, main, _ in self._rows if own == phase]
            _draw_band(
                painter,
                phase,
                QRectF(8, rects[0].top() - 6, 28, rects[-1].bottom() - rects[0].top() + 12),
                font,
                colours,
            )

    def render(self, suffix: str) -> bytes:
        """Gives the bytes of a file with this suffix. It is black on white, whatever the theme."""
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device: QImage | QPdfWriter | QSvgGenerator
        if suffix == ".svg":
            device = QSvgGenerator()
            device.setOutputDevice(buffer)
            device.setViewBox(QRectF(QPointF(), self.size))
            device.setTitle("Flow of records")
            device.setDescription("")
        elif suffix == ".pdf":
            device = QPdfWriter(buffer)
            device.setResolution(72)
            device.setPageSize(
                QPageSize(QSizeF(self.size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
            )
            device.setPageMargins(QMarginsF())
        else:
            device = QImage(self.size * _PNG_SCALE, QImage.Format.Format_RGB32)
            device.setDevicePixelRatio(_PNG_SCALE)
        with QPainter(device) as painter:
            painter.fillRect(QRectF(QPointF(), self.size), PRINTED["surface"])
            self.paint(painter, PRINTED)
        if isinstance(device, QImage):
            QImageWriter(buffer, b"png").write(device)
        return bytes(buffer.data().data())


# The lines of a box, and the query that finds its papers.
Step = tuple[Counts, str | None]


def _steps(flow: Flow) -> Iterator[tuple[str, Step, Step | None]]:
    """Gives each row of the diagram: its phase, its main box, and the box beside that."""
    title = "Removed" if flow.removed_late else "Removed before screening"
    removed = [(title, flow.duplicates + flow.removed), ("Duplicates", flow.duplicates)]
    removed.append(("Removed for other reasons", flow.removed - flow.removed_late))
    if flow.removed_late:
        removed.append(("Removed after screening had begun", flow.removed_late))
    identified = [("Records identified", flow.identified), *_shortened(flow.sources, "Other sources")]
    yield "Identification", (identified, ""), (removed, "is:merged OR is:trashed")
    if flow.unread and flow.stages:
        to_screen = [("Records to screen", flow.stages[0].screened)]
        yield "Screening", (to_screen, None), ([("Left unread", flow.unread)], "is:unread")
    unread = flow.unread
    for stage, following in zip_longest(flow.stages, flow.stages[1:]):
        title = "Records screened" if len(flow.stages) == 1 else f"Screened in {stage.round}"
        excluded = [("Excluded", stage.excluded), *_shortened(stage.reasons, "Other reasons")]
        yield (
            "Screening",
            ([(title, stage.screened - unread)], None),
            (excluded, _excluded_in(stage.round, following.round if following else None)),
        )
        left = stage.screened - unread - stage.excluded
        undecided = stage.undecided and stage.undecided - unread
        if stage.undecided:
            unread = 0  # the later stages never had them
        if waiting := stage.maybe + undecided + stage.awaiting:
            parts = [("Marked as maybe", stage.maybe), ("Undecided", undecided + stage.awaiting)]
            lines = [part for part in parts if part[1]]
            states = {"decision:maybe": stage.maybe, "is:awaiting": stage.awaiting, _UNDECIDED: undecided}
            query = " OR ".join(state for state, number in states.items() if number)
            yield "Screening", ([("Not excluded", left)], None), ([("Awaiting a decision", waiting), *lines], query)
    yield "Included", ([("Included", flow.included)], "decision:include"), None


def _excluded_in(stage: str, following: str | None) -> str:
    query = f"decision:exclude {field_query('round', stage)}"
    return f"{query} -{field_query('round', following)}" if following else query


def _shortened(counts: Counts, rest: str) -> Counts:
    if len(counts) <= _MOST_LINES:
        return counts
    return [*counts[: _MOST_LINES - 1], (rest, sum(number for _, number in counts[_MOST_LINES - 1 :]))]


def _draw_box(painter: QPainter, box: Box, font: QFont, colours: dict[str, QColor]) -> None:
    painter.setPen(QPen(colours["muted"], 1))
    painter.setBrush(colours["surface"])
    painter.drawRect(box.rect)
    painter.setPen(colours["text"])
    top = box.rect.center().y() - len(box.lines) * _LINE / 2
    for at, (text, number) in enumerate(box.lines):
        font.setBold(at == 0)
        painter.setFont(font)
        metrics, figure = QFontMetricsF(font), f" (n = {number:,})"
        indent = _PAD if at == 0 else _PAD + 12
        room = _BOX - indent - _PAD - metrics.horizontalAdvance(figure)
        line = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, room) + figure
        painter.drawText(QPointF(box.rect.left() + indent, top + at * _LINE + 14), line)


def _draw_arrow(painter: QPainter, start: QPointF, end: QPointF, colours: dict[str, QColor]) -> None:
    along = (end - start) * (8 / (end - start).manhattanLength())
    across = QPointF(along.y(), along.x()) / 2
    painter.setPen(QPen(colours["muted"], 1))
    painter.setBrush(colours["muted"])
    painter.drawLine(start, end - along)
    painter.drawPolygon(QPolygonF([end, end - along + across, end - along - across]))


def _draw_band(painter: QPainter, title: str, rect: QRectF, font: QFont, colours: dict[str, QColor]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours["selection"])
    painter.drawRoundedRect(rect, 6, 6)
    painter.save()
    painter.translate(rect.center())
    painter.rotate(-90)
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(colours["text"])
    painter.drawText(QPointF(-QFontMetricsF(font).horizontalAdvance(title) / 2, 5), title)
    painter.restore()
