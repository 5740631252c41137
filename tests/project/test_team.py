import pytest

from annotator import AnnotatorError, Project
from tests.made_up import papers


def loads(project):
    return {reviewer.name: reviewer.assigned for reviewer in project.reviewers.all()}


def test_only_people_added_by_name_get_papers(project):
    with pytest.raises(AnnotatorError, match="no reviewers"):
        project.assignments.top_up(2)
    project.reviewers.add("Ann", "ann ", "Bo", "Cy")
    report = project.assignments.top_up(2)
    assert (report.added, report.assignments, report.unfilled) == (12, 12, 0)
    assert loads(project) == {"Ann": 4, "Bo": 4, "chair": 0, "Cy": 4}


def test_late_papers_and_a_dropout_move_nobody_else(project):
    project.reviewers.add("Ann", "Bo", "Cy")
    project.assignments.top_up(2)
    kept = {name: set(project.papers.find(f"assigned:{name}")) for name in ("Ann", "Bo", "Cy")}
    with Project.open(project.path, reviewer="Cy") as theirs:
        theirs.ratings.set(theirs.papers.queue()[0], 3)
    project.sources.import_text("Moths love lamps.")
    project.reviewers.retire("Cy")
    assert project.assignments.top_up(2).added == 5
    assert all(kept[name] <= set(project.papers.find(f"assigned:{name}")) for name in ("Ann", "Bo"))
    assert loads(project)["Cy"] == 1


def test_a_shortfall_is_reported_with_its_reason(project):
    project.reviewers.add("Ann")
    report = project.assignments.top_up(2)
    assert (report.added, report.unfilled) == (6, 6)
    assert "add more reviewers" in report.reason


def test_without_assignments_the_queue_is_what_is_unrated_and_undecided(project):
    project.ratings.set(1, 3)
    project.decisions.set(2, "exclude")
    project.papers.trash(6)
    project.assignments.skip(4)
    project.assignments.skip(3)
    assert project.papers.queue() == [5, 4, 3]
    totals = project.papers.totals()
    assert (totals.asked, totals.waiting) == (4, 3)


def test_with_assignments_the_queue_is_your_own(project):
    project.reviewers.add("Ann")
    project.assignments.add([2, 4, 5], "Ann")
    project.assignments.remove(5, "Ann")
    assert project.papers.queue() == []
    project.reviewers.act_as("Ann")
    project.ratings.set(2, 5)
    assert project.papers.queue() == [4]


def test_renaming_onto_another_reviewer_merges_their_work(project):
    for name, paper in (("Ann", 1), ("A. Lee", 2)):
        project.reviewers.act_as(name)
        project.ratings.set(paper, 4)
    project.reviewers.rename("A. Lee", "ann")
    assert [(reviewer.name, reviewer.rated) for reviewer in project.reviewers.all()] == [("Ann", 2), ("chair", 0)]
    project.ratings.set([1, 2], None)
    assert papers(project, "mean:>0") == []


def test_you_are_remembered_but_acting_as_someone_is_not(path):
    with Project.open(path, reviewer="Ann") as project:
        project.ratings.set(1, 1)
    with Project.open(path) as project:
        assert project.reviewers.you() == "chair"
        project.reviewers.act_as("Bo", remember=True)
        project.reviewers.rename("Bo", "Bo Roy")
    with Project.open(path) as project:
        assert project.reviewers.you() == "Bo Roy"
