"""Paints one row of the list: two lines for the heading, one for marks and a glimpse of the text."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPixmap, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from annotator.core.markup import plain
from annotator.core.papers import Paper
from annotator.core.query import Text
from annotator.core.short_ids import SIGN
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.services import Services
from annotator.ui.widgets import icons
from annotator.ui.widgets.chips import Chip, chip_width, draw_chip
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.offsets import from_qt, to_qt
from annotator.ui.workspace.feature import Feature

_SIDE = 14
_EDGE = 8
_LONGEST_NAME = 32
_ROOM_FOR_COPIES = 24
_BEFORE_HIT = 18
_PICTURES_KEPT = 60


Hits = list[tuple[int, int]]


@dataclass(slots=True)
class _Picture:
    """A row as it was drawn, with what it was drawn from.

    `marks` has the hits of the `wanted` words in each text that was searched, by that text and the most hits asked for.
    """

    paper: Paper
    chips: list[Chip]
    pixmap: QPixmap
    wanted: Sequence[Text]
    marks: dict[tuple[str, int | None], Hits]


def row_height(font: QFont) -> int:
    return 3 * QFontMetrics(font).height() + 2 * _EDGE + 4


class PaperDelegate(QStyledItemDelegate):
    def __init__(self, services: Services, features: Sequence[Feature], table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self._services = services
        self._features = features
        self._theme = services.theme
        # Those of the row that is being drawn.
        self._marks: dict[tuple[str, int | None], Hits] = {}
        self._shows_numbers = False
        # Laying text out is most of a row's cost, and moving down the list repaints rows that have not changed.
        self._pictures: dict[tuple[int, int, str], _Picture] = {}
        self._theme.changed.connect(self._forget)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            ground = "selection"
        else:
            ground = "panel" if option.state & QStyle.StateFlag.State_MouseOver else "surface"
        if picture := self.picture(index.row(), ground):
            painter.drawPixmap(option.rect.topLeft(), picture)

    def picture(self, row: int, ground: str) -> QPixmap | None:
        """The row on one of the theme's colours."""
        paper = self._services.selection.model.paper(row)
        if paper is None:
            return None
        if (is_numbered := shows_numbers(self._services.session.overview)) != self._shows_numbers:
            self._shows_numbers = is_numbered
            self._forget()
        chips = sorted((chip for feature in self._features for chip in feature.chips(paper)), key=lambda c: c.order)
        key = paper.number, self._table.columnWidth(0), ground
        kept = self._pictures.pop(key, None)
        is_sharp = kept is not None and kept.pixmap.devicePixelRatio() == self._table.devicePixelRatioF()
        if kept is None or not is_sharp or (kept.paper, kept.chips) != (paper, chips) or self._is_marked_anew(kept):
            self._marks = {}
            kept = _Picture(paper, chips, self._draw(paper, chips, ground), (), self._marks)
        self._pictures[key], kept.wanted = kept, self._services.listing.wanted
        if len(self._pictures) > _PICTURES_KEPT:
            del self._pictures[next(iter(self._pictures))]
        return kept.pixmap

    def _is_marked_anew(self, picture: _Picture) -> bool:
        """While a word is typed on, most rows keep their hits."""
        wanted, find = self._services.listing.wanted, self._services.project.papers.hits
        if picture.wanted == wanted:
            return False
        return any(find(text, wanted, most) != hits for (text, most), hits in picture.marks.items())

    def _find_hits(self, text: str, most: int | None = None) -> Hits:
        hits = self._marks[text, most] = self._services.project.papers.hits(text, self._services.listing.wanted, most)
        return hits

    def _forget(self) -> None:
        self._pictures.clear()

    def _draw(self, paper: Paper, chips: list[Chip], ground: str) -> QPixmap:
        font, ratio = self._table.font(), self._table.devicePixelRatioF()
        width, height = self._table.columnWidth(0), row_height(font)
        picture = QPixmap(round(width * ratio), round(height * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(self._theme[ground])
        with QPainter(picture) as painter:
            painter.fillRect(0, height - 1, width, 1, self._theme["border"])
            if ground == "selection":
                painter.fillRect(0, 0, 3, height, self._theme["accent"])
            self._paint_text(painter, paper, chips, font, width - 2 * _SIDE)
        return picture

    def _paint_text(self, painter: QPainter, paper: Paper, chips: list[Chip], font: QFont, width: int) -> None:
        step = QFontMetrics(font).height()
        line = QRect(_SIDE, _EDGE, width, step)
        painter.setPen(self._theme["muted" if paper.decision == "exclude" else "text"])
        glimpse, is_hit = self._glimpse(paper)
        byline = _byline(paper)
        # A whole heading says more than the first words of the abstract, where nothing else needs the last line.
        has_room = not (chips or byline or is_hit or paper.notes or paper.conflicts)
        lines = self._paint_heading(painter, paper, font, line, 3 if has_room else 2)
        small = QFont(font)
        small.setPointSizeF(font.pointSizeF() * 0.92)
        painter.setFont(small)
        painter.setPen(self._theme["muted"])
        if lines == 1:
            self._paint_line(painter, glimpse, small, line.translated(0, step + 1))
        rest = self._paint_marks(painter, paper, chips, line.translated(0, 2 * step + 3))
        if lines < 3 and rest.width() > 70:
            self._paint_line(painter, byline if lines == 1 or (byline and not is_hit) else glimpse, small, rest)

    def _paint_heading(self, painter: QPainter, paper: Paper, font: QFont, line: QRect, most: int) -> int:
        """Returns how many lines it took. A title is strong; of a derived heading, only the name it starts with."""
        text = paper.heading[: line.width()]
        strong = len(text) if paper.fields.title else _name_length(text)
        indent = self._paint_number(painter, paper, font, line) if self._shows_numbers else 0
        for taken in range(1, most):
            room = line.adjusted(indent if taken == 1 else 0, 0, 0, 0)
            layout = self._layout(text[: line.width() // 4], font, room.width(), strong, wrap=True)
            cut = from_qt(text, layout.lineAt(0).textLength())
            layout.draw(painter, QPointF(room.topLeft()))
            if cut >= len(text):
                return taken
            text, strong, line = text[cut:], strong - cut, line.translated(0, line.height())
        self._paint_line(painter, text, font, line.adjusted(0, 0, -_ROOM_FOR_COPIES if most == 3 else 0, 0), strong)
        return most

    def _paint_number(self, painter: QPainter, paper: Paper, font: QFont, line: QRect) -> int:
        """Returns the width that it took."""
        text, ink = SIGN + paper.short_id, painter.pen()
        painter.setPen(self._theme["muted"])
        painter.setFont(font)
        painter.drawText(line, Qt.AlignmentFlag.AlignTop, text)
        painter.setPen(ink)
        return QFontMetrics(font).horizontalAdvance(text) + 6

    def _paint_line(self, painter: QPainter, text: str, font: QFont, line: QRect, strong: int = 0) -> None:
        measured = QFont(font)
        measured.setWeight(QFont.Weight.DemiBold if strong > 0 else font.weight())
        text = QFontMetrics(measured).elidedText(text[: line.width() // 3], Qt.TextElideMode.ElideRight, line.width())
        self._layout(text, font, line.width(), strong, wrap=False).draw(painter, QPointF(line.topLeft()))

    def _layout(self, text: str, font: QFont, width: int, strong: int, *, wrap: bool) -> QTextLayout:
        """The first line of the text, with its hits marked."""
        heavy, hit = QTextCharFormat(), QTextCharFormat()
        heavy.setFontWeight(QFont.Weight.DemiBold)
        hit.setBackground(self._theme["hit"])
        hit.setForeground(self._theme["text"])
        spans = [(0, strong, heavy)] if strong > 0 else []
        spans += [(start, end, hit) for start, end in self._find_hits(text)]
        ranges = []
        for start, end, style in spans:
            marked = QTextLayout.FormatRange()
            marked.start, marked.length, marked.format = (to_qt(text, start), to_qt(text[start:], end - start), style)
            ranges.append(marked)
        layout, options = QTextLayout(text, font), QTextOption()
        options.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere if wrap else QTextOption.WrapMode.NoWrap)
        layout.setTextOption(options)
        layout.setFormats(ranges)
        layout.beginLayout()
        layout.createLine().setLineWidth(width)
        if (rest := layout.createLine()).isValid():  # or the first line would take all the text
            rest.setPosition(QPointF(0, 1000))
        layout.endLayout()
        return layout

    def _glimpse(self, paper: Paper) -> tuple[str, bool]:
        """The text from just before its first hit, and whether there is one."""
        text = paper.text[:4000].replace("\n", " ")
        hits = self._find_hits(text, most=1)
        if not hits or hits[0][0] <= _BEFORE_HIT:
            return text, bool(hits)
        start = text.find(" ", hits[0][0] - _BEFORE_HIT, hits[0][0]) + 1
        return "…" + text[start or hits[0][0] :], True

    def _paint_marks(self, painter: QPainter, paper: Paper, chips: list[Chip], line: QRect) -> QRect:
        """Returns the part of the line that is left."""
        metrics, rest = painter.fontMetrics(), QRect(line)
        for icon in (name for name, applies in (("warning", paper.conflicts), ("note", paper.notes)) if applies):
            icons.draw(painter, icon, QRect(rest.right() - 14, rest.center().y() - 7, 15, 15), self._theme["muted"])
            rest.adjust(0, 0, -20, 0)
        if len(paper.sightings) > 1:
            copies = f"×{len(paper.sightings)}"
            painter.drawText(rest, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, copies)
            rest.adjust(0, 0, -metrics.horizontalAdvance(copies) - 8, 0)
        for at, chip in enumerate(chips):
            width = min(chip_width(metrics, chip.text, chip.icon), 150)
            if width + (0 if at == len(chips) - 1 else 24) > rest.width():
                painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, f"+{len(chips) - at}")
                return QRect()
            box = QRect(rest.left(), rest.top(), width, rest.height())
            draw_chip(painter, self._theme, box, chip)
            rest.adjust(width + 4, 0, 0, 0)
        return rest.adjusted(2 if chips else 0, 1, 0, 0)


def _name_length(heading: str) -> int:
    """The length of the name before the colon that a derived heading may start with, or else 0."""
    length = heading.find(": ", 0, _LONGEST_NAME + 2)
    return length if length > 0 and heading[:length].count(" ") < 3 else 0


def _byline(paper: Paper) -> str:
    fields = paper.fields
    first = plain(fields.authors[0]) if fields.authors else ""
    if len(fields.authors) > 1:
        first += " et al."
    return " · ".join(filter(None, (first, str(fields.year or ""), plain(fields.venue))))
