"""Papers are grouped into studies, and stay different papers."""

import pytest

from annotator import AnnotatorError, Project
from tests.made_up import ABSTRACTS, read_csv


def others(project, paper):
    return [project.papers.get(report.id).number for report in project.papers.get(paper).other_reports]


def test_groups_that_share_a_paper_are_one_study_which_outlives_that_paper_leaving(project, ids, tmp_path):
    project.studies.group([1, 2])
    assert project.studies.group([2, 3]).message == "Grouped 3 papers as one study."
    assert not project.studies.group([1, 3])
    project.exports.save(tmp_path / "all.csv")
    assert read_csv(tmp_path / "all.csv")[0]["same_study_as"] == f"{ids[1]}; {ids[2]}"
    assert project.studies.ungroup(2).papers == 1
    assert (others(project, 1), others(project, 2), project.papers.find("is:grouped")) == ([3], [], [1, 3])
    project.history.undo()
    project.papers.trash(2)
    assert (others(project, 1), project.check().ok) == ([3], True)


def test_one_paper_is_no_study(project):
    project.duplicates.merge([1, 2])
    with pytest.raises(AnnotatorError, match="That is one paper"):
        project.studies.group([1, 2])
    assert not project.studies.ungroup(3)


def test_what_two_copies_group_differently_adds_up(project, ids, tmp_path):
    project.exchange.send(copy := tmp_path / "copy.annot")
    with Project.open(copy) as other:
        other.studies.group([ids[0], ids[2]])
    project.studies.group([1, 2])
    assert project.exchange.receive([copy]).conflicts == 0
    assert others(project, 2) == [1, 3]


def test_grouping_answers_whether_two_papers_are_duplicates(project):
    project.sources.import_text(ABSTRACTS[1][:140])
    (question,) = project.duplicates.questions()
    project.studies.group([question.a, question.b])
    assert (project.duplicates.questions(), project.papers.count()) == ([], 7)


def test_same_study_separates_what_was_merged_in_one_step(project, ids):
    project.duplicates.merge([1, 2])
    project.studies.group_pair(ids[0], ids[1])
    assert (project.papers.count(), others(project, 1)) == (6, [2])
    project.history.undo()
    assert (project.papers.count(), project.papers.find("is:grouped")) == (5, [])
