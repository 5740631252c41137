"""The PRISMA figures: their arms, updates of a review, and that they add up after any history."""

import os
import random
from contextlib import suppress
from datetime import date

import pytest

from annotator import AnnotatorError
from tests.made_up import on_subjects
from tests.prisma import assert_boxes_add_up

TEXTS = on_subjects(40)
HISTORIES = int(os.environ.get("ANNOTATOR_TEST_SEQUENCES", "3"))


@pytest.fixture
def search(empty, write):
    """Imports a file with those of the forty texts, and describes it."""

    def search(name, numbers, **description):
        empty.sources.import_files([write(name, "\n\n".join(TEXTS[number] for number in numbers))])
        empty.sources.describe(name, **description)

    return search


@pytest.fixture
def finished(empty, search):
    """Of ten papers, 1 to 3 are included, of which the first two report one study."""
    search("medline.txt", range(10), label="MEDLINE")
    empty.decisions.set(range(1, 7), "include")
    empty.decisions.set(range(7, 11), "exclude")
    empty.rounds.add("Full text", "three-way", empty.rounds.included(), full_text=True)
    empty.decisions.set([1, 2, 3], "include")
    empty.decisions.set(4, "exclude", "Wrong population: mice")
    empty.decisions.set(5, "exclude", "wrong population")
    empty.retrieval.mark_unavailable(6)
    empty.studies.group([1, 2])
    return empty


def figures(project, *names):
    found = project.reports.prisma().figures()
    return tuple(found[name] for name in names)


def test_reports_are_sought_assessed_and_counted_as_studies(finished):
    assert figures(finished, "records_screened", "records_excluded", "dbr_sought_reports") == (10, 4, 6)
    assert figures(finished, "dbr_notretrieved_reports", "dbr_assessed") == (1, 5)
    assert figures(finished, "dbr_excluded", "new_studies", "new_reports") == ({"Wrong population": 2}, 2, 3)


def test_a_record_that_a_database_has_too_is_a_duplicate_among_other_methods(empty, search):
    search("citations.txt", [0, 1, 9], label="Citation searching", kind="other")
    search("part 1.txt", [0, 2], label="Embase")
    search("part 2.txt", [2, 3], label="Embase")
    search("trials.txt", [4], kind="register")
    assert figures(empty, "database_specific_results", "register_results", "duplicates") == ({"Embase": 4}, 1, 1)
    assert figures(empty, "records_screened", "other_results", "other_duplicates") == (4, 3, 1)
    assert_boxes_add_up(empty)


def test_a_search_after_the_review_was_finished_is_an_update(finished, search):
    search("medline 2027.txt", range(8, 13))
    search("embase 2027.txt", [12, 13])
    assert [source.description.update for source in finished.sources.all()] == [0, 1, 1]
    for _ in ("on the abstract", "on the full text"):
        finished.decisions.set([11, 12], "include")
    finished.studies.group([11, 3])
    assert figures(finished, "database_results", "duplicates", "records_screened") == (7, 3, 4)
    assert figures(finished, "previous_studies", "new_studies", "total_studies") == (2, 1, 3)
    assert figures(finished, "previous_reports", "new_reports", "total_reports") == (3, 2, 5)
    finished.sources.move_to_update(finished.sources.all(), 0)
    assert figures(finished, "update", "database_results", "previous_reports") == (0, 17, 0)


def test_the_previous_version_stays_as_it_was_when_the_update_began(finished, search):
    search("medline 2027.txt", [20])
    finished.decisions.set(3, "exclude", "Retracted")
    finished.decisions.set([4, 6], "include")
    assert figures(finished, "previous_studies", "previous_reports", "previous_dropped") == (2, 3, 1)
    assert figures(finished, "previous_added", "new_studies", "total_studies", "total_reports") == (2, 0, 3, 4)
    assert_boxes_add_up(finished)


def test_a_review_that_is_entered_afterwards_has_its_previous_version_as_decided(empty, search):
    search("2020.txt", range(3))
    search("2027.txt", [5], update=1)
    empty.decisions.set([1, 2, 4], "include")
    assert figures(empty, "previous_reports", "previous_added", "new_reports") == (2, 0, 1)


