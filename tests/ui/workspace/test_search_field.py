"""The keys of the search field, its suggestions, and what it says of unknown filters."""

from PySide6.QtTest import QTest

from annotator import Project
from tests.ui.user import LEFT


def field(user):
    return user.screen.list.search


def suggested(user):
    shown = field(user).suggestions
    return [suggestion.label for suggestion in shown.suggestions] if shown.isVisible() else []


def said(user):
    line = user.screen.list.mistake
    return line.message.text() if line.isVisible() else ""


def test_words_typed_after_enter_or_an_arrow_never_run_as_commands(user):
    user.presses("/").types("we").presses("Return").types(" -x1").presses("Down", "Down", "Up")
    assert (field(user).hasFocus(), user.selection.row) == (True, 1)
    assert field(user).hint.startswith("↑↓") and "Esc" in field(user).hint
    user.types("x").waits()
    assert field(user).text() == "we -x1x"
    with user.reopens() as project:
        assert project.papers.find("is:undecided is:unrated") == project.papers.find()


def test_escape_and_tab_go_to_the_list_and_keep_the_search(user):
    for key in ("Esc", "Tab"):
        user.presses("/").types("tides OR kites").hits("Down", key).waits()
        assert (user.screen.list.table.hasFocus(), len(user.listed), user.selection.row) == (True, 2, 1)
        assert (field(user).text(), field(user).hint) == ("tides OR kites", "")
    user.presses("/", "Backspace", "Return")
    assert (user.screen.list.table.hasFocus(), len(user.listed)) == (True, 6)


def test_the_notebook_has_the_same_keys(start, path):
    with Project.open(path) as project:
        for paper in (1, 2, 3):
            project.notes.set(paper, "Read again" if paper < 3 else "Dull")
    user = start(path).picks("Notebook")
    notebook = user.page
    user.presses("/").types("read").waits().presses("Return", "Down")
    assert (notebook.search.hasFocus(), notebook.list.row, len(notebook.list.lines)) == (True, 1, 2)
    for key in ("Esc", "Tab"):
        user.presses("Ctrl+F", key)
        assert (user.page, notebook.list.hasFocus(), notebook.search.text()) == (notebook, True, "read")
    user.presses("/").types("nothing").waits().presses("Down", "Esc", "Esc")
    assert user.page is None


def test_a_filter_and_its_value_are_picked_by_keys_or_by_mouse(start, path):
    with Project.open(path) as project:
        project.tags.add(2, "to read")
        project.tags.add([3, 4], "moths")
    user = start(path).presses("/").types("ta")
    assert suggested(user) == ["tag:"]
    assert suggested(user.presses("Tab")) == ["moths", "to read"]
    user.presses("Down", "Down", "Return")
    assert (field(user).text(), len(user.listed), suggested(user)) == ('tag:"to read" ', 1, [])
    user.types("OR is:unt")
    shown = field(user).suggestions
    QTest.mouseClick(shown.viewport(), LEFT, pos=shown.visualRect(shown.model().index(0)).center())
    user.waits()
    assert (field(user).text(), len(user.listed), field(user).hasFocus()) == ('tag:"to read" OR is:untagged ', 4, True)


def test_suggestions_stay_out_of_the_way_of_ordinary_words(user):
    user.presses("/").types("tides OR kites OR decision")
    assert suggested(user) == ["decision:"]
    user.presses("Down")
    assert (suggested(user), user.selection.row) == ([], 1)
    user.types(" OR yea").presses("Return")
    assert (suggested(user), field(user).text()) == ([], "tides OR kites OR decision OR yea")
    user.types("r OR ven").presses("Down", "Down")
    assert (suggested(user), user.selection.row) == ([], 1)
    assert suggested(user.types("u").presses("Esc")) == []


def test_an_unknown_filter_or_value_is_said_and_can_be_corrected(user):
    user.presses("/").types("stauts:").waits()
    assert said(user) == ""
    user.types("unraetd").waits()
    assert "no filter “stauts:”" in said(user)
    assert "no value “unraetd”" in said(user.clicks("Use “is:”"))
    user.clicks("Use “is:unrated”")
    assert (said(user), field(user).text(), len(user.listed)) == ("", "is:unrated ", 6)


def test_a_tag_that_blinding_hides_is_neither_suggested_nor_known(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Bo")
        project.rounds.add("Blind", papers="*", blind=True)
        project.tags.add(1, "seen")
        project.reviewers.act_as("Bo")
        project.tags.add(1, "secret")
    user = start(path).presses("/").types("tag:se")
    assert suggested(user) == ["seen"]
    assert said(user.types("cret").waits()) == "No tag is called “secret”."
