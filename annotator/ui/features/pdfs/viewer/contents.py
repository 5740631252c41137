"""The list beside the pages: the PDF's outline, and what you and others have highlighted in it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from annotator.core.anchors import Anchor
from annotator.core.pdfs.pages import Markup, OutlineEntry, Target
from annotator.core.wording import quoted
from annotator.project.library.pdfs.reading import OpenPdf
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.widgets.controls import claims_arrows, tooltip
from annotator.ui.widgets.paper_page import PassageMark
from annotator.ui.widgets.theme import Theme

_WIDTH = 230
_DEEPEST_INDENT = 4
_PAGES_AT_ONCE = 8
_MOST_MARKUPS = 500


class Contents(QListWidget):
    target_picked = Signal(Target)
    passage_picked = Signal(Anchor)

    def __init__(self, source: Source, theme: Theme) -> None:
        super().__init__()
        self._source, self._theme = source, theme
        self._digest, self._has_asked = "", False
        # It is None until it has been read.
        self._outline: Sequence[OutlineEntry] | None = None
        self._highlights: Sequence[PassageMark] = ()
        self._markups: list[tuple[Markup, str]] = []
        self._places: list[Target | Anchor | None] = []
        self.setObjectName("contents")
        self.setAccessibleName("Outline and highlights")
        self.setFixedWidth(_WIDTH)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.itemClicked.connect(self._pick)
        self.itemActivated.connect(self._pick)
        theme.changed.connect(self.refresh)

    def start_file(self, digest: str) -> None:
        self._digest, self._has_asked, self._outline, self._markups = digest, False, None, []
        self.refresh()

    def show_highlights(self, highlights: Sequence[PassageMark]) -> None:
        """They may be anywhere in the paper."""
        if highlights != self._highlights:
            self._highlights = highlights
            self.refresh()

    def refresh(self) -> None:
        """Nothing is read from the file while this is out of sight."""
        if self.isHidden():
            return
        if self._source.pdf is not None and not self._has_asked:
            self._has_asked = True
            self._source.run_errand(OpenPdf.outline, self._take_outline)
            self._read_markups(0)
        place = self.verticalScrollBar().value()
        self.clear()
        self._places = []
        self._add_highlights()
        self._add_markups()
        self._add_outline()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    def event(self, event: QEvent) -> bool:
        return claims_arrows(event) or super().event(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands."""

    def _take_outline(self, outline: Sequence[OutlineEntry]) -> None:
        self._outline = outline
        self.refresh()

    def _read_markups(self, start: int) -> None:
        def take(markups: list[tuple[Markup, str]]) -> None:
            self._markups += markups
            if markups:
                self.refresh()
            self._read_markups(end)

        end = start + _PAGES_AT_ONCE
        if self._source.pdf and start < len(self._source.pdf.sizes) and len(self._markups) < _MOST_MARKUPS:
            self._source.run_errand(lambda pdf: pdf.markups(start, end), take)

    def _add_highlights(self) -> None:
        pages = ((own.passage.page, own) for own in self._highlights)
        here = [(page, own) for page, own in pages if page and page.digest == self._digest]
        if here:
            self._add_title("Your highlights")
        for page, mark in sorted(here, key=lambda pair: pair[0].index):
            item = self._add(_describe(mark.passage.quote, page.number, mark.remark), mark.passage)
            item.setData(Qt.ItemDataRole.DecorationRole, _strip(4, self._theme[mark.shade]))

    def _add_markups(self) -> None:
        if self._markups:
            self._add_title("Marked in other programs")
        for mark, words in self._markups:
            target = Target(mark.page, mark.boxes[0].top if mark.boxes else 0)
            self._add(_describe(words, str(mark.page + 1), mark.remark), target)

    def _add_outline(self) -> None:
        self._add_title("Outline")
        for entry in self._outline or ():
            item = self._add(entry.title[:200], entry.target)
            if entry.level:
                indent = _strip(8 * min(entry.level, _DEEPEST_INDENT), QColor(Qt.GlobalColor.transparent), 1)
                item.setData(Qt.ItemDataRole.DecorationRole, indent)
        if self._outline is not None and not self._outline:
            self._add("This PDF has none.", None)

    def _add_title(self, title: str) -> None:
        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold)
        self._add(title, None).setFont(font)

    def _add(self, text: str, place: Target | Anchor | None) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        self._places.append(place)
        if place is None:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setForeground(self._theme["muted"])
        elif isinstance(place, Target):
            item.setToolTip(tooltip(f"Page {place.page + 1}"))
        return item

    def _pick(self, item: QListWidgetItem) -> None:
        if (place := self._places[self.row(item)]) is not None:
            (self.target_picked if isinstance(place, Target) else self.passage_picked).emit(place)


def _describe(words: str, page: str, remark: str) -> str:
    return " · ".join(filter(None, (words and quoted(words, 70), f"p.\xa0{page}", " ".join(remark[:140].split()))))


def _strip(width: int, colour: QColor, height: int = 30) -> QPixmap:
    strip = QPixmap(width, height)
    strip.fill(colour)
    return strip
