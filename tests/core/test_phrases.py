import pytest

from annotator.core.grammar import words_of
from annotator.core.phrases import joined, phrase_ends


def shorter(text, *, is_clause=False):
    words = words_of(text)
    return [joined(words[:count]) for count, _ in phrase_ends(words, is_clause=is_clause)][:-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a tool that reads maps of the coast by night", ["a tool", "a tool that reads maps of the coast"]),
        ("turning maps into graphs for sailors", ["turning maps into graphs"]),
        ("the effect of hay in barns on sleep", []),
        ("a cheap, small, and quiet sensor", []),
        ("a map (drawn by hand) of Wales", []),
        ("a survey of owls, hawks, and kites", []),
        ("whether owls in barns can hear voles under snow", ["whether owls in barns can hear voles"]),
    ],
)
def test_a_line_can_end_only_where_nothing_is_still_awaited(text, expected):
    assert shorter(text) == expected


def test_a_clause_does_not_end_before_its_verb():
    assert shorter("owls in barns are good hunters at night", is_clause=True) == ["owls in barns are good hunters"]
