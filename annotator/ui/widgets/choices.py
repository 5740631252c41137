"""A row of buttons of which at most one is down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from annotator.ui.widgets.controls import button, empty, tooltip
from annotator.ui.widgets.theme import Theme

_MOST_IN_A_ROW = 11


@dataclass(frozen=True, slots=True)
class Choice:
    """One with an `icon` is a vote, which is tinted when it is down. `hint` says what it means."""

    value: int | str
    title: str
    name: str
    key: str = ""
    icon: str = ""
    hint: str = ""


class Choices(QFrame):
    """Pressing the button that is down picks None. The buttons show what is stored, not what was pressed."""

    picked = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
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
            widget = button(
                f" {choice.title}" if choice.icon else choice.title,
                partial(self._pick, choice.value),
                "vote" if choice.icon else "choice",
                name=choice.name,
            )
            if choice.icon:
                self._theme.give_icon(widget, choice.icon, str(choice.value))
            widget.setObjectName(str(choice.value))
            widget.setCheckable(True)
            widget.setMinimumWidth(16)
            hint = choice.hint or choice.name
            widget.setToolTip(tooltip(f"{hint} ({choice.key})" if choice.key else hint))
            self.buttons[choice.value] = widget
            self._grid.addWidget(widget, *divmod(at, _MOST_IN_A_ROW))

    def show_value(self, value: int | str | None) -> None:
        self._value = value
        for own, widget in self.buttons.items():
            widget.setChecked(own == value)

    def _pick(self, value: int | str) -> None:
        self.show_value(self._value)
        self.picked.emit(None if value == self._value else value)
