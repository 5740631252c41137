"""The keys that this user has chosen in place of the usual ones, and the digit row of any keyboard."""

import sys
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from annotator.project import settings

# The codes of the keys from 1 to 0: X11's and Wayland's scan codes, Windows' scan codes, and macOS's virtual keys.
_DIGIT_ROWS = {"linux": range(10, 20), "win32": range(2, 12), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}


def load_chosen() -> dict[str, tuple[str, ...]]:
    """The keys for each action's id."""
    return {id_: tuple(map(str, keys)) for id_, keys in settings.get("keys", {}).items() if isinstance(keys, list)}


def save_chosen(keys: Mapping[str, Sequence[str]]) -> None:
    settings.put("keys", {id_: list(own) for id_, own in keys.items()})


def are_same(one: str, other: str) -> bool:
    return QKeySequence(one) == QKeySequence(other)


def digit_meant(event: QKeyEvent) -> str | None:
    """The digit on a key of the top row that gave something else, as é does for 2 on an AZERTY keyboard."""
    row = _DIGIT_ROWS.get(sys.platform, _DIGIT_ROWS["linux"])
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    is_digit = Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9
    if is_digit or code not in row or event.modifiers() != Qt.KeyboardModifier.NoModifier:
        return None
    return "1234567890"[row.index(code)]
