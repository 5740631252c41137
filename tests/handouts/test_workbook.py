"""A reviewer's workbook, filled in and received."""

from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from annotator import AnnotatorError, Project
from annotator.core.purposes import Purpose
from tests.handouts.looking import acting_as, answers, ratings, seen_by
from tests.handouts.spreadsheet import Spreadsheet


@pytest.fixture
def sheet(send):
    return lambda reviewer="Ann": Spreadsheet(send(reviewer, ".xlsx"))


def test_bids_and_conflicts_of_interest_come_from_drop_down_lists(bidding, sheet):
    ann = sheet()
    assert [ann.choices("Bid"), ann.choices("Conflict of interest")] == [
        ["Want", "Willing", "Rather not"],
        ["yes", "no"],
    ]
    ann.fills(1, {"Bid": "Want"}).fills(2, {"Bid": "rather not ", "Conflict of interest": "no"})
    report = bidding.exchange.receive([ann.fills(3, {"Conflict of interest": "yes"}).saves()])
    assert (str(report), report.deliveries[0].reviewer) == ("Received 2 bids, 1 declared conflict", "Ann")
    assert [seen_by(bidding, "Ann", number).your_bid for number in (1, 2, 3)] == [2, -2, 0]


def test_a_whole_review_arrives_and_the_next_workbook_carries_on_from_it(with_form, sheet):
    ann = sheet()
    assert [ann.choices("Rating"), ann.choices("Track")] == [[1, 2, 3, 4, 5], ["Theory, mostly", "Practice"]]
    form = {"Confidence": 2, "Track": "Theory, mostly", "Topics": "walls; Owls", "Doubts": "none", "Size": 12.5}
    form |= {"Prize": False, "Seen": date(2026, 3, 1), "Code": "https://example.org"}
    ann.fills(1, {"Rating": 4, "Comment": "=1+1", "Tags": "owls; Night", "Note": "a\r\nb", **form})
    with_form.exchange.receive(
        [ann.fills(2, {"Comment": "Later", "Tags": "Owls"}).fills(3, {"Decline": "yes"}).saves()]
    )
    paper = seen_by(with_form, "Ann", 1)
    assert (paper.your_rating.comment, paper.tags, paper.notes[0].text) == ("=1+1", ("Night", "owls"), "a\nb")
    assert answers(with_form, 1) == form | {"Topics": ("Owls", "Walls"), "Seen": "2026-03-01"}

    again = sheet()
    shown = [again.cell(1, "Rating"), again.cell(1, "Comment"), again.cell(2, "Comment")]
    assert [(cell.value, cell.data_type) for cell in shown] == [(4, "n"), ("=1+1", "s"), ("Later", "s")]
    assert not with_form.exchange.receive([again.saves(), again.path]).changed
    with_form.exchange.receive([again.fills(1, {"Rating": None, "Tags": "night", "Size": None}).saves()])
    assert (ratings(with_form), seen_by(with_form, "Ann", 1).tags) == ({}, ("Night",))
    assert "Size" not in answers(with_form, 1) and sheet().cell(1, "Comment").value == "=1+1"


def test_saves_of_one_workbook_give_the_last_word_in_any_order_and_however_often(committee, sheet, tmp_path):
    committee.rounds.change(blind=False)
    with acting_as(committee, "Ann"):
        committee.ratings.set(4, 2)
    ann = sheet()
    first = ann.fills(1, {"Rating": 1, "Tags": "a; b"}).fills(2, {"Rating": 2}).fills(4, {"Rating": 5}).saves(1)
    second = ann.fills(1, {"Rating": 3}).fills(3, {"Rating": 3}).saves(2)
    third = ann.fills(1, {"Rating": 5}).fills(4, {"Rating": 2}).saves(3)
    for order in permutations([first, second, third]):
        report = committee.exchange.receive(order)
        assert (ratings(committee), report.conflicts) == ({1: 5, 2: 2, 3: 3, 4: 2}, 0)
        assert not committee.exchange.receive(order).changed
        committee.history.undo()
        assert ratings(committee) == {4: 2}


