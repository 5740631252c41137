"""A paper's short number is unique, stays with it, and is the same in every copy."""

import shutil

import pytest

from annotator import AnnotatorError, Project
from annotator.core.purposes import Purpose
from annotator.core.query import Mode, parse
from annotator.core.query.parser import also_as_number
from annotator.store.reads import short_ids
from tests.made_up import on_subjects, read_csv
from tests.promises.command_line import run
from tests.promises.releases import FIXTURES, unpack

TEXTS = on_subjects(40)


def numbers(project, query=""):
    return [paper.short_id for paper in project.papers.each(project.papers.find(query))]


def by_id(project):
    return {paper.id: paper.short_id for paper in project.papers.each(project.papers.find())}


@pytest.fixture
def bring(write):
    """Imports a table that gives these ids to the texts from `first` on."""

    def bring(project, ids, first=0, authors=""):
        lines = [f'{own},"{text}","{authors}"' for own, text in zip(ids, TEXTS[first:], strict=False)]
        table = write(
            f"{first} {len(ids)} {len(project.sources.all())}.csv", "\n".join(["id,abstract,authors", *lines])
        )
        project.sources.import_files([table])

    return bring


def paste(project, first, last):
    project.sources.import_text("\n\n".join(TEXTS[first:last]))


def test_papers_without_ids_are_counted_and_a_repeated_entry_takes_no_number(empty):
    paste(empty, 0, 3)
    paste(empty, 2, 5)
    assert numbers(empty) == ["1", "2", "3", "4", "5"]
    assert empty.check().ok


def test_the_real_listings_get_two_digits_at_most(empty, listings):
    empty.sources.import_files(listings)
    assert len(set(numbers(empty))) == 49
    assert max(map(int, numbers(empty))) <= 57


@pytest.mark.parametrize("ids", [["7", "12", "103"], ["S-1", "S-2", "T9"], ["SUB-017", "SUB-018", "SUB-101"]])
def test_a_files_own_ids_are_kept(empty, bring, ids):
    bring(empty, ids)
    assert numbers(empty) == ids
    assert empty.papers.get(f"#{ids[1].lower()}").short_id == ids[1]


@pytest.mark.parametrize(
    ("ids", "authors"),
    [
        (["10.1000/xyz1", "10.1000/xyz2345"], ""),
        (["31234567", "31234568"], ""),
        (["lee2020", "okafor2021"], ""),
        (["lee2020", "lee2021"], "Ann Lee"),
        (["aB3xYz9Qw1", "Zk81LmQp0s"], ""),
    ],
)
def test_ids_that_are_long_or_may_name_an_author_are_not(empty, bring, ids, authors):
    bring(empty, ids, authors=authors)
    assert numbers(empty) == ["1", "2"]


def test_a_second_file_that_numbers_from_one_is_counted_clear_of_the_first(empty, bring):
    bring(empty, ["1", "2"])
    bring(empty, ["1", "2"], first=10)
    paste(empty, 20, 21)
    bring(empty, ["1", "2", "3"])  # the first file has grown
    assert numbers(empty) == ["1", "2", "1001", "1002", "1003", "3"]


def test_an_id_that_a_file_repeats_goes_to_its_first_entry(empty, bring):
    bring(empty, ["007", "7", "8"])
    assert numbers(empty) == ["007", "1001", "8"]


def test_a_merged_paper_keeps_the_earlier_number_and_is_found_by_both(project):
    project.duplicates.merge(["2", "5"])
    assert numbers(project) == ["1", "2", "3", "4", "6"]
    assert project.papers.get("5").short_id == "2"
    project.duplicates.separate("2", "#5")
    assert numbers(project) == ["1", "2", "3", "4", "5", "6"]


def test_the_numbers_of_a_trashed_source_are_not_given_again(empty, bring):
    bring(empty, ["1", "2"])
    empty.sources.trash(empty.sources.all()[0])
    bring(empty, ["1", "2"], first=10)
    assert numbers(empty) == ["1001", "1002"]
    bring(empty, ["1", "2"])
    assert sorted(numbers(empty)) == ["1", "1001", "1002", "2"]
    assert empty.check().ok


def test_an_undone_import_gives_its_numbers_back_except_where_there_is_work(empty, bring):
    bring(empty, ["1", "2"])
    empty.reviewers.act_as("Ann")
    empty.ratings.set("2", 4)
    empty.reviewers.act_as("chair")
    empty.history.undo()
    bring(empty, ["1", "2"], first=10)
    assert numbers(empty) == ["2", "1", "1001"]
    assert empty.check().ok


def test_a_number_that_two_copies_gave_out_at_once_never_names_the_other_paper(project, tmp_path):
    project.exchange.send(tmp_path / "other.annot")
    with Project.open(tmp_path / "other.annot") as other:
        paste(project, 0, 2)
        paste(other, 10, 11)
        before = by_id(project) | by_id(other)
        for copy in (project, other, project):
            copy.syncing.sync(tmp_path / "shared")
        after = by_id(project)
        assert after == by_id(other)
    assert {id_: number.split("-")[0] for id_, number in after.items()} == before
    assert len(set(after.values())) == 9
    assert all(project.papers.get(number).id == id_ for id_, number in after.items())
    with pytest.raises(AnnotatorError, match=r"give one of 7-\w+, 7-\w+"):
        project.papers.get("7")
    paste(project, 20, 21)
    assert numbers(project)[-1] == "9"
    assert project.check().ok


