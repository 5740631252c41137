import pytest
from PySide6.QtGui import QFontMetricsF, QTextCursor

from tests.made_up import ABSTRACTS, read_csv


def test_search_narrows_as_it_is_typed_and_marks_its_hits(user):
    user.presses("/").types("optimizat").waits()
    assert (user.screen.list.count.text(), user.heading[:4]) == ("1 paper", "Hoot")
    assert [mark.cursor.selectedText() for mark in user.screen.reader.view.extraSelections()] == ["optimization"]
    user.types("x").waits()
    assert user.screen.list.blank.title.text() == "No matches"
    user.presses("Esc", "3", "Esc")
    assert (len(user.listed), user.sidebar["Rated by me"]) == (6, 0)


def test_a_key_straight_after_a_search_acts_on_its_first_result(user):
    user.presses("/").types("tides").presses("Esc", "5")
    with user.reopens() as project:
        assert project.papers.find("rating:5") == [4]


def test_a_saved_search_gives_the_papers_that_were_listed(user):
    user.presses("/").types("tides OR optimizat").presses("Esc")
    listed = user.listed
    user.clicks("Save this search").types("Mine").presses("Return").picks("All papers").picks("Mine")
    assert (user.listed, len(listed), user.screen.sidebar.active) == (listed, 2, "saved Mine")


def test_the_list_is_sorted(user):
    user.commands("sort a to z")
    assert user.listed == sorted(user.listed)


def test_the_current_search_can_be_exported(user, tmp_path):
    user.presses("/").types("kites").presses("Ctrl+E").clicks("The current list: 1 paper")
    user.presses("Return").names_file(tmp_path / "some")
    assert [row["abstract"] for row in read_csv(tmp_path / "some.csv")] == [ABSTRACTS[5]]


def test_the_reader_renders_markup_and_can_show_the_original_and_the_history(user):
    view = user.screen.reader.view
    assert "We propose Hoot, a listener" in view.abstract
    assert user.presses("O") and view.abstract == ABSTRACTS[0]
    assert user.presses("4", "Y") and "Rated 4" in view.toPlainText()


def test_imported_html_stays_text(start, write):
    source = '<img src="file:///etc/passwd"> and <a href="file:///x">a link</a> are only words.'
    view = start(None, (write("a.txt", source),)).screen.reader.view
    assert view.abstract == '<img src="file:///etc/passwd"> and a link (file:///x) are only words.'
    assert "<img" not in view.toHtml()


@pytest.mark.parametrize("width", [1366, 2400])
def test_lines_never_grow_beyond_a_readable_length(user, width):
    user.window.resize(width, 768)
    view = user.waits().screen.reader.view
    view.moveCursor(QTextCursor.MoveOperation.Start)
    assert view.find("Owls hunt")
    cursor = view.textCursor()
    character = QFontMetricsF(cursor.charFormat().font()).horizontalAdvance(view.abstract) / len(view.abstract)
    assert 58 <= cursor.block().layout().lineAt(0).width() / character <= 85


def test_the_window_reopens_where_it_was_left(start, path):
    user = (
        start(path).commands("sort last imported").picks("My queue").presses("/").types("we").presses("Esc", "J", "J")
    )
    left = user.heading, user.listed
    user.commands("theme dark").closes()
    again = start()
    assert (again.heading, again.listed) == left
    assert (again.screen.list.search.text(), again.window.theme.name, again.screen.list.table.hasFocus()) == (
        "we",
        "dark",
        True,
    )


def test_the_model_keeps_qts_rules(user, qtmodeltester):
    qtmodeltester.check(user.screen.list.table.model())
    qtmodeltester.check(user.screen.sidebar.model())
    assert user.screen.list.table.model().rowCount() == 6
