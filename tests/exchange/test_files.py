import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from annotator import AnnotatorError, Project
from tests.made_up import ABSTRACTS, REWORDED, papers


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


@pytest.fixture
def chair(project):
    project.reviewers.add("Ann", "Bo")
    project.assignments.add([1, 2, 3], "Ann")
    project.assignments.add([3, 4], "Bo")
    return project


@pytest.fixture
def hers(chair, tmp_path):
    chair.exchange.send(tmp_path / "ann.annot", "Ann")
    with Project.open(tmp_path / "ann.annot") as project:
        yield project


def test_a_sent_file_holds_nothing_of_anyone_else(empty, write, tmp_path):
    empty.sources.import_files([write("a.csv", "title,authors,contact\nOwls,Zed Quill,COLUMN\nELSEWHERE,,\n")])
    empty.reviewers.import_file(write("r.csv", "name,email,keywords\nAnn,,\nBartholomew,ADDRESS,KEYWORD\n"))
    empty.assignments.add(1, "Ann")
    empty.stances.set_conflict(2, "Bartholomew")
    empty.rounds.change(criteria="Sound?", hides_authors=True)
    empty.decisions.set(1, "exclude", "REASON")
    for who in ("Bartholomew", "Ann"):
        empty.reviewers.act_as(who)
        empty.notes.set(1, "PRIVATE", private=True)
        empty.notes.set(1, "my own" if who == "Ann" else "NOTE")
    empty.reviewers.act_as("Bartholomew")
    empty.ratings.set(1, 5, "COMMENT")
    empty.tags.add(1, "LABEL")
    empty.exchange.send(tmp_path / "ann.annot", "Ann")
    empty.exchange.send(tmp_path / "all.annot")
    data, whole = ((tmp_path / name).read_bytes() for name in ("ann.annot", "all.annot"))
    secrets = "PRIVATE NOTE COMMENT LABEL REASON ADDRESS KEYWORD COLUMN ELSEWHERE Bartholomew Quill"
    assert [word for word in secrets.split() if word.encode() in data] == []
    assert (b"my own" in data, b"Sound?" in data, b"COMMENT" in whole, b"PRIVATE" in whole) == (True, True, True, False)
    with Project.open(tmp_path / "ann.annot") as hers:
        assert (hers.reviewers.you(), hers.check().ok) == ("Ann", True)
        hers.ratings.set(1, 2)
        assert empty.exchange.receive([hers.path]).changes == 1
        empty.reviewers.act_as("chair")
        empty.rounds.change(hides_authors=False)
        hers.exchange.receive([tmp_path / "all.annot", empty.path])
        assert papers(hers)[0].fields.authors == papers(empty)[0].fields.authors == ("Zed Quill",)


def test_only_the_reviewers_own_work_is_taken_until_all_is_asked_for(chair, hers):
    hers.ratings.set(1, 4)
    hers.tags.add(1, "new")
    hers.decisions.set(1, "include")
    hers.notes.set(1, "secret", private=True)
    hers.reviewers.act_as("Bo")
    hers.ratings.set(3, 1)
    trial = chair.exchange.receive([hers.path], trial=True)
    assert (str(trial.deliveries[0]), trial.held_back, papers(chair, "tag:new")) == (
        "1 rating, 1 tag",
        3,
        [],
    )
    assert trial.deliveries[0].held_in_words == "decision (1), reviewer (1), rating in the name of Bo (1)"
    chair.exchange.receive([hers.path])
    assert [(p.tags, p.decision, p.points, p.notes) for p in papers(chair)[:3:2]] == [
        (("new",), None, [4], ()),
        ((), None, [], ()),
    ]
    assert chair.exchange.receive([hers.path], everything=True).held_back == 0
    assert (chair.papers.get(1).decision, chair.exchange.receive([hers.path]).changes) == ("include", 0)


def test_a_later_send_updates_her_copy_and_keeps_her_unsent_work(chair, hers, tmp_path):
    hers.ratings.set(1, 4)
    chair.assignments.remove(2, "Ann")
    chair.assignments.add(6, "Ann")
    chair.exchange.send(tmp_path / "later.annot", "Ann")
    assert hers.exchange.receive([tmp_path / "later.annot"]).held_back == 0
    assert [paper.text for paper in hers.papers.each(hers.papers.queue())] == [ABSTRACTS[2], ABSTRACTS[5]]
    assert (hers.papers.get(1).points, hers.check().ok) == ([4], True)
    with pytest.raises(AnnotatorError, match="holds work that is not here"):
        chair.exchange.send(hers.path, "Ann")


def test_her_copy_follows_a_later_round_and_takes_no_other_reviewers_file(chair, hers, tmp_path):
    hers.exchange.send(tmp_path / "old.annot")
    chair.rounds.add("Second")
    for name in ("Ann", "Bo"):
        chair.exchange.send(tmp_path / f"{name}-2.annot", name)
    assert "sent for Second" in hers.exchange.receive([tmp_path / "Ann-2.annot"]).warnings[0]
    hers.exchange.receive([tmp_path / "old.annot"])
    assert (hers.rounds.current().name, len(hers.papers.queue())) == ("Second", 6)
    with pytest.raises(AnnotatorError, match="another reviewer"):
        hers.exchange.receive([tmp_path / "Bo-2.annot"])


