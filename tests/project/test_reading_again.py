"""A file that an earlier version misread is imported again."""

import pytest

from annotator import Project
from annotator.formats.recognition import Reading
from annotator.project.library import earlier_readings
from annotator.project.library.inputs import Format, ReadOptions
from tests.formats.samples import FILES, OWLS, TITLES
from tests.made_up import papers

MISREADINGS = {
    "as paragraphs": ("noteexpress", ReadOptions(Format.TEXT)),
    "as one record": ("ris", ReadOptions(join=frozenset({2}))),
    "without titles": ("csv", ReadOptions(columns={"title": ""})),
    "without abstracts": ("csv", ReadOptions(columns={"abstract": "", "venue": "", "doi": ""})),
    "with the wrong title": ("csv", ReadOptions(columns={"title": "Abstract", "abstract": ""})),
}


@pytest.fixture
def import_as_before(empty, monkeypatch):
    def run(file, options=None, by_hand=False):
        with monkeypatch.context() as earlier:
            earlier.setattr(earlier_readings, "EDITION", "1")
            if not by_hand:  # the options stand for what that version did by itself
                earlier.setattr(Reading, "choices", property(lambda reading: reading._table.choices))
            empty.sources.import_files([file], options=options)

    return run


@pytest.mark.parametrize("how", MISREADINGS)
def test_the_new_reading_takes_the_place_of_the_old_and_the_work_stays(empty, write, import_as_before, how):
    format_, options = MISREADINGS[how]
    import_as_before(file := write("a", FILES[format_]), options)
    first = papers(empty, "voles")[0].id if papers(empty, "voles") else papers(empty)[0].id
    empty.notes.set(first, "Mine.")
    before = papers(empty)
    report = empty.sources.import_files([file])
    assert (report.papers, report.to_check, "is read differently" in report.warnings[0]) == (2, 0, True)
    owls = empty.papers.get(first)
    assert (owls.fields.title, owls.fields.abstract, owls.notes[0].text) == (TITLES[0], OWLS, "Mine.")
    assert sorted((source.name, source.trashed) for source in empty.sources.all()) == [
        ("a", False),
        ("a, as first read", True),
    ]
    assert [sighting.source for sighting in owls.sightings] == ["a"]
    assert not empty.sources.import_files([file]).changed
    assert empty.check().ok
    empty.history.undo()
    assert (papers(empty), [source.name for source in empty.sources.all()]) == (before, ["a"])


def test_assignments_stay_and_ratings_that_come_back_later_find_their_paper(empty, write, import_as_before, tmp_path):
    import_as_before(file := write("a", FILES["csv"]), MISREADINGS["without titles"][1])
    empty.reviewers.add("Ann")
    empty.assignments.top_up(1)
    empty.exchange.send(tmp_path / "ann.annot", "Ann")
    assert empty.sources.import_files([file]).added == 0
    assert [[own.reviewer for own in paper.assignments] for paper in papers(empty)] == [["Ann"], ["Ann"]]
    with Project.open(tmp_path / "ann.annot") as hers:
        hers.ratings.set(hers.papers.queue()[0], 4)
    empty.exchange.receive([tmp_path / "ann.annot"])
    assert [(paper.fields.title, paper.mean) for paper in papers(empty)] == [(TITLES[0], 4), (TITLES[1], None)]
    empty.exchange.send(tmp_path / "update.annot", "Ann")
    with Project.open(tmp_path / "ann.annot") as hers:
        hers.exchange.receive([tmp_path / "update.annot"])
        assert [(paper.fields.title, paper.mean) for paper in papers(hers)] == [(TITLES[0], 4), (TITLES[1], None)]


def test_a_file_that_reads_as_it_did_changes_nothing(empty, write, import_as_before):
    import_as_before(file := write("a", FILES["ris"]))
    report = empty.sources.import_files([file])
    assert (bool(report.changed), report.added, report.warnings, len(empty.sources.all())) == (False, 0, (), 1)


def test_reading_a_file_in_a_second_way_on_purpose_is_remarked_on(empty, write):
    empty.sources.import_files([file := write("a", FILES["csv"])], options=ReadOptions(columns={"doi": ""}))
    assert "remove the source “a”" in empty.sources.import_files([file]).warnings[0]


def test_work_on_garbled_letters_goes_to_the_readable_paper(empty, write, import_as_before):
    title = "Как охотятся совы зимой"
    file = write("a.csv", f"title\n{title}\nМыши живут под снегом\n".encode("cp1251"))
    import_as_before(file, ReadOptions(encoding="cp1252"))
    empty.tags.add(papers(empty)[0].id, "night")
    assert empty.sources.import_files([file]).papers == 2
    assert [paper.fields.title for paper in papers(empty, "tag:night")] == [title]


def test_a_scrap_gives_no_value_to_the_paper_that_it_was_part_of(empty, write, import_as_before):
    file = write("a.csv", "title,next\nHow owls hunt in winter,RECORD 2\n")
    import_as_before(file, ReadOptions(columns={"abstract": "next"}))
    empty.tags.add(papers(empty)[0].id, "night")
    empty.sources.import_files([file])
    assert [(paper.fields.abstract, paper.tags) for paper in papers(empty)] == [("", ("night",))]


def test_choices_that_were_made_by_hand_are_kept(empty, write, import_as_before):
    import_as_before(file := write("a", FILES["csv"]), ReadOptions(columns={"venue": ""}), by_hand=True)
    report = empty.sources.import_files([file])
    assert not report.changed and "made by hand" in report.warnings[0]
