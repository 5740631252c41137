"""Tags, notes, ratings and decisions, through merges, conflicts and undo."""

import pytest

from annotator import AnnotatorError, Project
from tests.made_up import papers


@pytest.fixture
def hers(project):
    with Project.open(project.path, reviewer="Ann") as second:
        yield second


def tags(project):
    return {tag.name: tag.papers for tag in project.tags.all()}


def test_a_tag_is_one_tag_in_any_case_and_counts_only_what_changed(project, ids):
    assert project.tags.add(ids[:2], "EEG", "eeg").papers == 2
    assert project.tags.add(ids[:3], " eeg ").papers == 1
    assert not project.tags.add(ids[0], "eeg")
    assert tags(project) == {"EEG": 3}


def test_anyone_may_remove_a_tag(project, hers, ids):
    hers.tags.add(ids[0], "owl")
    project.tags.add(ids[0], "owl")
    project.tags.remove(ids[0], "owl")
    assert hers.papers.get(ids[0]).tags == ()


def test_renaming_onto_another_tag_merges_and_undo_parts_them(project, ids):
    project.tags.add(ids[:2], "bird")
    project.tags.add(ids[1:3], "owl")
    project.tags.rename("bird", "OWL")
    assert tags(project) == {"owl": 3}
    project.history.undo()
    assert tags(project) == {"bird": 2, "owl": 2}


def test_the_old_name_of_a_renamed_tag_is_free_again(project, ids):
    project.tags.add(ids[0], "bird")
    project.tags.rename("bird", "owl")
    project.tags.add(ids[1:3], "bird")
    assert tags(project) == {"bird": 2, "owl": 1}


def test_a_deleted_tag_does_not_bring_its_papers_back(project, ids):
    project.tags.add(ids, "owl")
    project.tags.delete("owl")
    assert tags(project) == {}
    project.tags.add(ids[0], "owl")
    assert tags(project) == {"owl": 1}


def test_undoing_a_new_tag_keeps_someone_elses_use_of_it(project, hers, ids):
    project.tags.add(ids[0], "owl")
    hers.tags.add(ids[1], "owl")
    project.history.undo()
    assert [paper.tags for paper in papers(project)[:2]] == [(), ("owl",)]


def test_a_rating_keeps_its_comment_and_a_decision_its_reason_until_it_changes(project, ids):
    project.ratings.set(ids[0], 2, "thin")
    project.ratings.set(ids[0], 3)
    project.decisions.set(ids[0], "exclude", "scope")
    assert not project.decisions.set(ids[0], "exclude")
    paper = project.papers.get(ids[0])
    assert (paper.your_rating.value, paper.your_rating.comment, paper.reason) == (3, "thin", "scope")
    project.decisions.set(ids[0], "include")
    assert project.papers.get(ids[0]).reason == ""


def test_ratings_belong_to_a_round_and_the_latest_decision_wins(project, ids):
    project.ratings.set(ids[0], 4)
    project.decisions.set(ids[:2], "maybe")
    project.rounds.add("Final", "three-way")
    project.ratings.set(ids[0], "include")
    project.decisions.set(ids[0], "include")
    first, second = papers(project)[:2]
    assert [(rating.round, rating.value) for rating in first.ratings] == [("Round 1", 4), ("Final", "include")]
    assert (first.decision, second.decision) == ("include", "maybe")
    project.rounds.use("round 1")
    assert project.papers.get(ids[0]).your_rating.value == 4


def test_merging_shows_the_union_and_separating_returns_everything(project, hers, ids):
    project.tags.add(ids[0], "owl")
    project.notes.set(ids[1], "hums")
    hers.ratings.set(ids[1], 5)
    before = papers(project)
    project.duplicates.merge(ids[:2])
    merged = project.papers.get(ids[1])
    assert (merged.id, merged.tags, merged.notes[0].text, merged.points) == (ids[0], ("owl",), "hums", [5])
    project.duplicates.separate(*ids[:2])
    assert papers(project) == before


def test_taking_one_record_out_of_three_keeps_the_other_two_together(project, ids):
    project.duplicates.merge(ids[:2])
    project.duplicates.merge(ids[1:3])
    project.duplicates.separate(ids[0], ids[1])
    assert [project.papers.get(id_).id for id_ in ids[:3]] == [ids[0], ids[1], ids[0]]


