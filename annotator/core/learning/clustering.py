"""Groups papers into topics by spherical k-means, or by Ward’s method where they are few."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from annotator.core.learning.phrases import subject_counts
from annotator.core.learning.vectors import Floats, Rows, unit

_SAMPLE = 20_000
_ROUNDS = 30
MOST_TOPICS = 60
# Up to this many papers are grouped by their `subjects`.
SMALL = 300


def usual_number(papers: int) -> int:
    """14 topics for 50 papers, 23 for 1,000 and 29 for 5,000."""
    return max(min(round(8 * papers**0.15), papers // 3, 40), 1)


def subjects(texts: Sequence[str]) -> Floats:
    """Unit vectors for a library that is too small to have themes, from the telling phrases that its texts share."""
    counts = list(map(subject_counts, texts))
    having = Counter(key for own in counts for key in own)
    shared = {key: number for key, number in having.items() if number > 1}
    weights = np.array([[own[key] for key in shared] for own in counts], np.float32).reshape(len(texts), -1)
    # A word that a text has once is as often chance as subject.
    rarity = np.log(len(texts) / np.array([*shared.values()])) ** 0.7
    weights = unit((np.log1p(weights) ** 1.5 * rarity).astype(np.float32))
    values, turns = np.linalg.eigh(weights @ weights.T)
    return unit(np.pad(turns * np.sqrt(values * (values > 1e-5)), ((0, 0), (0, 1))))


def grouped(points: Floats, number: int) -> Rows:
    """Each unit vector's group, the largest being 0. Groups that come out empty are left out."""
    groups = _by_ward(points, number) if len(points) <= SMALL else _by_means(points, number)
    places: Rows = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]
    return places


def _by_ward(points: Floats, number: int) -> Rows:
    from scipy.cluster import hierarchy
    from scipy.spatial import distance

    tree = hierarchy.linkage(distance.pdist(points), "ward") if len(points) > 1 else None
    return np.zeros(1, np.int64) if tree is None else hierarchy.fcluster(tree, number, "maxclust") - 1


def _by_means(points: Floats, number: int) -> Rows:
    random, sample = np.random.default_rng(0), points[:: -(-len(points) // _SAMPLE)]
    tries = [_centres(sample, number, random) for _ in range(min(max(_SAMPLE // len(sample), 2), 40))]
    groups: Rows = (points @ max(tries, key=lambda centres: (sample @ centres.T).max(axis=1).sum()).T).argmax(axis=1)
    return groups


def centres_of(points: Floats, groups: Rows) -> Floats:
    members = sparse.csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    return unit(members @ points)


def _centres(points: Floats, number: int, random: np.random.Generator) -> Floats:
    """Starts by greedy k-means++."""
    chosen = [int(random.integers(len(points)))]
    distances = np.maximum(1 - points @ points[chosen[0]], 0).astype(np.float64)
    while len(chosen) < number and distances.max() > 1e-4:
        candidates = random.choice(len(points), 6, p=distances / distances.sum())
        left = np.minimum(distances[:, None], np.maximum(1 - points @ points[candidates].T, 0))
        best = left.sum(axis=0).argmin()
        chosen.append(int(candidates[best]))
        distances = left[:, best]
    centres, groups = points[chosen], np.zeros(0, np.int64)
    for _ in range(_ROUNDS):
        before, groups = groups, (points @ centres.T).argmax(axis=1)
        if np.array_equal(before, groups):
            break
        centres = centres_of(points, groups)
    return centres
