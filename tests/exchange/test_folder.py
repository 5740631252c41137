import shutil

import pytest

from annotator import AnnotatorError, Project
from annotator.project.teamwork.syncing import join
from tests.made_up import papers


@pytest.fixture
def shared(project, tmp_path):
    project.syncing.sync(tmp_path / "shared")
    return tmp_path / "shared"


@pytest.fixture
def newcomer(shared, tmp_path):
    join(tmp_path / "new.annot", shared)
    with Project.open(tmp_path / "new.annot", reviewer="Ann") as project:
        yield project


def published(project, folder):
    before = set(folder.iterdir())
    project.syncing.sync(folder)
    (bundle,) = set(folder.iterdir()) - before
    return bundle


def test_a_newcomer_joins_and_nothing_is_written_twice_or_private(project, newcomer, shared):
    newcomer.notes.set(1, "private", private=True)
    newcomer.ratings.set(1, 4)
    published(newcomer, shared)
    assert (project.syncing.sync(shared).changes, project.papers.get(1).points) == (2, [4])
    project.reviewers.act_as("Ann")
    assert project.papers.get(1).notes == ()
    assert [copy.syncing.sync(shared).sent for copy in (project, newcomer, project)] == [0, 0, 0]
    assert [file.suffix for file in shared.iterdir()] == [".bundle"] * 2


def test_half_arrived_repeated_renamed_and_out_of_order_bundles_lose_nothing(project, newcomer, shared):
    newcomer.sources.import_text("Moths love lamps.")
    newcomer.notes.set(1, "first")
    early = published(newcomer, shared)
    newcomer.notes.set(1, "second")
    newcomer.ratings.set(7, 5)
    late = published(newcomer, shared)
    data = early.read_bytes()
    early.write_bytes(data[:-5])
    shutil.copy(late.rename(shared / "renamed"), shared / "conflicted copy.bundle")
    assert "still arriving" in project.syncing.sync(shared).warnings[0]
    assert (project.papers.get(1).notes[0].text, len(papers(project)), project.check().ok) == ("second", 6, True)
    early.write_bytes(data)
    project.syncing.sync(shared)
    assert ([n.text for n in project.papers.get(1).notes], papers(project)[6].points) == (["second"], [5])
    assert project.check().ok


def test_a_folder_that_goes_away_and_comes_back_empty_is_filled_again(project, newcomer, shared, tmp_path):
    shutil.rmtree(shared)
    project.ratings.set(1, 2)
    with pytest.raises(AnnotatorError, match="cannot be reached"):
        project.syncing.sync(shared)
    shared.mkdir()
    project.syncing.sync(shared)
    join(tmp_path / "late.annot", shared)
    with Project.open(tmp_path / "late.annot") as late:
        assert papers(late) == papers(project)
    assert newcomer.syncing.sync(shared).changes == 1


def test_another_projects_folder_is_refused(shared, tmp_path):
    with Project.create(tmp_path / "other.annot") as other, pytest.raises(AnnotatorError, match="another project"):
        other.syncing.sync(shared)
    assert len(list(shared.iterdir())) == 1
