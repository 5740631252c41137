import pytest

from annotator import AnnotatorError, Project
from annotator.core.errors import CancelledError
from annotator.store import staging
from tests.made_up import ABSTRACTS, REWORDED, papers
from tests.store import asking

TABLE = 'Paper ID,Title,Authors,Year,Abstract,Track\n7,Owls,Ann Lee; Bo Roy,2024.0,"They hunt, at night.",Birds\n'
RUSSIAN = [
    "Мы изучаем, как совы находят мышей под снегом, и предлагаем простую модель их слуха для зимних условий.",
    "Мы изучаем, как приливы меняют форму берега, и предлагаем простую модель переноса песка вдоль залива.",
]


def count_rows(project, table):
    return asking.value(project, f"SELECT count(*) FROM {table}")


def test_the_neurips_listings_give_49_papers_once(empty, listings):
    assert str(empty.sources.import_files(listings)) == "57 read, 8 duplicates, 49 papers"
    before = papers(empty), empty.history.last_change()
    again = empty.sources.import_files(listings)
    assert (again.read, again.added, again.duplicates, again.papers) == (57, 0, 57, 49)
    assert (papers(empty), empty.history.last_change()) == before
    assert sorted(len(paper.sightings) for paper in papers(empty)) == [1] * 42 + [2] * 6 + [3]
    assert papers(empty)[0].heading.startswith("EVA-Cap: a framework that decomposes captions")
    assert not [paper.id for paper in papers(empty) if set(paper.text) & set("\\${}*")]
    assert len(papers(empty, "optim*")) == 13


def test_a_listings_heading_names_the_source_and_is_no_paper(empty, write):
    file = write("a.txt", f"Bird Papers 2026\n\n{ABSTRACTS[0]}\n\n---\n\nBird Papers 2026\n\n{ABSTRACTS[1]}")
    assert empty.sources.import_files([file]).read == 2
    assert [(s.name, s.short_name) for s in empty.sources.all()] == [("Bird Papers 2026 (a.txt)", "a.txt")]
    assert papers(empty)[0].fields.abstract == ABSTRACTS[0]


def test_near_copies_become_one_paper_that_shows_each(project, ids, write):
    report = project.sources.import_files([write("late.txt", REWORDED)])
    assert (report.added, report.duplicates, report.papers) == (0, 1, 6)
    paper = project.papers.get(ids[2])
    assert [sighting.source for sighting in paper.sightings] == ["Pasted text", "late.txt"]
    assert project.papers.get(paper.sightings[1].record[:8]).id == ids[2]


def test_different_abstracts_in_other_scripts_stay_different_and_copies_merge(project):
    chinese = "蚂蚁通过气味告诉同伴食物在哪里。本文研究气味在沙地上消失的速度，并建立了一个简单的模型。"
    copies = [ABSTRACTS[4].replace("三个", "四个"), RUSSIAN[0].upper()]
    report = project.sources.import_text("\n\n".join([*RUSSIAN, chinese, *copies]))
    assert (report.added, report.duplicates, report.to_check) == (3, 2, 0)


def test_a_doubtful_pair_waits_for_a_person(project, ids):
    assert project.sources.import_text(ABSTRACTS[2][:120]).to_check == 1
    (question,) = project.duplicates.questions(ids[2])
    assert len(papers(project, "is:duplicate")) == 2
    project.duplicates.separate(question.a, question.b)
    assert project.duplicates.questions() == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", TABLE.encode()),
        ("a.txt", TABLE.encode()),
        ("a.csv", TABLE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.csv", ("My export\n\n" + TABLE + ",,,,,\n").encode("utf-16")),
        (
            "a.tsv",
            b"paper_id\tTITLE\tauthors\tyear\tabstract\tTrack\r"
            b"7\tOwls\tAnn Lee; Bo Roy\t2024\tThey hunt, at night.\tBirds",
        ),
    ],
)
def test_a_table_is_read_by_its_column_names(empty, write, name, content):
    empty.sources.import_files([write(name, content)])
    (paper,) = papers(empty)
    fields, (sighting,) = paper.fields, paper.sightings
    assert (fields.title, fields.authors, fields.year) == ("Owls", ("Ann Lee", "Bo Roy"), 2024)
    assert (fields.abstract, sighting.source_id, sighting.extra) == ("They hunt, at night.", "7", {"Track": "Birds"})


def test_windows_1252_is_read(empty, write):
    empty.sources.import_files([write("a.txt", "Café “owls” hunt.".encode("cp1252"))])
    assert papers(empty)[0].text == "Café “owls” hunt."


