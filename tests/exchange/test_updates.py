"""The chair goes on working while reviewers' files are out, and sends them again."""

import pytest

from annotator import AnnotatorError
from annotator.core.papers import Absence
from tests.made_up import ABSTRACTS, papers, read_csv


@pytest.fixture
def chair(project):
    project.reviewers.add("Ann", "Bo")
    return project


def update(theirs, sent, name="Ann"):
    theirs.exchange.receive([sent(name).path])


def abstracts(project, numbers):
    return [ABSTRACTS.index(paper.fields.abstract) + 1 for paper in project.papers.each(numbers)]


def test_a_rating_for_an_earlier_scale_is_kept_and_does_not_count(chair, sent, tmp_path):
    hers = sent("Ann")
    chair.rounds.change(scale="three-way")
    hers.ratings.set(1, 2)
    assert "another scale" in chair.exchange.receive([hers.path]).warnings[0]
    (rating,) = chair.papers.get(1).ratings
    assert (rating.value, rating.absence, chair.papers.find("is:conflict")) == (2, Absence.OFF_SCALE, [1])
    assert chair.check().problems == ("“Round 1” has 1 rating off its scale of three-way, given on 1-5.",)
    chair.exports.save(tmp_path / "ratings.csv", "ratings")
    assert read_csv(tmp_path / "ratings.csv") == []
    update(hers, sent)
    assert 1 in hers.papers.queue()
    hers.ratings.set(1, "exclude")
    chair.exchange.receive([hers.path])
    assert ([rating.value for rating in chair.papers.get(1).ratings], chair.check().ok) == (["exclude"], True)


def test_changing_the_scale_back_makes_those_ratings_count(chair, sent):
    hers = sent("Ann")
    chair.rounds.change(scale="three-way")
    hers.ratings.set(1, 2)
    chair.exchange.receive([hers.path])
    chair.rounds.change(scale="1-5")
    assert chair.papers.get(1).points == [2]


def test_an_undone_round_comes_back_whole_with_the_work_in_it(chair, sent):
    chair.rounds.add("Full text", "three-way", [1, 2])
    hers = sent("Ann")
    chair.history.undo()
    assert [round_.name for round_ in chair.rounds.all()] == ["Round 1"]
    hers.ratings.set(1, "include")
    assert "is back" in chair.exchange.receive([hers.path]).warnings[0]
    chair.rounds.use("Full text")
    assert (chair.papers.get(1).ratings[0].value, chair.statistics.report().papers) == ("include", 2)
    assert sent("Bo").rounds.current().name == "Full text"


def test_two_rounds_that_copies_gave_one_name_stay_two(chair, sent):
    other = sent(opened_by="chair")
    other.ratings.set(1, 2)
    other.rounds.rename("Final")
    chair.rounds.add("Final", "three-way")
    chair.exchange.receive([other.path])
    assert [(own.name, str(own.scale)) for own in chair.rounds.all()] == [("Final", "1-5"), ("Final (2)", "three-way")]
    assert [(own.round, own.value, own.absence) for own in chair.papers.get(1).ratings] == [("Final", 2, None)]


def test_a_new_tag_is_not_taken_for_one_that_once_had_its_name(chair, sent):
    chair.tags.add(1, "check")
    chair.tags.rename("check", "off topic")
    chair.tags.add(3, "good")
    hers = sent("Ann")
    hers.tags.add(2, "check", "Good")
    chair.exchange.receive([hers.path])
    assert [sorted(tag.lower() for tag in paper.tags) for paper in papers(chair)[:3]] == [
        ["off topic"],
        ["check", "good"],
        ["good"],
    ]
    assert len(chair.tags.all()) == 3


def test_an_update_brings_separations_the_trash_and_withdrawn_assignments(chair, sent, ids):
    chair.duplicates.merge([1, 2])
    chair.assignments.add([1, 3, 4, 5], "Ann")
    hers = sent("Ann")
    chair.duplicates.separate(ids[0], ids[1])
    chair.assignments.remove(2, "Ann")
    chair.papers.trash(3)
    chair.assignments.remove(4, "Ann")
    update(hers, sent)
    assert abstracts(hers, hers.papers.queue()) == abstracts(hers, hers.papers.find()) == [1, 5]
    assert (abstracts(hers, hers.papers.find("is:trashed")), hers.check().ok) == ([3], True)
    hers.history.undo()
    assert len(hers.papers.queue()) == 4


