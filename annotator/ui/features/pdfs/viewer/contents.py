"""The list beside the pages: what you and others have highlighted in the PDF, and its outline."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView

from annotator.core.anchors import Anchor
from annotator.core.pdfs.pages import Markup, OutlineEntry, Target
from annotator.core.wording import quoted
from annotator.project.library.pdfs.reading import OpenPdf
from annotator.ui.features.pdfs.viewer.content_lines import Line, LineDelegate
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.widgets.controls import claims_arrows
from annotator.ui.widgets.paper_page import PassageMark
from annotator.ui.widgets.theme import Theme

_WIDTH = 230
_PAGES_AT_ONCE = 8
_MOST_MARKUPS = 500


class Contents(QListView):
    target_picked = Signal(Target)
    passage_picked = Signal(Anchor)
    menu_wanted = Signal(QPoint)

    def __init__(self, source: Source, theme: Theme) -> None:
        super().__init__()
        self._source = source
        self._digest, self._has_asked = "", False
        # It is None until it has been read.
        self._outline: Sequence[OutlineEntry] | None = None
        self._highlights: Sequence[PassageMark] = ()
        self._markups: list[tuple[Markup, str]] = []
        self.lines: Sequence[Line] = ()
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(LineDelegate(self, lambda row: self.lines[row], theme))
        self.setObjectName("contents")
        self.setAccessibleName("Outline and highlights")
        self.setFixedWidth(_WIDTH)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pressed.connect(self._pick)
        self.activated.connect(self._pick)
        self.customContextMenuRequested.connect(self._show_menu)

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
        groups = {
            "Your highlights": list(self._of_highlights(yours=True)),
            "Highlighted by others": list(self._of_highlights(yours=False)),
            "Marked in other programs": list(self._of_markups()),
            "Outline": list(self._of_outline()),
        }
        place = self.verticalScrollBar().value()
        self.lines = [line for title, lines in groups.items() if lines for line in (Line(title, is_title=True), *lines)]
        self._model.setStringList([f"{line.text} {line.remark}".strip() for line in self.lines])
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

    def _of_highlights(self, *, yours: bool) -> Iterator[Line]:
        pages = ((own.passage.page, own) for own in self._highlights if own.is_yours == yours)
        here = [(page, own) for page, own in pages if page and page.digest == self._digest]
        for page, mark in sorted(here, key=lambda pair: (pair[0].index, pair[0].offset)):
            yield Line(quoted(mark.passage.quote, 80), mark.passage, _remark(page.number, mark.remark), mark.shade)

    def _of_markups(self) -> Iterator[Line]:
        for mark, words in self._markups:
            target = Target(mark.page, mark.boxes[0].top if mark.boxes else 0)
            yield Line(
                quoted(words, 80) if words else "A note", target, _remark(str(mark.page + 1), mark.remark), "hit"
            )

    def _of_outline(self) -> Iterator[Line]:
        yield from (Line(entry.title[:200], entry.target, level=entry.level) for entry in self._outline or ())
        if self._outline is not None and not self._outline:
            yield Line("This PDF has none.")

    def _pick(self, index: QModelIndex) -> None:
        if (place := self.lines[index.row()].place) is not None:
            (self.target_picked if isinstance(place, Target) else self.passage_picked).emit(place)

    def _show_menu(self, point: QPoint) -> None:
        """The press has selected the passage already."""
        if (index := self.indexAt(point)).isValid() and isinstance(self.lines[index.row()].place, Anchor):
            self.menu_wanted.emit(self.viewport().mapToGlobal(point))


def _remark(page: str, said: str) -> str:
    return " · ".join(filter(None, (f"p. {page}", " ".join(said[:200].split()))))
