from collections import Counter
from itertools import combinations, product

from hypothesis import given
from hypothesis import strategies as st

from annotator.core.assignment import top_up

PEOPLE = ["a", "b", "c", "d"]


def test_loads_are_even_and_partners_vary():
    plan = top_up({paper: set() for paper in range(49)}, PEOPLE, 2)
    assert sorted(Counter(reviewer for _, reviewer in plan.pairs).values()) == [24, 24, 25, 25]
    assert len({frozenset(who for paper, who in plan.pairs if paper == n) for n in range(49)}) == 6


def test_too_few_reviewers_fill_what_they_can():
    plan = top_up({1: set(), 2: {"a"}}, ["a", "b"], 3)
    assert (plan.pairs, plan.unfilled) == ([(1, "a"), (1, "b"), (2, "b")], 2)


@given(st.lists(st.sets(st.sampled_from(PEOPLE), max_size=3), max_size=5), st.integers(1, 3))
def test_top_up_is_as_even_as_brute_force(present, per_paper):
    def unevenness(additions):
        return sum(load**2 for load in Counter(who for team in [*present, *additions] for who in team).values())

    plan = top_up(dict(enumerate(present)), PEOPLE, per_paper)
    added = [{who for paper, who in plan.pairs if paper == n} for n in range(len(present))]
    assert [len(old | new) for old, new in zip(present, added, strict=True)] == [
        max(per_paper, len(p)) for p in present
    ]
    choices = [combinations(set(PEOPLE) - team, max(per_paper - len(team), 0)) for team in present]
    assert unevenness(added) == min(map(unevenness, product(*choices)))
