"""Offers papers to link to after `[[` in a note."""

import re
import sys
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter

from annotator.core.notes.links import link_to
from annotator.core.order import Order
from annotator.core.papers import Paper
from annotator.core.query import Mode, parse
from annotator.ui.features.annotating.notes.link_text import LinkTextEdit
from annotator.ui.services.session import Session
from annotator.ui.widgets.controls import ENTER
from annotator.ui.widgets.offsets import to_qt

_LONGEST = 60
_OPEN_LINK = re.compile(r"\[\[([^\[\]|\u2029]*)\Z")
_LOOKED_AT, _OFFERED = 60, 8
_WIDTH = 420


class LinkCompleter(QCompleter):
    def __init__(self, editor: LinkTextEdit, session: Session) -> None:
        super().__init__(editor)
        self._editor, self._session = editor, session
        self._papers: Sequence[Paper] = ()
        self._headings = QStringListModel(self)
        self.setModel(self._headings)
        self.setWidget(editor)
        popup = self.popup()
        assert popup
        self._popup = popup
        popup.setObjectName("completions")
        popup.setAccessibleName("Papers to link to")
        popup.clicked.connect(lambda index: self._insert(index.row()))

    @property
    def is_open(self) -> bool:
        return self._popup.isVisible()

    def handle_key(self, event: QKeyEvent) -> bool:
        """Inserts the chosen link on Enter or Tab, and says whether it did."""
        if self.is_open and event.key() in (*ENTER, Qt.Key.Key_Tab):
            self._session.reporter.wait()  # for the papers that match the last letter
            self._insert(max(self._popup.currentIndex().row(), 0))
            return True
        return False

    def follow(self) -> None:
        """Call after each key."""
        typed, papers = open_link(self._editor), self._session.project.papers

        def find() -> list[Paper]:
            numbers = papers.find(parse(typed or "", Mode.TYPING), Order.RELEVANCE)[:_LOOKED_AT]
            return sorted(papers.load(numbers).values(), key=partial(_place_in_heading, typed or ""))[:_OFFERED]

        if typed is None:
            self._popup.hide()
        else:
            self._session.reporter.run(find, self._offer, patience=0.01)

    def _offer(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._headings.setStringList([paper.heading[:200] for paper in papers])
        if not papers or open_link(self._editor) is None:
            self._popup.hide()
            return
        box = self._editor.cursorRect().translated(0, self._editor.viewport().y() + 2)
        box.setLeft(self._editor.width() - _WIDTH)
        box.setWidth(_WIDTH)
        if not self.is_open:
            self._popup.setStyleSheet(self._editor.window().styleSheet())
        self.complete(box)
        self._popup.setCurrentIndex(self._popup.model().index(0, 0))

    def _insert(self, row: int) -> None:
        self._popup.hide()
        if (typed := open_link(self._editor)) is not None and row < len(self._papers):
            cursor = self._editor.textCursor()
            cursor.setPosition(cursor.position() - to_qt(typed, len(typed)) - 2, QTextCursor.MoveMode.KeepAnchor)
            self._editor.insert_stored_text(cursor, link_to(self._papers[row].id, self._papers[row].heading))


def _place_in_heading(typed: str, paper: Paper) -> int:
    """A heading that lacks the typed text comes after all that have it."""
    place = paper.heading.casefold().find(typed.casefold())
    return place if place >= 0 else sys.maxsize


def open_link(editor: LinkTextEdit) -> str | None:
    """What has been typed since a `[[` just before the cursor, unless that is the start of a finished link."""
    cursor = editor.textCursor()
    cursor.setPosition(max(cursor.position() - _LONGEST, 0), QTextCursor.MoveMode.KeepAnchor)
    match = _OPEN_LINK.search(cursor.selectedText())
    return match[1] if match and not editor.is_in_link() else None
