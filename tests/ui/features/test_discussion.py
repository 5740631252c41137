"""The thread beside a paper, the other reviews under it, and what is new."""

import pytest
from PySide6.QtWidgets import QLabel

from annotator import Project
from annotator.core.purposes import Purpose
from annotator.ui.features.discussion import inbox
from annotator.ui.features.discussion.thread import ThreadSection

BOX = "Comment in the discussion"


@pytest.fixture
def reviewed(path, monkeypatch):
    """Ann and Bo have reviewed the first two papers, blind, and Bo has commented on the second."""
    monkeypatch.setattr(inbox, "_TIME_TO_SEE_MS", 600_000)
    with Project.open(path) as project:
        project.purposes.start(Purpose.COMMITTEE)
        project.fields.define("Strengths", form=True)
        project.reviewers.add("Ann", "Bo")
        project.assignments.add([1, 2], "Ann")
        project.assignments.add([1, 2], "Bo")
        for name in ("Ann", "Bo"):
            project.reviewers.act_as(name)
            project.ratings.set([1, 2], 4, f"{name} likes it")
            project.answers.set([1, 2], "Strengths", f"{name} finds it clear")
        project.discussions.comment(2, "<img src='x'> **Too** thin")
    return path


@pytest.fixture
def discussed(reviewed):
    with Project.open(reviewed) as project:
        project.discussions.start()
        project.discussions.set_lead(1, "Ann")
    return reviewed


@pytest.fixture
def anns_file(discussed, tmp_path):
    with Project.open(discussed) as project:
        project.exchange.send(tmp_path / "ann.annot", "Ann")
    return tmp_path / "ann.annot"


def thread(user):
    return [own.text() for own in user.sees(ThreadSection).findChildren(QLabel) if own.isVisible()]


def page(user):
    return user.screen.reader.view.toPlainText()


def stored(user):
    with user.reopens() as project:
        return [[own.text for own in project.papers.get(n).comments] for n in (1, 2)]


def test_the_chair_is_told_what_starting_uncovers_and_is_led_to_new_files(start, reviewed):
    chair = start(reviewed)
    assert not thread(chair)
    chair.commands("start the discussion")
    said = " ".join(own.text() for own in chair.window.dialogs.sheet.findChildren(QLabel))
    assert "names, ratings, answers and comments" in said and "needs a new one" in said
    chair.presses("Space", "Return")
    assert "Send the reviewers new files" in chair.notice
    assert {chair.services.project.papers.get(n).lead for n in (1, 2)} == {"Ann", "Bo"}
    assert chair.sidebar["New to read"] == 2
    chair.clicks("Send new files")
    assert chair.window.dialogs.sheet is not None


def test_a_reviewers_new_file_opens_on_what_is_new_with_whole_reviews_and_comments_as_text(start, anns_file):
    ann = start(anns_file)
    assert (ann.services.listing.scope.title, ann.sidebar["To summarise"]) == ("New to read", 1)
    assert all(text in page(ann) for text in ("#1 ·", "1 review (1 new)", "4 Weak accept", "Bo likes it"))
    assert page(ann).count("Bo finds it clear") == 1
    shown = thread(ann.presses("J"))
    assert "New" in shown and any("&lt;img" in text and "<strong>Too</strong>" in text for text in shown)


def test_a_paper_that_was_in_sight_is_new_no_more_but_keeps_its_marks_until_it_is_left(
    start, anns_file, monkeypatch, qtbot
):
    monkeypatch.setattr(inbox, "_TIME_TO_SEE_MS", 1)
    ann = start(anns_file).presses("J")
    qtbot.waitUntil(lambda: ann.sidebar["New to read"] == 0)
    assert ("New" in thread(ann), len(ann.listed)) == (True, 2)
    assert "New" not in thread(ann.presses("K", "J"))


def test_writing_editing_and_deleting_a_comment_by_keys(start, anns_file):
    ann = start(anns_file).presses("Shift+M").types("Mix 1").presses("Return").types("in").presses("Ctrl+Return")
    assert (ann.selection.row, ann.control(BOX).text()) == (0, "")
    ann.presses("Shift+M", "Up").types("deed").presses("Ctrl+Return")
    ann.presses("Shift+M").types("Oops").presses("Ctrl+Return").clicks("Delete comment 2")
    assert stored(ann)[0] == ["Mix 1\nindeed"]


def test_typed_text_stays_with_its_paper_and_outlives_the_window(start, anns_file):
    ann = start(anns_file).presses("Shift+M").types("Half").clicks_row(1)
    assert (ann.control(BOX).text(), ann.sidebar["Not posted"]) == ("", 1)
    assert ann.clicks_row(0).control(BOX).text() == "Half"
    assert stored(ann.presses("Shift+M").types(" a thought"))[0] == []
    again = start(anns_file).picks("Not posted").presses("Shift+M", "Ctrl+Return")
    assert again.sidebar["Not posted"] == 0
    assert stored(again)[0] == ["Half a thought"]


def test_a_draft_is_not_shown_to_the_next_person(start, discussed):
    user = start(discussed).presses("Shift+M").types("Mine")
    user.services.session.act_as("Bo")
    assert user.waits().control(BOX).text() == ""
    user.services.session.act_as("chair")
    assert user.waits().control(BOX).text() == "Mine"


def test_a_summary_that_is_cancelled_or_refused_is_not_lost(start, discussed):
    ann = start(discussed, reviewer="Ann").presses("Shift+W").types("Sound").clicks("Cancel the editing")
    assert ann.control(BOX).text() == ""
    ann.clicks("Bring it back").presses("Shift+W")
    with Project.open(discussed, reviewer="chair") as project:
        project.discussions.set_lead(1, "Bo")
    ann.presses("Ctrl+Return")
    assert ("Only Bo" in ann.notice, ann.control(BOX).text()) == (True, "Sound")


def test_the_chair_chooses_the_lead_who_then_has_a_summary_to_write(start, discussed):
    user = start(discussed).presses("J").clicks("Choose the lead reviewer").types("Bo").presses("Return")
    assert "Lead: Bo" in thread(user)
    user.services.session.act_as("Bo")
    user.waits().picks("To summarise").presses("Shift+W").types("Thin.").presses("Ctrl+Return")
    assert ("Summary" in thread(user), user.sidebar["To summarise"]) == (True, 0)


def test_a_chair_with_a_conflict_of_interest_sees_none_of_it(start, discussed):
    with Project.open(discussed) as project:
        project.stances.set_conflict(2, "chair")
    chair = start(discussed).presses("J")
    assert (thread(chair), "likes it" in page(chair), chair.sidebar["New to read"]) == ([], False, 1)


def test_someone_who_only_takes_notes_sees_no_number_and_no_thread(user):
    assert ("#1" in page(user), thread(user.presses("Shift+M"))) == (False, [])
    ours = [action for action in user.services.actions if action.submenu == "Discussion"]
    assert ours and not any(action.enabled() for action in ours)


def test_typing_a_number_in_the_search_goes_to_its_paper(start, reviewed):
    assert "#4 ·" in page(start(reviewed).presses("/").types("4").presses("Return"))
