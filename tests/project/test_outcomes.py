"""A round's named outcomes: giving them, changing them, and keeping them from reviewers."""

from dataclasses import replace

import pytest

from annotator import AnnotatorError, Project
from annotator.core.outcomes import Outcome
from annotator.core.verdicts import Decision
from tests.made_up import papers, read_csv

INCLUDE, MAYBE, EXCLUDE = Decision


@pytest.fixture
def committee(project):
    project.outcomes.set([Outcome("Oral", INCLUDE, 1), Outcome("Poster", INCLUDE), Outcome("Desk reject", EXCLUDE)])
    project.decisions.set(1, "oral", "Strong")
    project.decisions.set([2, 3], "Poster")
    return project


def decided(project):
    return [(paper.decision, paper.outcome) for paper in papers(project) if paper.decision]


def change(project, name, /, **changes):
    return project.outcomes.set(
        [replace(own, **changes) if own.name == name else own for own in project.outcomes.all()]
    )


def test_an_outcome_counts_as_its_word_in_totals_searches_and_exports(committee, tmp_path):
    committee.decisions.set(4, "desk_reject")
    totals = committee.papers.totals()
    assert (totals.decided[INCLUDE], totals.outcomes) == (3, {"Oral": 1, "Poster": 2, "Desk reject": 1})
    queries = [
        "outcome:ORAL",
        "outcome:post*",
        'outcome:"Desk reject"',
        "outcome:none",
        "outcome:%",
        "decision:include",
    ]
    assert [committee.papers.find(query) for query in queries] == [[1], [2, 3], [4], [5, 6], [], [1, 2, 3]]
    committee.exports.save(tmp_path / "out.csv")
    rows = [(row["decision"], row["outcome"]) for row in read_csv(tmp_path / "out.csv")]
    assert rows[::2] == [("include", "Oral"), ("include", "Poster"), ("", "")]
    assert committee.papers.history(1)[-1].text == "Decided Oral (include): Strong"
    assert committee.check().ok


def test_a_plain_word_keeps_an_outcome_and_means_the_only_one(committee):
    committee.decisions.set([1, 4], "include")
    committee.decisions.set(2, "exclude")
    committee.decisions.set_each({5: EXCLUDE, 6: INCLUDE}, outcomes=["Poster"])
    assert [outcome for _, outcome in decided(committee)] == [
        "Oral",
        "Desk reject",
        "Poster",
        "",
        "Desk reject",
        "Poster",
    ]
    assert committee.papers.totals().without_outcome[INCLUDE] == 1


def test_reasons_and_outcomes_change_without_losing_each_other(committee):
    committee.decisions.set(1, "Poster")
    committee.decisions.set_reason(2, "Sound")
    committee.decisions.set(3, "include", "Novel")
    assert [(own.outcome, own.reason) for own in papers(committee)[:3]] == [
        ("Poster", reason) for reason in ("Strong", "Sound", "Novel")
    ]


def test_going_over_a_quota_is_said_and_allowed(committee):
    assert committee.decisions.set(2, "Oral").remarks == ("“Oral” has 2 papers, which is 1 over its quota.",)
    assert committee.outcomes.counts()["Oral"] == 2
    assert committee.decisions.set(2, "Poster").remarks == ()


def test_a_renamed_outcome_keeps_its_papers_from_a_newcomer_with_its_old_name(committee):
    change(committee, "Oral", name="Talk")
    committee.outcomes.set([*committee.outcomes.all(), Outcome("Oral", INCLUDE)])
    assert (committee.papers.find("outcome:talk"), committee.papers.find("outcome:oral")) == ([1], [])


def test_a_removed_outcome_leaves_its_decisions_and_comes_back_by_name(committee):
    oral, _, reject = committee.outcomes.all()
    assert "2 papers has no outcome" in committee.outcomes.set([oral, reject]).remarks[0]
    assert decided(committee) == [(INCLUDE, "Oral"), (INCLUDE, ""), (INCLUDE, "")]
    assert committee.papers.find("outcome:poster") == []
    committee.outcomes.set([oral, Outcome("poster", INCLUDE), reject])
    assert committee.papers.find("outcome:poster") == [2, 3]


def test_papers_follow_what_their_outcome_counts_as_in_one_step(committee):
    before = decided(committee)
    change(committee, "Oral", counts_as=MAYBE)
    assert (decided(committee)[0], committee.papers.get(1).reason) == ((MAYBE, "Oral"), "Strong")
    committee.history.undo()
    assert decided(committee) == before


def test_two_outcomes_from_two_copies_are_a_conflict_until_it_is_decided_again(committee, tmp_path):
    committee.exchange.send(copy := tmp_path / "copy.annot")
    with Project.open(copy, reviewer="chair") as other:
        other.decisions.set(4, "Oral")
        other.decisions.set(5, "include")
    committee.decisions.set([4, 5], "Poster")
    assert committee.exchange.receive([copy]).conflicts == 1
    paper = committee.papers.get(4)
    assert (paper.decision, paper.outcome, paper.conflicts) == (None, "", ("decision",))
    assert committee.papers.get(5).outcome == "Poster"
    committee.decisions.set(4, "Oral")
    assert (committee.papers.find("is:conflict"), committee.papers.get(4).outcome) == ([], "Oral")


def test_a_decision_from_before_its_outcome_changed_sides_keeps_its_word(committee, tmp_path):
    committee.exchange.send(copy := tmp_path / "copy.annot")
    with Project.open(copy, reviewer="chair") as other:
        other.decisions.set(4, "Poster")
    change(committee, "Poster", counts_as=EXCLUDE)
    committee.exchange.receive([copy])
    assert (decided(committee)[3], committee.papers.find("outcome:poster")) == ((INCLUDE, ""), [2, 3])


def test_a_reviewers_file_has_no_trace_of_outcomes(committee, tmp_path):
    committee.reviewers.add("Ann")
    committee.assignments.top_up(1)
    committee.exchange.send(sent := tmp_path / "ann.annot", "Ann")
    traces = [trace for own in committee.outcomes.all() for trace in (own.name, own.id)]
    assert [trace for trace in traces if trace.encode() in sent.read_bytes()] == []


def test_whoever_has_a_conflict_of_interest_cannot_find_or_count_the_outcome(committee):
    committee.reviewers.add("Ann")
    committee.stances.set_conflict([1], "Ann", conflict=True)
    committee.reviewers.act_as("Ann")
    assert (committee.papers.get(1).outcome, committee.papers.find("outcome:oral")) == ("", [])
    assert committee.outcomes.counts()["Oral"] == 0
    with pytest.raises(AnnotatorError, match="Only the chair"):
        change(committee, "Poster", name="Short")


@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([Outcome(" ", INCLUDE)], "printable"),
        ([Outcome("None", INCLUDE)], "already means"),
        ([Outcome("Include", EXCLUDE)], "already means"),
        ([Outcome("Oral", INCLUDE), Outcome("ORAL", MAYBE)], "Two outcomes"),
        ([Outcome("Oral", INCLUDE, -1)], "quota"),
        ([Outcome("Oral", "accept")], "cannot count as"),
    ],
)
def test_unfit_outcomes_are_refused(project, outcomes, cause):
    with pytest.raises(AnnotatorError, match=cause):
        project.outcomes.set(outcomes)


def test_a_deadline_is_a_day(project):
    project.rounds.change(deadline="4 March 2027")
    with pytest.raises(AnnotatorError, match="not a day"):
        project.rounds.change(deadline="2027-03")
    assert project.rounds.current().deadline == "2027-03-04"
    project.rounds.change(deadline="")
    assert project.rounds.current().due is None
