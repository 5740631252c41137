import sqlite3
from contextlib import closing

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from annotator import Project
from annotator.core.errors import StorageError
from annotator.project.annotating.notes import Notes
from annotator.ui.features.annotating.notes.section import NotesSection
from annotator.ui.features.reviewing.panel.reviewers import ReviewersSection
from tests.made_up import papers


def test_keys_work_after_a_click_anywhere_but_never_in_a_text_field(user):
    user.clicks("Rate 2").presses("J")
    QTest.mouseClick(user.screen.reader.view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(9, 9))
    user.presses("5", "Down").picks("All papers").presses("Down", "Down", "3", "0")
    user.presses("N").types("1 x j ?").presses("Down", "Esc")
    with user.reopens() as project:
        assert [paper.points for paper in papers(project)[:4]] == [[2], [5], [], []]
        assert [(paper.decision, paper.notes[0].text) for paper in papers(project, "is:noted")] == [(None, "1 x j ?")]


def test_a_multiple_selection_is_tagged_rated_and_decided_at_once(user):
    user.clicks_row(1).presses("Shift+J").clicks_row(4, Qt.KeyboardModifier.ControlModifier)
    user.presses("T").types("odd").presses("Return", "Return", "4", "X", "R").types("Too odd").presses("Return")
    assert not user.sees(NotesSection).note.isEnabled()
    with user.reopens() as project:
        assert project.papers.find("tag:odd rating:4 decision:exclude") == project.papers.find("is:rated") == [2, 3, 5]
        assert {paper.reason for paper in papers(project, "tag:odd")} == {"Too odd"}


def test_tags_complete_and_are_removed_by_mouse_or_key(user):
    user.presses("T").types("night birds, owls").presses("Return", "Esc", "J", "T").types("bir")
    assert user.control("Add a tag").suggestions == ["night birds"]
    user.presses("Down", "Return", "Esc", "J", "T").returns().types("ow").presses("Tab").returns().presses(
        "Return", "Esc"
    )
    assert (user.sidebar["night birds"], user.sidebar["owls"]) == (2, 2)
    user.clicks("Remove the tag owls").presses("K", "Shift+T", "Return")
    assert (user.sidebar["night birds"], user.sidebar["owls"]) == (1, 1)


def test_a_tag_is_renamed_coloured_merged_and_deleted_from_the_sidebar(user):
    user.presses("T").types("a").presses("Return", "Esc", "J", "T").types("b").presses("Return", "Esc")
    user.picks("a").commands("edit this tag").chooses("Rename…").types("c & d").presses("Return")
    assert (user.screen.list.count.text(), "a" in user.sidebar) == ("1 paper · c & d", False)
    user.commands("edit this tag").chooses("Colour", "Pink")
    assert user.services.session.tag_colour("c & d") == "pink"
    user.commands("edit this tag").chooses("Merge into", "b")
    assert (user.sidebar["b"], len(user.listed)) == (2, 2)
    user.commands("edit this tag").chooses("Delete")
    assert ("Tags" in user.sidebar, len(user.listed)) == (False, 6)


def test_the_edited_paper_stays_under_the_cursor(user):
    user.presses("/").types("is:unrated").presses("Esc", "J")
    heading = user.heading
    user.presses("3")
    assert (user.heading, len(user.listed), user.sidebar["Rated by me"]) == (heading, 6, 1)


def test_undo_in_the_queue_returns_to_the_paper(user):
    first = user.heading
    user.presses("Q", "2", "Ctrl+Z")
    assert (user.heading, user.sidebar["My queue"]) == (first, 6)
    user.presses("Ctrl+Shift+Z")
    assert user.sidebar["My queue"] == 5


def test_ctrl_z_in_the_note_undoes_typing_only(user):
    user.presses("4", "N").types("oops").presses("Ctrl+Z", "Ctrl+Z", "Esc")
    with user.reopens() as project:
        assert (project.papers.get(1).points, project.papers.get(1).notes) == ([4], ())


def test_a_note_is_saved_on_its_own_paper_when_the_mouse_moves_on_or_the_window_closes(user):
    user.presses("N").types("first")
    user.clicks_row(1).presses("N").types("second")
    with user.reopens() as project:
        assert [[note.text for note in paper.notes] for paper in papers(project)[:3]] == [["first"], ["second"], []]


