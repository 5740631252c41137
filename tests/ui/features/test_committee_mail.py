"""Outcomes, the meeting's table and letters, as they are used in the window."""

import pytest

from tests.letters import drafts, hold_committee, submissions, text_of


@pytest.fixture
def committee(empty, write):
    return hold_committee(empty, write("submissions.csv", submissions()))


def asides(user):
    return {entry.title: entry.aside for entry in user.screen.sidebar.entries}


def test_outcomes_are_named_with_the_round_and_given_by_key_and_button(start, project):
    project.reviewers.add("Ann")
    user = start(project.path).picks("Criteria").fills("Deadline", "2027-03-04").clicks("The round’s outcomes")
    user.presses("Tab", "Tab").types("1").clicks("Save the outcomes").picks("All papers")
    user.presses("Alt+1", "J", "X", "J").clicks("Poster").presses("J", "Alt+1")
    assert "1 over its quota" in user.notice
    assert (asides(user)["Oral"], user.sidebar["Poster"], user.sidebar["Reject"]) == ("2 of 1", 1, 1)
    assert len(user.picks("Oral").listed) == 2
    assert [project.papers.get(number).outcome for number in (1, 2, 3)] == ["Oral", "Reject", "Poster"]
    assert project.rounds.current().deadline == "2027-03-04"


def test_the_meeting_gives_outcomes_by_digit_and_by_rule(start, committee):
    committee.decisions.set([1, 2, 3], None)
    user = start(committee.path).picks("Decide")
    assert all(text in user.page.pane.toPlainText() for text in ("reviewers liked it", "SECRET comment", "Cyrus Quill"))
    user.presses("1").control("How many").setValue(3)
    assert [(line[0], line[-1]) for line in user.page.table.lines] == [
        ("1", "Oral"),
        ("3", "→ Poster"),
        ("2", "→ Poster"),
    ]
    assert user.control("Oral").text().endswith("1 of 1")
    assert "“Oral” to 3, over its quota of 1" in user.sets("Outcome of the included", "as Oral").page.warning.text()
    user.sets("Outcome of the included", "as Poster").clicks("Apply the rule")
    assert committee.papers.find("outcome:poster") == [2, 3]


@pytest.mark.parametrize(("name", "decision"), [("chair", "Oral"), ("Cyrus Quill", "")])
def test_the_meetings_table_shows_nothing_of_a_paper_to_whoever_has_a_conflict(start, committee, name, decision):
    committee.stances.set_conflict([1], "chair", conflict=True)
    committee.reviewers.switch_to("Boris Royce")
    user = start(committee.path).picks("Decide")
    assert "SECRET comment" in user.page.pane.toPlainText()
    user.services.session.act_as(name)
    lines = user.waits().picks("Decide").presses("J", "J").page.table.lines
    assert [line[5] for line in lines] == ["=1", "=1", ""]
    assert lines[-1] == ["1", "Owls at 2× the speed", "Conflict of interest", "", "", "", decision]
    shown = user.page.pane.toPlainText()
    assert "You have a conflict" in shown and not any(word in shown for word in ("SECRET", "liked", "Annika", "useful"))
    assert user.page.can_decide == (name == "chair")


def test_a_template_is_previewed_kept_and_written(start, committee, tmp_path):
    user = start(committee.path).picks("Letters")
    assert "To: zoe@example.org" in user.page.preview.toPlainText() and "address: paper 3." in user.page.warning.text()
    user.fills("Text of the template", "Hello {titel}")
    assert "did you mean {title}" in user.page.mistake.text()
    user.fills("Text of the template", "Hello {title}")
    assert user.page.preview.toPlainText().endswith("Hello Owls at 2× the speed\n")
    assert "We are pleased" in user.sets("Letter for", "Poster  ·  1 paper").page.body.text()
    (out := tmp_path / "out").mkdir()
    user.clicks("Write the drafts").names_file(out)
    assert "Wrote 3 drafts" in user.notice and text_of(drafts(out)[0]) == "Hello Owls at 2× the speed\n"
    user.sets("Letter for", "Oral  ·  1 paper").clicks("Use the usual text")
    assert "We are pleased" in user.page.body.text()


def test_invitations_reminders_and_the_programme_are_written_from_the_window(start, committee, tmp_path):
    (out := tmp_path / "out").mkdir()
    user = start(committee.path).commands("draft invitations")
    assert "open it in your browser" in user.page.preview.toPlainText()
    user.sets("Attached file", "A project, for Annotator").clicks("Write the drafts").names_file(out)
    user.clicks("Reminders").fills("Deadline", "2020-01-31").presses("Tab")
    assert "The deadline was 31 January 2020" in user.page.preview.toPlainText()
    user.clicks("Write the drafts").names_file(out)
    assert [len(list(draft.iter_attachments())) for draft in drafts(out)] == [1, 1, 1, 0, 0, 0]
    user.clicks("To authors").clicks("Programme").clicks("Save").names_file(out / "programme.html")
    assert "Voles under snow" in (out / "programme.html").read_text(encoding="utf-8")


def test_whoever_only_takes_notes_sees_none_of_it(user):
    ids = ("letters", "invitations", "reminders", "programme-of-accepted", "outcomes")
    assert not any(user.services.actions[id_].isVisible() for id_ in ids) and "Letters" not in user.sidebar
