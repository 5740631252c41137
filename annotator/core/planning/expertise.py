"""How close each paper is to what each reviewer has written, by the words they share."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from annotator.core.learning.phrases import is_telling
from annotator.core.progress import Progress, silent
from annotator.core.words import words

_CLOSEST = 3
_STEM = 6


class Expertise:
    """`scores` has, for each paper and reviewer, the mean cosine to the reviewer's three closest texts."""

    def __init__(
        self,
        papers: Sequence[str],
        profiles: Sequence[Sequence[str]],
        progress: Progress = silent,
        embed: Callable[[list[str], Progress], NDArray[np.float32]] | None = None,
    ) -> None:
        """With a sentence model to `embed` texts, a cosine is the mean of that by words and that by meaning."""
        self._columns: dict[str, int] = {}
        self._spellings: list[str] = []
        texts = [*papers, *(text for profile in profiles for text in profile)]
        vectors, senses = self._vectors(texts, progress), embed(texts, progress) if embed and any(profiles) else None
        self._papers, own = vectors[: len(papers)], vectors[len(papers) :]
        self._profiles: list[sparse.csr_array] = []
        self.scores: NDArray[np.float64] = np.zeros((len(papers), len(profiles)))
        by_word, start = self._papers.T.tocsr(), 0
        for column, profile in enumerate(profiles):
            progress("Matching expertise", column / len(profiles))
            self._profiles.append(own[start : start + len(profile)])
            start += len(profile)
            if profile and papers:
                cosines = (self._profiles[-1] @ by_word).toarray()
                if senses is not None:
                    theirs = senses[len(papers) :][start - len(profile) : start]
                    cosines = (cosines + np.maximum(theirs @ senses[: len(papers)].T, 0)) / 2
                cosines.sort(axis=0)
                self.scores[:, column] = np.minimum(cosines[-_CLOSEST:].mean(axis=0), 1)

    def shared_words(self, papers: Sequence[int], reviewer: int) -> list[list[str]]:
        """For each of the papers, the few words that add most to its score."""
        products = sparse.csr_array(self._papers[list(papers)].multiply(self._profiles[reviewer].sum(axis=0)))
        products.eliminate_zeros()
        bounds = zip(products.indptr, products.indptr[1:], strict=False)
        return [
            [self._spellings[products.indices[a + at]] for at in np.argsort(-products.data[a:b])[:3]] for a, b in bounds
        ]

    def _vectors(self, texts: list[str], progress: Progress) -> sparse.csr_array:
        """TF-IDF with logarithmic counts, of words cut to six letters."""
        columns: list[int] = []
        counts: list[int] = []
        ends = [0]
        for done, text in enumerate(texts):
            if done % 2000 == 0:
                progress("Reading the abstracts", done / len(texts))
            found = Counter(self._column(word) for word in words(text) if is_telling(word))
            columns += found
            counts += found.values()
            ends.append(len(columns))
        rarity = np.log((len(texts) + 1) / np.maximum(np.bincount(columns, minlength=len(self._columns)), 1))
        weights = (1 + np.log(counts)) * rarity[columns]
        rows = np.repeat(np.arange(len(texts)), np.diff(ends))
        weights /= np.sqrt(np.bincount(rows, weights**2, len(texts)))[rows]
        return sparse.csr_array((weights, columns, ends), shape=(len(texts), len(self._columns) + 1))

    def _column(self, word: str) -> int:
        column = self._columns.setdefault(word.removesuffix("s")[:_STEM], len(self._columns))
        if column == len(self._spellings):
            self._spellings.append(word)
        return column
