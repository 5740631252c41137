"""The window fits half of a laptop's screen, its panes fold, and its sheets stand where they are expected."""

from annotator import Project
from annotator.ui.workspace.paper_strip import PaperStrip


def panes(user):
    screen = user.screen
    parts = {"sidebar": screen.sidebar, "list": screen.list, "reader": screen.reader, "panel": screen.panel}
    return [name for name, part in parts.items() if part.isVisible()]


def narrowed(user):
    user.window.resize(680, 700)
    return user.waits()


def test_a_narrow_window_shows_the_paper_or_the_lists_and_all_work_goes_on(user):
    assert (panes(narrowed(user)), user.window.width()) == (["reader", "panel"], 680)
    user.clicks("Next paper").clicks("Rate 4").clicks("Show the sidebar or the list")
    assert panes(user) == ["sidebar", "list"]
    assert (panes(user.picks("Rated by me").clicks_row(0)), user.selection.current.number) == (["reader", "panel"], 2)
    assert panes(user.presses("L", "/").types("lichens").waits()) == ["sidebar", "list"]
    assert panes(user.presses("Esc", "N").types("Slow").presses("Esc")) == ["reader", "panel"]
    assert user.selection.current.notes[0].text == "Slow"
    user.window.resize(1366, 768)
    assert len(panes(user.waits())) == 4


def test_a_job_and_a_long_name_never_widen_a_narrow_window(start, path):
    user = narrowed(start(path, reviewer="Somebody with a very long name indeed").presses("3"))
    user.services.jobs.progressed.emit("Writing the files for the reviewers", 0.5)
    assert user.waits().window.minimumSizeHint().width() <= 680


def test_a_note_that_fills_a_narrow_window_says_which_paper_it_is_on(user):
    narrowed(user).clicks("More or less room for the note").types("Slow").clicks("Next paper")
    assert (panes(user), user.sees(PaperStrip).heading.text()) == (["panel"], user.selection.current.heading)


def test_an_empty_list_in_a_narrow_window_says_what_to_do(user):
    assert panes(narrowed(user).presses("Q", *"333333")) == ["sidebar", "list"]


def test_each_pane_folds_and_a_key_brings_back_the_one_that_it_types_in(user):
    assert panes(user.presses("Ctrl+1", "Ctrl+2", "Ctrl+3", "J")) == ["reader"] and user.selection.row == 1
    assert user.presses("T").types("owls").presses("Return").selection.current.tags == ("owls",)
    assert len(panes(user.clicks("Show the sidebar or the list").clicks("Show the sidebar or the list"))) == 4


def test_the_note_can_be_widened_or_take_the_readers_place(user):
    note = user.control("Your note")
    assert (panes(user.presses("N", "Ctrl+4")), note.width() > 600, note.hasFocus()) == (
        ["reader", "panel"],
        True,
        True,
    )
    assert (panes(user.presses("Ctrl+5")), note.width() > 750) == (["sidebar", "list", "panel"], True)
    assert (len(panes(user.presses("Ctrl+5"))), note.width() < 300) == (4, True)


def test_a_sheet_is_centred_unless_it_is_about_one_paper(user):
    dialogs = user.presses("T").types("owls").presses("Return", "Esc", "Ctrl+E").window.dialogs
    assert (dialogs.sheet.geometry().center() - dialogs.rect().center()).manhattanLength() <= 2
    user.presses("Esc", "Shift+T")
    assert (
        0
        < user.screen.panel.mapTo(user.window, user.screen.panel.rect().topLeft()).x()
        + 16
        - dialogs.sheet.geometry().right()
        < 20
    )


def test_the_sidebar_folds_its_last_sections_rather_than_overflow(start, path):
    with Project.open(path) as project:
        project.reviewers.add("Ann")
        project.tags.add(1, *(f"tag {number}" for number in range(30)))
        for number in range(9):
            project.searches.save(f"search {number}", "owls")
    user = start(path)
    assert user.screen.sidebar.verticalScrollBar().maximum() == 0
    assert user.screen.sidebar.lines[-1].title == "Sources"
    assert user.picks("Sources").screen.sidebar.lines[-1].subject.kind == "source"
