"""Guards on speed that need no clock: how many statements a step runs, and how much work SQLite does for them."""

import subprocess
import sys
from functools import partial

import pytest
from sqlalchemy import event

from annotator import Project
from annotator.core.order import Order
from annotator.store import spare
from annotator.store.connections import driver_of
from annotator.store.exchange.bundle import unpack

STEPS = {
    "rating": lambda project: project.ratings.set(7, 4, in_turn=True),
    "tagging": lambda project: project.tags.add(7, "seen"),
    "loading a screenful": lambda project: project.papers.load(range(1, 25)),
    "a paper's extras": lambda p: (
        p.highlights.yours(7),
        p.notebook.links_to(7),
        p.pdfs.of(7),
        p.duplicates.questions(7),
    ),
    "undo": lambda project: project.history.undo(),
    "a paper's history": lambda project: project.papers.history(7),
    "counting papers": lambda project: project.papers.count(),
}


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    """A small project and one ten times its size, both fully rated, tagged and noted."""
    projects = []
    for size in (60, 600):
        project = Project.create(tmp_path_factory.mktemp("work") / "a.annot", reviewer="chair")
        project.sources.import_text("\n\n".join(f"Moth {n} flew {n * n} miles." for n in range(size)))
        for paper in (papers := project.papers.find())[::10]:
            project.notes.set(paper, "A note")
        project.ratings.set(papers, 2)
        project.tags.add(papers, "moth")
        projects.append(project)
    yield projects
    for project in projects:
        project.close()


def instructions(project, step):
    """In tens, as SQLite's virtual machine counts them."""
    with project._database.single() as connection:
        counted, driver = [], driver_of(connection)
    driver.set_progress_handler(lambda: counted.append(1), 10)
    step(project)
    driver.set_progress_handler(None, 0)
    return len(counted)


@pytest.fixture
def statements(libraries):
    """The text of every statement that the test's own thread runs on the libraries."""
    run, connections = [], []
    for project in libraries:
        with project._database.single() as connection:
            connections.append(connection)

    def note(connection, cursor, statement, *_):
        run.append(statement)

    for connection in connections:
        event.listen(connection, "before_cursor_execute", note)
    yield run
    for connection in connections:
        event.remove(connection, "before_cursor_execute", note)


@pytest.mark.parametrize("name", STEPS)
def test_a_step_on_one_paper_does_not_grow_with_the_library(libraries, name):
    if name == "undo":  # whatever tests ran before this one, the last edit must be of one paper
        for project in libraries:
            project.tags.add(8, "to undo")
    small, large = (instructions(project, STEPS[name]) for project in libraries)
    assert large <= 1.3 * small + 10


def test_a_change_to_every_paper_takes_no_more_statements_in_a_larger_library(libraries, statements):
    runs = []
    for project in libraries:
        papers = project.papers.find()  # which takes fewer statements where an earlier test has left its answer
        statements.clear()
        project.tags.add(papers, "all")
        project.history.undo()
        runs.append(list(statements))
    assert runs[0] == runs[1] != []


def test_a_rating_makes_no_word_be_looked_up_in_the_abstracts_again(libraries, statements):
    project = libraries[0]
    project.papers.find("moth fl*")
    project.ratings.set(3, 5)
    statements.clear()
    assert len(project.papers.find("moth fl*", Order.NEWEST)) == 60
    assert not [text for text in statements if "paper_stems" in text or "paper_words" in text]


def test_the_first_list_loads_no_heavy_library(path):
    script = """import sys, pathlib
from PySide6.QtWidgets import QApplication
from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
application = QApplication([])
window = open_window(Request(pathlib.Path(sys.argv[1])))
heavy = {"alembic", "numpy", "scipy", "typer"}
print(len(window.workspace.services.selection.listed), *heavy.intersection(sys.modules))
window.close()"""
    assert subprocess.check_output([sys.executable, "-c", script, path], encoding="utf-8").split() == ["6"]


def test_undoing_a_new_tag_on_papers_that_others_have_tagged_grows_only_with_the_library(libraries):
    for project in libraries:
        project.reviewers.act_as("Ann")
        project.tags.add(project.papers.find(), "hers")
    small, large = (instructions(project, STEPS["undo"]) for project in libraries)
    for project in libraries:
        project.reviewers.act_as("chair")
    assert large <= 13 * small


def create_with_tags(path, tags):
    """One paper has them all."""
    project = Project.create(path, reviewer="chair")
    project.sources.import_text("Moths fly at night.\n\nOwls hunt by ear.")
    work = instructions(project, lambda _: project.tags.add(1, *(f"tag {number}" for number in range(tags))))
    return project, work


def rows_written(project, step):
    with project._database.single() as connection:
        driver = driver_of(connection)
    before = driver.total_changes
    step()
    return driver.total_changes - before


def test_many_tags_make_neither_tagging_nor_a_sync_write_more(tmp_path):
    figures = []
    for tags in (30, 300):
        project, work = create_with_tags(tmp_path / f"{tags}.annot", tags)
        with project:
            project.syncing.sync(folder := tmp_path / f"folder {tags}")
            earlier = set(folder.rglob("*"))
            written = rows_written(project, partial(project.tags.add, 1, "one more"))
            project.tags.add(2, "tag 7")
            project.syncing.sync(folder)
            figures.append((work, written, sum(file.stat().st_size for file in set(folder.rglob("*")) - earlier)))
    (work, written, sent), (more_work, more_written, more_sent) = figures
    assert more_work <= 11 * work and more_written <= written + 10 and more_sent <= sent + 100


def test_a_bundle_still_names_the_tags_that_it_uses(tmp_path):
    project, _ = create_with_tags(tmp_path / "a.annot", 3)
    with project:
        project.syncing.sync(folder := tmp_path / "folder")
        earlier = set(folder.rglob("*"))
        project.tags.add(2, "tag 1")
        project.syncing.sync(folder)
    (new,) = set(folder.rglob("*")) - earlier
    assert [own.value for own in unpack(new.read_bytes()).facts if own.kind == "tag"] == ['"tag 1"']


def test_a_plain_abstract_is_in_the_file_once(tmp_path):
    with Project.create(path := tmp_path / "a.annot") as project:
        project.sources.import_text("Moths fly. They steer by the moon, and lamps mislead them on every night.")
        assert project.papers.get(1).text.endswith("on every night.")
    assert path.read_bytes().count(b"mislead them on every night.") == 1


def test_an_import_takes_few_statements_for_its_rows(tmp_path):
    statements = []
    with Project.create(tmp_path / "a.annot") as project:
        with project._database.single() as connection:
            event.listen(connection, "before_cursor_execute", lambda *given: statements.append(given[-1]))
        project.sources.import_text("\n\n".join(f"Moth {n} flew {n * n} miles." for n in range(1500)))
    assert len(statements) < 300 and statements.count(True) < 5  # True stands for one that is run row by row


def test_a_first_letter_is_looked_up_once_in_either_case(libraries, statements):
    project = libraries[0]
    assert len(project.papers.find("m*")) == 60
    statements.clear()
    assert len(project.papers.find("M*")) == 60
    assert not [text for text in statements if "paper_words" in text]


def test_a_large_project_is_copied_once_a_day_and_not_before_each_receive(project, tmp_path, monkeypatch):
    monkeypatch.setattr(spare, "_LARGEST", 1000)
    project.exchange.send(tmp_path / "other.annot")
    for value in (1, 2):
        project.ratings.set(value, value)
        project.exchange.receive([tmp_path / "other.annot"])
    assert [backup.occasion for backup in project.backups.all()] == ["daily"]
