"""Reviewers, bids, conflicts of interest and votes, in the files that conference systems and people really write."""

import pytest

from annotator import AnnotatorError
from annotator.project.library.inputs import pasted
from tests.formats.samples import workbook
from tests.made_up import papers

HOTCRP = """paper,title,given_name,family_name,email,conflict,preference
1,Owls,Ann,Lee,ann@example.org,conflict,
1,Owls,Bo,Roy,bo@example.org,,-5
2,Tides,Bo,Roy,bo@example.org,,10
"""
EASYCHAIR = "member #,member name,submission #,bid\n1,Ann Lee,1,conflict\n2,Bo Roy,1,no\n2,Bo Roy,2,yes\n"
CMT = "Paper ID\tReviewer Email\tBid\tConflict\n1\tann@example.org\tNot Entered\tYes\n"
CMT += "1\tbo@example.org\t1 - Not Willing\tNo\n2\tbo@example.org\t4 - Eager\tNo\n"


@pytest.fixture
def committee(empty):
    empty.sources.import_text("ID,Title\n1,How owls hunt\n2,Tides and mills\n")
    empty.reviewers.add("Ann Lee <ann@example.org>", "Bo Roy <bo@example.org>")
    return empty


def people(project):
    return [(person.name, person.email, person.capacity) for person in project.reviewers.all() if person.assignable]


def conflicts(project):
    return [paper.conflicts_of_interest for paper in papers(project)]


def test_a_name_with_an_address_is_a_name_and_an_email(committee):
    (remark,) = committee.reviewers.add("Ann Lee <ann@example.net>, Bo Roy <bo@example.org>").remarks
    assert remark.startswith("Ann Lee was here already, as ann@example.org")
    assert people(committee) == [("Ann Lee", "ann@example.net", None), ("Bo Roy", "bo@example.org", None)]


@pytest.mark.parametrize("text", [HOTCRP, EASYCHAIR, CMT], ids=["HotCRP", "EasyChair", "CMT"])
def test_bids_bring_their_conflicts_of_interest(committee, write, text):
    assert committee.stances.import_bids(write("bids.csv", text)).label == "Imported 2 bids and 1 conflict of interest"
    assert conflicts(committee) == [("Ann Lee",), ()]
    committee.reviewers.act_as("Bo Roy")
    assert [paper.your_bid > 0 for paper in papers(committee)] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        HOTCRP,
        EASYCHAIR,
        "paper,email,preference\n1,ann@example.org,-100\n2,bo@example.org,3\n",
        "paper,reviewer,conflict\n1,Ann Lee,x\n2,Bo Roy,\n",
        "paper,action,email\n1,conflict,ann@example.org\n2,primary,bo@example.org\n",
        "paper,first,last,email,conflicttype\n1,Ann,Lee,ann@example.org,Advisor/advisee\n2,Bo,Roy,bo@example.org,none\n",
    ],
    ids=range(6),
)
def test_only_the_conflicts_of_interest_are_taken_from_a_file_that_has_more(committee, write, text):
    (remark,) = committee.stances.import_conflicts(write("a.csv", text)).remarks
    assert conflicts(committee) == [("Ann Lee",), ()] and "state no conflict of interest" in remark


def test_a_name_stands_in_for_an_address_only_if_its_bearer_has_no_other(committee, write):
    committee.reviewers.add("Cy Wu")
    committee.stances.import_conflicts(write("a.csv", "paper,first,last,email\n2,Cy,Wu,cy@example.org\n"))
    assert conflicts(committee) == [(), ("Cy Wu",)]
    with pytest.raises(AnnotatorError, match=r"line 2.*has the address bo@example\.org"):
        committee.stances.import_conflicts(write("a.csv", "paper,first,last,email\n2,Bo,Roy,other@example.org\n"))


@pytest.mark.parametrize(
    "last", ["Total,7", "TOTAL:,7", "Grand total,7", "Total (2 reviewers),7", "Exported 2024-03-01,"]
)
def test_a_total_or_a_note_is_no_reviewer(empty, write, last):
    (remark,) = empty.reviewers.import_file(write("a.csv", f"name,capacity\nAnn,3\nBo,4\n{last}\n")).remarks
    assert people(empty) == [("Ann", "", 3), ("Bo", "", 4)] and remark.startswith("a.csv: Left out line 4")


