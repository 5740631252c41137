import pytest

from annotator.ui.app import Request, open_window
from tests.ui.user import User


@pytest.fixture
def start(qtbot):
    """Opens a window as the command line would, and closes it after the test."""
    windows = []

    def start(*arguments, **options):
        windows.append(open_window(Request(*arguments, **options)))
        windows[-1].resize(1366, 768)
        qtbot.waitUntil(windows[-1].isActiveWindow)
        return User(qtbot, windows[-1]).waits()

    yield start
    for window in windows:
        window.close()
        window.deleteLater()


@pytest.fixture
def user(start, path):
    """At the first of six papers."""
    return start(path)
