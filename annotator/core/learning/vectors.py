"""Papers as rows of numbers, of which most are sparse and a few dense."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float32]
Rows = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Direction:
    """A weight for each column of `Vectors`."""

    terms: Floats
    dense: Floats


@dataclass(frozen=True, slots=True)
class Vectors:
    terms: sparse.csr_array
    dense: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Rows | Sequence[int]) -> "Vectors":
        rows = np.asarray(rows, np.int64)
        return Vectors(self.terms[rows], self.dense[rows])

    def followed_by(self, other: "Vectors") -> "Vectors":
        return Vectors(sparse.vstack([self.terms, other.terms], "csr"), np.vstack([self.dense, other.dense]))

    def summed(self, weights: Floats) -> Direction:
        return Direction(weights @ self.terms, weights @ self.dense)

    def along(self, direction: Direction) -> Floats:
        scores: Floats = self.terms @ direction.terms + self.dense @ direction.dense
        return scores

    def squares(self) -> Floats:
        """Each row's squared length."""
        squared = sparse.csr_array((self.terms.data**2, self.terms.indices, self.terms.indptr), self.terms.shape)
        lengths: Floats = squared @ np.ones(squared.shape[1], np.float32) + np.einsum("ij,ij->i", *[self.dense] * 2)
        return lengths


def unit(rows: Floats) -> Floats:
    """Rows of zeros stay so."""
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled


def best_first(scores: Floats, most: int | None = None) -> Rows:
    """Ties keep their order."""
    if most is None or most >= len(scores):
        return np.argsort(-scores, kind="stable")
    near = np.flatnonzero(scores >= np.partition(scores, -most)[-most])
    return near[np.argsort(-scores[near], kind="stable")][:most]
