"""The bar with which words are found in the open PDF."""

import re
from bisect import bisect_left
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from annotator.project.library.pdfs.reading import OpenPdf
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.widgets.controls import ENTER, Field, icon_button, label, row
from annotator.ui.widgets.theme import Theme

# A page, and the start and end in its text.
Hit = tuple[int, int, int]
_PAGES_AT_ONCE = 8
_MOST_HITS = 2000


class FindBar(QFrame):
    # The hits are others; and another of them is the current one.
    found = Signal()
    stepped = Signal()
    left = Signal()

    def __init__(self, source: Source, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._source = source
        self.hits: list[Hit] = []
        self._at: int | None = None
        # The page from which the first hit is looked for.
        self.start_page = 0
        self._texts: dict[int, list[str]] = {}
        self._pattern: re.Pattern[str] | None = None
        self._is_searching = False
        self.field, self.count = _FindField("Find in the PDF", "Find in this PDF"), label(role="muted")
        self.field.setMaximumWidth(320)
        before = icon_button(theme, "caret-up", "Previous hit", partial(self.step, -1), "Shift+Enter")
        after = icon_button(theme, "caret-down", "Next hit", partial(self.step, 1), "Enter")
        close = icon_button(theme, "x", "Stop finding", self.stop, "Esc")
        layout = row(self.field, before, after, 6, self.count, None, close, margins=(8, 4, 8, 4), spacing=2)
        layout.setStretch(0, 100)
        self.setLayout(layout)
        self.hide()
        self.field.textChanged.connect(self.search)
        self.field.stepped.connect(self.step)
        self.field.escaped.connect(self.stop)

    @property
    def current(self) -> Hit | None:
        return None if self._at is None else self.hits[self._at]

    def look_for(self, text: str) -> None:
        self.show()
        with QSignalBlocker(self.field):
            self.field.setText(text)
        self.search()

    def begin(self, text: str) -> None:
        """Without a text, it goes on with the last."""
        if text or self.isHidden():
            self.look_for(text or self.field.text())
        self.field.setFocus()
        self.field.selectAll()

    def stop(self) -> None:
        """The words stay in the field, for the next time."""
        self.left.emit()
        self.hide()
        self.search()

    def forget_file(self) -> None:
        self._texts = {}
        self.search()

    def search(self) -> None:
        """Spaces and hyphens do not count, since a line's end adds and removes them."""
        letters = [re.escape(letter) for letter in self.field.text() if letter not in " -"]
        self._pattern = re.compile("[ -]?".join(letters), re.IGNORECASE) if letters and not self.isHidden() else None
        self.hits, self._at, self._is_searching = [], None, False
        if self._pattern and self._source.pdf:
            self._search_from(0, self._pattern)
        self._tell()

    def step(self, hits: int) -> None:
        if self.hits:
            self._at = ((self._at or 0) + hits) % len(self.hits)
            self._tell()
            self.stepped.emit()

    def _search_from(self, start: int, pattern: re.Pattern[str]) -> None:
        texts = self._texts

        def search(pdf: OpenPdf) -> list[Hit]:
            if start not in texts:
                texts[start] = list(pdf.texts(start, start + _PAGES_AT_ONCE))
            pages = enumerate(texts[start], start)
            return [(page, *hit.span()) for page, text in pages for hit in pattern.finditer(text)]

        self._is_searching = True
        self._source.run_errand(search, partial(self._take, start + _PAGES_AT_ONCE, pattern, self.hits))

    def _take(self, end: int, pattern: re.Pattern[str], hits: list[Hit], more: list[Hit]) -> None:
        if hits is not self.hits or self._source.pdf is None:  # another search has begun
            return
        hits += more[: _MOST_HITS - len(hits)]
        self._is_searching = False
        if end < len(self._source.pdf.sizes) and len(hits) < _MOST_HITS:
            self._search_from(end, pattern)
        first = bisect_left(hits, (self.start_page, 0, 0))
        if self._at is None and hits and (first < len(hits) or not self._is_searching):
            self._at = first % len(hits)
            self.stepped.emit()
        self._tell()

    def _tell(self) -> None:
        more = "…" if self._is_searching else " or more" if len(self.hits) == _MOST_HITS else ""
        if self._at is not None:
            self.count.setText(f"{self._at + 1:,} of {len(self.hits):,}{more}")
        else:
            self.count.setText("Looking…" if self._is_searching else "Not found" if self._pattern else "")
        self.found.emit()


class _FindField(Field):
    stepped = Signal(int)
    escaped = Signal()

    def event(self, event: QEvent) -> bool:
        is_key = event.type() == QEvent.Type.ShortcutOverride
        if is_key and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in (*ENTER, Qt.Key.Key_Down, Qt.Key.Key_Up):
            goes_back = event.key() == Qt.Key.Key_Up or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.stepped.emit(-1 if goes_back else 1)
        else:
            super().keyPressEvent(event)
