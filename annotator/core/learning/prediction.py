"""Predicts from earlier ratings how a reviewer will like each paper, for the queue and the simulation alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from annotator.core.learning import svm
from annotator.core.learning.features import Vocabulary
from annotator.core.learning.phrases import is_telling
from annotator.core.learning.terms import Document, pair_hashes, stem_hashes, word_hashes
from annotator.core.learning.vectors import Direction, Floats, Rows, Vectors, best_first
from annotator.core.words import words

# Chosen on the screening sets: the relevant papers together weigh this many times the others.
_COST, _RELEVANT_WEIGHT = 0.35, 60
# A paper in the middle of the scale is faintly relevant.
_LEAST_WEIGHT = 0.05
# The most liked papers, and the most disliked ones, to learn from. Excluding a whole topic would otherwise slow
# every later rating.
_MOST_EXAMPLES = 5000
_SENTENCE = -1  # stands for the sentence among the rows
_WORDS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Prediction:
    """`scores` has one for each row. They order papers, and are on no rating scale."""

    scores: Floats
    direction: Direction

    @property
    def order(self) -> Rows:
        return best_first(self.scores)


class Predictor:
    """Each fit starts from the last, which makes it quick and changes the result only within a tolerance."""

    def __init__(self, papers: Vectors) -> None:
        self._papers = papers
        self._last: dict[int, float] = {}

    def predict(self, likings: Mapping[int, float], sentence: Vectors | None = None) -> Prediction | None:
        """A row's liking is from -1 to 1. The sentence counts as one paper that was liked fully.

        It is None if there is nothing to learn from.
        """
        liked = sorted(row for row, liking in likings.items() if liking >= 0)
        disliked = sorted(row for row, liking in likings.items() if liking < 0)
        rows = [*_thin_out(liked), *_thin_out(disliked)]
        examples, given = self._papers[rows], [likings[row] for row in rows]
        if sentence is not None:
            examples, rows, given = examples.followed_by(sentence), [*rows, _SENTENCE], [*given, 1]
        if not rows:
            return None
        signs, costs = _signs_and_costs(np.array(given, np.float32))
        start = np.array([self._last.get(row, 0) for row in rows], np.float32)
        found = svm.coefficients(examples, signs, costs, np.where(start * signs > 0, start, np.float32(0)))
        self._last = dict(zip(rows, found.tolist(), strict=True))
        direction = examples.summed(found)
        return Prediction(self._papers.along(direction), direction)


def _thin_out(rows: list[int]) -> list[int]:
    step = math.ceil(len(rows) / _MOST_EXAMPLES)
    return rows[::step] if rows else []


def _signs_and_costs(likings: Floats) -> tuple[Floats, Floats]:
    relevant = likings >= 0
    weights = np.where(relevant, np.maximum(likings**2, _LEAST_WEIGHT), -likings)
    if relevant.any() and not relevant.all():
        weights[relevant] *= _RELEVANT_WEIGHT * weights[~relevant].sum() / weights[relevant].sum()
    return np.where(relevant, np.float32(1), np.float32(-1)), _COST * weights / weights.mean()


def raising_words(document: Document, vocabulary: Vocabulary, prediction: Prediction) -> list[str]:
    """The few words of a paper that add most to its score, alone and with their neighbours."""
    found, row = words(document.whole), vocabulary.vectors([document]).terms
    added = np.zeros(len(vocabulary.terms) + 1, np.float32)  # the last is for unknown terms
    added[row.indices] = row.data * prediction.direction.terms[row.indices]
    stems = stem_hashes(found)
    pairs = dict(zip(pair_hashes(stems).tolist(), zip(stems.tolist(), stems[1:].tolist(), strict=False), strict=True))
    alone = added[vocabulary.columns(stems)] + added[vocabulary.columns(word_hashes(found))]
    totals = dict(zip(stems.tolist(), alone.tolist(), strict=True))
    for pair, own in zip(pairs.values(), added[vocabulary.columns(np.array([*pairs], np.uint32))], strict=True):
        for stem in pair:
            if totals[stem] > 0:
                totals[stem] += own / 2
    spellings = {stem: word for stem, word in zip(stems.tolist()[::-1], found[::-1], strict=True) if is_telling(word)}
    best = sorted(spellings, key=lambda stem: -totals[stem])[:_WORDS_SHOWN]
    return [spellings[stem] for stem in best if totals[stem] > max(totals[best[0]] / 20, 0)]
