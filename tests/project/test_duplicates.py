import json
import shutil
from dataclasses import asdict, replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator import Project
from annotator.core.records import Record
from tests.benchmarks.labelled import scored
from tests.made_up import ABSTRACTS, REWORDED, papers

BARE = Record("Dating stone walls by their lichens", authors=("Lee, Ann",), year=2020)
JOURNAL = replace(BARE, venue="Wall Studies", volume="3", pages="10-19")
PREPRINT = replace(BARE, venue="arXiv")
TEN = """ris_embase.ris ris_zotero.ris ris_rayyan.ris csv_zotero.csv csv_rayyan.csv csv_embase_preamble.csv
    csv_excel_semicolon.csv xlsx_embase.xlsx rebuilt_excel_cp1252.csv"""


def add(project, *records):
    return project.sources.import_text(json.dumps([asdict(record) for record in records]))


def groups(project):
    return {frozenset(sighting.record for sighting in paper.sightings) for paper in papers(project)}


@pytest.mark.parametrize("order", list(permutations([BARE, JOURNAL, PREPRINT])), ids=range(6))
def test_a_veto_holds_across_a_cluster_in_any_order_of_files(empty, order):
    for record in order:
        add(empty, record)
    assert groups(empty) == {
        frozenset({BARE.id, min(JOURNAL.id, PREPRINT.id)}),
        frozenset({max(JOURNAL.id, PREPRINT.id)}),
    }
    (question,) = empty.duplicates.questions()
    empty.duplicates.merge([question.a, question.b])
    assert (len(papers(empty)), empty.check().ok) == (1, True)


def test_different_is_remembered_when_another_copy_would_join_them(empty):
    add(empty, BARE, JOURNAL)
    empty.duplicates.separate(BARE.id, JOURNAL.id)
    report = add(empty, replace(JOURNAL, pages=""))
    assert (report.papers, report.to_check) == (2, 0)


def test_merges_are_listed_until_they_are_confirmed(empty):
    add(empty, BARE, JOURNAL)
    (merge,) = empty.duplicates.merges()
    assert (merge.a, merge.b, merge.reason) == (BARE.id, JOURNAL.id, "same title and authors")
    empty.duplicates.confirm(merge)
    assert (empty.duplicates.merges(), len(papers(empty))) == ([], 1)


def test_whose_field_is_shown_can_be_chosen_and_does_not_outlast_a_separation(empty):
    loud = replace(JOURNAL, title=JOURNAL.title.upper() + ".")
    add(empty, loud, BARE)
    assert empty.papers.get(BARE.id).fields.title == loud.title
    empty.duplicates.prefer(BARE.id, "title")
    assert (empty.papers.get(loud.id).fields, empty.check().ok) == (JOURNAL, True)
    empty.duplicates.separate(loud.id, BARE.id)
    assert [paper.fields for paper in papers(empty)] == [loud, BARE]


def test_a_pubmed_id_in_a_column_ties_two_records(empty, write):
    files = write("a.csv", "PMID,Title\n77,Owls\n"), write("b.nbib", "PMID- 77\nTI  - Owls.\nDP  - 2020\n")
    assert empty.sources.import_files(files).papers == 1


_WORK = {
    "tag": lambda project, paper, n: project.tags.add(paper, f"t{n}"),
    "note": lambda project, paper, n: project.notes.set(paper, f"note {n}"),
    "rate": lambda project, paper, n: project.ratings.set(paper, n),
    "decide": lambda project, paper, n: project.decisions.set(paper, ["include", "exclude"][n % 2], f"why {n}"),
    "assign": lambda project, paper, n: project.assignments.add([paper], ["Ann", "Bo"][n % 2]),
    "correct": lambda project, paper, n: project.papers.correct(paper, {"title": f"Title {n}"}),
}


@pytest.fixture(scope="module")
def with_copies(templates, tmp_path_factory):
    with Project.open(shutil.copy(templates / "six.annot", tmp_path_factory.mktemp("copies"))) as project:
        project.reviewers.add("Ann", "Bo")
        project.sources.import_text(f"{REWORDED}\n\n{ABSTRACTS[1].upper()}")  # two of the first three have copies
        return project.path


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(_WORK)), st.sampled_from(["Ann", "Bo"]), st.integers(1, 3), st.integers(1, 5)),
        max_size=10,
    ),
    st.permutations([1, 2, 3]),
)
def test_merging_and_then_separating_restores_every_annotation(with_copies, tmp_path_factory, work, picks):
    with Project.open(shutil.copy(with_copies, tmp_path_factory.mktemp("merge"))) as project:
        for kind, who, paper, n in work:
            project.reviewers.act_as(who, remember=False)
            _WORK[kind](project, paper, n)
        before = papers(project)
        a, b = (before[pick - 1] for pick in picks[:2])
        project.duplicates.merge([a.id, b.id])
        merged = project.papers.get(a.id)
        for part in ("tags", "notes"):
            assert {*getattr(a, part), *getattr(b, part)} <= {*getattr(merged, part)}
        assert {(r.reviewer, r.value) for r in a.ratings + b.ratings} == {(r.reviewer, r.value) for r in merged.ratings}
        assert {x.reviewer for x in a.assignments + b.assignments} == {x.reviewer for x in merged.assignments}
        project.duplicates.separate(a.id, b.id)
        assert papers(project) == before


def test_nine_exports_of_ten_papers_are_ten_papers(empty, real_data):
    report = empty.sources.import_files([real_data / "formats" / name for name in TEN.split()])
    assert (report.read, report.papers, report.to_check) == (90, 10, 0)


def test_a_labelled_search_is_deduplicated_as_well_as_documented(real_data, tmp_path):
    score = scored(real_data / "dedup" / "cytology_screening.csv.gz", tmp_path)
    assert (score.missed, score.false, score.missed_once_answered) == (2, 0, 0)
