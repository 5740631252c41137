import io
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator import Project
from annotator.core.anchors import Anchor
from annotator.core.errors import AnnotatorError
from annotator.core.order import Order
from annotator.core.query.fields import STATES
from tests.made_up import ABSTRACTS, papers

QUERIES = [*(f"is:{s}" for s in STATES), "secret", "secr*", "tag:secret", "note:secret", "mean:>0", "rated:>0", "by:Bo"]
WORK = {
    "rate": lambda project, paper, n: project.ratings.set(paper, n, "secret"),
    "tag": lambda project, paper, n: project.tags.add(paper, ["secret", "mine"][n % 2]),
    "untag": lambda project, paper, n: project.tags.remove(paper, "mine"),
    "note": lambda project, paper, n: project.notes.set(paper, f"secret {n}"),
    "mark": lambda project, paper, n: project.highlights.add(paper, Anchor.at(ABSTRACTS[0], 0, n)),
}


def everything(project, folder):
    """All that can be read, except for progress."""
    shown, report = papers(project), project.statistics.report()
    report = replace(report, flow=replace(report.flow, unread=0))
    exported = {}
    for name in ("a.csv", "a.ris", "a.bib", "a.json", "a.jsonl"):
        project.exports.save(folder / name)
        exported[name] = (folder / name).read_bytes()
    project.exports.write(ratings := io.StringIO(), "ratings")
    return (
        shown,
        [list(project.papers.find(query)) for query in QUERIES],
        [list(project.papers.find("", order)) for order in Order],
        [(project.papers.history(paper.id), project.highlights.yours(paper.id)) for paper in shown],
        (project.papers.totals(), project.tags.all(), replace(report, progress=()), project.standings.current()),
        (exported, ratings.getvalue(), project.exports.markdown([paper.number for paper in shown])),
    )


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.sampled_from(list(WORK)), st.integers(1, 4), st.integers(1, 5)), min_size=3, max_size=12),
    st.booleans(),
)
def test_what_a_blinded_reviewer_reads_is_unchanged_by_others_work(templates, tmp_path_factory, work, whole):
    folder = tmp_path_factory.mktemp("blind")
    with Project.open(shutil.copy(templates / "six.annot", folder), reviewer="chair") as project:
        project.reviewers.add("Ann", "Bo")
        project.rounds.add("Blind", papers="*" if whole else [1, 2, 3, 4], blind=True)
        project.reviewers.act_as("Ann")
        project.tags.add([1, 2], "mine")
        project.ratings.set([1, 2], 1)
        before = everything(project, folder)
        project.reviewers.act_as("Bo")
        for kind, paper, n in work:
            WORK[kind](project, paper, n)
        project.reviewers.act_as("Ann")
        assert everything(project, folder) == before


def test_only_the_chair_opens_a_round_and_the_history_says_so(project, ids):
    project.rounds.change(blind=True)
    project.reviewers.act_as("Ann")
    project.ratings.set(ids[0], 5)
    with pytest.raises(AnnotatorError, match="Only the chair"):
        project.rounds.change(blind=False)
    project.reviewers.act_as("chair")
    assert (project.papers.get(ids[0]).ratings, project.reviewers.all()[0].rated) == ((), 1)
    project.rounds.change(blind=False)
    assert project.papers.get(ids[0]).points == [5]
    assert project.papers.history(ids[0])[-1].text == "Opened Round 1"


def test_another_round_is_no_way_around_and_other_papers_stay_open(project, ids):
    project.rounds.add("Pilot", papers=ids[:1], blind=True)
    project.reviewers.act_as("Ann")
    project.notes.set(ids[0], "hidden")
    project.notes.set(ids[1], "shown")
    project.reviewers.act_as("chair")
    project.rounds.use("Round 1")
    assert [note.text for paper in papers(project) for note in paper.notes] == ["shown"]


def test_hidden_authors_are_neither_shown_nor_found(empty, write):
    empty.sources.import_files([write("a.csv", "title,authors,email\nOwls,Zed Quill,zed@example.org\n")])
    empty.rounds.change(hides_authors=True)
    assert [len(papers(empty, query)) for query in ("quill", "qui*", "author:quill", "owls")] == [0, 0, 0, 1]
    assert "zed" not in repr([papers(empty), empty.duplicates.records(1)]).lower()