def test_a_reviewers_file_has_the_same_numbers_also_without_authors_and_after_an_update(empty, bring, tmp_path):
    bring(empty, ["SUB-1", "SUB-2", "SUB-3", "SUB-4", "lee2020"])
    empty.rounds.change(hides_authors=True)
    empty.reviewers.add("Ann")
    empty.assignments.add(["SUB-3", "1"], "Ann")
    empty.exchange.send(tmp_path / "first.annot", "Ann")
    empty.duplicates.merge(["SUB-1", "SUB-3"])
    empty.exchange.send(tmp_path / "second.annot", "Ann")
    assert b"lee2020" not in (tmp_path / "first.annot").read_bytes()
    with Project.open(tmp_path / "first.annot") as anns:
        assert numbers(anns) == ["SUB-3", "1"]
        anns.exchange.receive([tmp_path / "second.annot"])
        assert numbers(anns) == ["SUB-1", "1"]
        assert anns.ratings.set("sub-1", 3)
        assert anns.check().ok


def test_a_separated_record_from_an_earlier_round_does_not_dispute_the_number(project, ids, tmp_path):
    project.reviewers.add("Ann")
    project.duplicates.merge(["1", "2"])
    project.exchange.send(tmp_path / "first.annot", "Ann")
    project.duplicates.separate(ids[0], ids[1])
    project.rounds.add("Second", papers=[1])
    project.exchange.send(tmp_path / "second.annot", "Ann")
    with Project.open(tmp_path / "first.annot") as anns:
        anns.exchange.receive([tmp_path / "second.annot"])
        assert (anns.papers.get("1").id, anns.papers.get(ids[0]).short_id) == (ids[0], "1")


def test_a_clean_copy_keeps_the_numbers(empty, tmp_path):
    paste(empty, 0, 3)
    paste(empty, 2, 5)
    empty.sources.trash(empty.sources.all()[0])
    empty.exchange.save_clean_copy(tmp_path / "clean.annot")
    with Project.open(tmp_path / "clean.annot") as clean:
        assert numbers(clean) == numbers(empty) == ["3", "4", "5"]


def test_copies_of_a_released_project_agree_and_a_later_import_moves_nothing(tmp_path):
    unpack(FIXTURES / "release-0.1.0" / "files", tmp_path)
    twin = shutil.copy(tmp_path / "chair.annot", tmp_path / "twin.annot")
    with Project.open(tmp_path / "chair.annot") as chair, Project.open(twin) as other:
        before = by_id(other)
        paste(chair, 30, 32)
        assert before.items() < by_id(chair).items()
        assert len(set(numbers(chair))) == len(before) + 2
        assert max(map(len, numbers(chair))) <= 4
        assert chair.check().ok


def test_an_import_by_the_first_release_is_counted_on_from_the_numbers_so_far(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(short_ids, "for_import", lambda _, sources: dict.fromkeys(sources))
        paste(project, 0, 2)
    paste(project, 10, 11)
    assert numbers(project) == list("123456789")
    assert project.check().ok


def test_typing_a_number_finds_its_paper_first(empty):
    empty.sources.import_text("\n\n".join([f"{TEXTS[0]} It has 3 parts.", *TEXTS[1:4]]))
    assert numbers(empty, also_as_number("3", parse("3", Mode.TYPING))) == ["3", "1"]
    assert numbers(empty, "#3") == numbers(empty, "id:3") == ["3"]
    assert numbers(empty, "#3 OR #2") in (["2", "3"], ["3", "2"])
    assert numbers(empty, "3 parts") == ["1"]
    assert numbers(empty, "#99") == []


def test_for_a_command_a_bare_number_is_a_word_as_it_was_in_the_first_release(empty):
    empty.sources.import_text("\n\n".join([f"{TEXTS[0]} It has 3 parts.", *TEXTS[1:4]]))
    empty.purposes.start(Purpose.COMMITTEE)
    assert (empty.papers.select("3"), empty.papers.find("3"), empty.papers.select("id:3")) == ([1], [1], [3])
    assert "give id:3" in run("decide", str(empty.path), "3", "include").errors


def test_the_export_of_decisions_has_the_numbers(project, tmp_path):
    project.exports.save(tmp_path / "out.csv")
    assert [row["short_id"] for row in read_csv(tmp_path / "out.csv")] == numbers(project)


def test_a_table_of_reviews_finds_its_papers_by_present_and_earlier_short_ids(empty, bring, write):
    paste(empty, 0, 3)
    bring(empty, ["1", "lee2020"], first=10)
    first, second, _, own, keyed = empty.papers.each(empty.papers.find())
    lines = ["1,,1", f"{second.id[:9]},,2", "lee2020,,3", f'1,"{own.heading}",4']
    empty.reviews.import_file(write("reviews.csv", "\n".join(["short_id,heading,rating", *lines])))
    assert [empty.papers.get(paper.id).your_rating.value for paper in (first, second, keyed, own)] == [1, 2, 3, 4]
