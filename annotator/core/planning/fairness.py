"""Lifts the worst-served papers of a plan, by exchanges that leave every load as it is."""

import numpy as np
from numpy.typing import NDArray

from annotator.core.planning.problem import Problem

# The share of the plan's total score that may be given up, and the most that one exchange may cost: under a bid.
_BUDGET = 0.0005
_DEAREST = 0.5
_MOST_TRIES = 300


def lifted(problem: Problem, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A paper is served as well as the mean score of its new reviewers."""
    chosen, scores = chosen.copy(), problem.scores
    rows, columns = np.nonzero(chosen)
    counts = np.maximum(chosen.sum(axis=1), 1)
    served = np.bincount(rows, scores[rows, columns], len(chosen)) / counts
    budget, settled = _BUDGET * abs(scores[chosen].sum()), np.asarray(~chosen.any(axis=1))
    for _ in range(min(_MOST_TRIES, len(rows))):
        if settled.all():
            break
        paper = int(np.where(settled, np.inf, served).argmin())
        own = np.flatnonzero(rows == paper)
        given = columns[own][:, None]
        gain, change = scores[paper, columns] - scores[paper, given], scores[rows, given] - scores[rows, columns]
        is_free = problem.allowed[paper, columns] & ~chosen[paper, columns] & problem.allowed[rows, given]
        is_cheap = -(gain + change) <= min(budget, _DEAREST) + 1e-9
        lesser = np.minimum(served[paper] + gain / counts[paper], served[rows] + change / counts[rows])
        lesser[~(is_free & ~chosen[rows, given] & is_cheap)] = -np.inf
        at, theirs = np.unravel_index(lesser.argmax(), lesser.shape)
        if lesser[at, theirs] <= served[paper] + 1e-9:
            settled[paper] = True
            continue
        ours, other = own[at], rows[theirs]
        chosen[paper, columns[ours]] = chosen[other, columns[theirs]] = False
        columns[ours], columns[theirs] = columns[theirs], columns[ours]
        chosen[paper, columns[ours]] = chosen[other, columns[theirs]] = True
        served[paper] += gain[at, theirs] / counts[paper]
        served[other] += change[at, theirs] / counts[other]
        budget += gain[at, theirs] + change[at, theirs]
    return chosen
