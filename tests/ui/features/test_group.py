"""Nominating, voting, terms and dates in the window."""

from datetime import date, datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from annotator import AnnotatorError, Project
from annotator.core.group.schedule import Series
from annotator.ui.features.group.feature import GroupFeature
from annotator.ui.features.group.nominate_section import NominateSection
from annotator.ui.widgets.date_picker import Month
from tests.project.test_terms import count_ballot


@pytest.fixture
def organiser(start, path):
    """Spring has three papers. The first has their ballot, and a meeting."""
    with Project.open(path) as project:
        project.shortlists.nominate([1, 2, 3], first_term="Spring")
        count_ballot(project, 1, "chair", 2)
        project.programmes.pin(1)
        project.meetings.schedule(Series(datetime(2130, 3, 2, 16), "UTC"))
    return start(path)


def marks(user):
    (feature,) = [own for own in user.screen.features if isinstance(own, GroupFeature)]
    return [chip.text for chip in feature.chips(user.selection.current)]


def click_day(day, modifier=Qt.KeyboardModifier.NoModifier):
    """In the calendar that is open, which shows the month that has this day."""
    view = QApplication.activePopupWidget().findChild(Month).findChild(QTableView)
    cells = [view.model().index(week, weekday) for week in range(1, 7) for weekday in range(7)]
    numbers = [int(cell.data()) for cell in cells]
    cell = cells[numbers.index(day, numbers.index(1))]
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(cell).center())


def test_the_first_nomination_names_the_term_and_the_button_makes_the_next(user):
    assert user.sees(NominateSection).isHidden()
    assert user.presses("Shift+S").types("Spring 2027").presses("Return").sidebar["Spring 2027"] == 1
    assert marks(user) == ["Nominated"] and marks(user.clicks_row(1)) == []
    assert user.clicks("Nominate").sidebar["Spring 2027"] == 2 and marks(user) == ["Nominated"]
    assert user.clicks("Withdraw").sidebar["Spring 2027"] == 1 and marks(user) == []


def test_voting_lists_what_is_left_and_takes_ordinary_ratings(organiser):
    user = organiser.picks("Votes").clicks("Vote here")
    assert user.selection.listed == [2, 3] and user.services.session.overview.round.name == "Round 1"
    assert user.clicks("Rate 5").sidebar["To vote on"] == 1 and user.selection.listed == [2, 3]
    assert [line[4] for line in user.presses("4").picks("Votes").page.table.lines] == ["5", "4", "2"]


def test_the_panel_says_when_a_ballot_counts_in_place_of_the_rating(organiser):
    status = organiser.presses("5").sees(NominateSection).status
    assert "2, from your ballot" in status.text()
    organiser.clicks("Count my rating instead")
    assert "Your rating is your vote" in status.text() and organiser.picks("Votes").page.table.lines[0][4] == "5"


def test_a_past_term_shows_its_votes_meetings_and_papers_and_is_renamed(organiser):
    user = organiser.presses("J", "4").picks("Votes").clicks("Start a new term").types("Autumn").presses("Return")
    assert user.picks("Meetings").page.table.lines == []
    assert [line[4] for line in user.picks("Spring").page.table.lines] == ["4", "", "2"]
    user.clicks("Rename").types("Spring 2130").presses("Return").clicks("The term’s meetings")
    assert [line[0] for line in user.page.meetings.table.lines] == ["Thu 2 Mar 2130, 16:00"]
    assert user.clicks("List its papers").selection.listed == [1, 2, 3]
    user.picks("Spring 2130").presses("Ctrl+Z", "Ctrl+Z")
    assert user.page is None and "Autumn" not in user.sidebar and user.sidebar["Spring"] == 3


def test_a_voter_who_was_left_in_a_past_terms_round_is_led_out_of_it(start, path):
    with Project.open(path) as project:
        project.shortlists.nominate([1], first_term="Spring")
        project.shortlists.start("Autumn")
        project.shortlists.nominate([2])
        project.rounds.use("Spring", remember=True)
    user = start(path).commands("Vote here")
    assert user.selection.listed == [2] and user.services.session.overview.round.name == "Round 1"