def test_a_broken_row_is_named_and_the_rest_are_read(empty, write):
    report = empty.sources.import_files([write("a.csv", 'title,year\n"Deep" owls,2020\n,2021\nTides, waves,2022\n')])
    assert [paper.heading for paper in papers(empty)] == ['"Deep" owls']
    assert [problem.partition(":")[0] for problem in report.problems] == ["a.csv, line 3", "a.csv, line 4"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b"\xef\xbb\xbf \n\n", "is empty"),
        ("a.txt", bytes(range(256)) * 9, "binary"),
        ("a.pdf", b"%PDF-1.7 words", "PDF"),
        ("a.csv", b"name,score\nAnn,3\n", "found: name, score"),
        ("a.csv", b"title,abstract\n", "no titles or abstracts"),
        ("a.csv", b'title,abstract\nOwls,"never closed\n', "line 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_changes(empty, write, name, content, cause):
    with pytest.raises(AnnotatorError, match=f"{name}.*{cause}"):
        empty.sources.import_files([write("good.txt", ABSTRACTS[0]), write(name, content)])
    assert [count_rows(empty, table) for table in ("record", "source", "paper")] == [0, 0, 0]


def test_a_missing_file_and_the_project_itself_are_refused(project, tmp_path):
    with pytest.raises(AnnotatorError, match="does not exist"):
        project.sources.import_files([tmp_path / "gone.txt"])
    with pytest.raises(AnnotatorError, match="this project itself"):
        project.sources.import_files([project.path])


def test_nothing_shows_during_an_import_and_cancelling_leaves_no_trace(project):
    seen = []

    def progress(stage, done):
        seen.append((count_rows(project, "record"), len(project.papers.find()), len(project.papers.find("moth"))))
        if len(seen) == 3:
            raise CancelledError

    with pytest.raises(CancelledError):
        project.sources.import_text("\n\n".join(f"Moth {n} flew." for n in range(2500)), progress)
    assert seen == [(6, 6, 0), (1006, 6, 0), (2256, 6, 0)]
    assert count_rows(project, "record") == 6
    assert project.check().ok


def test_a_killed_import_is_swept_away_later(path, monkeypatch):
    def die(stage, done):
        if done:
            raise KeyboardInterrupt

    with monkeypatch.context() as killed, Project.open(path) as project:
        killed.setattr(staging, "sweep", lambda *_: None)
        with pytest.raises(KeyboardInterrupt):
            project.sources.import_text("Moths love lamps.", die)
        assert (count_rows(project, "record"), len(papers(project))) == (7, 6)
    monkeypatch.setattr(staging, "_ABANDONED_AFTER", -1)
    with Project.open(path) as project:
        assert count_rows(project, "record") == 6


def test_undoing_an_import_hides_only_what_nobody_worked_on(project):
    project.sources.import_text("Moths love lamps.\n\nCrows use tools.")
    with Project.open(project.path, reviewer="Ann") as hers:
        hers.notes.set(papers(hers, "crows")[0].id, "Keep this")
    project.history.undo()
    assert [paper.heading for paper in papers(project)[6:]] == ["Crows use tools"]
    project.history.redo()
    assert len(papers(project)) == 8


def test_a_source_can_be_trashed_and_restored(project):
    project.sources.import_text(f"Moths love lamps.\n\n{ABSTRACTS[0]}")
    source = project.sources.all()[1]
    assert source.name == "Pasted text (2)"
    project.sources.trash(source)
    assert [len(paper.sightings) for paper in papers(project)] == [1] * 6
    project.sources.restore(source)
    assert len(papers(project, 'source:"Pasted text (2)"')) == 2


def test_importing_our_own_export_adds_nothing(project, ids, tmp_path):
    project.papers.correct(ids[0], {"title": "=Owls", "abstract": "Rewritten entirely."})
    project.exports.save(tmp_path / "out.csv")
    before = papers(project)
    report = project.sources.import_files([tmp_path / "out.csv"])
    assert (report.read, report.added, bool(report.changed)) == (6, 0, False)
    assert papers(project) == before


def test_the_sample_has_duplicates_latex_and_untitled_papers(empty):
    assert str(empty.sources.import_sample()) == "44 read, 3 duplicates, 41 papers (1 to check)"
    assert len(papers(empty, "is:untitled")) == 20
    assert all("made-up" in source.name for source in empty.sources.all())


def test_entries_that_were_withdrawn_are_imported_with_a_warning(project, write):
    rows = "title,decision,deleted?\nOwls hunt by ear,accept,no\nMoths and lamps,Withdrawn,no\nTides at night,,yes\n"
    report = project.sources.import_files([write("submissions.csv", rows)])
    assert report.added == 3
    assert [warning.partition(";")[0] for warning in report.warnings] == [
        "submissions.csv: the column “decision” says “Withdrawn” on line 3",
        "submissions.csv: the column “deleted?” says “yes” on line 4",
    ]
