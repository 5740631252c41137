"""Corrects mean ratings for harsh and lenient reviewers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from annotator.core.duplicates.clusters import Link, clusters

# Ridge penalties on a paper's quality and a reviewer's offset: noise over their variances at NeurIPS 2014
# (Cortes and Lawrence).
_QUALITY_PENALTY, _OFFSET_PENALTY = 1, 5
_SWEEPS = 200


@dataclass(frozen=True, slots=True)
class Calibration:
    """`groups` are the sets of reviewers that no paper connects, and that so cannot be compared."""

    means: Mapping[int, float]
    offsets: Mapping[str, float]
    groups: list[list[str]]


def calibrated(ratings: Mapping[int, Mapping[str, int]]) -> Calibration:
    """Fits rating = group's mean + quality + offset, and takes the offsets off. Each group keeps its mean."""
    groups = _groups(ratings)
    if not groups:
        return Calibration({}, {}, [])
    names = {name: at for at, name in enumerate(name for group in groups for name in group)}
    triples = [(at, names[who], value) for at, unit in enumerate(ratings.values()) for who, value in unit.items()]
    paper, reviewer, value = np.array(triples).T
    group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    group, sizes = group_of[reviewer], np.bincount(group_of[reviewer])
    centred = value - (np.bincount(group, value) / sizes)[group]
    reviews, given, offsets = np.bincount(paper), np.bincount(reviewer), np.zeros(len(names))
    for _ in range(_SWEEPS):
        quality = np.bincount(paper, centred - offsets[reviewer]) / (reviews + _QUALITY_PENALTY)
        offsets = np.bincount(reviewer, centred - quality[paper]) / (given + _OFFSET_PENALTY)
    offsets -= (np.bincount(group, offsets[reviewer]) / sizes)[group_of]
    means = np.bincount(paper, value - offsets[reviewer]) / reviews
    return Calibration(
        dict(zip(ratings, means.tolist(), strict=True)), dict(zip(names, offsets.tolist(), strict=True)), groups
    )


def _groups(ratings: Mapping[int, Mapping[str, int]]) -> list[list[str]]:
    teams = {tuple(unit) for unit in ratings.values()}
    links = (Link(team[0], other, same=True, by_person=True) for team in teams for other in team)
    return sorted(map(sorted, clusters({name for team in teams for name in team}, links)))
