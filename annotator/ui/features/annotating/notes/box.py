"""A note: rendered while it is read, and as it was typed while it is written."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget

from annotator.core.notes.links import with_labels
from annotator.ui.features.annotating.notes.editor import NoteEditor
from annotator.ui.features.annotating.notes.rendered import RenderedNote
from annotator.ui.widgets.theme import Theme

# Rendering takes 5 ms for each 1,000 characters, whereas the editor lays out only the lines that are in sight.
_LONGEST_RENDERED = 100_000


class NoteBox(QStackedWidget):
    def __init__(self, editor: NoteEditor, theme: Theme) -> None:
        super().__init__()
        self._editor = editor
        self.rendered = RenderedNote(f"{editor.accessibleName()}, rendered", theme)
        self.addWidget(editor)
        self.addWidget(self.rendered)
        self.rendered.clicked.connect(editor.begin)
        self.rendered.can_tick = not editor.isReadOnly()
        self.rendered.ticked.connect(editor.toggle_task)
        editor.began.connect(lambda: self.setCurrentWidget(editor))
        editor.rested.connect(self._render)

    def sizeHint(self) -> QSize:
        return self._editor.sizeHint()

    def _render(self, note: str) -> None:
        is_rendered = bool(note.strip()) and len(note) <= _LONGEST_RENDERED
        self.rendered.show_note(with_labels(note, self._editor.heading_of) if is_rendered else "")
        self.setCurrentWidget(self.rendered if is_rendered else self._editor)
