"""The tags that are suggested for the paper. None is applied until it is accepted."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from annotator.ui.parts.controls import button, empty, label, row, tooltip


class Suggestions(QFrame):
    accepted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._paper: int | None = None
        self.tags: Sequence[str] = ()
        self._buttons = row(spacing=0)
        self.setLayout(row(label("Suggested (G)", "muted"), self._buttons, None, spacing=2))
        self.hide()

    def offer(self, paper: int | None, tags: Sequence[str]) -> None:
        self._paper = paper
        if list(tags) == list(self.tags):
            return
        self.tags, room = tags, 130
        empty(self._buttons)
        for name in tags:
            if name != tags[0] and self.fontMetrics().horizontalAdvance(name) > room:
                break
            shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
            link = button(shown, partial(self._accept, name), "link", name=f"Accept the tag {name}")
            link.setToolTip(tooltip(f"Add the tag {name}"))
            self._buttons.addWidget(link)
            room -= self.fontMetrics().horizontalAdvance(shown) + 16
        self.setVisible(bool(tags))

    def keep_for(self, selected: Sequence[int]) -> None:
        if len(selected) != 1 or selected[0] != self._paper:
            self.offer(None, ())

    def accept_first(self) -> None:
        self._accept(self.tags[0])

    def _accept(self, name: str) -> None:
        self.offer(self._paper, [tag for tag in self.tags if tag != name])
        self.accepted.emit(name)
