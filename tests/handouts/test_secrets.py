"""What must not be in a page or a workbook is in none of its bytes, however they are packed."""

import pytest

from annotator.core.purposes import Purpose
from tests.handouts.looking import acting_as, all_in

PAPERS = """id,title,abstract,authors,Contact,Track,url
1,Owls,Owls hunt voles by ear.,Quill Hidden,quill@example.org,Birds,https://example.org/Secret
2,Tides,Tides turn the mills.,Rook Hidden,rook@example.org,Seas,
3,Walls,Lichens date the walls.,Sage Hidden,sage@example.org,Stones,
4,Withheld kites,Kites lift cameras.,Tern Hidden,tern@example.org,Withheld air,
"""
NEVER = ["Hidden", "@example.org", "Withheld", "Secret"]
ONLY_IN_DISCUSSION = ["Bartholomew", "Shared comment", "Shared answer", "Shared remark"]


@pytest.fixture
def worked_on(empty, write):
    """Ann shares paper 1 with Bartholomew, has 2 to herself, and has found a conflict of interest with 3."""
    empty.sources.import_files([write("papers.csv", PAPERS)])
    empty.purposes.start(Purpose.COMMITTEE)
    empty.reviewers.add("Ann <ann@example.org>", "Bartholomew <bart@example.org>", "Secret Cyrus")
    empty.rounds.change(hides_authors=True)
    empty.fields.define("Track", shown=True)
    empty.fields.define("Doubts", "text", form=True)
    empty.fields.define("Secret field", "text")
    for name, papers in {"Ann": [1, 2, 3], "Bartholomew": [1, 3, 4], "Secret Cyrus": [1, 4]}.items():
        empty.assignments.add(papers, name)
    with acting_as(empty, "Ann"):
        empty.ratings.set([1, 3], 4, "Her own comment")
        empty.notes.set(1, "Secret, even from her page", private=True)
        empty.stances.set_conflict(3, "Ann")
    with acting_as(empty, "Bartholomew"):
        empty.ratings.set(1, 1, "Secret first thought")
        empty.ratings.set(1, 2, "Shared comment")
        empty.answers.set(1, "Doubts", "Shared answer")
        empty.discussions.comment(1, "Shared remark")
        empty.ratings.set([3, 4], 5, "Secret review")
        empty.discussions.comment(3, "Secret remark")
        empty.notes.set(1, "Secret note")
        empty.tags.add(1, "Secret tag")
    with acting_as(empty, "Secret Cyrus"):
        empty.ratings.set(1, 5, "Secret, since he has a conflict")
        empty.stances.set_conflict(1, "Secret Cyrus")
    empty.answers.set(1, "Secret field", "Secret value")
    empty.decisions.set(1, "exclude", "Secret reason")
    return empty


@pytest.mark.parametrize("ending", [".html", ".xlsx"])
def test_others_reviews_come_only_with_the_discussion_and_the_rest_never(worked_on, tmp_path, ending):
    def found(words):
        worked_on.exchange.send(file := tmp_path / f"for her{ending}", "Ann")
        content = all_in(file.read_bytes())
        return [word for word in words if word.encode() in content]

    assert found(["Owls hunt voles", "Birds", "Her own comment", *NEVER, *ONLY_IN_DISCUSSION]) == [
        "Owls hunt voles",
        "Birds",
        "Her own comment",
    ]
    worked_on.rounds.change(blind=False)
    assert found(NEVER + ONLY_IN_DISCUSSION) == []
    worked_on.discussions.start()
    assert found(NEVER + ONLY_IN_DISCUSSION) == ONLY_IN_DISCUSSION
    worked_on.rounds.change(blind=True)
    worked_on.rounds.change(blind=False)
    assert found(NEVER + ONLY_IN_DISCUSSION) == []
    worked_on.discussions.start()
    worked_on.discussions.end()
    assert found(NEVER + ONLY_IN_DISCUSSION) == []


def test_a_member_who_wrote_a_paper_gets_none_of_its_discussion_even_if_everyone_reviews_everything(
    empty, write, tmp_path
):
    empty.sources.import_files([write("papers.csv", PAPERS)])
    empty.purposes.start(Purpose.COMMITTEE)
    empty.reviewers.add("Rook Hidden", "Bo")
    with acting_as(empty, "Bo"):
        empty.ratings.set(1, 4, "Shared comment")
        empty.ratings.set(2, 1, "Confided review")
    assert "Rook Hidden (no. 2)" in empty.discussions.start().remarks[0] and not empty.stances.note_authors()
    empty.exchange.send(page := tmp_path / "his.html", "Rook Hidden")
    assert [text in page.read_bytes() for text in (b"Shared comment", b"Confided review")] == [True, False]
