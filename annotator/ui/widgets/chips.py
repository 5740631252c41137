"""Draws a word on a tinted pill, for tags and verdicts."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from annotator.ui.widgets import icons
from annotator.ui.widgets.theme import Theme, mixed

PADDING = 7
ICON = 12


@dataclass(frozen=True, slots=True)
class Chip:
    """A mark on a row of the list. Chips are drawn from the lowest `order` on."""

    order: int
    text: str
    colour: str
    icon: str = ""


def chip_width(metrics: QFontMetrics, text: str, icon: str = "") -> int:
    return metrics.horizontalAdvance(text) + 2 * PADDING + (ICON + 3 if icon else 0) + 1


def draw_chip(
    painter: QPainter, theme: Theme, box: QRect, text: str, colour: str, icon: str = "", *, end: int = 0
) -> None:
    """`end` leaves that many pixels free after the text."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(mixed(theme[colour], theme["surface"], 0.25))
    painter.setBrush(theme.tint(colour))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), box.height() / 2, box.height() / 2)
    inner = box.adjusted(PADDING, 0, -PADDING - end, 0)
    if icon:
        icons.draw(painter, icon, QRect(inner.left() - 1, box.center().y() - ICON // 2 + 1, ICON, ICON), theme[colour])
        inner.setLeft(inner.left() + ICON + 3)
    painter.setPen(theme[colour])
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
    painter.drawText(inner, Qt.AlignmentFlag.AlignVCenter, shown)
    painter.restore()
