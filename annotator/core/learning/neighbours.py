"""Which papers are alike, and which tags a paper's neighbours suggest."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from annotator.core.learning.vectors import Floats, Vectors, best_first
from annotator.core.words import words

# Voters are the tagged papers among a paper's nearest: this share of the library, within bounds.
_NEAR_SHARE, _FEWEST_NEAR, _MOST_NEAR = 0.03, 4, 100
_VOTERS = 7
_LEAST_VOTE = 0.4
_LEAST_LIKENESS = 0.04
_ENOUGH, _SAMPLE = 10, 5000
_SUGGESTED = 3
MUCH_USED = 6


class Neighbours:
    def __init__(self, papers: Vectors) -> None:
        self._papers = papers
        self._scales: Floats = np.reciprocal(np.sqrt(np.maximum(papers.squares(), np.float32(0.25))))

    def likeness(self, rows: Sequence[int]) -> Floats:
        """Each paper's mean cosine to these."""
        direction = self._papers[rows].summed(self._scales[list(rows)] / np.float32(len(rows)))
        cosines: Floats = self._papers.along(direction) * self._scales
        return cosines


def nearest(likeness: Floats, most: int) -> list[int]:
    """Without those that have next to nothing in common."""
    return [row for row in best_first(likeness, most).tolist() if likeness[row] > _LEAST_LIKENESS]


def outstanding(likeness: Floats, most: int) -> list[int]:
    """Without those that are hardly more alike than any two of the library's papers, once there are enough to tell."""
    usual = np.median(likeness[:_SAMPLE]) if len(likeness) >= _ENOUGH else 0
    return nearest(likeness - np.float32(usual), most)


def voters(likeness: Floats) -> list[int]:
    """The papers that are near enough for their tags to matter."""
    return nearest(likeness, min(max(round(_NEAR_SHARE * len(likeness)), _FEWEST_NEAR), _MOST_NEAR))


def suggested_tags(text: str, near: Sequence[tuple[float, Collection[str]]], uses: Mapping[str, int]) -> list[str]:
    """`near` gives the likeness and tags of tagged neighbours, nearest first; `uses` counts each tag's papers.

    A tag is suggested if enough of the neighbours have it. One whose name stands in the text gets a vote for that.
    """
    votes, total = Counter[str](), sum(likeness**2 for likeness, _ in near[:_VOTERS])
    shares = {tag: 0.0 for _, tags in near[:_VOTERS] for tag in tags}
    for likeness, tags in near[:_VOTERS]:
        votes.update(tags)
        for tag in tags:
            shares[tag] += likeness**2 / total
    spaced = f" {' '.join(word.removesuffix('s') for word in words(text))} "
    for tag in uses:
        name = " ".join(word.removesuffix("s") for word in words(tag))
        if len(name) > 2 and f" {name} " in spaced:
            shares[tag], votes[tag] = shares.get(tag, 0) + _LEAST_VOTE, votes[tag] + 2
    # A tag that is much used is on some neighbour of any paper, so one vote is not enough for it.
    fitting = [
        tag for tag, share in shares.items() if share >= _LEAST_VOTE and votes[tag] > (uses.get(tag, 0) >= MUCH_USED)
    ]
    return sorted(fitting, key=lambda tag: (-shares[tag], tag))[:_SUGGESTED]