def test_a_note_that_the_disk_refuses_stays_in_the_window_and_is_tried_again(user, monkeypatch):
    def refuse(*_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as full:
        full.setattr(Notes, "save", refuse)
        user.presses("N").types("precious").presses("Esc", "J", "K")
        assert (user.notice, user.screen.status.saved.text()) == (
            "The disk is full.",
            "Last edit not saved",
        )
        assert user.sees(NotesSection).note.toPlainText() == "precious"
    with user.reopens() as project:
        assert project.papers.get(1).notes[0].text == "precious"


def test_edits_wait_their_turn_behind_another_programs_lock(user, path):
    user.presses("Q")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.types("123").qtbot.waitUntil(lambda: user.screen.status.saved.text() != "Saved")
        assert (user.selection.row, user.screen.status.saved.text()) == (3, "Saving…")
    with user.waits().reopens() as project:
        assert [paper.points for paper in papers(project)[:4]] == [[1], [2], [3], []]


def test_what_another_program_writes_appears(user, path, qtbot):
    with Project.open(path, reviewer="Ann") as hers:
        hers.notes.set(1, "<img src='file:///x'> & co")
    qtbot.waitUntil(lambda: user.sees(ReviewersSection).isVisible(), timeout=30_000)
    assert "&lt;img src=" in user.sees(ReviewersSection).lines.text()


def test_a_title_is_corrected_and_an_untouched_heading_never_becomes_one(user):
    user.presses("E").types("Hearing voles").presses("Return", "Esc", "J", "E", "Esc")
    assert user.listed[0] == "Hearing voles"
    with user.reopens() as project:
        assert [paper.fields.title for paper in papers(project)[:2]] == ["Hearing voles", ""]


def test_a_paper_is_trashed_and_restored(user):
    first, second = user.listed[:2]
    user.presses("Del")
    assert (user.heading, user.sidebar["Trash"]) == (second, 1)
    user.picks("Trash").clicks("Restore").picks("All papers")
    assert user.listed[0] == first


def test_h_highlights_the_selection_and_again_removes_it(user):
    view = user.screen.reader.view

    def select(words):
        view.moveCursor(QTextCursor.MoveOperation.Start)
        assert view.find(words)
        return user

    select("fewer steps").presses("H", "J", "K")
    assert [mark.cursor.selectedText() for mark in view.extraSelections()] == ["fewer steps"]
    select("steps").presses("H")
    assert view.extraSelections() == []


def test_papers_are_assigned_by_hand(user):
    user.presses("Ctrl+R").types("Ann, Bo").presses("Return")
    user.presses("Esc", "Shift+J", "A").clicks("Bo").clicks("Done")
    with user.reopens() as project:
        assert (project.papers.find("assigned:Bo"), project.papers.find("assigned:Ann")) == ([1, 2], [])


def test_three_way_keys_change_your_vote_in_every_list_and_deciding_has_a_key_of_its_own(start, path):
    with Project.open(path) as project:
        project.rounds.add("Screening", "three-way")
    user = start(path).presses("Q", "X", "X").picks("Rated by me").presses("I", "J", "Shift+I").types("maybe")
    with user.presses("Return").reopens() as project:
        assert [(p.your_rating.value, p.decision) for p in papers(project, "is:rated")] == [
            ("include", None),
            ("exclude", "maybe"),
        ]


def test_leaving_the_reason_untouched_keeps_each_papers_own(user):
    user.presses("M", "R").types("one").presses("Return", "Esc", "J", "M", "R").types("two").presses("Esc")
    user.presses("Shift+K", "R", "Return")
    with user.reopens() as project:
        assert [paper.reason for paper in papers(project)[:2]] == ["one", "two"]


def test_a_reason_for_an_undecided_paper_asks_for_the_decision(user):
    user.presses("R").types("ex").presses("Return").types("Too small").presses("Return")
    with user.reopens() as project:
        assert (papers(project)[0].decision, papers(project)[0].reason) == ("exclude", "Too small")


def test_undo_in_the_queue_goes_to_the_paper_that_it_changed(user):
    user.presses("Q", "5", "4", "K", "2", "Ctrl+Z", "3")
    with user.reopens() as project:
        assert [paper.points for paper in papers(project)[:3]] == [[5], [3], []]


def test_the_last_answer_of_a_finished_queue_can_be_changed(user):
    for _ in range(6):
        user.presses("Q", "1")
    assert user.listed == []
    user.presses("K", "5")
    with user.reopens() as project:
        assert project.papers.find("rating:5") == [6]