def test_an_update_takes_decided_papers_out_of_the_queue_and_keeps_the_notes_on_them(chair, sent):
    hers = sent("Ann")
    hers.notes.set(1, "mine")
    chair.exchange.receive([hers.path])
    chair.decisions.set([1, 2], "exclude")
    update(hers, sent)
    assert (abstracts(hers, hers.papers.queue()), hers.papers.get(1).notes[0].text) == ([3, 4, 5, 6], "mine")


def test_the_queue_follows_whether_the_round_has_assignments(chair, sent):
    chair.assignments.add(1, "Ann")
    hers = sent("Ann")
    chair.history.undo()
    update(hers, sent)
    assert len(hers.papers.queue()) == 6
    hers.notes.set(1, "mine")
    chair.assignments.add(2, "Bo")
    chair.exchange.receive([hers.path])
    update(hers, sent)
    assert hers.papers.queue() == []


def test_a_file_updates_the_copy_of_someone_who_was_merged_with_another_and_nobody_elses(chair, sent):
    copies = sent("Ann"), sent("Bo")
    with pytest.raises(AnnotatorError, match="another reviewer"):
        update(copies[0], sent, "Bo")
    chair.reviewers.rename("Ann", "Bo")
    chair.papers.trash(1)
    for theirs in copies:
        update(theirs, sent, "Bo")
        assert (theirs.reviewers.you(), len(theirs.papers.queue())) == ("Bo", 5)


def test_a_bibtex_key_is_hidden_with_the_authors_and_comes_back_with_them(chair, sent, write):
    entry = "@article{Quillon2017, title={Moss on slate roofs}, author={Quillon, A.}, abstract={It grows.}}"
    chair.sources.import_files([write("a.bib", entry)])
    chair.rounds.change(hides_authors=True)
    chair.exchange.send(path := chair.path.with_name("masked.annot"), "Ann")
    assert b"quillon" not in path.read_bytes().lower()
    assert "Quillon" not in repr(papers(chair, "moss"))
    hers = sent("Ann")
    chair.rounds.change(hides_authors=False)
    update(hers, sent)
    assert papers(hers, "moss")[0].sightings[0].source_id == "Quillon2017"


def test_undoing_an_update_takes_its_papers_back(chair, sent):
    chair.assignments.add(1, "Ann")
    hers = sent("Ann")
    chair.assignments.add(2, "Ann")
    update(hers, sent)
    hers.history.undo()
    assert abstracts(hers, hers.papers.find()) == [1]
    hers.history.redo()
    assert abstracts(hers, hers.papers.queue()) == [1, 2]


@pytest.mark.parametrize("first", [0, 1])
def test_work_on_a_merged_paper_stays_with_the_abstract_that_was_read(chair, sent, ids, first):
    """The longer abstract is shown, whichever record came first."""
    chair.duplicates.merge([[3, 4], [1, 3]][first])
    hers = sent("Ann")
    (read,) = papers(hers, "is:merged")
    hers.ratings.set(read.id, 5)
    chair.history.undo()
    chair.exchange.receive([hers.path])
    assert [paper.fields.abstract for paper in papers(chair, "by:Ann")] == [read.fields.abstract]


def test_changing_the_scale_warns_of_the_files_that_are_out(chair, sent):
    sent("Ann"), sent("Bo")
    chair.rounds.change(scale="1-10")
    assert "sent to Ann, Bo have another scale" in chair.rounds.files_out()
    sent("Ann"), sent("Bo")
    assert chair.rounds.files_out() == ""


def test_a_corrected_rating_is_told_as_one(chair, sent):
    hers = sent("Ann")
    for point in (2, 4):
        hers.ratings.set(1, point, in_turn=True)
    assert str(chair.exchange.receive([hers.path])) == "Received 1 rating"


def test_a_merged_paper_that_is_withdrawn_and_separated_comes_back_as_two(chair, sent, ids):
    chair.duplicates.merge([1, 2])
    chair.assignments.add([1, 3], "Ann")
    hers = sent("Ann")
    chair.assignments.remove(1, "Ann")
    update(hers, sent)
    assert (abstracts(hers, hers.papers.find()), hers.check().ok) == ([3], True)
    chair.duplicates.separate(ids[0], ids[1])
    chair.assignments.add([1, 2], "Ann")
    update(hers, sent)
    assert abstracts(hers, hers.papers.queue()) == [1, 2, 3]
