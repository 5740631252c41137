"""What a chair is kept from getting wrong between the reviews and the letters."""

import pytest

from annotator import Project
from annotator.core.outcomes import Outcome
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from tests.handouts.looking import acting_as

OUTCOMES = [Outcome("Oral", Decision.INCLUDE), Outcome("Poster", Decision.INCLUDE), Outcome("Reject", Decision.EXCLUDE)]


@pytest.fixture
def reviewed(path):
    """Paper 1 is the best, and 2 is disputed."""
    with Project.open(path) as project:
        project.purposes.start(Purpose.COMMITTEE)
        project.reviewers.add("Ann Lee", "Bo")
        project.outcomes.set(OUTCOMES)
        project.fields.define("Doubts", "text", form=True, confidential=True)
        for name, points in {"Ann Lee": (5, 5, 2), "Bo": (5, 1, 2)}.items():
            with acting_as(project, name):
                for paper, point in enumerate(points, 1):
                    project.ratings.set(paper, point)
                project.answers.set(2, "Doubts", "Copied?")
        project.rounds.change(blind=False)
    return path


def test_no_rule_decides_a_paper_that_two_copies_decided_differently(reviewed, start, tmp_path):
    with Project.open(reviewed) as project:
        project.exchange.send(tmp_path / "other.annot")
        project.decisions.set(1, "Oral")
        with Project.open(tmp_path / "other.annot", reviewer="chair") as other:
            other.decisions.set(1, "Poster")
        project.exchange.receive([tmp_path / "other.annot"])
        assert sorted(project.decisions.in_conflict()[1]) == ["Oral", "Poster"]
        assert not project.decisions.set_each({1: Decision.EXCLUDE})
        standings = project.standings.current()
        best = standings.best(2, calibrated=False)
        assert standings.excluding_the_rest(best) == {2: Decision.INCLUDE, 3: Decision.EXCLUDE}
        assert project.accepted.warnings() == ["Left out, since two copies decided them differently: paper 1."]
    assert (
        "Decided differently in two copies, and left to you: no. 1."
        in start(reviewed).picks("Decide").page.warning.text()
    )


def test_a_dispute_is_settled_with_an_outcome_and_its_letter_gets_a_typed_address(reviewed, start):
    chair = start(reviewed).picks("Disputes").clicks("Poster")
    project = chair.services.project
    assert project.papers.get(2).outcome == "Poster"
    chair.picks("Letters").clicks("Type the address of the previewed paper").types("a@example.org").presses("Return")
    assert chair.page.preview.toPlainText().startswith("To: a@example.org")


def test_the_chair_is_told_when_answers_stop_being_confidential(reviewed):
    with Project.open(reviewed) as project:
        (remark,) = project.fields.define("Doubts", confidential=False).remarks
        assert remark.startswith("Letters to the authors will now have 2 answers to “Doubts” given in confidence.")


def test_the_meeting_names_a_member_among_the_authors_and_noting_that_can_be_undone_and_redone(reviewed, start):
    with Project.open(reviewed) as project:
        project.papers.correct(1, {"authors": "A. Lee"})
    chair = start(reviewed).picks("Decide")
    assert "Named among its authors: Ann Lee" in chair.page.pane.toPlainText()
    chair.picks("Reviewers").clicks("Note the authors").picks("Steps").picks("Reviewers")
    noted = []
    for key in ("Ctrl+Z", "Ctrl+Shift+Z"):
        noted.append(chair.presses(key).services.project.papers.get(1).conflicts_of_interest)
    assert noted == [(), ("Ann Lee",)]
