"""Finds the plan that fills the most reviews, then has the most even loads, then the best total score.

It is a flow, so the linear programme has a whole-numbered optimum. HiGHS sees only promising pairs; its prices then
show whether any other pair would help, and those that would are added.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

from annotator.core.errors import AnnotatorError
from annotator.core.planning.problem import Problem
from annotator.core.progress import Progress, silent

Floats = NDArray[np.float64]
Chosen = NDArray[np.bool_]

# Tuned on tests/benchmarks/assignment.py.
_PRICE_ROUNDS = 12
_SPARE = 4
# Up to this many pairs the plan is exact. Beyond, it is within this share of the best total.
_EXACT_UP_TO = 1_000_000
_TOLERANCE = 0.0005
_NEGLIGIBLE = 1e-6


def best_plan(problem: Problem, progress: Progress = silent) -> Chosen:
    """Which pairs to add."""
    allowed = problem.allowed & (problem.needs > 0)[:, None] & (problem.room > 0)
    if not allowed.any():
        return allowed
    level = problem.level()
    offered = _promising(problem, allowed, level)
    reach, rounds = 2, 0
    while True:
        rounds += 1
        progress("Planning", 1 - 0.7**rounds)
        chosen, paper_prices, reviewer_prices = _solved(problem, offered, level, reach)
        gains = problem.scores + paper_prices[:, None] + reviewer_prices
        gains[offered | ~allowed | (gains < _NEGLIGIBLE)] = 0
        better = _top(gains, int(problem.needs.max()) + 1, axis=1) & (gains > 0)
        slack = 0 if allowed.size <= _EXACT_UP_TO else _TOLERANCE * abs(problem.scores[chosen].sum())
        added = chosen.sum(axis=0)
        offsets = problem.loads + added - level
        if gains[better].sum() > slack:
            offered |= better | (_top(gains, int(added.max()) + 1, axis=0) & (gains > 0))
        elif ((offsets > reach) & (added > 0)).any() or ((offsets < -reach) & (added < problem.room)).any():
            reach *= 4
        else:
            return chosen


def _promising(problem: Problem, allowed: Chosen, level: int) -> Chosen:
    """Pairs that are good for the paper or for the reviewer, once popular reviewers have been given a price."""
    # The noise breaks ties, or everyone would be offered the same few.
    noise = np.random.default_rng(0).random(allowed.shape, np.float32) * np.float32(1e-4)
    scores = np.where(allowed, problem.scores.astype(np.float32) + noise, np.float32(-1e6))
    need, share = int(problem.needs.max()), int(np.clip(level + 1 - problem.loads, 1, None).mean())
    prices = np.zeros(allowed.shape[1], np.float32)
    for _ in range(_PRICE_ROUNDS):
        worth = scores - _cut_off(scores - prices, need)[:, None]
        prices = _cut_off(np.ascontiguousarray(worth.T), share)
    return allowed & (_top(scores - prices, need + _SPARE, axis=1) | _top(worth, 2 * share + _SPARE, axis=0))


def _cut_off(values: NDArray[np.float32], taken: int) -> NDArray[np.float32]:
    """For each row, halfway between the last value that is taken and the first that is not."""
    at = max(values.shape[1] - taken, 1)
    if at >= values.shape[1]:
        return np.zeros(len(values), np.float32)
    parted = np.partition(values, at, axis=1)
    return np.asarray(np.maximum((parted[:, at] + parted[:, :at].max(axis=1)) / 2, np.float32(-1e3)))


def _top(values: NDArray[np.floating], count: int, axis: int) -> Chosen:
    size = values.shape[axis]
    top = np.full(values.shape, count >= size)
    if count < size:
        places = np.argpartition(values, size - count, axis=axis).take(np.arange(size - count, size), axis=axis)
        np.put_along_axis(top, places, True, axis=axis)
    return top


def _solved(problem: Problem, offered: Chosen, level: int, reach: int) -> tuple[Chosen, Floats, Floats]:
    """The best plan among the offered pairs, and the prices of papers and reviewers.

    A reviewer's reviews cost more the higher they take the load, up to `reach` steps either side of `level`. One
    step outweighs any chain of exchanges, and a review left unfilled outweighs any step.
    """
    papers, reviewers = offered.shape
    rows, columns = np.nonzero(offered)
    step = (np.ptp(problem.scores) + 1) * (min(papers, reviewers) + 1)
    offsets = np.arange(-reach, reach + 2)
    tops = np.clip(level + offsets - problem.loads[:, None], 0, problem.room[:, None])
    tops[:, -1] = problem.room
    sizes = np.diff(tops, axis=1, prepend=0)
    owners, steps = np.nonzero(sizes)
    pairs, extra = len(rows), len(owners) + papers
    matrix = sparse.csc_array(
        (
            np.concatenate([np.ones(2 * pairs), -np.ones(len(owners)), np.ones(papers)]),
            (
                np.concatenate([rows, papers + columns, papers + owners, np.arange(papers)]),
                np.concatenate([np.arange(pairs), np.arange(pairs + extra)]),
            ),
        ),
        shape=(papers + reviewers, pairs + extra),
    )
    unfilled = step * (reach + 2) + np.abs(problem.scores).max()
    costs = np.concatenate([-problem.scores[rows, columns], step * (offsets[steps] - 1), np.full(papers, unfilled)])
    limits = np.concatenate([np.ones(pairs), sizes[owners, steps], np.full(papers, np.inf)])
    result = linprog(
        costs,
        A_eq=matrix,
        b_eq=np.concatenate([problem.needs, np.zeros(reviewers)]),
        bounds=np.column_stack([np.zeros(len(limits)), limits]),
        method="highs-ipm",
    )
    if not result.success:
        raise AnnotatorError(f"The solver found no plan ({result.message}); assign some papers by hand and try again.")
    chosen, taken = np.zeros_like(offered), result.x[:pairs] > 0.5
    chosen[rows[taken], columns[taken]] = True
    return chosen, result.eqlin.marginals[:papers], result.eqlin.marginals[papers:]
