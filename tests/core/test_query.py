import pytest

from annotator.core.errors import AnnotatorError
from annotator.core.query import And, Field, Interval, Mode, Not, Or, Text, field_query, parse

A, B, C = Text("a"), Text("b"), Text("c")


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("a b OR c", Or((And((A, B)), C))),
        ("a (b OR c)", And((A, Or((B, C))))),
        ("-(a OR b) AND c", And((Not(Or((A, B))), C))),
        ('"a b" c*', And((Text("a b"), Text("c", stem=False, prefix=True)))),
        ("*", And()),
        ("(E(2) OR C++)", Or((Text("E(2)"), Text("C++")))),
        ('-tag:"to read"', Not(Field("tag", Text("to read")))),
        ("year:2020..2024", Field("year", Interval(2020, 2024))),
        ("year:..2020", Field("year", Interval(high=2020))),
        ("rating:>=4", Field("rating", Interval(low=4))),
        ("Decision:Include", Field("decision", Text("include"))),
        ("https://example.org", Text("https://example.org")),
    ],
)
def test_query_is_parsed(query, tree):
    assert parse(query, Mode.STRICT) == tree


@pytest.mark.parametrize(
    "query",
    ["", "  ", '"a', "(a", "a)", "()", "a OR", "-", "a - b", '""', "tag:", "year:soon", "is:odd", "-tga:x", "(" * 99],
)
def test_malformed_query_is_refused_only_before_a_write(query):
    with pytest.raises(AnnotatorError, match="query"):
        parse(query, Mode.STRICT)
    assert parse(query, Mode.TYPING) is not None


def test_only_the_word_being_typed_is_also_a_prefix():
    assert parse("a b", Mode.TYPING) == And((A, Text("b", prefix=True)))
    assert parse("a b ", Mode.TYPING) == And((A, B))
    assert parse("is:unr", Mode.TYPING) == Field("is", Text("unrated"))
    assert parse("a rating:>", Mode.TYPING) == A


@pytest.mark.parametrize("name", ["eeg", "to read", 'say "hi"', "“curly”", "(x)", "a*", "OR", "-x"])
def test_any_name_can_be_asked_for(name):
    assert parse(field_query("tag", name), Mode.STRICT) == Field("tag", Text(name))
