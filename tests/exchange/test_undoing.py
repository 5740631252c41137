"""Undo takes back your own step, and never what somebody else did."""

import pytest

from annotator.project.teamwork.folder_exchange import Folder
from tests.made_up import papers


@pytest.fixture
def bos(project, sent):
    return sent(opened_by="Bo")


def exchange(one, other):
    one.syncing.sync(shared := one.path.with_name("shared"))
    other.syncing.sync(shared)
    one.syncing.sync(shared)


def test_a_colleagues_equal_decision_stays(project, bos):
    project.decisions.set([1, 2], "exclude")
    bos.decisions.set(1, "exclude")
    exchange(project, bos)
    assert project.history.undo().skipped == 1
    exchange(project, bos)
    assert project.papers.find("decision:exclude") == bos.papers.find("decision:exclude") == [1]
    bos.history.undo()
    assert bos.papers.find("decision:exclude") == []


def test_a_decision_that_a_colleague_changed_and_gave_again_is_theirs(project, bos):
    project.decisions.set(1, "exclude")
    exchange(project, bos)
    for word in ("include", "exclude"):
        bos.decisions.set(1, word)
    exchange(project, bos)
    project.history.undo()
    assert project.papers.get(1).decision == "exclude"


def test_a_colleagues_equal_import_stays(project, bos):
    for copy in (project, bos):
        copy.sources.import_text("Moths love lamps.")
    exchange(project, bos)
    project.history.undo()
    exchange(project, bos)
    assert [len(papers(copy, "moths")) for copy in (project, bos)] == [1, 1]


@pytest.mark.parametrize("arrives_first", [True, False])
def test_a_new_tag_that_a_colleague_uses_keeps_its_name(project, bos, arrives_first):
    project.tags.add(1, "owl")
    exchange(project, bos)
    bos.tags.add(2, "owl")
    if arrives_first:
        exchange(project, bos)
    project.history.undo()
    exchange(project, bos)
    assert [paper.tags for paper in papers(project)[:2]] == [(), ("owl",)]
    assert [tag.name for tag in project.tags.all()] == ["owl"]


def test_work_after_undoing_a_receive_during_a_sync_still_syncs(project, bos, sent, monkeypatch):
    cys, publish = sent(opened_by="Cy"), Folder.hand_over
    cys.ratings.set([1, 2, 3, 4], 2)
    project.exchange.receive([cys.path])

    def publish_and_undo(*arguments):
        result = publish(*arguments)
        project.history.undo()
        return result

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "hand_over", publish_and_undo)
        project.syncing.sync(project.path.with_name("shared"))
    project.notes.set(5, "later work")
    exchange(project, bos)
    assert [note.text for note in bos.papers.get(5).notes] == ["later work"]
    assert project.papers.get(1).points == bos.papers.get(1).points == [2]


def test_what_an_undone_receive_removed_comes_back_if_the_folder_has_it(project, bos):
    bos.ratings.set(1, 2)
    project.exchange.receive([bos.path])
    exchange(project, bos)
    project.history.undo()
    assert project.papers.get(1).points == []
    project.syncing.sync(project.syncing.folder)
    assert project.papers.get(1).points == [2]


def test_a_colleagues_changes_that_they_have_all_undone_leave_the_value_yours(project, bos):
    project.decisions.set(1, "exclude")
    exchange(project, bos)
    for word in ("include", "exclude"):
        bos.decisions.set(1, word)
    bos.history.undo(), bos.history.undo()
    exchange(project, bos)
    assert (project.history.undo().skipped, project.papers.get(1).decision) == (0, None)
