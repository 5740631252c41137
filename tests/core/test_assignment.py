from collections import Counter
from itertools import combinations, product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.core.planning import even
from annotator.core.planning.authorship import Authorship
from annotator.core.planning.expertise import Expertise
from annotator.core.planning.fairness import lifted
from annotator.core.planning.optimal import best_plan
from annotator.core.planning.problem import Problem
from tests.made_up import ABSTRACTS

PEOPLE = ["a", "b", "c", "d"]


def top_up(present, people, per_paper):
    loads = {who: sum(who in team for team in present.values()) for who in people}
    return even.top_up({paper: per_paper - len(team) for paper, team in present.items()}, present, loads)


def test_loads_are_even_and_partners_vary():
    plan = top_up({paper: set() for paper in range(49)}, PEOPLE, 2)
    assert sorted(Counter(reviewer for _, reviewer in plan).values()) == [24, 24, 25, 25]
    assert len({frozenset(who for paper, who in plan if paper == n) for n in range(49)}) == 6


def test_too_few_reviewers_fill_what_they_can():
    plan = top_up({1: set(), 2: {"a"}}, ["a", "b"], 3)
    assert plan == [(1, "a"), (1, "b"), (2, "b")]


@given(st.lists(st.sets(st.sampled_from(PEOPLE), max_size=3), max_size=5), st.integers(1, 3))
def test_top_up_is_as_even_as_brute_force(present, per_paper):
    def unevenness(additions):
        return sum(load**2 for load in Counter(who for team in [*present, *additions] for who in team).values())

    plan = top_up(dict(enumerate(present)), PEOPLE, per_paper)
    added = [{who for paper, who in plan if paper == n} for n in range(len(present))]
    assert [len(old | new) for old, new in zip(present, added, strict=True)] == [
        max(per_paper, len(p)) for p in present
    ]
    choices = [combinations(set(PEOPLE) - team, max(per_paper - len(team), 0)) for team in present]
    assert unevenness(added) == min(map(unevenness, product(*choices)))


def random_problem(seed, papers, reviewers):
    chance = np.random.default_rng(seed)
    scores = chance.integers(-2, 3, (papers, reviewers)) * (chance.random((papers, reviewers)) < 0.5) + 0.0
    scores += chance.random((papers, reviewers)) * (seed % 2)
    loads = chance.integers(0, 1 + seed % 9, reviewers)
    capacities = np.where(chance.random(reviewers) < 0.5, chance.integers(0, papers + 3, reviewers), 10_000)
    return Problem(scores, chance.random(scores.shape) < 0.75, chance.integers(0, 3, papers), loads, capacities)


def merit(problem, plan):
    """More reviews, then more even loads, then a higher score. None if the plan breaks a constraint."""
    added = plan.sum(axis=0)
    is_over = (added > np.maximum(problem.capacities - problem.loads, 0)).any() or (
        plan.sum(axis=1) > problem.needs
    ).any()
    if is_over or (plan & ~problem.allowed).any():
        return None
    return plan.sum(), -((problem.loads + added) ** 2).sum(), round(problem.scores[plan].sum(), 5)


@settings(max_examples=60)
@given(st.integers(0, 10_000), st.integers(1, 4), st.integers(1, 3))
def test_small_plans_match_brute_force(seed, papers, reviewers):
    problem = random_problem(seed, papers, reviewers)
    rows = [[row for row in product([False, True], repeat=reviewers) if sum(row) <= need] for need in problem.needs]
    merits = (merit(problem, np.array(plan)) for plan in product(*rows))
    assert merit(problem, best_plan(problem)) == max(filter(None, merits))


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_pruning_loses_nothing_and_lifting_breaks_nothing(seed):
    problem = random_problem(seed, 80, 25)
    plan = best_plan(problem)
    with patch("annotator.core.planning.optimal._promising", lambda _, allowed, __: allowed):
        assert merit(problem, plan) == merit(problem, best_plan(problem))
    assert merit(problem, lifted(problem, plan))[:2] == merit(problem, plan)[:2]


def test_the_worst_served_paper_is_lifted():
    scores = np.array([[1.0, 0.5], [0.5, 0.0]])
    problem = Problem(scores, np.ones((2, 2), bool), np.ones(2, int), np.zeros(2, int), np.ones(2, int))
    assert lifted(problem, np.eye(2, dtype=bool)).tolist() == [[False, True], [True, False]]


def test_expertise_finds_the_reviewers_subject_and_says_why():
    expertise = Expertise(ABSTRACTS, [["Lichen growth on walls"], [], ["estuary", "tides, mills"]])
    assert (expertise.scores.argmax(axis=0)[[0, 2]].tolist(), expertise.scores[:, 1].any()) == ([2, 3], False)
    assert sorted(expertise.shared_words([2], 0)[0]) == ["lichens", "wall"]


@pytest.mark.parametrize(
    ("author", "is_her"),
    [
        *((name, True) for name in ("Müller, Ann", "ANN MULLER", "A. Müller", "Müller AB", "Ann B. Müller (Kiel)")),
        *((name, False) for name in ("Anna Müller", "Müller, B.", "Ann Lee", "Müller")),
    ],
)
def test_a_reviewer_is_recognised_among_the_authors(author, is_her):
    assert Authorship({"her": "Ann Müller", "him": "Bo"}).among([author, "Bo Roy"]) == ({"her"} if is_her else set())
