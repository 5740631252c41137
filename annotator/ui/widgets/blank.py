"""What an empty view shows: what it is for, and the next step."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from annotator.ui.widgets.controls import button, column, empty, label, row
from annotator.ui.widgets.theme import Theme


@dataclass(frozen=True, slots=True)
class Advice:
    icon: str
    title: str
    text: str
    step: str = ""
    take_step: Callable[[], object] | None = None


class Blank(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("page")
        self._theme = theme
        self._picture, self._step = row(), row()
        self.title, self._text = label(role="subtitle", wrap=True), label(role="muted", wrap=True)
        for text in (self.title, self._text):
            text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(
            column(None, self._picture, self.title, self._text, 4, row(None, self._step, None), None, 80, margins=32)
        )

    def advise(self, advice: Advice) -> None:
        empty(self._picture)
        empty(self._step)
        self._picture.addWidget(self._theme.picture(advice.icon, 40))
        self.title.setText(advice.title)
        self._text.setText(advice.text)
        if advice.step:
            self._step.addWidget(button(advice.step, advice.take_step))