def test_an_empty_cell_takes_nothing_from_an_earlier_save_but_none_does(committee, sheet):
    ann = sheet()
    committee.exchange.receive([ann.fills(1, {"Rating": 1, "Tags": "a; b"}).fills(2, {"Rating": 2}).saves(1)])
    report = committee.exchange.receive(
        [ann.fills(1, {"Rating": "none", "Tags": "b"}).fills(2, {"Rating": None}).saves(2)]
    )
    assert (ratings(committee), seen_by(committee, "Ann", 1).tags) == ({2: 2}, ("b",))
    assert "filled cells of 1 paper (no. 2) that are empty now" in report.warnings[0]


def test_an_answer_from_elsewhere_or_from_a_save_of_the_same_second_is_a_conflict(committee, sheet):
    committee.rounds.change(blind=False)
    ann = sheet()
    with acting_as(committee, "Ann"):
        committee.ratings.set([1, 3], 4)
    saves = [ann.fills(1, {"Rating": 2}).fills(2, {"Rating": rating}).saves(1) for rating in (1, 5)]
    assert committee.exchange.receive(saves).conflicts == 2 and not committee.exchange.receive(saves).changed
    assert ratings(committee) == {1: [2, 4], 2: [1, 5], 3: 4}
    again = sheet()
    assert again.cell(1, "Abstract").value.startswith("Rating: you gave 2 and 4; give it again.")
    assert committee.exchange.receive([again.fills(1, {"Rating": 3}).fills(2, {"Rating": 1}).saves(2)]).conflicts == 0


def test_two_chairs_who_received_different_saves_agree_afterwards(committee, sheet, tmp_path):
    ann = sheet()
    first, second = ann.fills(1, {"Rating": 1}).saves(1), ann.fills(1, {"Rating": 5}).saves(2)
    committee.exchange.send(tmp_path / "other.annot")
    committee.exchange.receive([first, second])
    with Project.open(tmp_path / "other.annot", reviewer="chair") as other:
        other.exchange.receive([second])
        other.exchange.receive([committee.path])
        committee.exchange.receive([other.path])
        assert ratings(other) == ratings(committee) == {1: 5}


