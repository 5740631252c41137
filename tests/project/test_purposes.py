"""A project has a purpose, which brings defaults and never costs anybody's work."""

import pytest

from annotator import Project
from annotator.core.errors import AnnotatorError
from annotator.core.purposes import Purpose


def assign(project):
    project.reviewers.add("Ann")
    project.assignments.top_up(1)


def gather(project):
    project.reviewers.add("Ann")
    project.shortlists.nominate([1, 2])


def screen(project):
    project.rounds.change(scale="three-way")
    assign(project)


def take_notes(project):
    project.ratings.set(1, 4)
    project.decisions.set(1, "include")
    project.notes.set(1, "Good")


@pytest.mark.parametrize(
    ("work", "purpose"),
    [
        (take_notes, Purpose.READING),
        (gather, Purpose.GROUP),
        (screen, Purpose.REVIEW),
        (lambda project: project.rounds.change(criteria="Trials only"), Purpose.REVIEW),
        (assign, Purpose.COMMITTEE),
        (lambda project: project.reviewers.add("Ann"), Purpose.COMMITTEE),
    ],
)
def test_a_project_that_never_chose_gets_the_purpose_that_fits(project, work, purpose):
    work(project)
    assert project.purposes.current() is purpose


def test_a_review_sets_up_the_unused_first_round_and_one_undo_takes_it_all_back(project):
    before = project.rounds.all()
    project.purposes.start(Purpose.REVIEW)
    (round_,) = project.rounds.all()
    assert (round_.name, str(round_.scale), round_.blind) == ("Title and abstract", "three-way", True)
    project.history.undo()
    assert (project.rounds.all(), project.purposes.current()) == (before, Purpose.READING)


@pytest.mark.parametrize("purpose", [Purpose.REVIEW, Purpose.COMMITTEE])
def test_earlier_ratings_keep_their_round_and_are_there_on_going_back(project, purpose):
    project.ratings.set(1, 4)
    project.purposes.start(purpose)
    started = project.rounds.current()
    assert started.blind and project.papers.get(1).your_rating is None
    project.purposes.start(Purpose.READING)
    assert project.papers.get(1).your_rating.value == 4
    project.purposes.start(purpose)
    assert (project.rounds.current(), len(project.rounds.all())) == (started, 2)


def test_a_round_that_is_under_way_is_left_as_it_is(project):
    assign(project)
    before = project.rounds.all()
    project.purposes.start(Purpose.COMMITTEE)
    assert project.rounds.all() == before


def test_only_the_chair_chooses(project):
    project.reviewers.act_as("Ann")
    with pytest.raises(AnnotatorError, match="Only the chair"):
        project.purposes.start(Purpose.GROUP)


def test_two_copies_that_chose_differently_end_with_one_purpose_and_keep_their_work(project, tmp_path):
    project.exchange.send(tmp_path / "laptop.annot")
    project.purposes.start(Purpose.GROUP)
    project.notes.set(1, "Good")
    with Project.open(tmp_path / "laptop.annot") as laptop:
        laptop.purposes.start(Purpose.REVIEW)
        laptop.ratings.set(2, "include")
        laptop.exchange.receive([project.path])
        project.exchange.receive([laptop.path])
        for copy in (project, laptop):
            assert copy.purposes.current() is Purpose.REVIEW
            assert (list(copy.papers.find("is:noted")), list(copy.papers.find("is:rated"))) == ([1], [2])
