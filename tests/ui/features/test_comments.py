"""A comment is several paragraphs, written before or after the rating."""

import pytest

from annotator import Project
from annotator.ui.features.reviewing.panel import comment
from tests.made_up import papers


@pytest.fixture
def reviewer(start, path, monkeypatch):
    monkeypatch.setattr(comment, "_TIME_TO_READ", 600)
    with Project.open(path) as project:
        project.reviewers.add("Ann")
        project.assignments.add([1, 2, 3], "Ann")
    return start(path, reviewer="Ann").presses("Q")


def comments(user):
    with user.reopens() as project:
        assert not any(paper.notes for paper in papers(project))
        return [[(rating.value, rating.comment) for rating in paper.ratings] for paper in papers(project)[:3]]


def test_a_comment_straight_after_a_rating_is_on_the_rated_paper_and_the_queue_goes_on(reviewer):
    reviewer.presses("4", "Shift+C").types("Clear.").presses("Return", "Return").types("Mix of aims.")
    reviewer.presses("Esc", "2", "3", "Shift+C").types("Last").presses("Esc")
    assert reviewer.screen.list.blank.title.text() == "Your queue is done"
    assert comments(reviewer) == [[(4, "Clear.\n\nMix of aims.")], [(2, "")], [(3, "Last")]]


def test_once_there_was_time_to_read_it_is_on_the_paper_that_is_shown(reviewer, monkeypatch):
    monkeypatch.setattr(comment, "_TIME_TO_READ", 0)
    reviewer.presses("4", "Shift+C").types("Before").presses("Esc")
    reviewer.clicks("Comment on the last paper").types("After").presses("Esc", "2")
    assert comments(reviewer) == [[(4, "After")], [(2, "Before")], []]


def test_a_click_on_a_rating_stays_for_the_comment_before_or_after_it(reviewer):
    reviewer.presses("Shift+C").types("Typed first").clicks("Rate 5").types(", and after").clicks("Go on in the queue")
    reviewer.clicks("Rate 4").types("The idea is good.").clicks("Go on in the queue")
    reviewer.clicks("Rate 1").clicks("Go on in the queue")
    assert reviewer.screen.list.blank.title.text() == "Your queue is done"
    assert comments(reviewer) == [[(5, "Typed first, and after")], [(4, "The idea is good.")], [(1, "")]]
