import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator import AnnotatorError, Project
from annotator.core.order import Order
from annotator.core.query import Mode, parse, wanted_texts
from tests.copies import made_here


def annotate(project):
    ids = [paper.id for paper in project.papers.each(project.papers.find())]
    project.papers.correct(ids[1], {"title": "Humming bridges", "authors": "Ann Lee; Bo Müller", "year": "2021"})
    project.papers.correct(ids[3], {"year": "2024"})
    project.tags.add(ids[:2], "to read")
    project.notes.set(ids[2], "Compare with radiocarbon")
    project.ratings.set(ids[0], 5)
    project.ratings.set(ids[3], 2)
    project.decisions.set(ids[5], "include")
    project.reviewers.add("Ann")
    project.assignments.add(ids[4], "Ann")
    with Project.open(project.path, reviewer="Ann") as hers:
        hers.ratings.set([ids[0], ids[3]], 3)


@pytest.fixture(scope="module")
def annotated(templates, tmp_path_factory):
    with Project.open(made_here(templates / "six.annot", tmp_path_factory.mktemp("searching"))) as project:
        annotate(project)
        return project.path


@pytest.fixture
def library(annotated, tmp_path):
    (folder := tmp_path / "library").mkdir()
    with Project.open(made_here(annotated, folder)) as project:
        yield project


def rows(project, query, order=Order.ADDED):
    everything = project.papers.find()
    return [everything.index(number) for number in project.papers.find(query, order)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [0, 1, 2, 3, 4, 5]),
        ("optimizing", [0, 1]),
        ("optimizat*", [0]),
        ('"test-time"', [1]),
        ("test time", [1, 5]),
        ("test time -survey", [1]),
        ("-owls -(tides OR kites)", [1, 2, 4]),
        ("C++", [1]),
        ("E(2)", [3]),
        ("E(3)", []),
        ("91%", [0]),
        ("×", [0]),
        ("textbf", []),
        ("舞蹈", [4]),
        ("蹈舞", []),
        ("muller", [1, 3]),
        ("author:muller", [1]),
        ("author:mül*", [1]),
        ("title:hum", [1]),
        ("read", [0, 1]),
        ('tag:"TO READ"', [0, 1]),
        ("tag:to", []),
        ("radiocarbon", [2]),
        ("note:comparing", [2]),
        ("note:owls", []),
        ("year:2020..2022", [1]),
        ("year:>2021", [3]),
        ("source:pasted", [0, 1, 2, 3, 4, 5]),
        ("rating:>=4", [0]),
        ("mean:>=4", [0]),
        ("mean:2.5", [3]),
        ("decision:include", [5]),
        ("assigned:ann", [4]),
        ("is:unrated", [1, 2, 4, 5]),
        ("is:disputed", [0]),
        ("'; DROP TABLE paper; --", []),
    ],
)
def test_query_finds(library, query, expected):
    assert rows(library, query) == expected


@pytest.mark.parametrize(
    ("typed", "word", "row"),
    [
        ("", "optimization", 0),
        ("", "test-time", 1),
        ("", "radiocarbon", 2),
        ('"', "frozen fields", 0),
        ("author:", "Müller", 1),
    ],
)
def test_the_word_being_typed_matches_at_every_length(library, typed, word, row):
    for end in range(1, len(word) + 1):
        assert row in rows(library, parse(typed + word[:end], Mode.TYPING)), word[:end]


def test_ids_find_their_paper_bare_or_shortened(library, ids):
    assert [rows(library, query) for query in (ids[3], f"id:{ids[3][:6]}", ids[3][:9])] == [[3]] * 3
    with pytest.raises(AnnotatorError, match="fits several papers"):
        library.papers.select("id:p")


def test_a_word_as_long_as_an_id_is_still_a_word(project):
    project.sources.import_text("A probabilistic owl.")
    assert rows(project, "probabilistic") == [6]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (Order.NEWEST, [5, 4, 3, 2, 1, 0]),
        (Order.HEADING, [3, 0, 5, 1, 2, 4]),
        (Order.YEAR, [3, 1, 0, 2, 4, 5]),
        (Order.RATING, [0, 3, 1, 2, 4, 5]),
        (Order.MEAN, [0, 3, 1, 2, 4, 5]),
    ],
)
def test_papers_are_sorted(library, order, expected):
    assert rows(library, "", order) == expected


def test_a_hit_in_the_title_is_the_best_match(library):
    assert rows(library, "owls OR bridges", Order.RELEVANCE) == [1, 0]


def test_the_trash_is_searched_only_when_asked_for(project, ids):
    project.papers.trash(ids[0])
    assert [len(project.papers.find(query)) for query in ("owls", "owls is:trashed", "-is:trashed")] == [0, 1, 5]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("optimize -owls", ["Optimizing", "optimization"]),
        ('"test time"', ["test-time"]),
        ("optimiza* c++", ["optimization", "C++"]),
        ("ecole 舞蹈", ["École", "舞蹈"]),
    ],
)
def test_hits_are_marked_as_they_were_found(project, query, marked):
    text = "Optimizing owls: test-time optimization in C++ at the École, 通过舞蹈告诉"
    assert [text[start:end] for start, end in project.papers.hits(text, wanted_texts(parse(query)))] == marked


PIECES = ["OR", "NOT", "NEAR(", "tag:", "year:", "author:", "note:", "owl", "舞", "\0", *' "*-()^:.%_\\+']


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join))
def test_half_typed_text_is_never_an_error(project, text):
    query = parse(text, Mode.TYPING)
    assert set(project.papers.find(query, Order.RELEVANCE)) <= {1, 2, 3, 4, 5, 6}
    assert all(start < end for start, end in project.papers.hits("Owls, C++ and 舞蹈", wanted_texts(query)))
