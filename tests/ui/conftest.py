from datetime import datetime

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from annotator import Project
from annotator.core.anchors import Anchor
from annotator.core.group.schedule import Series
from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
from annotator.ui.workspace.workspace import Workspace
from tests.made_up import REWORDED, conference_listings
from tests.ui.quick_jobs import use_a_fork_server
from tests.ui.user import User


@pytest.fixture
def start_picture(monkeypatch):
    """Taking it would slow the closing of every window. The tests of the picture override this."""
    monkeypatch.setattr(Workspace, "may_be_pictured", False)


@pytest.fixture
def start(qtbot, monkeypatch, start_picture):
    """Opens a window as the command line would, and closes it after the test."""
    windows = []
    use_a_fork_server(monkeypatch)

    def start(*arguments, **options):
        windows.append(open_window(Request(*arguments, **options)))
        # The style is set now, and setting it again for a second window would restyle all of the first.
        monkeypatch.setattr(QApplication, "setStyle", lambda _: None)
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
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or each new window would restyle the old ones


@pytest.fixture
def listings(write):
    """Three made-up files that give 49 papers."""
    return [write(f"listing-{number}.txt", text) for number, text in enumerate(conference_listings(), 1)]


@pytest.fixture
def user(start, path):
    """At the first of six papers."""
    return start(path)


@pytest.fixture
def busy(start, path):
    """In a project that has some of everything."""
    with Project.open(path) as project:
        project.sources.import_text(REWORDED)
        project.reviewers.add("Ann", "Bo")
        project.assignments.top_up(2)
        for name, point in (("Ann", 1), ("Bo", 5), ("chair", 3)):
            project.reviewers.act_as(name, remember=name == "chair")
            project.ratings.set(1, point)
        project.tags.add(1, "owls")
        project.notes.set(1, "A note")
        project.highlights.add(1, Anchor("Owls"))
        project.shortlists.nominate([1, 2])
        project.programmes.pick(1)
        project.meetings.schedule(Series(datetime(2030, 1, 7, 16), "UTC"))
    return start(path)


@pytest.fixture
def organiser(start, conference):
    """At the first of six papers that came with columns."""
    return start(conference.path)
