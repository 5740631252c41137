"""The commands that name outcomes, give them, and draft mail."""

import pytest

from tests.letters import drafts, hold_committee, submissions, text_of
from tests.promises.command_line import run, run_for_json


def test_outcomes_are_named_given_counted_and_changed(path):
    def round_(*options):
        outcomes = run_for_json("round", str(path), "Round 1", *options)["outcomes"]
        return [(own["name"], own["quota"]) for own in outcomes]

    assert run("decide", str(path), "*", "Oral").exit_code == 2
    round_("--outcome", "Oral=include", "--outcome", "Reject=exclude", "--quota", "oral=2")
    assert round_("--outcome", "Poster=include") == [("Oral", 2), ("Reject", None), ("Poster", None)]
    assert "4 over its quota" in run("decide", str(path), "*", "oral").errors
    assert "give Oral, Reject, Poster, include" in run("decide", str(path), "*", "Spotlight").errors
    assert round_("--rename-outcome", "Oral=Talk", "--remove-outcome", "Poster") == [("Talk", 2), ("Reject", None)]
    assert {paper["outcome"] for paper in run_for_json("list", str(path), "outcome:talk")} == {"Talk"}
    assert run_for_json("stats", str(path))["outcomes"][0] == {
        "name": "Talk",
        "counts_as": "include",
        "quota": 2,
        "papers": 6,
    }
    assert [run("round", str(path), "Round 1", "--outcome", bad).exit_code for bad in ("A", "A=b", "none=maybe")] == [
        2,
        2,
        1,
    ]
    assert run_for_json("round", str(path), "Round 1", "--deadline", "2027-03-04")["deadline"] == "2027-03-04"


def test_decide_takes_the_words_of_every_release_in_any_case(path):
    for word, decision in (("include", "include"), ("EXCLUDE", "exclude"), ("Maybe", "maybe"), ("none", None)):
        assert run_for_json("decide", str(path), "*", word) == {"changed": 6}
        assert run_for_json("list", str(path))[0]["decision"] == decision


def test_letters_reminders_invitations_and_the_programme_are_written(empty, write, tmp_path):
    project, out = str(hold_committee(empty, write("in.csv", submissions())).path), tmp_path / "out"
    template = write("oral.txt", "Subject: {event} talk\r\n\r\nGrüße, {title}".encode("utf-16"))
    refused = run("letters", project, str(out), "--event", "Lost", "--template", str(write("bad.txt", "{nope}")))
    assert (refused.exit_code, out.exists(), empty.stationery.settings().event) == (1, False, "empty")
    written = run_for_json("letters", project, str(out), "--event", "OwlConf", "--keep-template", f"Oral={template}")
    assert (written["letters"], written["without_address"]) == (3, [empty.papers.get(3).id])
    assert (drafts(out)[0]["Subject"], text_of(drafts(out)[0])) == ("OwlConf talk", "Grüße, Owls at 2× the speed\n")
    assert run_for_json("reminders", project, str(tmp_path / "late"))["reminders"] == 3
    invited = run_for_json("invitations", project, str(tmp_path / "invited"), "--attach", "annot")
    assert (invited["invitations"], invited["without_address"]) == (3, ["Cyrus Quill"])
    assert run_for_json("programme", project, str(out / "p.html")) == {
        "papers": 2,
        "outcomes": {"Oral": 1, "Poster": 1},
    }
    assert run("programme", project, str(out / "p.pdf")).exit_code == 1
    assert "it is a file" in run("letters", project, str(template)).errors


@pytest.mark.parametrize("command", ["invitations", "reminders"])
def test_mail_to_reviewers_keeps_its_settings_only_if_it_is_written(empty, write, tmp_path, command):
    def kept():
        settings = empty.stationery.settings()
        return settings.event, settings.sender, len(settings.stored)

    project = str(hold_committee(empty, write("in.csv", submissions())).path)
    before, template = kept(), write("mail.txt", "Subject: {event} needs you\n\nDear {name}")
    options = "--event", "OwlConf", "--from", "owl@example.org", "--template", str(template), "--keep"
    refused = run(command, project, str(write("taken", "")), *options)
    assert (refused.exit_code, "it is a file" in refused.errors, kept()) == (1, True, before)
    assert run_for_json(command, project, str(tmp_path / "out"), *options)[command] == 3
    assert kept() == ("OwlConf", "owl@example.org", 1)
    assert {(own["Subject"], own["From"]) for own in drafts(tmp_path / "out")} == {
        ("OwlConf needs you", "owl@example.org")
    }
