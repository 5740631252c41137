"""What the models see of a paper: weighted terms, and its place among the library's latent themes.

The constants were chosen on seven labelled searches, by the mean loss over several starting pairs.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from scipy import sparse

from annotator.core.learning.terms import TITLE, Counts, Document, Hashes, counted
from annotator.core.learning.vectors import Floats, Rows, Vectors, unit
from annotator.core.progress import Progress, silent

# Raise this when a change here makes cached features wrong.
VERSION = 1
THEMES = 100

# Each part's share of the product of two papers. Themes count three times over: finely, broadly and very broadly.
_TEXT_SHARE, _TITLE_SHARE = 0.8, 0.12
_THEME_SHARES = {THEMES: 0.06, 30: 0.04, 10: 0.03}
# Below 1, a text is not scaled all the way to the usual length, so a bare title says less than an abstract.
_PIVOT = 0.8
_THEME_TERMS, _THEME_SAMPLE = 40_000, 20_000
_BATCH = 2000


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The `terms` that two papers or more have, in order. `axes` takes the `common` columns to themes."""

    terms: Hashes
    rarity: Floats
    # Of a term that one paper has, and of the usual text.
    rarest: float
    usual_length: float
    common: Rows
    axes: Floats

    def columns(self, terms: Hashes) -> Rows:
        """-1 for a term that is not in the vocabulary."""
        at = np.minimum(np.searchsorted(self.terms, terms), len(self.terms) - 1)
        return np.where(self.terms[at] == terms, at, -1)

    def vectors(self, documents: Sequence[Document]) -> Vectors:
        return self.with_themes(self.weighted(counted(documents)))

    def weighted(self, found: Counts) -> sparse.csr_array:
        columns, in_title, weights, lengths = self._weights(found)
        lengths[:, 0] = lengths[:, 0] ** _PIVOT * self.usual_length ** (1 - _PIVOT)
        scales = np.sqrt([_TEXT_SHARE, _TITLE_SHARE]) / np.maximum(lengths, 1e-9)
        weights *= scales[found.rows, in_title]
        known = columns >= 0
        ends = np.searchsorted(found.rows[known], np.arange(found.documents + 1)).astype(np.int32)
        return sparse.csr_array(
            (weights[known], columns[known].astype(np.int32), ends), (found.documents, len(self.terms))
        )

    def with_themes(self, terms: sparse.csr_array) -> Vectors:
        themes = terms[:, self.common] @ self.axes
        parts = [unit(themes[:, :size]) * np.float32(share**0.5) for size, share in _THEME_SHARES.items()]
        return Vectors(terms, np.hstack(parts))

    def _weights(self, found: Counts) -> tuple[Rows, Rows, Floats, Floats]:
        """Each term's column, whether it is a title's, and its weight; each text's and title's length."""
        columns, in_title = self.columns(found.terms), (found.terms >= TITLE).astype(np.int64)
        weights = np.where(columns >= 0, self.rarity[columns], np.float32(self.rarest))
        weights *= np.where(in_title, np.float32(1), 1 + np.log(found.counts))
        squares = np.bincount(2 * found.rows + in_title, weights**2, 2 * found.documents)
        return columns, in_title, weights, np.sqrt(squares).reshape(-1, 2).astype(np.float32)


def build(documents: Iterable[Document], size: int, progress: Progress = silent) -> tuple[Vocabulary, Vectors]:
    """For all `size` documents of a library. The same documents always give the same features."""
    batches, rest = list[Counts](), iter(documents)
    while batch := list(islice(rest, _BATCH)):
        progress("Reading the abstracts", 0.5 * len(batches) * _BATCH / size)
        batches.append(counted(batch))
    vocabulary = _vocabulary(batches or [counted([])])
    parts = [vocabulary.weighted(counted([]))]
    while batches:
        progress("Weighing the words", 0.8 - 0.3 * len(batches) * _BATCH / max(size, _BATCH))
        parts.append(vocabulary.weighted(batches.pop(0)))
    terms = sparse.vstack(parts, "csr")
    del parts
    progress("Finding themes", 0.8)
    sample = terms[:: -(-size // _THEME_SAMPLE) or 1][:, vocabulary.common]
    vocabulary = replace(vocabulary, axes=_axes(sample))
    return vocabulary, vocabulary.with_themes(terms)


def _vocabulary(batches: Sequence[Counts]) -> Vocabulary:
    size = sum(batch.documents for batch in batches)
    # The term 0 is there so that no vocabulary is empty.
    terms, papers = np.unique(
        np.concatenate([np.zeros(2, np.uint32), *(batch.terms for batch in batches)]), return_counts=True
    )
    kept = papers > (size > _BATCH // 10)  # a small library keeps every term, for a sentence of interest to meet
    terms, papers = terms[kept], papers[kept]
    rarity = np.log((size + 2) / (np.append(papers, 1) + 1)) + 1
    common = np.sort(np.argsort(-papers[terms < TITLE], kind="stable")[:_THEME_TERMS])
    common = common[papers[common] > 1]
    vocabulary = Vocabulary(terms, rarity[:-1].astype(np.float32), rarity[-1], 1, common, np.empty(0, np.float32))
    lengths = np.concatenate([vocabulary._weights(batch)[3][:, 0] for batch in batches[:: len(batches) // 4 or 1]])
    return replace(vocabulary, usual_length=float(np.median(lengths)) or 1 if size else 1)


def _axes(sample: sparse.csr_array) -> Floats:
    """The leading right singular vectors, by subspace iteration from a fixed start. Those lacking are zeros."""
    axes = np.zeros((sample.shape[1], THEMES), np.float32)
    if not sample.nnz:
        return axes
    papers = np.random.default_rng(0).standard_normal((sample.shape[0], THEMES + 30), np.float32)
    for _ in range(6):
        papers = np.linalg.qr(sample @ (sample.T @ papers))[0]
    spread = sample.T @ papers
    values, turns = np.linalg.eigh((spread.T @ spread).astype(np.float64))
    kept = np.flatnonzero(values > values[-1] * 1e-5)[::-1][:THEMES]
    axes[:, : len(kept)] = spread @ (turns[:, kept] / np.sqrt(values[kept]))
    return axes
