"""A stage follows the round before it, and nothing is called included until the last stage says so."""

import pytest

from annotator import Project
from annotator.core.report.diagram import Diagram
from tests.made_up import read_csv


@pytest.fixture
def review(forty):
    """Of 21 included papers, the full-text stage has included 12, excluded 7 and left 2."""
    forty.decisions.set(range(1, 22), "include")
    forty.decisions.set(range(22, 38), "exclude")
    forty.decisions.set(38, "maybe")
    forty.rounds.add("Full text", "three-way", forty.rounds.included())
    forty.decisions.set(range(1, 13), "include")
    forty.decisions.set(range(13, 20), "exclude", "Wrong population")
    return forty


def awaiting(project):
    return project.papers.find("is:awaiting")


def test_every_count_list_and_export_agrees_on_what_is_included(review, tmp_path):
    flow = review.statistics.report().flow
    assert (flow.included, flow.awaiting, flow.maybe, flow.undecided) == (12, 2, 1, 2)
    assert [(stage.screened, stage.excluded) for stage in flow.stages] == [(40, 16), (21, 7)]
    assert len(review.papers.find("decision:include")) == review.papers.totals().decided["include"] == 12
    review.exports.save(tmp_path / "all.csv")
    rows = [(row["decision"], row["awaiting"]) for row in read_csv(tmp_path / "all.csv")]
    assert (rows.count(("include", "")), rows[19:21]) == (12, [("", "Full text")] * 2)


def test_the_diagram_names_a_stage_that_is_not_known_to_read_full_texts(review):
    boxes = {str(box.lines[0]): len(box.papers) for _, box in Diagram(review.reports.prisma()).boxes}
    assert boxes["Reports assessed for eligibility in “Full text” (n = 21)"] == 21
    assert (boxes["Studies included in review (n = 12)"], boxes["Reports awaiting a decision (n = 2)"]) == (12, 2)


def test_a_paper_that_is_included_later_joins_the_stage_and_leaves_when_that_is_undone(review):
    review.rounds.use("Round 1")
    review.decisions.set([38, 39], "include")
    assert (awaiting(review), review.statistics.report().flow.included) == ([20, 21, 38, 39], 12)
    review.rounds.use("Full text")
    assert review.papers.queue() == [20, 21, 38, 39]
    review.history.undo()
    assert (awaiting(review), review.papers.queue(), review.check().ok) == ([20, 21], [20, 21], True)


def test_a_reviewers_file_has_the_papers_that_joined_later(review, tmp_path):
    review.reviewers.add("Ann")
    review.rounds.use("Round 1")
    review.decisions.set(39, "include")
    review.rounds.use("Full text")
    review.exchange.send(tmp_path / "ann.annot", "Ann")
    with Project.open(tmp_path / "ann.annot") as hers:
        assert len(hers.papers.queue()) == 3


def test_pilots_and_shortlists_are_no_stages(forty):
    forty.decisions.set([1, 2], "include")
    forty.rounds.add("Pilot", papers=[2, 3])
    forty.shortlists.nominate([1, 2])
    assert (awaiting(forty), forty.statistics.report().flow.included) == ([], 2)


def test_undoing_the_start_of_a_stage_gives_the_inclusions_back(forty):
    forty.decisions.set([1, 2], "include")
    forty.rounds.add("Full text", papers=forty.rounds.included())
    assert forty.papers.find("decision:include") == []
    forty.history.undo()
    assert forty.papers.find("decision:include") == [1, 2]


def test_a_late_inclusion_that_is_made_from_within_the_stage_has_to_pass_it_too(review):
    assert review.decisions.set([22, 38, 39], "include").label == "Included 3 papers in “Round 1”"
    assert (awaiting(review), review.statistics.report().flow.included) == ([20, 21, 22, 38, 39], 12)
    assert review.decisions.set([20, 40], "exclude").label == "Excluded 2 papers, some in “Round 1”"
    assert [review.papers.get(number).decided_in for number in (20, 40)] == ["Full text", "Round 1"]
    review.decisions.set(review.papers.find(), None)
    assert len(review.papers.find("decision:exclude")) == 16


def test_a_decision_that_a_later_round_overrules_says_so(review):
    review.rounds.use("Round 1")
    assert review.decisions.set(1, "exclude").label == "Excluded 1 paper, but a later round’s decision stands for 1"


def test_the_export_also_has_the_current_rounds_own_decisions(review, tmp_path):
    review.rounds.use("Round 1")
    review.exports.save(tmp_path / "all.csv")
    assert [row["round_decision"] for row in read_csv(tmp_path / "all.csv")].count("include") == 21


def test_a_paper_that_was_screened_is_not_counted_as_removed_before_screening(review):
    review.papers.trash([20, 40])
    flow = review.statistics.report().flow
    assert (flow.removed, flow.removed_late) == (2, 1)