def test_citation_searching_stays_with_its_review_when_an_update_follows(finished, search):
    search("citations.txt", [20], kind="other")
    finished.rounds.use(finished.rounds.screening().name)
    finished.decisions.set(11, "exclude")
    search("medline 2027.txt", [21])
    assert [source.description.update for source in finished.sources.all()] == [0, 0, 1]


def test_one_undo_takes_back_the_import_of_an_update(finished, write):
    before = finished.reports.prisma().figures()
    finished.sources.import_files([write("later.txt", TEXTS[20])])
    assert figures(finished, "update") == (1,)
    finished.history.undo()
    assert finished.reports.prisma().figures() == before


@pytest.mark.parametrize("how", ["citation searching", "a paste", "before the end"])
def test_other_late_records_belong_to_the_same_review(finished, search, how):
    if how == "a paste":
        finished.sources.import_text(TEXTS[20])
    elif how == "citation searching":
        search("citations.txt", [20], kind="other")
    else:
        finished.decisions.set(3, None)
        search("forgotten.txt", [20])
    assert figures(finished, "update", "previous_reports") == (0, 0)


def test_a_description_is_checked_cleared_and_undone(finished):
    sources = finished.sources
    for wrong, cause in (
        ({"searched": "last May"}, "not a date"),
        ({"kind": "web"}, "no kind"),
        ({"update": 2}, "0 to 1"),
    ):
        with pytest.raises(AnnotatorError, match=cause):
            sources.describe("MEDLINE", **wrong)
    sources.describe("MEDLINE", label="", searched="14 March 2026")
    assert (sources.all()[0].title, sources.all()[0].description.searched) == ("medline.txt", date(2026, 3, 14))
    finished.history.undo()
    assert (sources.all()[0].title, sources.all()[0].description.searched) == ("MEDLINE", None)


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_the_boxes_add_up_after_any_history(empty, search, seed):
    """For a longer search, set ANNOTATOR_TEST_SEQUENCES to a number such as 100."""
    chance, project = random.Random(seed), empty
    pick = chance.choice

    def some(query="* OR is:trashed"):
        papers = project.papers.find(query) or [1]
        return chance.sample(papers, min(chance.randint(1, 4), len(papers)))

    def import_more():
        kind = pick(["database", "register", "other"])
        search(f"{chance.random()}.txt", chance.sample(range(20), 5), kind=kind, label=pick(["", "Embase"]))

    def decide():
        word = pick(["include"] * 4 + ["exclude"] * 2 + ["maybe", None])
        project.decisions.set(some(pick(["*", "is:awaiting"])), word, pick(["Mice", "Too small: 3", None]))

    def start_round():
        papers = pick(["*", some(), *[project.rounds.included()] * 4])
        project.rounds.add(f"Round {chance.random()}", "three-way", papers, full_text=pick([True, False]))

    def finish_and_update():
        for round_ in project.rounds.all():
            project.rounds.use(round_.name)
            project.decisions.set(project.papers.find("is:undecided OR decision:maybe"), "include")
        import_more()

    def separate():
        project.duplicates.separate(*[*project.duplicates.records(some("is:merged")[0]), "p", "p"][:2])

    edits = [
        *[decide] * 6,
        *[import_more, start_round, lambda: project.retrieval.mark_unavailable(some("is:awaiting"))] * 2,
        separate,
        finish_and_update,
        project.history.undo,
        lambda: project.ratings.set(some(), "maybe"),
        lambda: project.retrieval.mark_available(some("is:unavailable")),
        lambda: project.rounds.use(pick(project.rounds.all()).name),
        lambda: project.rounds.change(full_text=pick([True, False])),
        lambda: project.studies.group(some(pick(["*", "decision:include"]))),
        lambda: project.studies.ungroup(some("is:grouped")[:1]),
        lambda: project.duplicates.merge(some()[:2]),
        lambda: pick([project.papers.trash, project.papers.restore])(some()[:1]),
        lambda: pick([project.sources.trash, project.sources.restore])(pick(project.sources.all())),
        lambda: project.sources.describe(pick(project.sources.all()), update=pick([0, 1, 2])),
    ]
    search("first.txt", range(10), label="MEDLINE")
    project.decisions.set(some(), "include")
    for _ in range(35):
        with suppress(AnnotatorError):
            pick(edits)()
        assert_boxes_add_up(project)
