import pytest

from annotator import AnnotatorError
from annotator.core.papers import Absence


@pytest.fixture
def chair(project):
    project.reviewers.add("Ann", "Bo")
    return project


def test_a_reviewers_own_conflict_arrives_and_the_next_plan_respects_it(chair, sent):
    hers = sent("Ann")
    hers.stances.set_conflict(1, "Ann")
    assert chair.exchange.receive([hers.path]).held_back == 0
    chair.assignments.top_up(2)
    assert chair.papers.find("assigned:Ann") == [2, 3, 4, 5, 6]


def test_a_reviewer_can_neither_declare_anothers_conflict_nor_remove_one_that_the_chair_noted(chair, sent):
    chair.stances.set_conflict(1, "Ann")
    hers = sent(opened_by="Ann")
    with pytest.raises(AnnotatorError, match="Only the chair"):
        hers.stances.set_conflict(1, "Ann", conflict=False)
    hers = sent("Ann")
    hers.reviewers.add("Bo")
    hers.stances.set_conflict(hers.papers.find()[0], "Bo")
    assert chair.exchange.receive([hers.path]).held_back
    assert chair.papers.get(2).conflicts_of_interest == ()


def test_a_conflict_that_is_noted_later_takes_the_rating_out_and_hides_the_others(chair):
    for name, point in (("Ann", 1), ("Bo", 5)):
        chair.reviewers.act_as(name)
        chair.ratings.set(1, point, f"by {name}")
        chair.notes.set(1, f"note by {name}")
    chair.reviewers.act_as("chair")
    chair.decisions.set(1, "exclude", "weak")
    chair.stances.set_conflict(1, "Ann")
    assert (chair.papers.get(1).points, chair.standings.current().papers[0].mean) == ([5], 5)
    chair.reviewers.act_as("Ann")
    paper = chair.papers.get(1)
    assert [(rating.reviewer, rating.absence) for rating in paper.ratings] == [("Ann", Absence.INTEREST)]
    assert ([note.reviewer for note in paper.notes], paper.decision, paper.reason) == (["Ann"], None, "")
    assert not any(chair.papers.find(query) for query in ("note:Bo", "mean:5", "decision:exclude", "reason:weak"))
    assert "Bo" not in repr(chair.papers.history(1))
    chair.reviewers.act_as("chair")
    chair.history.undo()
    assert sorted(chair.papers.get(1).points) == [1, 5]
