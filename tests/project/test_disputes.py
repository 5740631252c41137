"""The chair settles a blind round paper by paper, and nobody learns anything early."""

import pytest

from annotator import Project
from annotator.core.verdicts import Decision


def vote(project, name, **votes):
    project.reviewers.act_as(name)
    for word, papers in votes.items():
        project.ratings.set(papers, word, reason="Off topic" if word == "exclude" else None)
    project.reviewers.act_as("chair")


def disputed(project):
    return {own.paper: [(r.reviewer, r.value) for r in own.ratings] for own in project.disputes.all()}


@pytest.fixture
def blind(project):
    project.rounds.change(scale="three-way", blind=True, reasons=["Off topic"])
    project.reviewers.add("Ann", "Bo", "Cy")
    return project


@pytest.mark.parametrize("is_assigned", [False, True])
def test_a_dispute_shows_once_every_rating_is_in_and_only_to_the_chair(blind, is_assigned):
    if is_assigned:
        blind.assignments.top_up(3)
    vote(blind, "Ann", include=[1, 2])
    vote(blind, "Bo", exclude=[1, 2])
    assert disputed(blind) == {}
    vote(blind, "Cy", maybe=[1])
    assert disputed(blind) == {1: [("Ann", "include"), ("Cy", "maybe"), ("Bo", "exclude")]}
    assert (blind.papers.get(1).ratings, list(blind.papers.find("is:disputed"))) == ((), [])
    blind.reviewers.act_as("Ann")
    assert disputed(blind) == {}
    blind.reviewers.act_as("chair")
    blind.decisions.set(1, "include")
    assert disputed(blind) == {} and blind.rounds.current().blind


def test_a_chair_who_screens_too_sees_a_paper_only_after_voting_on_it(blind):
    blind.reviewers.retire("Cy")
    vote(blind, "Ann", include=[1, 2])
    vote(blind, "Bo", exclude=[1, 2])
    vote(blind, "chair", include=[2])
    assert list(disputed(blind)) == [2]


def test_nobody_waits_for_a_conflict_of_interest_and_a_chair_with_one_sees_nothing(blind):
    vote(blind, "Ann", include=[1, 2])
    vote(blind, "Bo", exclude=[1, 2])
    blind.stances.set_conflict([1, 2], "Cy")
    blind.stances.set_conflict(2, "chair")
    assert list(disputed(blind)) == [1]


def test_votes_that_are_all_in_and_alike_propose_their_decision_and_reason(blind):
    for name in ("Ann", "Bo"):
        vote(blind, name, include=[1, 4, 5], exclude=[2], maybe=[3])
    vote(blind, "Cy", include=[1], exclude=[2, 4], maybe=[3])
    consensus = blind.disputes.consensus()
    assert consensus.decisions == {1: Decision.INCLUDE, 2: Decision.EXCLUDE, 3: Decision.MAYBE}
    assert consensus.reasons == {2: "Off topic"}
    blind.reviewers.act_as("Ann")
    assert blind.disputes.consensus().decisions == {}


def test_someone_who_screens_alone_can_follow_their_own_votes(project):
    project.rounds.change(scale="three-way", blind=True)
    vote(project, "chair", include=[1], exclude=[2])
    assert project.disputes.consensus().decisions == {1: Decision.INCLUDE, 2: Decision.EXCLUDE}


def test_the_chair_is_told_of_a_vote_that_comes_after_the_decision(blind, tmp_path):
    blind.exchange.send(sent := tmp_path / "Ann.annot", "Ann")
    blind.decisions.set(1, "exclude")
    with Project.open(sent) as hers:
        hers.ratings.set([1, 2], "include")
    (warning,) = blind.exchange.receive([sent]).warnings
    assert warning.startswith("New ratings for 1 decided paper, whose decisions stay: “Hoot")
