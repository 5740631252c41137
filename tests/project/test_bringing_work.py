"""Folders, and the work that files bring with them."""

import openpyxl
import pytest

from annotator.core.errors import AnnotatorError
from annotator.project.library.exports import SUFFIXES
from annotator.project.library.inputs import Bring, ReadOptions
from tests.formats.samples import FILES, TITLES
from tests.made_up import papers

ALL = ReadOptions(bring=frozenset(Bring))
RAYYAN = """key,title,notes
rayyan-1,Owls,"RAYYAN-INCLUSION: {""Ann""=>""Excluded""} | RAYYAN-LABELS: night,birds | \
RAYYAN-EXCLUSION-REASONS: wrong species | USER-NOTES: {""Ann""=>[""Too dark.""]}"
rayyan-2,Tides,"RAYYAN-INCLUSION: {""Ann""=>""Included"", ""Bo""=>""Excluded""}"
"""


def work(project):
    return [(p.tags, [n.text for n in p.notes], p.decision, p.reason) for p in papers(project)]


def test_nothing_is_brought_unless_asked_for_and_asking_later_works(empty, write):
    empty.sources.import_files([write("a.csv", RAYYAN)])
    assert work(empty) == [((), [], None, "")] * 2
    report = empty.sources.import_files([write("a.csv", RAYYAN)], options=ALL)
    assert work(empty) == [(("birds", "night"), ["Too dark."], "exclude", "wrong species"), ((), [], None, "")]
    assert report.warnings == ("Left 1 paper undecided, because the imported decisions disagree",)
    assert not empty.sources.import_files([write("a.csv", RAYYAN)], options=ALL).brought
    empty.history.undo()
    assert work(empty) == [((), [], None, "")] * 2


def test_work_that_is_there_is_never_replaced(empty, write):
    empty.sources.import_files([write("a.csv", RAYYAN)])
    owls = papers(empty)[0].id
    empty.notes.set(owls, "Mine.")
    empty.decisions.set(owls, "include")
    report = empty.sources.import_files([write("a.csv", RAYYAN)], options=ALL)
    assert work(empty)[0][1:3] == (["Mine.\n\nToo dark."], "include")
    assert "Kept this project’s decision on 1 paper" in report.warnings[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title,asreview_label,asreview_note\nOwls,1,Good.\n", ((), ["Good."], "include", "")),
        ("TY  - JOUR\nTI  - Owls\nN1  - ASReview_irrelevant\nER  - \n", ((), [], "exclude", "")),
        (
            "Key,Title,Notes,Manual Tags\nA1,Owls,<p>Good &amp; short.</p>,a; b\n",
            (("a", "b"), ["Good & short."], None, ""),
        ),
    ],
)
def test_asreview_and_zotero(empty, write, text, expected):
    empty.sources.import_files([write("a", text)], options=ALL)
    assert work(empty) == [expected]


@pytest.mark.parametrize("suffix", [suffix for suffix in SUFFIXES if suffix != ".md"])
def test_our_own_export_carries_the_work_to_another_project(project, empty, ids, tmp_path, suffix):
    project.tags.add(ids[0], "night", "to read")
    project.notes.set(ids[0], "=Good.")
    project.decisions.set(ids[1], "exclude", "No birds")
    assert project.exports.save(tmp_path / f"out{suffix}") == 6
    empty.sources.import_files([tmp_path / f"out{suffix}"], options=ALL)
    assert ([p.id for p in papers(empty)], work(empty)) == (ids, work(project))
    assert not project.sources.import_files([tmp_path / f"out{suffix}"]).changed


def test_a_word_for_a_decision_that_is_not_understood_is_named(empty, write):
    report = empty.sources.import_files(
        [write("a.csv", "title,decision\nOwls,Exclude - no birds\nTides,Later\n")], options=ALL
    )
    assert (work(empty)[0][2:], "“later”" in report.warnings[0]) == (("exclude", "no birds"), True)


def test_a_workbook_has_a_sheet_for_each_kind(project, ids, tmp_path):
    project.ratings.set(ids[0], 4)
    assert project.exports.save(tmp_path / "out.xlsx", "ratings") == 1
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert {s.title: s.max_row for s in book} == {"ratings": 2, "decisions": 7, "assignments": 1, "records": 7}
    with pytest.raises(AnnotatorError, match="lists papers, not ratings"):
        project.exports.save(tmp_path / "out.ris", "ratings")


def test_semicolons_come_with_a_decimal_comma(project, ids, tmp_path):
    project.ratings.set(ids[0], 4)
    project.exports.save(tmp_path / "out.csv", semicolons=True)
    assert ";4,0;1;" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_an_exclusion_without_a_reason_is_left_undecided_in_a_full_text_stage(project, write):
    project.decisions.set(1, "include")
    project.rounds.add("Full text", "three-way", [1], full_text=True)
    options = ReadOptions(bring=frozenset(Bring))
    report = project.sources.import_files([write("a.csv", "title,decision\nMoths,exclude\n")], options=options)
    assert (report.added, project.papers.find("decision:exclude")) == (1, []) and "needs a reason" in report.warnings[0]


def test_a_folder_is_read_whole_and_what_cannot_be_is_named(empty, write, tmp_path):
    (tmp_path / "pile" / "more").mkdir(parents=True)
    files = {"a.ris": FILES["ris"], "more/b.bib": FILES["bibtex"], "c.pdf": b"%PDF-1.4", "d.csv": "a,b\n1,2\n"}
    for name, content in (files | {"README.md": "About these files.", ".hidden": "Secret."}).items():
        write(f"pile/{name}", content)
    report = empty.sources.import_files([tmp_path / "pile"])
    assert (report.read, report.sources) == (4, ("a.ris", "more/b.bib"))
    assert [paper.heading for paper in papers(empty)] == TITLES
    assert [warning.split()[2] for warning in report.warnings] == ["d.csv", "c.pdf"]
    assert empty.check().ok
