import pytest

from annotator.core.namesakes import near_misses

MEMBERS = ["Ann Lee", "Bo", "José García", "Katharina", "Member A", "Reviewer 1", "Mark"]


@pytest.mark.parametrize(
    "typed", ["Ann", "lee", "Lee, Ann", "A. Lee", "Ann B. Lee", "Ann L", "Ann Lea", "annlee", "Anne Lee"]
)
def test_a_part_an_initial_or_a_slip_may_mean_the_member(typed):
    assert near_misses(typed, MEMBERS) == ["Ann Lee"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("Jose Garcia", "José García"), ("Katharnia", "Katharina"), ("Bo Roy", "Bo")]
)
def test_accents_swapped_letters_and_a_name_more_count_too(typed, meant):
    assert near_misses(typed, MEMBERS) == [meant]


@pytest.mark.parametrize(
    "typed", ["ann  LEE", "Ann Roy", "Cy Lee", "Member B", "Reviewer 2", "Reviewer 10", "Mary", "A", "?"]
)
def test_the_name_itself_and_other_people_ask_nothing(typed):
    assert near_misses(typed, MEMBERS) == []
