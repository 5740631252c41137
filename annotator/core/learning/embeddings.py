"""Makes a sentence model's embeddings a part of the papers' features."""

import numpy as np

from annotator.core.learning.vectors import Floats, Vectors

# Chosen on the screening sets. Centring the embeddings, whitening them or an RBF kernel did no better.
_SHARE = 0.15


def with_embeddings(vectors: Vectors, embeddings: Floats) -> Vectors:
    return Vectors(vectors.terms, np.hstack([vectors.dense, embeddings * np.float32(_SHARE**0.5)]))
