"""Waits for a condition without blocking the window's thread."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 5


def call_when(condition: Callable[[], bool], then: Callable[[], object], owner: QObject) -> None:
    """Calls `then` as soon as the condition holds, which may be at once. The wait ends if `owner` is deleted."""
    if condition():
        then()
    else:
        QTimer.singleShot(_INTERVAL_MS, owner, lambda: call_when(condition, then, owner))
