"""A field that suggests values as they are typed."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter

from annotator.ui.widgets.controls import ENTER, Field


def complete_in_line(field: Field, choices: Sequence[str]) -> None:
    """Typing the start of a choice fills in the rest of it."""
    completer = QCompleter(choices, field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    field.setCompleter(completer)


class CompletingField(Field):
    """Enter takes what was typed, or the suggestion chosen with the arrows. Tab completes the first."""

    entered = Signal(str)
    escaped = Signal()

    def __init__(self, name: str, placeholder: str, known: Callable[[], Iterable[str]]) -> None:
        super().__init__(name, placeholder)
        self._known = known
        self._suggestions = QStringListModel(self)
        self._completer: QCompleter | None = None
        self.textEdited.connect(self._suggest)

    @property
    def suggestions(self) -> list[str]:
        return self._suggestions.stringList() if self._popup() else []

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False if self._popup() else super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._popup()
        chosen = popup.currentIndex().data() if popup else None
        if event.key() in ENTER:
            self._take(chosen or self.text())
        elif event.key() == Qt.Key.Key_Tab and popup:
            self.setText(chosen or self.suggestions[0])
            self._hide_popup()
        elif event.key() == Qt.Key.Key_Escape:
            self._hide_popup()
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Down and not popup:
            self._suggest(self.text(), always=True)
        else:
            super().keyPressEvent(event)

    def _popup(self) -> QAbstractItemView | None:
        popup = self._completer.popup() if self._completer else None
        return popup if popup and popup.isVisible() else None

    def _hide_popup(self) -> None:
        if popup := self._popup():
            popup.hide()
            # A popup that is closed within moments of opening is still given the focus, and would pass it back here.
            popup.setFocusProxy(None)  # type: ignore[arg-type]

    def _take(self, text: str) -> None:
        self._hide_popup()
        self.setText(text)
        self.entered.emit(text)

    def _suggest(self, text: str, always: bool = False) -> None:
        typed = text.strip().casefold()
        fitting = [value for value in self._known() if typed in value.casefold()] if typed or always else []
        self._suggestions.setStringList(sorted(fitting, key=lambda value: not value.casefold().startswith(typed)))
        if fitting:
            self._ready_completer().complete()
        else:
            self._hide_popup()

    def _ready_completer(self) -> QCompleter:
        if self._completer is None:
            self._completer = QCompleter(self._suggestions, self)
            self._completer.setWidget(self)
            self._completer.activated.connect(self._take)
            if popup := self._completer.popup():
                popup.setObjectName("completions")
                popup.setAccessibleName("Suggestions")
        if popup := self._completer.popup():
            popup.setFocusProxy(self)
            popup.setStyleSheet(self.window().styleSheet())
        return self._completer
