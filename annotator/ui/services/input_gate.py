"""Keeps input back while the window is about to change under it, without blocking the window's thread."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from annotator.ui.services.key_press import KeyPress

# A shorter wait is over before a message about it could be read.
_EXPLAIN_AFTER_MS = 300
_LARGER_THAN_ANY_WINDOW = QSize(30_000, 30_000)
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


@dataclass(frozen=True, slots=True, eq=False)
class Hold:
    purpose: str
    _on_release: Callable[["Hold"], None]

    def release(self) -> None:
        """A second call does nothing."""
        self._on_release(self)


class InputGate(QObject):
    """Keys that are pressed during a hold are played back, in order, once every hold is released."""

    # The purpose of a hold that has lasted long enough to be noticed. It is empty when the wait is over.
    waiting = Signal(str)

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self._host = host
        self._holds: list[Hold] = []
        self._keys: deque[KeyPress] = deque()
        self._watched: QWidget | None = None
        self.is_playing_back = False
        self._shield = QWidget(host)  # an invisible cover that takes the clicks
        self._shield.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._shield.setCursor(Qt.CursorShape.BusyCursor)
        self._shield.resize(_LARGER_THAN_ANY_WINDOW)
        self._shield.hide()
        self._explain_timer = QTimer(self, singleShot=True, interval=_EXPLAIN_AFTER_MS)
        self._explain_timer.timeout.connect(lambda: self.waiting.emit(self.purpose))
        self._playback_timer = QTimer(self, singleShot=True, interval=0)
        self._playback_timer.timeout.connect(self._play_back)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_focus)

    @property
    def is_open(self) -> bool:
        return not (self._holds or self._keys)

    @property
    def is_holding(self) -> bool:
        """Whether a key that is pressed now will be kept for later."""
        return not self.is_open and not self.is_playing_back

    @property
    def purpose(self) -> str:
        """What clicks and menus are refused for. It is empty while they work."""
        return next((hold.purpose for hold in self._holds if hold.purpose), "")

    def hold(self, purpose: str) -> Hold:
        """Holds keys back and refuses clicks. `purpose` ends the sentence "Waiting to …"."""
        if not self.purpose:
            self._shield.show()
            self._shield.raise_()
            self._explain_timer.start()
        return self._add(Hold(purpose, self._release))

    def hold_keys(self) -> Hold:
        """Holds only keys back, and says nothing. It is for a moment only."""
        return self._add(Hold("", self._release))

    def play(self, keys: Iterable[KeyPress]) -> None:
        """Plays keys that somebody else has held back, ahead of any that were pressed since."""
        self._keys.extendleft(reversed(list(keys)))
        if self._keys:
            self._playback_timer.start()
            self._watch_focus()

    def drop_keys(self) -> bool:
        """Call it when what the held keys were meant for will not come about. Says whether there were any."""
        had_keys = bool(self._keys)
        self._keys.clear()
        return had_keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.is_playing_back or event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._keys.append(KeyPress.of(event))
        event.accept()  # a ShortcutOverride that is accepted runs no action, and comes back as a KeyPress
        return True

    def _add(self, hold: Hold) -> Hold:
        self._holds.append(hold)
        self._watch_focus()
        return hold

    def _release(self, hold: Hold) -> None:
        if hold not in self._holds:
            return
        self._holds.remove(hold)
        if hold.purpose and not self.purpose:
            self._shield.hide()
            self._explain_timer.stop()
            self.waiting.emit("")
        if self._keys:
            self._playback_timer.start()  # later, so that whoever released the hold can finish first
        self._watch_focus()

    def _watch_focus(self) -> None:
        """Only the widget that gets the keys is filtered, and only while the gate is shut, so painting pays nothing."""
        target = None if self.is_open else self._focused()
        if target is self._watched:
            return
        if self._watched is not None and isValid(self._watched):
            self._watched.removeEventFilter(self)
        self._watched = target
        if target is not None:
            target.installEventFilter(self)

    def _focused(self) -> QWidget:
        window = self._host.window()
        return QApplication.activePopupWidget() or window.focusWidget() or window

    def _play_back(self) -> None:
        """Plays one key in each pass of the event loop, as if it were typed."""
        if self._keys and not self._holds:
            self._playback_timer.start()
            self.is_playing_back = True
            try:
                self._keys.popleft().play(self._focused(), self._host.window())
            finally:
                self.is_playing_back = False
        self._watch_focus()
