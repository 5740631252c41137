"""A text field that shows the link `[[ID|Hoot]]` as `[[Hoot]]`, and still gives its text as it is stored."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from annotator.core.errors import AnnotatorError
from annotator.core.notes.links import LINK, label_of
from annotator.project.library.papers import Papers
from annotator.ui.widgets.offsets import to_qt

_SHOWN_LINK = re.compile(r"\[\[([^\[\]\n]*)\]\]")
# The second bracket of a link carries its stored form, and the label that it was first shown with.
# As formats they move with the text, and are undone with it.
_STORED, _LABEL = QTextFormat.Property.UserProperty + 1, QTextFormat.Property.UserProperty + 2


class LinkTextEdit(QPlainTextEdit):
    def __init__(self, papers: Papers) -> None:
        super().__init__(tabChangesFocus=True)
        self._papers = papers
        self.textChanged.connect(self._colour_links)

    def heading_of(self, id_: str) -> str:
        """It is empty if this project has no such paper."""
        try:
            return self._papers.get(id_).heading
        except AnnotatorError:
            return ""

    def stored_text(self) -> str:
        return self._stored_between(0, _with_line_breaks(self.document().toRawText()))

    def set_stored_text(self, text: str) -> None:
        """Like `setPlainText`, it cannot be undone."""
        self.setCurrentCharFormat(QTextCharFormat())
        if LINK.search(text):
            self.setUndoRedoEnabled(False)
            self.clear()
            self.insert_stored_text(QTextCursor(self.document()), text)
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.setUndoRedoEnabled(True)
        else:
            self.setPlainText(text)
        self._colour_links()

    def insert_stored_text(self, cursor: QTextCursor, text: str) -> None:
        plain, done = QTextCharFormat(), 0
        cursor.beginEditBlock()
        for link in LINK.finditer(text):
            if label := link[2] or label_of(self.heading_of(link[1])):
                carrier = QTextCharFormat()
                carrier.setProperty(_STORED, link[0])
                carrier.setProperty(_LABEL, label)
                cursor.insertText(text[done : link.start()] + "[", plain)
                cursor.insertText("[", carrier)
                cursor.insertText(f"{label}]]", plain)
                done = link.end()
        cursor.insertText(text[done:], plain)
        cursor.endEditBlock()

    def is_in_link(self) -> bool:
        position = self.textCursor().position()
        return any(cursor.anchor() < position < cursor.position() for cursor in self._link_cursors())

    def createMimeDataFromSelection(self) -> QMimeData:
        data, cursor = super().createMimeDataFromSelection(), self.textCursor()
        data.text()  # Qt fills in the formats when one is first read, and would do so over ours
        data.clear()
        data.setText(self._stored_between(cursor.selectionStart(), _with_line_breaks(cursor.selectedText())))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and not self.isReadOnly():
            self.insert_stored_text(self.textCursor(), source.text())
            self.ensureCursorVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What is typed after a link's second bracket must not carry the link on."""
        if self.currentCharFormat().hasProperty(_STORED) and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(QTextCharFormat())
        super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._colour_links()

    def _stored_between(self, start: int, shown: str) -> str:
        """The stored form of the text that is shown from a position on."""
        parts, done = [], 0
        for found, _, carrier in self._find_links(start, shown):
            stored: str = carrier.property(_STORED)
            if found[1] != carrier.property(_LABEL):
                stored = f"{stored.removesuffix(']]').partition('|')[0]}|{found[1]}]]"
            parts += [shown[done : found.start()], stored]
            done = found.end()
        return "".join(parts) + shown[done:]

    def _find_links(self, start: int, shown: str) -> Iterator[tuple[re.Match[str], int, QTextCharFormat]]:
        """Each link, with its position and the format of its second bracket."""
        cursor, position, done = QTextCursor(self.document()), start, 0
        for found in _SHOWN_LINK.finditer(shown):
            position += to_qt(shown[done : found.start()], found.start() - done)
            done = found.start()
            cursor.setPosition(position + 2)
            if (carrier := cursor.charFormat()).hasProperty(_STORED):
                yield found, position, carrier

    def _link_cursors(self) -> Iterator[QTextCursor]:
        for found, position, _ in self._find_links(0, _with_line_breaks(self.document().toRawText())):
            cursor = QTextCursor(self.document())
            cursor.setPosition(position)
            cursor.setPosition(position + to_qt(found[0], len(found[0])), QTextCursor.MoveMode.KeepAnchor)
            yield cursor

    def _colour_links(self) -> None:
        selections = []
        for cursor in self._link_cursors():
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setForeground(self.palette().link())
            selections.append(selection)
        self.setExtraSelections(selections)


def _with_line_breaks(raw: str) -> str:
    """`toPlainText` would also turn no-break spaces into ordinary ones."""
    return raw.replace("\u2029", "\n").replace("\u2028", "\n")
