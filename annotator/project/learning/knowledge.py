"""Everything that has been worked out about one state of the library, kept in memory between questions."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from annotator.core.learning import clustering
from annotator.core.learning.embeddings import with_embeddings
from annotator.core.learning.features import THEMES
from annotator.core.learning.neighbours import Neighbours
from annotator.core.learning.prediction import Prediction, Predictor
from annotator.core.learning.terms import Document
from annotator.core.learning.vectors import Floats, Vectors, unit
from annotator.core.progress import Progress
from annotator.project import settings
from annotator.project.learning import features
from annotator.project.learning.findings import TopicMap
from annotator.project.learning.meaning import Embedder, text_key
from annotator.store.database import Database
from annotator.store.feature_cache import Features
from annotator.store.reads import library

_EMBEDDED_AT_ONCE = 200
_NO_ROW = -1


class Knowledge:
    """Rows are papers in the order they were imported. Embeddings take part once every paper has one."""

    prediction: Prediction | None
    has_embeddings: bool
    # What was last asked for, and its map.
    topics: tuple[object, TopicMap] | None
    _learned: object

    def __init__(
        self, database: Database, state: tuple[str, Embedder | None], earlier: "Knowledge | None", progress: Progress
    ) -> None:
        self.state = state
        _, self._embedder = state
        self._database = database
        with database.single() as connection:
            papers = library.numbers(connection)
        cache = settings.cache_folder() / f"features-{text_key(str(database.path)) % 2**64:016x}.npz"
        self._features: Features = features.of_papers(
            database, papers, cache, earlier._features if earlier else None, progress
        )
        self.vocabulary = self._features.vocabulary
        self.papers = np.array(papers, np.int64)
        self._rows = np.full(max(papers, default=0) + 1, _NO_ROW)
        self._rows[self.papers] = np.arange(len(papers))
        self.embeddings: Floats | None = None
        self.unembedded = np.ones(len(papers), bool)
        if self._embedder:
            self.embeddings = np.zeros((len(papers), self._embedder.encoder.size), np.float32)
            self._store_embeddings(self._embedder.known(self._features.keys.tolist()))
        self._start_afresh()

    def rows_of(self, papers: Sequence[int]) -> list[int]:
        """The rows of those of the papers that are in the library."""
        rows = (int(self._rows[paper]) for paper in papers if 0 <= paper < len(self._rows))
        return [row for row in rows if row != _NO_ROW]

    def predict(self, likings: Mapping[int, float], sentence: str) -> None:
        if (likings, sentence) == self._learned:
            return
        size = len(self._rows)
        by_row = {int(self._rows[paper]): liking for paper, liking in likings.items() if paper < size}
        by_row.pop(_NO_ROW, None)
        self.prediction = self._predictor.predict(by_row, self._vectors_of_sentence(sentence) if sentence else None)
        self._learned = likings, sentence

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self._vectors)

    def text_keys(self, rows: Sequence[int]) -> list[int]:
        """A hash of each paper's text, which is the same whenever and wherever it is read."""
        keys: list[int] = self._features.keys[list(rows)].tolist()
        return keys

    def points(self, rows: Sequence[int]) -> Floats:
        """These papers as unit vectors of a few dimensions, to be grouped."""
        rows = list(rows)
        if len(rows) <= clustering.SMALL:
            documents = features.documents(self._database, self.papers[rows].tolist())
            points = clustering.subjects([own.whole for own in documents])
        else:
            points = unit(self._vectors.dense[rows, :THEMES])
        if self.embeddings is None or not self.has_embeddings:
            return points
        embeddings = self.embeddings[rows]
        return unit(np.hstack([points, unit(embeddings - embeddings.mean(axis=0))]))

    def embed(self, seconds: float) -> float:
        """Embeds more papers for about so long, and returns the share of the library that is done."""
        if self._embedder and self.unembedded.any():
            papers = self.papers[self.unembedded][:_EMBEDDED_AT_ONCE].tolist()
            texts = [document.whole for document in features.documents(self._database, papers)]
            self._store_embeddings(self._embedder.add(texts, seconds))
            if not self.unembedded.any():
                self._start_afresh()
        return 1 - float(self.unembedded.mean()) if len(self.papers) else 1

    def _store_embeddings(self, found: Mapping[int, Floats]) -> None:
        assert self.embeddings is not None
        keys = self._features.keys
        for row in np.flatnonzero(np.isin(keys, [*found])).tolist():
            self.embeddings[row], self.unembedded[row] = found[int(keys[row])], False

    def _start_afresh(self) -> None:
        self._vectors, self.has_embeddings = self._features.vectors, False
        if self.embeddings is not None and not self.unembedded.any():
            self._vectors, self.has_embeddings = with_embeddings(self._vectors, self.embeddings), True
        self._predictor = Predictor(self._vectors)
        self._learned = self.prediction = self.topics = None
        self.__dict__.pop("neighbours", None)

    def _vectors_of_sentence(self, text: str) -> Vectors:
        """The sentence serves as a title too, since that is what it is most like."""
        vectors = self.vocabulary.vectors([Document(text, text)])
        if self._embedder and self.has_embeddings:
            return with_embeddings(vectors, self._embedder.encoder.embed(text)[None])
        return vectors
