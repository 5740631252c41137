"""Shows records side by side, with the words that differ marked. Their text is never parsed as HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import (
    QFont,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextLength,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextBrowser

from annotator.core.differences import differences
from annotator.core.markup import plain
from annotator.core.records import Record
from annotator.ui.widgets.theme import Theme

_ROWS = {"title": "Title", "authors": "Authors", "year": "Year", "venue": "Venue", "volume": "Volume"}
_ROWS |= {"issue": "Issue", "pages": "Pages", "doi": "DOI", "url": "Link", "abstract": "Abstract"}
_LABEL_WIDTH = 84
_NARROWEST = 240
_LONGEST = 6000


@dataclass(frozen=True, slots=True)
class Side:
    """`remarks` are rows above the fields. `links` gives a row a link below its value: a title, and its command."""

    record: Record
    remarks: Mapping[str, str]
    links: Mapping[str, tuple[str, str]] = field(default_factory=dict)


def value_of(record: Record, name: str) -> str:
    value = getattr(record, name)
    text = "; ".join(value) if isinstance(value, tuple) else str(value or "")
    return text if name in ("doi", "url") else plain(text[:_LONGEST])


class Comparison(QTextBrowser):
    command_clicked = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Comparison")
        self._theme = theme
        self._sides: Sequence[Side] = ()
        self.document().setDocumentMargin(12)
        self.anchorClicked.connect(self._on_link)
        theme.changed.connect(self._typeset)

    def show_sides(self, sides: Sequence[Side], *, keep_place: bool = False) -> None:
        if sides != self._sides:
            self._sides, place = sides, self.verticalScrollBar().value()
            self._typeset()
            self.verticalScrollBar().setValue(place if keep_place else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._typeset()

    def _on_link(self, address: QUrl) -> None:
        self.command_clicked.emit(address.toString().removeprefix("annotator:"))

    def _typeset(self) -> None:
        self.clear()
        sides = self._sides
        rows = {name: [side.remarks.get(name, "") for side in sides] for side in sides for name in side.remarks}
        rows |= {name: [value_of(side.record, name) for side in sides] for name in _ROWS}
        if not (rows := {name: values for name, values in rows.items() if any(values)}):
            return
        width = max((self.viewport().width() - _LABEL_WIDTH - 26) // len(sides), _NARROWEST)
        form = QTextTableFormat()
        form.setBorder(0)
        form.setCellSpacing(0)
        widths = [_LABEL_WIDTH, *(width for _ in sides)]
        form.setColumnWidthConstraints([QTextLength(QTextLength.Type.FixedLength, size) for size in widths])
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        table = cursor.insertTable(len(rows), len(sides) + 1, form)
        for row, (name, values) in enumerate(rows.items()):
            cells = [table.cellAt(row, column) for column in range(len(sides) + 1)]
            for cell in cells:
                cell.setFormat(self._cell_format())
            cells[0].firstCursorPosition().insertText(_ROWS.get(name, name), self._style("muted"))
            for at, cell in enumerate(cells[1:]):
                other = next(filter(None, values[:at] + values[at + 1 :]), "")
                self._write(cell.firstCursorPosition(), name, values[at], other, sides[at].links.get(name))
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, cursor: QTextCursor, name: str, text: str, other: str, link: tuple[str, str] | None) -> None:
        style = self._style("text" if text else "faint")
        if name in ("title", "abstract"):
            style.setFontFamilies([self._theme.reading_family])
            style.setFontPointSize(self.font().pointSizeF() * (1.15 if name == "title" else 1.05))
            style.setFontWeight(QFont.Weight.DemiBold if name == "title" and text else QFont.Weight.Normal)
        marked = QTextCharFormat(style)
        marked.setBackground(self._theme["hit"])
        at = 0
        for start, end in differences(text, other) if other and name in _ROWS else ():
            cursor.insertText(text[at:start], style)
            cursor.insertText(text[start:end], marked)
            at = end
        cursor.insertText(text[at:] if text else "—", style)
        if link is not None:
            title, command = link
            style = self._style("accent" if command else "include")
            cursor.insertText("   ", style)
            style.setAnchor(bool(command))
            style.setAnchorHref(command and f"annotator:{command}")
            cursor.insertText(title.replace(" ", "\xa0"), style)

    def _cell_format(self) -> QTextTableCellFormat:
        form = QTextTableCellFormat()
        form.setPadding(5)
        form.setRightPadding(20)
        return form

    def _style(self, colour: str) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setForeground(self._theme[colour])
        return style
