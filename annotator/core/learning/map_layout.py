"""Lays topics out as islands: related topics lie near each other, and so do related papers on one island."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from annotator.core.learning.clustering import centres_of
from annotator.core.learning.vectors import Floats, Rows

# The map is this much wider than high.
ASPECT = 1.6
_ROUNDS = 300
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def lay_out(points: Floats, groups: Rows) -> Floats:
    """Each paper's place, with x from 0 to ASPECT and y from 0 to 1."""
    sizes = np.bincount(groups)
    radii = np.sqrt(sizes / sizes.sum() * ASPECT / np.pi * min(0.1 + len(groups) / 1500, 0.25))
    # Even the smallest island needs room for its name.
    room = np.maximum(radii * 1.15, np.sqrt(ASPECT / len(sizes) / np.pi * 0.5))
    middles, places = _place_islands(centres_of(points, groups), room), np.zeros((len(points), 2), np.float32)
    for group, (middle, radius) in enumerate(zip(middles, radii, strict=True)):
        members = np.flatnonzero(groups == group)
        places[members] = middle + radius * _spread_over_disc(_flatten(points[members]))
    return places


def _flatten(points: Floats) -> Floats:
    """Projects points onto the two axes along which they vary most."""
    centred = points - points.mean(axis=0)
    weakest_first = np.linalg.eigh(centred.T @ centred).eigenvectors
    flat: Floats = centred @ np.fliplr(weakest_first)[:, :2]
    return flat


def _spread_over_disc(flat: Floats) -> Floats:
    """Spreads points evenly over the unit disc, as a sunflower's seeds, keeping neighbours together."""
    turns = np.arange(len(flat))
    seeds = np.sqrt((turns + 0.5) / len(flat)) * np.exp(1j * _GOLDEN_ANGLE * turns)
    places = np.zeros(len(flat), complex)
    strips = max(round(len(flat) ** 0.5), 1)
    for own, free in zip(*(np.array_split(np.argsort(x), strips) for x in (flat[:, 0], seeds.real)), strict=True):
        places[own[np.argsort(flat[own, 1])]] = seeds[free[np.argsort(seeds[free].imag)]]
    return np.stack([places.real, places.imag], axis=1).astype(np.float32)


def _place_islands(centres: Floats, room: Floats) -> Floats:
    """Starts from the principal axes, then pushes overlapping islands apart."""
    size, flat = np.array([ASPECT, 1]), _flatten(centres)
    places = (np.argsort(np.argsort(flat, axis=0), axis=0) + 0.5) / len(centres) * size
    for _ in range(_ROUNDS):
        apart = places[:, None] - places
        # The diagonal is made large, so that an island does not push itself.
        distances = np.linalg.norm(apart, axis=2) + 9 * np.eye(len(places)) + 1e-9
        overlaps = np.maximum(1.2 * (room[:, None] + room) - distances, 0)
        places += 0.3 * (apart * (overlaps / distances)[..., None]).sum(axis=1)
        places = np.clip(places, room[:, None], size - room[:, None])
    middles: Floats = places.astype(np.float32)
    return middles


def enclosed(places: NDArray[np.float64], outline: Sequence[tuple[float, float]]) -> NDArray[np.bool_]:
    """Which places lie inside a polygon, by the even-odd rule."""
    x, y, inside = places[:, 0], places[:, 1], np.zeros(len(places), bool)
    for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]]):
        crossing = np.flatnonzero((y1 > y) != (y2 > y))
        inside[crossing] ^= x[crossing] < x1 + (y[crossing] - y1) * (x2 - x1) / (y2 - y1 or 1)
    return inside
