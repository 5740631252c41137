"""The rules of fields: reading values, inferring types, and rewriting a search."""

import pytest

from annotator import AnnotatorError
from annotator.core.fields import imported, values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import YEAR, FieldDefinition, Option, Origin, ValueType
from annotator.core.fields.inference import Profile, infer
from annotator.core.fields.literals import read_date, read_number
from annotator.core.query import Text, parse
from annotator.core.query.filtering import take_apart
from annotator.core.query.mistakes import first_mistake
from annotator.core.query.suggestions import offer

OPTIONS = tuple(map(Option, ("Low", "High, or unclear", "None")))
STATUS, CITED, DECISION = (
    FieldDefinition(name, type_, Origin.IMPORTED, id=name)
    for name, type_ in (("Status", ValueType.CHOICE), ("Cited by", ValueType.NUMBER), ("decision", ValueType.CHOICE))
)
FIELDS = Catalogue([STATUS, CITED, DECISION])
KNOWN = {"status": {"Oral": "", "Poster": ""}, "@decision": {"Accept": ""}}


def field(type_):
    return FieldDefinition("It", ValueType(type_), options=OPTIONS, labels={5: "Expert"})


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,200", 1200), ("1,5", 1.5), ("0,125", 0.125), ("1 200,5", 1200.5), ("−3", -3), ("7e9", 7 * 10**9), ("4.0", 4)]
    + [(text, None) for text in ("", "nan", "inf", "1e999", "1,2,3", "4 of 5", "1_0")],
)
def test_numbers_are_read_as_people_write_them(text, number):
    assert read_number(text) == number


def test_a_decimal_comma_is_never_taken_for_thousands():
    assert [read_number(text, decimal_comma=True) for text in ("1,234", "1,234,567")] == [1.234, 1234567]


@pytest.mark.parametrize(
    "text", ["2026-03-31", "2026/3/31", "31.03.2026", "31 Mar 2026", "March 31, 2026", "3/31/2026", "2026-03-31T23:59Z"]
)
def test_dates_are_read_in_any_spelling_that_has_one_meaning(text):
    assert read_date(text) == "2026-03-31"


@pytest.mark.parametrize(
    ("type_", "text", "value"),
    [
        ("scale", "expert", 5),
        ("scale", "5 Expert", 5),
        ("scale", "4.0", 4),
        ("choice", " low ", "Low"),
        ("choices", "None; low", ("Low", "None")),
        ("choices", "High, or unclear", ("High, or unclear",)),
        ("choices", "low, none", ("Low", "None")),
        ("yes-no", "FALSE", False),
        ("date", "2016", "2016"),
        ("link", "www.example.org", "https://www.example.org"),
        ("text", " a\r\nb ", "a\nb"),
        ("number", " ", None),
    ],
)
def test_a_value_is_read_as_its_type_and_again_from_its_spelling(type_, text, value):
    assert values.read(field(type_), text) == value == values.read(field(type_), values.spell(value))


