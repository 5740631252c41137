"""Draws a word on a pill, for tags and verdicts."""

from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from annotator.ui.widgets import icons
from annotator.ui.widgets.theme import Theme, mixed

PADDING = 7
ICON = 12


class Look(Enum):
    TINTED = auto()
    OUTLINED = auto()
    SOLID = auto()


@dataclass(frozen=True, slots=True)
class Chip:
    """A mark on a row of the list. Chips are drawn from the lowest `order` on."""

    order: int
    text: str
    colour: str
    icon: str = ""
    look: Look = Look.TINTED


def chip_width(metrics: QFontMetrics, text: str, icon: str = "") -> int:
    return metrics.horizontalAdvance(text) + 2 * PADDING + (ICON + 3 if icon else 0) + 1


def draw_chip(painter: QPainter, theme: Theme, box: QRect, chip: Chip, *, end: int = 0) -> None:
    """`end` leaves that many pixels free after the text."""
    colour, text = theme[chip.colour], chip.text
    grounds = {Look.TINTED: theme.tint(chip.colour), Look.OUTLINED: theme["surface"], Look.SOLID: colour}
    ink = theme["on_accent"] if chip.look is Look.SOLID else colour
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(mixed(colour, theme["surface"], 0.25 if chip.look is Look.TINTED else 0.7))
    painter.setBrush(grounds[chip.look])
    radius = 4 if chip.look is Look.SOLID else box.height() / 2
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    inner = box.adjusted(PADDING, 0, -PADDING - end, 0)
    if chip.icon:
        icons.draw(painter, chip.icon, QRect(inner.left() - 1, box.center().y() - ICON // 2 + 1, ICON, ICON), ink)
        inner.setLeft(inner.left() + ICON + 3)
    painter.setPen(ink)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
    painter.drawText(inner, Qt.AlignmentFlag.AlignVCenter, shown)
    painter.restore()