def test_rows_may_be_sorted_or_deleted_and_what_is_not_asked_is_named(committee, sheet):
    with acting_as(committee, "Ann"):
        committee.ratings.set(1, 4)
    ann = sheet().fills(2, {"Rating": 2}).fills(4, {"Rating": 5})
    ann.papers.move_range("A5:Z5", rows=-3)
    ann.papers["Z1"], ann.papers["Z2"] = "My score", 7
    ann.papers.insert_rows(1, 2)
    ann.papers.title = "Mine"
    report = committee.exchange.receive([ann.saves()])
    assert ratings(committee) == {1: 4, 2: 2, 4: 5} and "does not ask: “My score”" in report.warnings[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda ann: ann.papers.delete_cols(3), "has lost the hidden column “id”"),
        (lambda ann: ann.book.remove(ann.book["For Annotator"]), "has lost its hidden sheet"),
        (lambda ann: ann.book["For Annotator"].cell(2, 1, "H4sIAAAA"), "that was altered"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_whole_with_its_cause(committee, sheet, spoil, cause):
    ann = sheet().fills(1, {"Rating": 4})
    spoil(ann)
    with pytest.raises(AnnotatorError, match=cause):
        committee.exchange.receive([ann.saves()])
    assert not ratings(committee)


def test_a_row_that_cannot_be_used_is_named_and_held_back_until_it_is_corrected(committee, sheet):
    ann = sheet()
    committee.exchange.receive([ann.fills(2, {"Rating": 3}).saves(1)])
    ann.fills(1, {"Rating": 4}).fills(2, {"Rating": 4.5}).fills(3, {"Rating": 2, "id": None}).fills(
        4, {"Comment": "Hm"}
    )
    report = committee.exchange.receive([ann.saves(2)])
    assert (ratings(committee), report.held_back, report.can_be_taken) == ({1: 4, 2: 3}, 2, 0)
    causes = ["row 3. “4.5” is not on the scale of “Rating”", "row 4. It is the row of no paper", "a rating: no. 4"]
    assert all(cause in warning for cause, warning in zip(causes, report.warnings, strict=False))
    committee.exchange.receive([ann.fills(2, {"Rating": 5}).saves(3)])
    assert ratings(committee) == {1: 4, 2: 5}


def test_the_chair_is_told_which_papers_have_lost_a_reviewer(committee, sheet):
    filled = sheet().fills(1, {"Decline": "yes"}).fills(3, {"Conflict of interest": "yes"}).saves()
    assert committee.exchange.receive([filled]).advice[0].startswith("Ann cannot review 2 papers (no. 1, 3).")


def test_a_workbook_is_read_as_its_questions_were_when_it_went_out(with_form, sheet):
    ann = sheet().fills(1, {"Confidence": 3, "Doubts": "Few"})
    with_form.fields.define("Confidence", scale="1-10")
    with_form.fields.save(replace(with_form.fields.all().existing("Doubts"), name="Worries"))
    assert "Kept but not counted: 1 answer" in with_form.exchange.receive([ann.saves()]).warnings[0]
    assert answers(with_form, 1)["Worries"] == "Few"


def test_a_question_may_be_called_like_a_column(committee, sheet):
    committee.fields.define("Note", "text", form=True)
    committee.exchange.receive([sheet().fills(1, {"Note": "Mine", "Note (question)": "Asked"}).saves()])
    assert (answers(committee, 1), seen_by(committee, "Ann", 1).notes[0].text) == ({"Note": "Asked"}, "Mine")


def test_a_vote_takes_its_reason(project, sheet):
    project.purposes.start(Purpose.REVIEW)
    project.reviewers.add("Ann")
    project.exchange.receive(
        [sheet().fills(1, {"Rating": "Include"}).fills(2, {"Reason": "Off topic", "Comment": "No"}).saves()]
    )
    assert ratings(project) == {1: "include", 2: "exclude"}
    assert [sheet().cell(2, column).value for column in ("Reason", "Comment")] == ["Off topic", "No"]


def test_the_discussion_has_a_sheet_and_takes_a_comment_and_the_leads_summary(committee, sheet):
    with acting_as(committee, "Bo"):
        committee.ratings.set(3, 2, "Thin")
    committee.discussions.start()
    committee.discussions.set_lead(3, "Ann")
    ann = sheet()
    assert list(ann.book["Discussion"].values)[1][2:] == ("Bo", "Review", "new", "Rating: 2 Weak reject\nThin")
    first = ann.fills(3, {"Add to the discussion": "Nope", "Summary": "Close."}).fills(4, {"Summary": "Mine?"}).saves(1)
    report = committee.exchange.receive([first, ann.fills(3, {"Add to the discussion": "No"}).saves(2)])
    paper = committee.papers.get(3)
    assert [own.text for own in (*paper.comments, *paper.summaries)] == ["No", "Close."]
    assert "Left out “Summary” in row 5" in report.warnings[0] and not committee.papers.get(4).summaries


def test_taking_back_a_conflict_of_interest_that_the_chair_noted_is_held_back(committee, sheet):
    with acting_as(committee, "Ann"):
        committee.ratings.set(1, 5)
    committee.stances.set_conflict(1, "Ann")
    assert committee.exchange.receive([sheet().fills(1, {"Conflict of interest": "no"}).saves()]).held_back == 1


def test_only_a_file_without_work_is_written_over(committee, sheet, write, tmp_path):
    ann = sheet()
    committee.exchange.send(ann.path, "Ann")
    committee.exchange.send(tmp_path / "a.html", "Ann")
    assert committee.exchange.send(tmp_path / "a.html", "Ann") == 4
    for taken in (ann.fills(1, {"Rating": 4}).saves(), write("mine.html", "<p>Mine"), write("mine.xlsx", "Mine")):
        with pytest.raises(AnnotatorError, match="may hold somebody’s work"):
            committee.exchange.send(taken, "Ann")
    with pytest.raises(AnnotatorError, match="made for one reviewer"):
        committee.exchange.send(tmp_path / "all.html")


def test_it_goes_only_into_its_own_project_and_its_own_reviewers_copy(committee, sheet, send):
    filled = sheet().fills(1, {"Rating": 4}).saves()
    with (
        Project.create(filled.with_name("another.annot")) as another,
        pytest.raises(AnnotatorError, match="another project"),
    ):
        another.exchange.receive([filled])
    with Project.open(send("Bo", ".annot")) as bo, pytest.raises(AnnotatorError, match="another reviewer’s"):
        bo.exchange.receive([filled])
    with Project.open(send("Ann", ".annot")) as ann:
        ann.exchange.receive([filled])
        assert len(ann.papers.queue()) == 3
