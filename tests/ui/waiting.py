"""Waits for the window to come to rest, and no longer than that takes."""

import time

_PATIENCE = 60  # seconds
_LOOK_EVERY_MS = 2


def wait_until(qtbot, condition):
    """Like `qtbot.waitUntil`, which looks too seldom for the thousands of short waits in these tests."""
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The window never came to rest."
        qtbot.wait(_LOOK_EVERY_MS)


def skip_the_pause_before_counting(session):
    """The session waits for further edits before it counts the papers again, and a user who waits makes none."""
    if session._recount_timer.isActive() and not session.is_working:
        session._recount_timer.stop()
        session._recount_timer.timeout.emit()
