"""The list as a table."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator.ui.services.panes import Pane
from annotator.ui.workspace.table.model import TableModel


@pytest.fixture
def user(start, conference):
    conference.fields.define("Method", options=["Survey", "Trial"])
    conference.fields.define("Size", "number")
    return start(conference.path).presses("Ctrl+T")


def titles(user):
    return [field.title for field in user.screen.list.cells.fields]


def column(user, title):
    model = user.screen.list.cells.model()
    return [model.index(row, titles(user).index(title)).data() for row in range(model.rowCount())]


def click_title(user, title):
    header = user.screen.list.cells.horizontalHeader()
    place = QPoint(header.sectionViewportPosition(titles(user).index(title)) + 20, 8)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)
    return user.waits()


def test_the_usual_columns_are_your_own_and_the_brief_ones_of_the_file(user):
    assert titles(user) == ["Title", "Method", "Size", "Your rating", "Status", "Cited by", "Keywords", "Year", "Tags"]


def test_cells_are_typed_into_pasted_cleared_and_copied(user):
    user.presses("Right").types("t").presses("Return").types("s").presses("Tab").types("-12").presses("Return")
    assert (column(user, "Method")[:3], column(user, "Size")[:3]) == (["Trial", "Survey", ""], ["", "-12", ""])
    user.presses("Up", "Shift+Up", "Shift+Left", "Ctrl+C")
    assert QApplication.clipboard().text() == "Trial\t\r\nSurvey\t-12"
    user.presses("Down", "Down", "Ctrl+V")
    assert column(user, "Size")[:4] == ["", "-12", "", "-12"]
    user.presses("Del")
    assert (column(user, "Method")[:4], user.sidebar["Trash"]) == (["Trial", "Survey", "", "Survey"], 0)
    user.presses("Right").types("lots").presses("Return")
    assert "“lots” does not fit “Size”" in user.notice


def test_on_other_columns_keys_act_on_the_paper_and_enter_reads_it(user):
    user.presses("J", "4", "Del")
    assert (column(user, "Your rating")[:2], user.sidebar["Trash"]) == (["", "4"], 0)
    user.presses("Return")
    assert user.services.panes.is_shown(Pane.READER) and user.selection.current.number == 2


def test_columns_and_order_are_saved_with_the_search_and_outlast_the_window(user, start):
    click_title(user.picks("Poster"), "Cited by")
    assert column(user, "Cited by") == ["130", "7", "7", ""]
    user.clicks("Choose the columns").clicks("Size").clicks("Submitted").clicks("Show these")
    chosen, path = titles(user), user.services.project.path
    assert "Size" not in chosen and chosen[-1] == "Submitted"
    user.clicks("Save this search").types("Posters").presses("Return").clicks("Choose the columns").clicks(
        "The usual ones"
    )
    click_title(user, "Title").presses("Ctrl+T", "L").picks("Posters").closes()
    user = start(path)
    assert (titles(user), column(user, "Cited by")) == (chosen, ["130", "7", "7", ""])


def test_a_list_that_is_sorted_by_a_field_outlives_that_field(user):
    click_title(user, "Size").services.session.edit(lambda: user.services.project.fields.remove("Size"))
    assert ("Size" in titles(user.waits()), len(column(user, "Title")), user.notice) == (False, 6, "")


def test_the_current_cell_stays_in_sight_when_the_table_gets_narrower(user):
    cells = user.presses(*["Right"] * len(titles(user))).screen.list.cells
    user.services.panes.reveal(Pane.PANEL)
    user.waits()
    assert cells.horizontalScrollBar().maximum() > 0 and cells.currentIndex().column() == len(cells.fields) - 1
    assert cells.viewport().rect().contains(cells.visualRect(cells.currentIndex()))


def test_the_rows_between_two_changed_ones_are_not_painted_again(user, monkeypatch):
    cells, painted = user.screen.list.cells, set()
    monkeypatch.setattr(TableModel, "fetch", lambda _, rows: painted.update(rows))
    first, last = (cells.visualRect(cells.model().index(row, 1)) for row in (0, 5))
    cells.viewport().repaint(QRegion(first) + QRegion(last))
    assert painted == {0, 5}
