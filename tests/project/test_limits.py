"""Input that is far larger or odder than what people bring gets an answer, and blocks nothing."""

import math

import pytest

from annotator import AnnotatorError
from annotator.core.notes.markdown import defused
from annotator.core.query.fields import FIELD_TYPES
from annotator.core.query.parser import LONGEST_FIELD_VALUE, LONGEST_QUERY
from annotator.project.annotating.notes import LONGEST_NOTE

LONG_QUERIES = {
    "one word": "a" * 190_000,
    "a stem": "a" * 190_000 + "*",
    "a phrase": '"' + "owls hunt " * 19_000 + '"',
    "words": " ".join(f"w{number}" for number in range(3_000)),
    "alternatives": " OR ".join(f"w{number}" for number in range(3_000)),
    "exclusions": " ".join(f"-tag:t{number}" for number in range(3_000)),
    "ids": " OR ".join(f"id:p{number:012}" for number in range(3_000)),
    "brackets": "(" * 50_000 + "owls" + ")" * 50_000,
    "negations": "-" * 40_000 + "dodos",
    "Chinese": "蜜蜂" * 50_000,
}


@pytest.mark.parametrize("name", LONG_QUERIES)
def test_a_long_query_is_answered(project, name):
    expected = {"exclusions": 6, "brackets": 1}.get(name, 0)
    assert len(project.papers.find(LONG_QUERIES[name])) == expected


@pytest.mark.parametrize("field", FIELD_TYPES)
@pytest.mark.parametrize("letter", ["a", "9", "%", "蜜"])
def test_a_fields_value_is_searched_for_up_to_its_limit(project, field, letter):
    assert project.papers.find(f"{field}:{letter * LONGEST_FIELD_VALUE}") == []
    with pytest.raises(AnnotatorError, match="at most 1,000 characters"):
        project.papers.find(f"{field}:{letter * 60_000}")


@pytest.mark.parametrize(
    ("edit", "limit"),
    [
        (lambda project: project.searches.save("Long", "a" * (LONGEST_QUERY + 1)), "200,000 characters"),
        (lambda project: project.notes.set(1, "a" * (LONGEST_NOTE + 1)), "5,000,000 characters"),
        (lambda project: project.rounds.add("Fine", "0-101"), "101 points"),
        (lambda project: project.rounds.change(scale="1-999"), "101 points"),
        (lambda project: project.assignments.top_up(3_000_000_000), "10,000 reviewers"),
        (lambda project: project.stances.bid(1, math.nan), "bid"),
        (lambda project: project.stances.bid(1, math.inf), "bid"),
    ],
)
def test_a_value_past_its_limit_is_refused_and_nothing_is_stored(project, edit, limit):
    before = project.history.last_change()
    with pytest.raises(AnnotatorError, match=limit):
        edit(project)
    assert project.history.last_change() == before


@pytest.mark.parametrize("bid", ["nan", "inf", "1e999"])
def test_a_file_of_bids_with_no_number_is_refused_by_its_line(project, ids, write, bid):
    project.reviewers.add("Ann")
    with pytest.raises(AnnotatorError, match="line 2"):
        project.stances.import_bids(write("bids.csv", f"paper,reviewer,bid\n{ids[0]},Ann,{bid}\n"))


def test_a_long_run_of_backslashes_is_defused():
    """It would take hours if each backslash started a search of its own."""
    run = "\\" * 1_000_000
    assert defused(f"{run} {run}<b>") == f"{run} {run}\\<b>"
