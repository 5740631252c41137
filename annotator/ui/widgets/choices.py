"""A row of buttons of which at most one is down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from annotator.ui.widgets.controls import button, empty

_MOST_IN_A_ROW = 11


@dataclass(frozen=True, slots=True)
class Choice:
    value: int | str
    title: str
    name: str
    key: str = ""


class Choices(QFrame):
    """Pressing the button that is down picks None. The buttons show what is stored, not what was pressed."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._choices: Sequence[Choice] = ()
        self._value: int | str | None = None
        self.buttons: dict[int | str, QPushButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def offer(self, choices: Sequence[Choice]) -> None:
        if choices == self._choices:
            return
        self._choices, self.buttons = choices, {}
        empty(self._grid)
        for at in range(_MOST_IN_A_ROW):
            self._grid.setColumnStretch(at, int(at < len(choices)))
        for at, choice in enumerate(choices):
            widget = button(choice.title, partial(self._pick, choice.value), "choice", name=choice.name)
            widget.setObjectName(str(choice.value))
            widget.setCheckable(True)
            widget.setMinimumWidth(16)
            widget.setToolTip(f"{choice.name} ({choice.key})" if choice.key else choice.name)
            self.buttons[choice.value] = widget
            self._grid.addWidget(widget, *divmod(at, _MOST_IN_A_ROW))

    def show_value(self, value: int | str | None) -> None:
        self._value = value
        for own, widget in self.buttons.items():
            widget.setChecked(own == value)

    def _pick(self, value: int | str) -> None:
        self.show_value(self._value)
        self.picked.emit(None if value == self._value else value)
