"""A key press that is kept, to be played later."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from annotator.ui.services.keys import digit_meant

_Modifier = Qt.KeyboardModifier


@dataclass(frozen=True, slots=True)
class KeyPress:
    """`shortcuts` are the spellings under which the press may be the key of an action."""

    key: int
    modifiers: Qt.KeyboardModifier
    text: str
    shortcuts: tuple[QKeySequence, ...]

    @classmethod
    def of(cls, event: QKeyEvent) -> Self:
        key, modifiers = Qt.Key(event.key()), event.modifiers() & ~_Modifier.KeypadModifier
        shortcuts = [QKeySequence(QKeyCombination(modifiers, key))]
        if digit := digit_meant(event):
            shortcuts.insert(0, QKeySequence(digit))
        elif Qt.Key.Key_Space < event.key() <= Qt.Key.Key_AsciiTilde and not chr(event.key()).isalpha():
            # The Shift that it took to type a sign such as ? is no part of its shortcut.
            shortcuts.append(QKeySequence(QKeyCombination(modifiers & ~_Modifier.ShiftModifier, key)))
        return cls(event.key(), event.modifiers(), event.text(), tuple(shortcuts))

    def play(self, target: QWidget, window: QWidget) -> None:
        """Runs the key's action, unless the target claims the key. Qt would do so only in an active window."""
        claim = QKeyEvent(QEvent.Type.ShortcutOverride, self.key, self.modifiers, self.text)
        claim.ignore()
        QApplication.sendEvent(target, claim)
        if not claim.isAccepted() and target.window() is window:
            for shortcut in self.shortcuts:
                for action in window.actions():
                    if action.isEnabled() and shortcut in action.shortcuts():
                        action.trigger()
                        return
        QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, self.key, self.modifiers, self.text))
