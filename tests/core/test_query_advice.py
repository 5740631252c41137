"""What is suggested while a query is typed, and what is said of one that names something unknown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.core.query import Field, Mode, parse
from annotator.core.query.fields import FIELD_TYPES
from annotator.core.query.mistakes import first_mistake
from annotator.core.query.suggestions import offer

PEOPLE = {"Ann Lee": "You", "Bo": "A reviewer"}
OWN = {
    "tag": {"eeg": "2 papers", "eeg-x": "1 paper", "to read": "3 papers"},
    "by": PEOPLE,
    "assigned": PEOPLE,
    "round": {"Round 1": "The current round"},
    "source": {"pubmed (2).ris": "4 records"},
}


def offered(query):
    return offer(query, len(query), OWN).suggestions


@pytest.mark.parametrize(
    ("typed", "queries"),
    [
        ("ta", ["tag:"]),
        ("owl -(RA", ["owl -(rating:", "owl -(rated:"]),
        ("is:unr", ["is:unrated ", "is:unread "]),
        ("decision:", ["decision:include ", "decision:maybe ", "decision:exclude ", "decision:none "]),
        ("tag:E", ["tag:eeg ", "tag:eeg-x "]),
        ("tag:rea", ['tag:"to read" ']),
        ('tag:"to r', ['tag:"to read" ']),
        ("by:lee", ['by:"Ann Lee" ']),
        ("source:", ['source:"pubmed (2).ris" ']),
        ("mean:", ["mean:>=3.5 "]),
        *((typed, []) for typed in ("", "t", "tags", "ta ", '"ta', "ta*", "tag:eeg", "title:", "year:2", "odd:")),
    ],
)
def test_filters_and_then_values_are_suggested(typed, queries):
    assert [suggestion.query for suggestion in offered(typed)] == queries


def test_a_suggestion_in_the_middle_leaves_the_rest():
    (suggestion,) = offer("owl (is:trash) kites", 13, OWN).suggestions
    assert (suggestion.query, suggestion.cursor) == ("owl (is:trashed) kites", 15)


def test_a_colon_offers_every_filter_and_every_value_offered_is_valid():
    names = offered(":")
    assert [name.label for name in names] == [f"{name}:" for name in (*FIELD_TYPES, "has")]
    values = [value for name in names for value in offered(name.query)]
    assert all(own.meaning for own in (*names, *values))
    assert all(isinstance(parse(value.query, Mode.STRICT), Field) for value in values)
    assert [first_mistake(value.query, None, OWN) for value in values] == [None] * len(values)


@pytest.mark.parametrize(
    ("query", "message", "corrected"),
    [
        ("stauts:x", "no filter “stauts:”", "is:x"),
        ("owl -tga:eeg kites", "no filter “tga:”", "owl -tag:eeg kites"),
        ("Autor:lee", "no filter “Autor:”", "author:lee"),
        ("colour:red", "no filter “colour:”", None),
        ("is:unraetd", "no value “unraetd”", "is:unrated "),
        ("is:unr owl", "no value “unr”", "is:unread owl"),
        ("decision:included", "no value “included”", "decision:include "),
        ("tag:toread", "No tag is called “toread”", 'tag:"to read" '),
        ("by:ann owl", "No reviewer is called “ann”", 'by:"Ann Lee" owl'),
        ("round:final", "No round is called “final”", None),
        ("source:scopus", "No source is called “scopus”", None),
        ("year:soon", "needs a year", None),
        ("tag: eeg", "needs a value", None),
    ],
)
def test_what_is_unknown_is_said_with_the_nearest_that_is_known(query, message, corrected):
    mistake = first_mistake(query, len(query), OWN)
    assert message in mistake.message
    assert (mistake.correction and mistake.correction.query) == corrected


@pytest.mark.parametrize(
    "query",
    [
        'is:unrated -tag:"to read" by:bo tag:ee* source:pubmed',
        "year:2020..2024 rating:>=4 rated:include mean:<3.5 decision:none",
        "https://example.org/a:b doi:10.1000/182 arXiv:2401.00001 10.1002/(SICI)1097:12",
        'ELSA3D: a model, BERT: pretraining, Note: owls "stauts:x" std::vector CLIP:images',
    ],
)
def test_nothing_is_said_while_a_good_query_or_plain_text_is_typed(query):
    starts = [query[:end] for end in range(len(query) + 1)]
    assert [start for start in starts if first_mistake(start, len(start), OWN)] == []


def test_a_half_typed_filter_is_a_mistake_once_typing_is_over():
    assert [first_mistake("rating:>", cursor, OWN) is None for cursor in (8, None)] == [True, False]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["tag:", "is:", "year:", "odd:", "ta", "e", "舞", *' "*-():\\']), max_size=6).map("".join)
)
def test_any_text_can_be_advised_on(query):
    for cursor in range(len(query) + 1):
        assert all(own.cursor <= len(own.query) for own in offer(query, cursor, OWN).suggestions)
        mistake = first_mistake(query, cursor, OWN)
        assert mistake is None or mistake.message.endswith(".")