@pytest.mark.parametrize(
    ("type_", "text", "remedy"),
    [
        ("scale", "6", "from 1 to 5"),
        ("scale", "2.5", "from 1 to 5"),
        ("choice", "Middle", "choose from Low"),
        ("date", "3/4/2026", "such as 2026-03-31"),
        ("date", "2026-02-30", "such as 2026-03-31"),
        ("link", "javascript:alert(1)", "https://"),
        ("yes-no", "perhaps", "yes or no"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_remedy(type_, text, remedy):
    with pytest.raises(AnnotatorError, match=remedy):
        values.read(field(type_), text)


@pytest.mark.parametrize(
    ("name", "cells", "type_"),
    [
        ("Cited by", ["0", "12", "n/a", "1,200"], "number"),
        ("PubMed ID", ["38123456", "38123457"], "text"),
        ("Booth", ["001", "002"], "text"),
        ("Created", ["20220429", "20230102"], "date"),
        ("Views", ["20220429", "20230102"], "number"),
        ("Slides", ["https://example.org/a", "http://example.org/b"], "link"),
        ("Room", ["East", "West", "East", "East"], "choice"),
        ("Mentor", ["Ann", "Bo", "Cy"], "text"),
        ("Access", ["Open; Gold", "Open; Green", "Open"], "choices"),
        ("keywords", ["owls, bats", "tides"], "choices"),
        ("Labels", ["['a', 'b']", "['a']", "['b', 'c']"], "choices"),
        ("Comments", ["ok", "ok", "ok"], "text"),
    ],
)
def test_a_type_is_inferred_from_the_name_and_the_cells(name, cells, type_):
    assert infer(name, Profile.of(len(cells), list(filter(imported.tidied, dict.fromkeys(cells))))) == type_


def test_junk_is_nothing_and_signs_that_mean_something_stay():
    cells = (";;;;;;", " | ", "[]", "NaN", "-", "a;;;", "+", "★★", "None")
    assert [imported.tidied(cell) for cell in cells] == ["", "", "", "", "", "a", "+", "★★", "None"]


def test_namesakes_get_titles_and_keys_of_their_own():
    fields = [
        FieldDefinition("Score", id="own"),
        *(FieldDefinition("Score", origin=Origin.FORM, id=id_, round=id_) for id_ in ("r1", "r2")),
        *(FieldDefinition(name, origin=Origin.IMPORTED, id=name) for name in ("score", "C++", "C#", "?")),
    ]
    assert [(own.title, own.key) for own in Catalogue(fields, {"r1": "Pilot", "r2": "Main"}, "r2")] == [
        ("Score (own)", "score_own"),
        ("Score (Pilot)", "score_pilot"),
        ("Score", "score"),
        ("score (imported)", "score_imported"),
        ("C++", "c"),
        ("C#", "c_2"),
        ("?", "field"),
    ]


@pytest.mark.parametrize("query", ["10:30", "BERT-2:large", "a.b:c", "https://example.org", "decision:include", "x:y"])
def test_a_query_that_names_no_field_means_what_it_always_did(query):
    assert parse(query, fields=FIELDS) == parse(query)


def test_the_name_of_a_field_that_is_not_there_is_text():
    assert parse("status:Oral") == Text("status Oral") != parse("status:Oral", fields=FIELDS)


@pytest.mark.parametrize(
    ("query", "chosen", "rewritten"),
    [
        ("", (), 'status:"A b"'),
        ("owls status:Oral -bats", ("Oral",), 'owls -bats (status:Oral OR status:"A b")'),
        (
            '(Status:Oral OR @status:"x (y)") "a  b"',
            ("Oral", "x (y)"),
            '"a  b" (status:Oral OR status:"x (y)" OR status:"A b")',
        ),
        ("owls OR status:Oral", (), '(owls OR status:Oral) status:"A b"'),
        ("-status:Oral (a b", (), '-status:Oral (a b) status:"A b"'),
    ],
)
def test_a_choice_is_added_to_a_search_and_the_rest_keeps_its_meaning(query, chosen, rewritten):
    filtered = take_apart(query, FIELDS.existing("Status"), FIELDS)
    assert (filtered.chosen, filtered.with_values([*chosen, "A b"])) == (chosen, rewritten)


@pytest.mark.parametrize("ends", [("2020", "2024"), ("2020", ""), ("", "2024"), ("2021", "2021"), ("", "")])
def test_a_range_is_read_back_from_the_search_that_it_wrote(ends):
    query = take_apart("owls year:1999", YEAR, FIELDS).with_range(*ends)
    assert take_apart(query, YEAR, FIELDS).range == ends and query.startswith("owls") and "1999" not in query


@pytest.mark.parametrize(
    ("typed", "queries"),
    [("cit", ["cited_by:"]), ("status:o", ["status:Oral "]), ("@d", ["@decision:"]), ("has:c", ["has:cited_by "])],
)
def test_fields_and_their_values_are_suggested(typed, queries):
    assert [own.query for own in offer(typed, len(typed), KNOWN, FIELDS).suggestions] == queries


@pytest.mark.parametrize(
    ("query", "message", "corrected"),
    [
        ("kind:oral", "no filter “kind:”", "status:oral"),
        ("decision:Accept", "has no value “Accept”", "@decision:Accept"),
        ("@stats:x", "no field “stats”", "status:x"),
        ("cited_by:many", "needs a number", None),
    ],
)
def test_a_mistake_leads_to_the_field_that_was_meant(query, message, corrected):
    mistake = first_mistake(query, None, KNOWN, FIELDS)
    assert message in mistake.message and (mistake.correction and mistake.correction.query) == corrected
