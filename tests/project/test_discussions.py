"""A paper's thread, lead and summary in one copy."""

import pytest

from annotator import AnnotatorError, Project
from annotator.core.discussion import NEW_COMMENT, Draft, spread_leads


@pytest.fixture
def committee(project):
    project.rounds.change(blind=True)
    project.reviewers.add("Ann", "Bo", "Cy")
    for name in ("Ann", "Bo"):
        project.assignments.add(["1", "2", "3", "4"], name)
    return project


def acting(project, name):
    project.reviewers.act_as(name)
    return project


def thread(project, paper="1"):
    return [(own.reviewer, own.text) for own in project.papers.get(paper).comments]


def test_comments_are_hidden_until_the_chair_starts_the_discussion_and_keep_their_order(committee):
    written = [(name, f"Remark {9 - n}") for n, name in enumerate(["Bo", "Ann", "Bo", "Ann"])]
    for name, text in written:
        acting(committee, name).discussions.comment("1", text)
    assert thread(committee) == written[1::2]
    with pytest.raises(AnnotatorError, match="Only the chair"):
        committee.discussions.start()
    acting(committee, "chair").discussions.start()
    assert (thread(committee), committee.rounds.current().in_discussion) == (written, True)
    assert committee.papers.find("is:commented") == [1]
    committee.history.undo()
    assert (thread(committee), committee.rounds.current().blind) == ([], True)


def test_starting_says_if_another_round_still_hides_the_reviews(committee):
    committee.rounds.add("Second")
    assert "“Round 1” is still blind" in committee.discussions.start().remarks[0]


def test_only_your_own_comment_can_be_edited_and_it_keeps_its_place(committee):
    committee.discussions.start()
    committee.discussions.comment("1", "First")
    acting(committee, "Ann").discussions.comment("1", "Second")
    first = committee.papers.get("1").comments[0]
    with pytest.raises(AnnotatorError, match="only your own"):
        committee.discussions.edit("1", first.id, "Mine now")
    acting(committee, "chair").discussions.edit("1", first.id, "First, again")
    assert thread(committee) == [("chair", "First, again"), ("Ann", "Second")]
    committee.discussions.edit("1", first.id, " ")
    assert thread(committee) == [("Ann", "Second")]
    with pytest.raises(AnnotatorError, match="is empty"):
        committee.discussions.comment("1", " \n")


def test_the_lead_and_the_chair_write_the_summary(committee):
    committee.discussions.start()
    with pytest.raises(AnnotatorError, match="Cy is no reviewer of #1"):
        committee.discussions.set_lead("1", "Cy")
    committee.discussions.set_lead("1", "Ann")
    committee.discussions.summarise("1", "The chair’s")
    with pytest.raises(AnnotatorError, match="Only Ann, its lead reviewer, or the chair"):
        acting(committee, "Bo").discussions.summarise("1", "Bo’s")
    assert acting(committee, "Ann").discussions.news.to_summarise() == committee.papers.find("is:leading") == [1]
    committee.discussions.summarise("1", "Ann’s")
    assert [own.text for own in committee.papers.get("1").summaries] == ["Ann’s", "The chair’s"]
    assert committee.discussions.news.to_summarise() == []


def test_a_lead_follows_a_merge_of_two_reviewers(committee):
    committee.discussions.set_lead("1", "Ann")
    committee.discussions.set_lead("2", "Bo")
    committee.reviewers.rename("Ann", "Bo")
    assert acting(committee, "Bo").papers.find("is:leading") == [1, 2]
    assert committee.check().ok


def test_leads_are_spread_evenly_and_those_that_were_chosen_stay(committee):
    committee.discussions.set_lead(["1", "2"], "Ann")
    assert committee.discussions.spread_leads().papers == 2
    assert [committee.papers.get(n).lead for n in "12345"] == ["Ann", "Ann", "Bo", "Bo", ""]


def test_a_paper_is_handed_on_where_that_evens_the_loads():
    assert spread_leads({1: "ab", 2: "ac", 3: "ac", 4: "ac"}, {})[1] == "b"


@pytest.mark.parametrize("name", ["Bo", "chair"])
def test_someone_with_a_conflict_of_interest_sees_none_of_it_and_cannot_join_in(committee, name):
    committee.discussions.start()
    committee.discussions.set_lead("1", "Ann")
    committee.stances.set_conflict("1", name)
    acting(committee, "Ann").discussions.comment("1", "secret")
    committee.discussions.summarise("1", "secret")
    committee.ratings.set("1", 2, "secret")
    paper = acting(committee, name).papers.get("1")
    assert (paper.comments, paper.summaries, paper.ratings, paper.lead) == ((), (), (), "")
    assert (committee.discussions.news.all(), committee.papers.find("is:commented")) == ({}, [])
    assert not [event for event in committee.papers.history("1") if "secret" in event.text or "lead" in event.text]
    with pytest.raises(AnnotatorError, match="conflict of interest with #1"):
        committee.discussions.comment("1", "Let me in")


def test_disputes_and_answers_show_a_chair_nothing_of_a_paper_they_have_a_conflict_of_interest_with(committee):
    committee.fields.define("Design", form=True)
    for name, point in (("Ann", 1), ("Bo", 5)):
        for paper in "12":
            acting(committee, name).ratings.set(paper, point)
            committee.answers.set(paper, "Design", name)
    acting(committee, "chair").stances.set_conflict("1", "chair")
    assert [own.paper for own in committee.disputes.all()] == list(committee.disputes.hidden()) == [2]
    assert [own.paper for own in committee.comparisons.all()] == [2]
    assert committee.comparisons.of(1).reviewers == []


def test_what_was_seen_is_each_persons_own(committee):
    committee.discussions.start()
    committee.discussions.comment("1", "Hello")
    news = acting(committee, "Ann").discussions.news
    read = news.all()
    acting(committee, "chair").discussions.comment("1", "Meanwhile")
    assert news.all() == {}
    acting(committee, "Ann").discussions.news.mark_seen(read)
    assert (len(news.of(1)), len(acting(committee, "Bo").discussions.news.of(1))) == (1, 2)


def test_a_draft_outlives_the_program_goes_to_nobody_and_ends_when_it_is_posted(committee, tmp_path):
    committee.discussions.start()
    committee.discussions.keep_draft(draft := Draft(1, NEW_COMMENT, "half-a-thought"))
    committee.exchange.send(tmp_path / "whole.annot")
    assert b"half-a-thought" not in (tmp_path / "whole.annot").read_bytes()
    with Project.open(committee.path) as again:
        assert (again.discussions.drafts(), acting(again, "Ann").discussions.drafts()) == ([draft], [])
    committee.discussions.comment(1, draft.text)
    assert committee.discussions.drafts() == []
