import pytest
from PySide6.QtWidgets import QMessageBox

from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
from tests.made_up import conference_listings
from tests.ui.user import User


@pytest.fixture
def start(qtbot, monkeypatch):
    """Opens a window as the command line would, and closes it after the test."""
    windows = []

    def start(*arguments, **options):
        windows.append(open_window(Request(*arguments, **options)))
        windows[-1].resize(1366, 768)
        qtbot.waitUntil(windows[-1].isActiveWindow)
        return User(qtbot, windows[-1]).waits()

    yield start
    # A test that failed may have left edits unsaved, and nobody is here to answer the question about them.
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Close)
    for window in windows:
        window.close()
        qtbot.waitUntil(window.isHidden, timeout=60_000)
        window.deleteLater()


@pytest.fixture
def listings(write):
    """Three made-up files that give 49 papers."""
    return [write(f"listing-{number}.txt", text) for number, text in enumerate(conference_listings(), 1)]


@pytest.fixture
def user(start, path):
    """At the first of six papers."""
    return start(path)