@pytest.mark.parametrize(
    "content",
    [
        "capacity,name\n3,Sum Wong\n4,Ka Sum\n7,Total\n",
        "name,capacity,remarks\nSum Wong,3,checked\nKa Sum,4,checked\nTotal,7,checked\n",
        "capacity,last,first\n3,Wong,Sum\n4,Sum,Ka\n7,Total,\n",
    ],
)
def test_a_total_is_known_by_its_name_whatever_the_other_columns_hold(empty, write, content):
    (remark,) = empty.reviewers.import_file(write("a.csv", content)).remarks
    assert sorted(people(empty)) == [("Ka Sum", "", 4), ("Sum Wong", "", 3)]
    assert remark == "a.csv: Left out line 4, which is a total."


@pytest.mark.parametrize(
    "content",
    [
        "Ann Lee <ann@example.org>\n",
        "name\nAnn Lee <ann@example.org>\n",
        "#,first name,last name,email,role\n1,Ann,Lee,ann@example.org,PC member\n2,Ann,Lee,ann@example.org,chair\n",
        "Our committee\n\nFull name (as printed);E-mail\nAnn Lee;ann@example.org\n",
        "11,Ann Lee,ann@example.org,PC member\n",
        "# First Name\tMiddle Initial (optional)\tLast Name\tE-mail\nAnn\tQ\tLee\tann@example.org\n",
        "first,last,email,roles\nAnn,Lee,ann@example.org,pc\nCy,Wu,cy@example.org,sysadmin\n",
        workbook(About=[["Made up"]], People=[["Name", "Email"], ["Ann Lee", "ann@example.org"]]),
    ],
    ids=range(8),
)
def test_a_roster_in_the_shapes_that_chairs_keep(empty, write, content):
    empty.reviewers.import_file(write("a", content))
    assert people(empty) == [("Ann Lee", "ann@example.org", None)]


def test_an_open_quote_in_a_long_roster_is_refused_by_its_cause(empty, write):
    text = 'name,email\n"Ann,ann@example.org\n' + "Bo Roy,bo@example.org\n" * 10_000
    with pytest.raises(AnnotatorError, match="close its quotation marks"):
        empty.reviewers.import_file(write("a.csv", text))


def test_an_empty_roster_is_told_what_it_lacks(committee, write):
    with pytest.raises(AnnotatorError, match="a file that has reviewers in it"):
        committee.reviewers.import_file(write("a.csv", ""))
    with pytest.raises(AnnotatorError, match="a file that has bids in it"):
        committee.stances.import_bids(write("a.csv", "\n"))
    assert committee.reviewers.import_file(write("a.csv", "name\n")).remarks == ("a.csv lists no reviewers.",)


@pytest.mark.parametrize(
    "mail",
    [
        "id,reviewer,rating\n1.0,Ann Lee,5.0\n#2,Ann Lee,2\n",
        'Hi Bo,\n\n{filler}my "votes:\n\nid,reviewer,rating\n1,Ann Lee,5\n2,Ann Lee,2\n\nThanks, and bye,\nAnn',
        "On 3 May, Ann wrote:\n> id,reviewer,rating\n> 1,Ann Lee,5\n> 2,Ann Lee,2\n>\n> -- \n> 12 High St, Leeds",
        "id,reviewer,rating\n{0},Ann\nLee,5\nBest,\nid;reviewer;rating\n{1};Ann Lee;2\n555-1234",
        "id,reviewer,rating\n1,Ann Lee,5\n2,Ann Lee,2\n> id,reviewer,rating\n> 1,Ann Lee,1\n> 2,Ann Lee,2",
    ],
    ids=["spreadsheet", "greeting", "quoted", "wrapped", "corrected"],
)
def test_votes_are_found_in_an_email(committee, mail):
    committee.shortlists.nominate([1, 2])
    committee.voting.import_ballots([pasted(mail.format(*(p.id for p in papers(committee)), filler="Well.\n" * 40))])
    assert [list(place.votes.values()) for place in committee.voting.tally().places] == [[5], [2]]
    assert committee.voting.tally().cast == {"Ann Lee": 2, "Bo Roy": 0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("2,Ann Lee,five", "line 3"), ("{1},Ann Lee", "cut off"), ("3,Ann Lee,4", "“3”"), (",Ann Lee,4", "no paper")],
)
def test_a_faulty_vote_is_never_taken_for_a_greeting(committee, line, cause):
    committee.shortlists.nominate([1, 2])
    text = f"id,reviewer,rating\n1,Ann Lee,5\n{line}\n".format(*(p.id for p in papers(committee)))
    with pytest.raises(AnnotatorError, match=cause):
        committee.voting.import_ballots([pasted(text)])
