"""A full-text stage: papers that cannot be had, a reason for each exclusion, and disputes over reasons."""

import pytest

from annotator import AnnotatorError, Project
from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.project.unavailable_marks import lift_unavailable

REASONS = ("Wrong population", "Wrong design")


@pytest.fixture
def stage(project):
    """The first four of six papers have reached it."""
    project.decisions.set([1, 2, 3, 4], "include")
    project.decisions.set([5, 6], "exclude")
    like = Round("", Scale(), reasons=REASONS)
    project.rounds.add("Full text", "three-way", project.rounds.included(), like=like, full_text=True)
    return project


def vote(project, who, paper, value, comment=None):
    project.reviewers.act_as(who)
    project.ratings.set(paper, value, comment)
    project.reviewers.act_as("chair")


def test_only_a_stage_reads_full_texts(project):
    for refused in (
        lambda: project.rounds.add("Full text", full_text=True),
        lambda: project.rounds.change(full_text=True),
        lambda: project.retrieval.mark_unavailable(1),
    ):
        with pytest.raises(AnnotatorError, match="stage"):
            refused()


def test_a_paper_that_is_not_retrieved_leaves_every_count_until_that_is_taken_back(stage):
    def seen():
        totals, find = stage.papers.totals(), stage.papers.find
        lists = [find(query) for query in ("is:unavailable", "is:awaiting", "is:undecided", "decision:include")]
        return *lists, stage.papers.queue(), totals.asked, totals.without_pdf, totals.not_retrieved

    before = seen()
    changed = stage.retrieval.mark_unavailable([1, 5])
    assert (changed.papers, changed.remarks) == (1, ("Left alone 1 paper that “Full text” does not have.",))
    assert seen() == ([1], [2, 3, 4], [2, 3, 4], [], [2, 3, 4], 3, 3, 1)
    assert stage.papers.get(1).not_retrieved_by == ("chair",) and stage.check().ok
    stage.reviewers.act_as("Ann")
    stage.retrieval.mark_available(1)
    assert seen() == before


def test_a_decision_outweighs_the_mark_and_your_vote_or_a_pdf_lifts_it(stage):
    stage.retrieval.mark_unavailable([1, 2, 3])
    stage.decisions.set(1, "include")
    stage.ratings.set(2, "include")
    assert (stage.papers.find("is:unavailable"), stage.papers.get(1).decision) == ([3], "include")
    with pytest.raises(AnnotatorError, match="clear the decision first"):
        stage.retrieval.mark_unavailable(1)
    with stage._context.gesture() as gesture:
        lift_unavailable(gesture, [3])
        gesture.commit("Attached a PDF")
    assert stage.papers.find("is:unavailable") == []


def test_nobody_is_given_a_paper_that_cannot_be_had(stage):
    stage.reviewers.add("Ann", "Bo")
    stage.retrieval.mark_unavailable(1)
    assert stage.assignments.top_up(2).added == 6
    stage.retrieval.mark_unavailable(2)
    assert [(pace.name, pace.asked) for pace in stage.statistics.report().progress] == [("Ann", 2), ("Bo", 2)]
    assert stage.papers.totals().lacking == 0


def test_a_screener_answers_not_retrieved_in_their_own_file(stage, tmp_path):
    stage.reviewers.add("Ann")
    stage.exchange.send(hers := tmp_path / "ann.annot", "Ann")
    stage.retrieval.mark_unavailable(2)
    stage.exchange.send(update := tmp_path / "update.annot", "Ann")
    first, second = (stage.papers.get(number).id for number in (1, 2))
    with Project.open(hers) as ann:
        ann.exchange.receive([update])
        ann.retrieval.mark_unavailable(first)
        assert (len(ann.papers.queue()), ann.rounds.current().full_text) == (2, True)
        with pytest.raises(AnnotatorError, match="chair marked that"):
            ann.retrieval.mark_available(second)
    assert stage.exchange.receive([hers]).held_back == 0
    assert stage.papers.get(1).not_retrieved_by == ("Ann",)


def test_no_route_excludes_a_full_text_without_a_reason(stage, write):
    stage.decisions.set(3, "exclude", "My own reason")
    stage.ratings.set(4, "exclude", reason="Wrong design")
    table = write("reviews.csv", f"id,rating\n{stage.papers.get(1).id},exclude\n")
    last = stage.history.last_change()
    for refused in (
        lambda: stage.decisions.set(1, "exclude"),
        lambda: stage.decisions.set_each({1: "exclude"}),
        lambda: stage.decisions.set_reason(3, " "),
        lambda: stage.ratings.set(1, "exclude"),
        lambda: stage.ratings.set(1, "exclude", "It is about mice"),
        lambda: stage.ratings.comment(4, "It is about mice"),
        lambda: stage.reviews.import_file(table),
    ):
        with pytest.raises(AnnotatorError, match=r"each exclusion needs a reason.*Wrong population"):
            refused()
    assert stage.history.last_change() == last


def test_earlier_rounds_and_stages_that_are_not_marked_need_no_reason(stage):
    stage.decisions.set(5, "maybe")
    assert stage.decisions.set(5, "exclude")
    stage.rounds.change(full_text=False)
    assert stage.ratings.set(1, "exclude") and stage.decisions.set(2, "exclude")
    stage.rounds.change(full_text=True)
    assert stage.papers.find("is:disputed") == [1]
    assert stage.comments.write(1, "It was given before the stage was marked.")


def test_a_crash_while_a_reason_was_being_retyped_leaves_the_project_whole(stage):
    stage.rounds.change(reasons=[])
    stage.ratings.set(1, "exclude", "Mice")
    stage.comments.keep_draft(stage.papers.get(1).id, "")
    with Project.open(stage.path) as again:
        assert again.papers.get(1).your_rating.comment == "Mice"


@pytest.mark.parametrize("blind", [False, True], ids=["open", "blind"])
@pytest.mark.parametrize("reasons", [REASONS, ()], ids=["listed", "own words"])
def test_different_reasons_are_a_dispute_only_in_a_full_text_stage(stage, blind, reasons):
    stage.rounds.change(blind=blind, reasons=reasons)
    for who, first in (("Ann", "Wrong population"), ("Bo", "Wrong design")):
        vote(stage, who, 1, "exclude", first)
        vote(stage, who, 2, "exclude", f"Wrong design: said {who}")
    assert [(dispute.paper, dispute.reason) for dispute in stage.disputes.all()] == [(1, "")]
    consensus = stage.disputes.consensus()
    assert (consensus.decisions, consensus.reasons[2]) == ({2: "exclude"}, "Wrong design")
    stage.rounds.change(full_text=False)
    assert (stage.disputes.all(), set(stage.disputes.consensus().decisions)) == ([], {1, 2})


def test_low_scores_are_unanimous_only_with_one_reason(stage):
    stage.rounds.change(scale="1-5")
    for who, first in (("Ann", "Wrong population"), ("Bo", "Wrong design")):
        vote(stage, who, 1, 1, first)
        vote(stage, who, 2, 2, "Wrong design")
        vote(stage, who, 3, 1, f"{who} has doubts")
    assert (stage.papers.find("is:disputed"), stage.standings.current().unanimous()) == ([1], {2: "exclude"})
