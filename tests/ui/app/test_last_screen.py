import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from annotator import Project
from annotator.project import settings
from annotator.ui.app import first_project
from annotator.ui.app.main_window import MainWindow


@pytest.fixture
def start_picture():
    """Here it is taken."""


@pytest.fixture
def covers(monkeypatch):
    """For each start, the picture that covered the window while the store was loading, or None."""
    seen, fill_window = [], first_project.fill_window

    def note(window, request):
        cover = window.last_screen.cover
        seen.append(cover.grab().toImage() if cover and cover.isVisible() else None)
        fill_window(window, request)

    monkeypatch.setattr(first_project, "fill_window", note)
    # The tests' screen is smaller than their window, which would be shrunk to it.
    monkeypatch.setattr(MainWindow, "restoreGeometry", lambda window, _: window.resize(1366, 768) or True)
    return seen


def pictures():
    return list(settings.cache_folder().with_name("last screen").glob("*.png"))


@pytest.mark.parametrize("is_named", [True, False])
def test_the_last_screen_is_shown_until_the_project_is(start, path, covers, is_named):
    user = start(path).presses("J", "4")
    closing = user.window.grab().toImage()
    user.closes()
    user = start(path if is_named else None)
    assert covers[0] is None and covers[1].size() == closing.size()
    for x in range(200, 500):  # it is veiled: by a third, with the white of the theme
        before, after = closing.pixelColor(x, 110).lightness(), covers[1].pixelColor(x, 110).lightness()
        assert abs(after - (0.65 * before + 0.35 * 255)) < 4
    assert user.window.last_screen.cover is None and user.selection.row == 1


def test_keys_that_were_meant_for_the_picture_do_nothing(start, path, covers, monkeypatch):
    start(path).closes()
    fill_window = first_project.fill_window

    def fill_and_press(window, request):
        fill_window(window, request)
        for delay in (0, 200):  # the second is of the same run of typing
            QTimer.singleShot(delay, window, lambda: QTest.keyClick(window.focusWidget(), "5"))

    monkeypatch.setattr(first_project, "fill_window", fill_and_press)
    user = start(path)
    assert covers[1] and user.screen.status.message.text() == "Keys that were pressed while opening were ignored."
    with user.reopens() as project:
        assert project.papers.find("is:rated") == []


def test_neither_an_open_note_nor_a_private_one_is_pictured(start, path):
    start(path).presses("N").types("Half a note").closes()
    assert pictures() == []
    start(path).presses("Shift+N").types("Between us").presses("Esc").closes()
    assert pictures() == []


def test_a_project_that_has_changed_since_gets_no_picture(start, path, covers):
    start(path).closes()
    with Project.open(path) as project:
        project.papers.trash(1)
    start(path)
    assert covers == [None, None]


def test_nor_does_one_that_is_open_elsewhere_or_in_another_theme(start, path, covers):
    start(path).closes()
    with Project.open(path):
        start(path).closes()
    start(path).closes()
    settings.put("theme", "dark")
    start(path)
    assert covers[1] is None and covers[3] is None


def test_a_named_reviewer_neither_sees_a_picture_nor_leaves_one(start, path, covers):
    start(path).closes()
    assert len(pictures()) == 1
    start(path, reviewer="Ann").closes()
    assert covers == [None, None] and pictures() == []


def test_no_picture_is_kept_of_a_screen_that_the_next_start_will_not_show(start, path):
    start(path).closes()
    start(path).presses("D").closes()
    assert pictures() == []
    start(path).presses("Shift+L").closes()
    assert pictures() == []


def test_a_damaged_picture_is_passed_over(start, path, covers):
    start(path).closes()
    pictures()[0].write_bytes(b"no picture")
    assert len(start(path).listed) == 6 and covers == [None, None]


def test_a_start_says_that_the_last_project_has_gone(start, path):
    start(path).closes()
    path.rename(path.with_name("renamed.annot"))
    assert f"{path.name}, which was open last, is no longer in" in start().notice