def test_differing_values_on_merged_records_are_a_conflict_that_one_write_settles(project, ids):
    for id_, rating, decision in ((ids[0], 1, "include"), (ids[1], 5, "exclude")):
        project.ratings.set(id_, rating)
        project.decisions.set(id_, decision)
    project.duplicates.merge(ids[:2])
    (paper,) = papers(project, "is:conflict")
    assert (paper.conflicts, paper.your_rating, paper.decision) == (("decision", "rating"), None, None)
    assert [rating.value for rating in paper.ratings] == [1, 5]
    project.ratings.set(ids[0], None)
    project.decisions.set(ids[0], "maybe")
    paper = project.papers.get(ids[0])
    assert (paper.conflicts, paper.ratings, paper.decision) == ((), (), "maybe")


def test_one_reviewer_counts_once_on_a_merged_paper(project, ids):
    project.ratings.set(ids[:2], 4)
    project.duplicates.merge(ids[:2])
    assert project.papers.get(ids[0]).points == [4]


def test_a_note_replaces_only_what_its_editor_was_shown(project, ids):
    project.notes.set(ids[0], "first")
    edit = project.notes.edit(ids[0])
    project.notes.set(ids[0], "from another window")
    project.notes.save(edit, "first, continued")
    paper = project.papers.get(ids[0])
    assert ([note.text for note in paper.notes], paper.conflicts) == (
        ["first, continued", "from another window"],
        ("note",),
    )
    project.notes.save(project.notes.edit(ids[0]), "both")
    assert project.papers.get(ids[0]).conflicts == ()
    project.history.undo()
    assert project.papers.get(ids[0]).notes == paper.notes


def test_a_draft_becomes_its_authors_note_when_the_project_is_next_opened(project, ids):
    edit = project.notes.edit(ids[0])
    project.notes.keep_draft(edit, "half a tho")
    assert project.papers.get(ids[0]).notes == ()
    with Project.open(project.path, reviewer="Ann") as other:
        assert [(note.reviewer, note.text) for note in other.papers.get(ids[0]).notes] == [("chair", "half a tho")]
    project.notes.save(edit, "half a thought")
    project.notes.save(edit, "a whole thought")
    assert [note.text for note in project.papers.get(ids[0]).notes] == ["a whole thought"]


def test_undo_and_redo_survive_a_restart_and_are_per_reviewer(path):
    with Project.open(path) as project:
        project.ratings.set(1, 2)
        project.ratings.set(1, 4)
    with Project.open(path, reviewer="Ann") as hers, pytest.raises(AnnotatorError, match="Ann has nothing to undo"):
        hers.history.undo()
    for step, expected in (("undo", 2), ("redo", 4)):
        with Project.open(path) as project:
            getattr(project.history, step)()
            assert project.papers.get(1).your_rating.value == expected


def test_undo_leaves_alone_what_has_changed_since_but_not_what_changed_back(project, hers, ids):
    project.decisions.set(ids[:3], "exclude")
    hers.decisions.set(ids[0], "include")
    hers.decisions.set(ids[1], "include")
    hers.history.undo()
    assert project.history.undo().skipped == 1
    assert [paper.decision for paper in papers(project)[:3]] == ["include", None, None]


def test_a_new_change_ends_redo(project, ids):
    project.ratings.set(ids[0], 1)
    project.history.undo()
    project.ratings.set(ids[1], 2)
    assert project.history.next_steps() == ("Rated 2", "")


def test_a_correction_shows_and_is_searched_while_the_record_stays(project, ids):
    project.papers.correct(ids[0], {"title": r"Listening for $\beta$ voles"})
    assert [(p.id, p.heading) for p in papers(project, "title:listen")] == [(ids[0], "Listening for β voles")]
    project.papers.correct(ids[0], {"title": None})
    assert project.papers.get(ids[0]).heading == "Hoot: a listener that finds voles under snow"
    with pytest.raises(AnnotatorError, match="needs a title or an abstract"):
        project.papers.correct(ids[0], {"abstract": " "})


def test_a_papers_history_tells_who_did_what(project, hers, ids):
    project.tags.add(ids[0], "owl")
    hers.ratings.set(ids[0], 4, "sound")
    project.history.undo()
    assert [(event.reviewer, event.text) for event in project.papers.history(ids[0])] == [
        ("chair", "Imported from Pasted text"),
        ("chair", "Tagged “owl”"),
        ("Ann", "Rated 4: sound"),
        ("chair", "Removed the tag “owl” (undo)"),
    ]