def test_dates_are_picked_from_a_calendar(organiser):
    user = organiser.picks("Meetings").clicks("Schedule").clicks("First meeting: open the calendar")
    user.sets("Time of day", "09:30").clicks("Next month")
    click_day(6)
    assert user.returns().control("First meeting").text() == "2130-04-06 09:30"
    user.clicks("Skip: open the calendar")
    assert date(2130, 4, 13) in QApplication.activePopupWidget().findChild(Month).marked
    for day in (20, 25, 25, 5):
        click_day(day)
    click_day(13, Qt.KeyboardModifier.ShiftModifier)
    assert user.clicks("Done").returns().control("Skip").text() == "2130-04-05..2130-04-13, 2130-04-20"
    assert user.clicks("Set the dates").page.table.lines[0][0] == "Thu 27 Apr 2130, 09:30"
    user.clicks("Move").presses("Down")
    click_day(28)
    assert user.returns().presses("Return").page.table.lines[0][0] == "Fri 28 Apr 2130, 09:30"


def test_the_groups_screens_and_the_topics_fit_a_narrow_window(organiser):
    user = organiser.commands("Start a new term").types("A long name " * 8).presses("Return", "Shift+S")
    navigation = user.services.navigation
    for key in ("votes", "meetings", "topics", navigation.screen_keys[-1]):
        navigation.show_screen(key)
        assert user.waits().page.minimumSizeHint().width() <= 680, key


def test_meetings_that_another_copy_moved_first_are_marked_until_moved_and_again_after_undo(start, path, tmp_path):
    with Project.open(path) as project:
        project.shortlists.nominate([1, 2, 3], first_term="Spring")
        project.programmes.pick(3, 0)
        project.meetings.schedule(Series(datetime(2130, 3, 2, 16), "UTC"))
        first, second, third = (meeting.paper.number for meeting in project.meetings.all())
        project.exchange.send(tmp_path / "other.annot")
        with Project.open(tmp_path / "other.annot") as other:
            other.meetings.swap(first, third)
        project.meetings.swap(first, second)
        project.exchange.receive([tmp_path / "other.annot"])
    user = start(path).picks("Meetings")

    def states():
        return [line[3] for line in user.page.table.lines]

    assert states() == ["Same time", "Same time", "Moved twice"]
    user.presses("J", "J").clicks("Move").presses("Return")
    assert states() == ["Same time", "Same time", ""]
    user.presses("Ctrl+Z")
    assert states() == ["Same time", "Same time", "Moved twice"]


def test_a_cancelled_meeting_is_named_and_gets_a_date_without_moving_the_others(start, path):
    with Project.open(path) as project:
        project.shortlists.nominate([1, 2, 3], first_term="Spring")
        project.programmes.pick(3, 0)
        project.meetings.schedule(Series(datetime(2130, 3, 2, 16), "UTC", place="Room 4"))
        before = [(meeting.paper.number, meeting.time, meeting.place) for meeting in project.meetings.all()]
    user = start(path).picks("Meetings")
    assert user.page.undated.isHidden()
    heading = user.presses("J").page.table.lines[1][1]
    assert user.clicks("Cancel it").page.undated.names.text() == f"Cancelled, with any minutes kept: {heading}"
    assert user.clicks("Give a date").control("Date and time").text() == "2130-03-09 16:00"
    assert user.fills("Date and time", "2130-03-09").presses("Return").page.undated.isHidden()
    with user.reopens() as project:
        assert [(meeting.paper.number, meeting.time, meeting.place) for meeting in project.meetings.all()] == before
        with pytest.raises(AnnotatorError, match="not waiting for a date"):
            project.meetings.add(1, datetime(2130, 5, 1, 9))
