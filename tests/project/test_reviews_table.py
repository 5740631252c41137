"""The table of reviews goes out, and comes back filled in."""

import pytest

from annotator import AnnotatorError, Project
from annotator.formats.readers import workbook
from tests.made_up import read_csv

HEADER = "id,reviewer,rating,Novelty,Design,Summary"


@pytest.fixture
def chair(conference):
    conference.fields.define("Novelty", scale="1-5", form=True, required=True)
    conference.fields.define("Design", "choices", options=["Trial", "Cohort"], form=True)
    conference.fields.define("Summary", form=True, long=True)
    conference.fields.define("Effect", "number", form=True)
    conference.fields.define("Comment", "date", form=True)
    conference.reviewers.add("Ann <ann@example.org>", "Bo")
    conference.assignments.add([1, 2], "Ann")
    return conference


def reviews(project):
    return [
        (
            paper.number,
            [(r.reviewer, r.value, r.comment) for r in paper.ratings],
            [(a.reviewer, a.value) for a in paper.answers],
        )
        for paper in project.papers.each(project.papers.find())
        if paper.ratings or paper.answers
    ]


def test_there_is_a_row_for_each_assignment_and_a_column_for_each_question(chair, tmp_path):
    chair.answers.set(3, "Novelty", 4)
    assert chair.exports.save(tmp_path / "out.csv", "reviews") == 3
    rows = read_csv(tmp_path / "out.csv")
    assert (
        ",".join(rows[0])
        == "id,short_id,heading,round,reviewer,rating,comment,Novelty,Design,Summary,Effect,answer:Comment"
    )
    assert [(row["short_id"], row["reviewer"], row["Novelty"]) for row in rows] == [
        ("S-1", "Ann", ""),
        ("S-2", "Ann", ""),
        ("S-3", "chair", "4"),
    ]


@pytest.mark.parametrize(("name", "options"), [("out.csv", {}), ("out.csv", {"semicolons": True}), ("out.xlsx", {})])
def test_what_goes_out_comes_back_the_same(chair, tmp_path, name, options):
    chair.exchange.send(tmp_path / "before.annot")
    chair.reviewers.act_as("Ann")
    chair.ratings.set(1, 2, "- thin; “very”")
    given = {
        "Novelty": 4,
        "Design": "Cohort; Trial",
        "Summary": '=A1\n\n"none"',
        "Effect": -1.234,
        "Comment": "2026-03-04",
    }
    chair.answers.set_each([(1, question, value) for question, value in given.items()])
    chair.reviewers.act_as("chair")
    chair.exports.save(tmp_path / name, "reviews", **options)
    assert not chair.reviews.import_file(tmp_path / name)
    with Project.open(tmp_path / "before.annot", reviewer="chair") as before:
        assert (before.reviews.import_file(tmp_path / name).papers, reviews(before)) == (1, reviews(chair))
        before.history.undo()
        assert reviews(before) == []


@pytest.mark.parametrize("name", ["ratings.csv", "ratings.xlsx"])
def test_the_table_of_ratings_is_taken_too(chair, tmp_path, name):
    chair.ratings.set(1, 5, "Fine")
    chair.exports.save(tmp_path / name, "ratings")
    chair.history.undo()
    changed = chair.reviews.import_file(tmp_path / name)
    assert (reviews(chair), changed.remarks) == ([(1, [("chair", 5, "Fine")], [])], ())


def test_every_fault_is_named_with_its_line_and_nothing_is_applied(chair, write):
    lines = ['S-1,Ann,4,4,Trial,"Two\nlines"', "S-9,Ann,4,4,,", "S-2,Zed,4,4,,", "S-2,Ann,9,4,,", "S-2,Ann,4,6,,"]
    lines += ["S-2,Ann,4,4,Survey,", "S-1,Ann,3,,,", "S-3,,4,,,"]
    with pytest.raises(AnnotatorError) as refusal:
        chair.reviews.import_file(write("filled.csv", "\n".join([HEADER, *lines])))
    causes = [
        "“S-9”",
        "“Zed”",
        "“9” is not on",
        "“6” is not on the scale of “Novelty”",
        "“Survey”",
        "line 2",
        "no reviewer",
    ]
    *faults, last = str(refusal.value).splitlines()
    for line, (fault, cause) in enumerate(zip(faults, causes, strict=True), 4):
        assert fault.startswith(f"filled.csv, line {line}: ") and cause in fault
    assert (last, reviews(chair)) == ("Nothing was applied.", [])


def test_an_empty_cell_changes_nothing_and_none_clears_what_is_no_text(chair, write):
    chair.reviews.import_file(write("a.csv", f"{HEADER},comment\nS-1,ann@example.org,4,4,Trial,Good,Why"))
    changed = chair.reviews.import_file(write("b.csv", f"{HEADER},Mood\nS-1,Ann,5,,none,none,calm"))
    assert reviews(chair) == [(1, [("Ann", 5, "Why")], [("Ann", 4), ("Ann", "none")])]
    assert changed.remarks[0].startswith("Line 2 replaced") and changed.remarks[1].endswith("no form asks: “Mood”.")


def test_only_the_chair_changes_other_peoples_reviews(chair, write):
    chair.reviews.import_file(write("a.csv", f"{HEADER}\nS-1,Ann,4,,,"))
    chair.reviewers.act_as("Bo")
    assert chair.reviews.import_file(write("b.csv", f"{HEADER}\nS-1,Ann,4,,,\nS-1,Bo,2,,,")).papers == 1
    with pytest.raises(AnnotatorError, match="Only the chair"):
        chair.reviews.import_file(write("c.csv", f"{HEADER}\nS-1,Ann,1,,,"))


def test_a_workbook_for_one_reviewer_has_their_rows_the_form_and_their_abstracts_alone(chair, tmp_path):
    chair.answers.set(3, "Summary", "Private doubts")
    assert chair.exports.save(tmp_path / "ann.xlsx", "reviews", reviewer="ann") == 2
    sheets = workbook.sheets((tmp_path / "ann.xlsx").read_bytes())
    assert (list(sheets), len(sheets["abstracts"])) == (["reviews", "form", "abstracts"], 3) and "doubts" not in str(
        sheets
    )
    assert sheets["form"][2][1:4] == ["Novelty", "1; 2; 3; 4; 5", "required"]


def test_a_table_that_went_out_before_the_form_changed_is_read_with_a_caution(chair, write):
    chair.fields.define("Novelty", scale="1-10", rename="Originality")
    (caution,) = chair.reviews.import_file(write("old.csv", f"{HEADER}\nS-1,Ann,,5,,")).remarks
    assert "read on 1-10, but once had 1-5" in caution and reviews(chair) == [(1, [], [("Ann", 5)])]