def test_undoing_a_receive_is_local_and_leaves_later_work(chair, hers):
    hers.ratings.set([1, 2], 4)
    hers.tags.add([1, 2], "new")
    chair.exchange.receive([hers.path])
    chair.reviewers.act_as("Bo")
    chair.tags.add(3, "new")
    chair.reviewers.act_as("chair")
    chair.history.undo()
    assert ([p.points for p in papers(chair)[:2]], len(papers(chair, "tag:new")), chair.check().ok) == (
        [[], []],
        1,
        True,
    )
    hers.exchange.receive([chair.path])
    assert hers.papers.get(1).points == [4]
    chair.history.redo()
    assert (chair.papers.get(1).points, chair.exchange.receive([hers.path]).changes, chair.check().ok) == ([4], 0, True)


def test_two_computers_check_each_others_imports_and_keep_both_notes(project, tmp_path):
    project.exchange.send(tmp_path / "laptop.annot")
    with Project.open(tmp_path / "laptop.annot") as laptop:
        for copy, text in ((project, REWORDED.replace("LICHENS", "MOSSES")), (laptop, "CROWS USE TOOLS!")):
            copy.sources.import_text(text)
            copy.notes.set(1, text[:5])
        project.sources.import_text("Crows use tools.")
    tamper(tmp_path / "laptop.annot", "UPDATE change SET time = '1999-01-01T00:00:00Z'")
    before = len(papers(project))
    assert project.exchange.receive([tmp_path / "laptop.annot"]).conflicts == 1
    assert (len(papers(project)), [note.text for note in project.papers.get(1).notes]) == (before, ["CROWS", "MOSSE"])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("UPDATE fact SET value = '\"Eve\"' WHERE key = 'name'", "altered after it was written"),
        ("UPDATE fact SET value = x'07' WHERE kind = 'rating'", "a value that was altered"),
        ("UPDATE local SET value = '[\"Ann\"]' WHERE key = 'for'", "altered outside Annotator"),
        ("UPDATE local SET value = '{' WHERE key = 'round'", "altered outside Annotator"),
        ("UPDATE record SET abstract = 'forged'", "a record that was altered"),
        ("INSERT INTO replaces SELECT n, 1 FROM fact WHERE kind = 'rating'", "history that was altered"),
        ("UPDATE local SET value = '\"9.0\"' WHERE key = 'oldest_reader'", "needs Annotator 9.0"),
        ("UPDATE local SET value = '\"other\"' WHERE key = 'project'", "another project.*import"),
        ("CREATE TRIGGER t AFTER INSERT ON fact BEGIN DELETE FROM record; END", "trigger or view"),
        ("ALTER TABLE fact RENAME TO f; CREATE VIEW fact AS SELECT * FROM f", "trigger or view"),
        ("DROP TABLE replaces", "cut short or damaged"),
        (None, "cut short or damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_changes(chair, hers, tmp_path, script, cause):
    hers.ratings.set(1, 4)
    hers.exchange.send(bad := tmp_path / "bad.annot")
    tamper(bad, script) if script else os.truncate(bad, bad.stat().st_size // 2)
    before, data = chair.history.last_change(), bad.read_bytes()
    with pytest.raises(AnnotatorError, match=f"bad.annot.*{cause}"):
        chair.exchange.receive([hers.path, bad])
    assert (chair.history.last_change(), bad.read_bytes()) == (before, data)


def test_a_file_with_a_trigger_is_not_opened(path):
    with pytest.raises(AnnotatorError, match="trigger or view"):
        Project.open(tamper(path, "CREATE TRIGGER t AFTER INSERT ON fact BEGIN DELETE FROM record; END"))


def test_facts_of_unknown_kinds_are_passed_on(path, tmp_path):
    newer = tamper(
        shutil.copy(path, tmp_path / "newer.annot"),
        "INSERT INTO fact VALUES (900, x'01', 1, 'future', 'a', '', '', '[1]')",
    )
    with Project.open(path) as project:
        assert project.exchange.receive([newer]).changes == 1
        project.exchange.send(tmp_path / "on.annot")
    assert b"future" in (tmp_path / "on.annot").read_bytes()


def test_a_private_note_is_its_writers_alone_and_is_exported_only_when_asked(project, tmp_path):
    project.notes.set(1, "secret", private=True)
    assert len(papers(project, "secret")) == 1
    for private in (False, True):
        project.exports.save(tmp_path / "a.jsonl", private=private)
        assert ("secret" in (tmp_path / "a.jsonl").read_text(encoding="utf-8")) == private
    project.reviewers.act_as("Ann")
    assert (papers(project, "secret"), "secret" in repr([papers(project), project.papers.history(1)])) == ([], False)


def test_a_clean_copy_has_the_current_values_and_no_history(project, tmp_path):
    project.sources.import_text("WITHDRAWN abstract.")
    project.history.undo()
    for text in ("REGRETTED", "kept"):
        project.notes.set(1, text)
    project.tags.add(2, "REMOVED")
    project.tags.delete("REMOVED")
    project.exchange.save_clean_copy(clean := tmp_path / "clean.annot")
    assert [word for word in (b"WITHDRAWN", b"REGRETTED", b"REMOVED") if word in clean.read_bytes()] == []
    with Project.open(clean) as copy:
        assert (papers(copy), copy.check().ok, copy.exchange.is_copy(project.path)) == (papers(project), True, False)
