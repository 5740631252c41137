"""Sets and paints the checkboxes of a rendered note. In its document each is a sign, so that it is copied as one."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
)

from annotator.core.notes.tasks import DONE, TASK
from annotator.ui.widgets import icons
from annotator.ui.widgets.theme import Theme

_GAP = 6  # pixels between a box and its text
_Style = QTextListFormat.Style
_BULLETS = (_Style.ListDisc, _Style.ListCircle, _Style.ListSquare)


@dataclass(frozen=True, slots=True)
class Checkbox:
    """It stands at the start of its block, and on the `line` of the note."""

    block: QTextBlock
    line: int
    is_ticked: bool

    @property
    def box(self) -> QRectF:
        """In the document's coordinates."""
        document = self.block.document()
        corner = document.documentLayout().blockBoundingRect(self.block).topLeft()
        line, font = self.block.layout().lineAt(0), document.defaultFont()
        side = _side(font)
        top = line.y() + line.ascent() - (QFontMetricsF(font).capHeight() + side) / 2
        return QRectF(round(corner.x() + line.x()), round(corner.y() + top), side, side)

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme["accent" if self.is_ticked else "muted"], 1))
        painter.setBrush(theme["accent" if self.is_ticked else "surface"])
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        if self.is_ticked:
            icons.draw(painter, "check-bold", box.toRect().adjusted(1, 1, -1, -1), theme["on_accent"])


def set_checkboxes(document: QTextDocument) -> Iterator[Checkbox]:
    """Hides each sign, makes room for a box in its place, and puts that where the item's bullet was."""
    font = document.defaultFont()
    block = document.begin()
    while block.isValid():
        if block.textList() and block.length() > 1:
            cursor = QTextCursor(block)
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
            if (address := cursor.charFormat().anchorHref()).startswith(TASK):
                yield Checkbox(block, int(address.removeprefix(TASK)), cursor.selectedText() == DONE)
                _make_room(cursor, font)
        block = block.next()


def _make_room(sign: QTextCursor, font: QFont) -> None:
    room = _side(font) + _GAP
    hidden = QTextCharFormat()
    hidden.setForeground(Qt.GlobalColor.transparent)
    hidden.setFontUnderline(False)
    hidden.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    hidden.setFontLetterSpacing(room - QFontMetricsF(font).horizontalAdvance(f"{sign.selectedText()} "))
    sign.mergeCharFormat(hidden)
    if sign.currentList().format().style() in _BULLETS:
        item = sign.blockFormat()
        item.setProperty(QTextFormat.Property.ListStyle, _Style.ListStyleUndefined.value)
        item.setLeftMargin(max(item.leftMargin(), room))
        item.setTextIndent(-room)
        sign.setBlockFormat(item)


def _side(font: QFont) -> int:
    return round(QFontMetricsF(font).capHeight() * 1.5)
