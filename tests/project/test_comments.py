"""A comment is written before or after its rating, and outlives every change of mind."""

import pytest

from annotator import Project

TWO_PARAGRAPHS = "Clear aims.\n\nThe sample is small."


def comment(project):
    return project.papers.get(1).your_rating.comment


def words(project):
    return project.comments.read(project.papers.get(1))


def test_a_rating_takes_over_the_comment_that_came_first_and_undo_gives_it_back(project):
    project.comments.write(1, TWO_PARAGRAPHS)
    assert project.papers.get(1).ratings == ()
    project.ratings.set(1, 4)
    assert (comment(project), words(project)) == (TWO_PARAGRAPHS, TWO_PARAGRAPHS)
    project.history.undo()
    assert words(project) == TWO_PARAGRAPHS


def test_withdrawing_a_rating_keeps_its_comment_for_the_next(project):
    project.ratings.set(1, 4)
    project.comments.write(1, TWO_PARAGRAPHS)
    project.ratings.withdraw(1)
    project.ratings.set(1, 2)
    assert comment(project) == TWO_PARAGRAPHS


def test_a_reason_comes_and_goes_in_front_of_the_reviewers_own_words(project):
    project.rounds.change(scale="three-way", reasons=["Off topic", "Wrong population"])
    project.comments.write(1, "Mice")
    seen = []
    for vote, reason in (("exclude", "Off topic"), ("exclude", "Wrong population"), ("include", None)):
        project.ratings.set(1, vote, reason=reason)
        seen.append(comment(project))
    assert seen == ["Off topic: Mice", "Wrong population: Mice", "Mice"]


def test_writing_after_a_vote_to_exclude_keeps_its_reason(project):
    project.rounds.change(scale="three-way", reasons=["Off topic"])
    project.ratings.set(1, "exclude", reason="Off topic")
    assert words(project) == ""
    project.comments.write(1, "Mice")
    assert (comment(project), words(project)) == ("Off topic: Mice", "Mice")


@pytest.mark.parametrize("is_rated", [False, True])
def test_a_draft_that_a_crash_left_is_saved_in_its_authors_name(path, is_rated):
    with Project.open(path, reviewer="Ann") as project:
        project.ratings.set(1 if is_rated else 2, 3)
        project.comments.keep_draft(project.papers.get(1).id, TWO_PARAGRAPHS)
    with Project.open(path) as project:
        assert (project.recovered_notes, words(project)) == (1, "")
        project.reviewers.act_as("Ann")
        assert words(project) == TWO_PARAGRAPHS
