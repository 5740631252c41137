"""A linear support vector machine with a squared hinge, solved for one coefficient to an example."""

import numpy as np

from annotator.core.learning.vectors import Floats, Vectors

_MOST_ROUNDS, _MOST_STEPS = 8, 60
_TOLERANCE = 1e-3


def coefficients(examples: Vectors, signs: Floats, costs: Floats, start: Floats) -> Floats:
    """Newton's method: solves least squares for the examples inside the margin, until those stay the same.

    The model's weights are `examples.summed(result)`, and its bias is the result's sum. `start` only saves time.
    """
    slack = 1 / (2 * costs)
    diagonal = examples.squares() + slack

    def scores(of: Floats) -> Floats:
        found: Floats = examples.along(examples.summed(of)) + of.sum()
        return found

    found, inside = start.copy(), start * signs >= 0
    for _ in range(_MOST_ROUNDS):
        found *= inside
        fitted = scores(found)
        # Conjugate gradients, preconditioned by the diagonal.
        residual = (signs - fitted - slack * found) * inside
        step = residual / diagonal
        size = residual @ step
        for _ in range(_MOST_STEPS):
            if np.abs(residual).max() < _TOLERANCE:
                break
            moved = scores(step)
            change = (moved + slack * step) * inside
            length = size / (step @ change)
            found += length * step
            fitted += length * moved
            residual -= length * change
            size, before = residual @ (residual / diagonal), size
            step = residual / diagonal + size / before * step
        margins = signs * fitted
        if not (inside & (margins > 1 + 2 * _TOLERANCE)).any() and not (~inside & (margins < 1 - 2 * _TOLERANCE)).any():
            break
        inside = margins < 1
    return found
