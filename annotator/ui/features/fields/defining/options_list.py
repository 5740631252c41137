"""The options of a choice, a line for each. Retyping a line renames its option, which keeps its values."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from annotator.core.fields.definitions import Option
from annotator.ui.widgets.controls import ENTER, Field, button, column, empty, frame, row
from annotator.ui.widgets.theme import Theme


class _OptionField(Field):
    entered = Signal()

    def __init__(self, option: Option, number: int) -> None:
        super().__init__(f"Option {number}", "" if option.label else "Add an option")
        self.option = option
        self.setText(option.label)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.text():
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class OptionsList(QFrame):
    """Its last line is always empty, for the next option."""

    edited = Signal()

    def __init__(self, theme: Theme, after: QWidget) -> None:
        """Tab reaches it `after` that widget."""
        super().__init__()
        self._theme, self._after, self._last = theme, after, after
        self._fields: list[_OptionField] = []
        self._lines = column(spacing=4)
        self.setLayout(self._lines)

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(field.text(), field.option.id) for field in self._fields if field.text().strip())

    def show_options(self, options: Sequence[Option]) -> None:
        empty(self._lines)
        self._fields = []
        for option in (*(own for own in options if own.offered), Option("")):
            self._add_line(option)

    def _add_line(self, option: Option) -> None:
        at = len(self._fields)
        field = _OptionField(option, at + 1)
        up = button("", partial(self._move_up, field), "quiet", name=f"Move option {at + 1} up")
        remove = button("", partial(self._remove, field), "quiet", name=f"Remove option {at + 1}")
        for widget, icon, tip in ((up, "arrow-up", "Move up"), (remove, "x", "Remove")):
            self._theme.give_icon(widget, icon)
            widget.setToolTip(tip)
        field.textEdited.connect(self._on_edited)
        field.entered.connect(lambda: self._fields[min(at + 1, len(self._fields) - 1)].setFocus())
        self._lines.addWidget(frame(row(field, up, remove, spacing=0)))
        for earlier, later in pairwise((self._last if self._fields else self._after, field, up, remove)):
            self.setTabOrder(earlier, later)
        self._last = remove
        self._fields.append(field)

    def _on_edited(self) -> None:
        if self._fields[-1].text():
            self._add_line(Option(""))
        self.edited.emit()

    def _remove(self, field: _OptionField) -> None:
        field.clear()
        self._show_again(self._fields.index(field))

    def _move_up(self, field: _OptionField) -> None:
        at = self._fields.index(field)
        self._fields.insert(max(at - 1, 0), self._fields.pop(at))
        self._show_again(max(at - 1, 0))

    def _show_again(self, focused: int) -> None:
        self.show_options(self.options)
        self._fields[min(focused, len(self._fields) - 1)].setFocus()
        self.edited.emit()
