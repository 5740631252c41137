"""Your note on the selected paper. Typing is a draft within a second, and one fact on leaving."""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor

from annotator.core.changes import Changed
from annotator.core.notes.tasks import toggled
from annotator.core.papers import Paper
from annotator.project.annotating.notes import NoteEdit
from annotator.ui.features.annotating.notes.link_completer import LinkCompleter, open_link
from annotator.ui.features.annotating.notes.link_text import LinkTextEdit
from annotator.ui.services.session import Session
from annotator.ui.widgets.controls import leaves_to_window

_DRAFT_DELAY_MS = 400


class NoteEditor(LinkTextEdit):
    # It is about to be written in.
    began = Signal()
    # It holds this text, and is not being written in.
    rested = Signal(str)

    def __init__(self, session: Session, *, private: bool = False) -> None:
        super().__init__(session.project.papers)
        self.setAcceptDrops(False)
        self._session = session
        self._private = private
        self._notes = session.project.notes
        self._edit: NoteEdit | None = None
        self._showing: tuple[int, str] | None = None
        self._dirty = self._is_writing = False
        self._links: LinkCompleter | None = None
        # Text that is on its way to the file, or that the disk refused. It is shown again and tried again.
        self._unsaved: dict[tuple[int, str], tuple[NoteEdit, str]] = {}
        # Those of the unsaved texts that the writer has in hand.
        self._being_saved: dict[tuple[int, str], str] = {}
        self._draft = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft.timeout.connect(self._keep_draft)
        self.textChanged.connect(self._on_typed)
        self.setAccessibleName("Your private note" if private else "Your note")
        self.setMinimumHeight(96)
        self.setReadOnly(session.project.read_only)

    @property
    def unsaved(self) -> list[str]:
        return [text for _, text in self._unsaved.values()]

    def show_note(self, paper: Paper | None, placeholder: str) -> None:
        showing = (paper.number, self._session.overview.you.name) if paper else None
        if showing == self._showing and self._dirty:
            return
        moved = showing != self._showing
        left_behind = self._set_aside()
        self._showing = showing
        self._edit, text = None, ""
        if showing in self._unsaved:
            self._edit, text = self._unsaved[showing]
        elif paper is not None:
            self._edit = self._notes.edit(paper.number, private=self._private)
            text = self._edit.text
        text = text or (self._template if self._is_writing else "")
        if text != self.stored_text() or (moved and text):
            self._set_quietly(text)
        elif moved:
            self.document().clearUndoRedoStacks()
        self.setEnabled(paper is not None)
        if placeholder != self.placeholderText():
            self.setPlaceholderText(placeholder)
        if not self._is_writing:
            self.rested.emit(self.stored_text())
        if left_behind:
            self.save()

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def begin(self) -> None:
        self.began.emit()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setFocus()

    def append(self, paragraph: str) -> None:
        """Adds it at the end, and leaves the cursor below it."""
        self.begin()
        text = self.stored_text()
        trailing_breaks = len(text) - len(text.rstrip("\n"))
        gap = "\n" * max(2 - trailing_breaks, 0) if text else ""
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.insertPlainText(f"{gap}{paragraph}\n\n")

    def toggle_task(self, line: int) -> None:
        """Ticks or clears the checkbox on a line of the note, and stores that at once as one step to undo."""
        text = toggled(self.stored_text(), line)
        self._set_quietly(text)
        self._dirty = True
        self.rested.emit(text)
        self.save()

    def save(self) -> None:
        """Stores what was typed, and tries again what failed to be stored."""
        self._set_aside()
        for key, (edit, text) in list(self._unsaved.items()):
            if self._being_saved.get(key) != text:
                self._save(key, edit, text)

    def event(self, event: QEvent) -> bool:
        return leaves_to_window(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._links and self._links.handle_key(event):
            return
        super().keyPressEvent(event)
        if event.text().isprintable() or event.key() == Qt.Key.Key_Backspace:
            if self._links is None and open_link(self) is not None:
                self._links = LinkCompleter(self, self._session)
            if self._links and event.text():
                self._links.follow()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not (self._links and self._links.is_open) and super().focusNextPrevChild(forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A template is no note until something is typed in it."""
        super().focusInEvent(event)
        self._is_writing = True
        if self._template and self.document().isEmpty() and not self._dirty:
            self._set_quietly(self._template)
            self.moveCursor(QTextCursor.MoveOperation.NextBlock)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() == Qt.FocusReason.PopupFocusReason:
            return
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._is_writing = False
            if not self._dirty and self.stored_text() == self._template and self._edit and not self._edit.text:
                self._set_quietly("")
            self.rested.emit(self.stored_text())
        if self._dirty:
            self.save()

    @property
    def _template(self) -> str:
        return "" if self._private else self._session.overview.aids.template

    def _set_quietly(self, text: str) -> None:
        self.blockSignals(True)
        self.set_stored_text(text)
        self.blockSignals(False)

    def _save(self, key: tuple[int, str], edit: NoteEdit, text: str) -> None:
        def end_saving(_: object) -> None:
            if self._being_saved.get(key) == text:
                del self._being_saved[key]

        def succeed(changed: Changed) -> None:
            end_saving(changed)
            if self._unsaved.get(key) == (edit, text):
                del self._unsaved[key]
            self._session.announce(changed)

        self._being_saved[key] = text
        self._session.writer.write(lambda: self._notes.save(edit, text), succeed, end_saving)

    def _set_aside(self) -> bool:
        """Moves what was typed to the texts to be saved, and says whether there was any."""
        self._draft.stop()
        was_dirty, self._dirty = self._dirty, False
        if was_dirty and self._edit is not None and self._showing is not None:
            self._unsaved[self._showing] = self._edit, self.stored_text()
        return was_dirty

    def _on_typed(self) -> None:
        self._dirty = True
        if not self._draft.isActive():  # not restarted by each key, or steady typing would never be saved
            self._draft.start()

    def _keep_draft(self) -> None:
        if (edit := self._edit) is not None and not self._session.writer.backlog_size:
            text = self.stored_text()
            self._session.writer.run(lambda: self._notes.keep_draft(edit, text))
