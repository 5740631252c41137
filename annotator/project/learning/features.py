"""The library's papers as features, taken from the cache as far as it still fits."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from annotator.core.learning.features import build
from annotator.core.learning.terms import Document
from annotator.core.learning.vectors import Rows
from annotator.core.progress import Progress
from annotator.project.learning.meaning import text_key
from annotator.store import feature_cache
from annotator.store.database import Database
from annotator.store.feature_cache import Features
from annotator.store.reads import library

# Fewer papers are read again in less time than it is worth to keep them.
_WORTH_CACHING = 1000
# Until this share of the papers has come or gone, the old vocabulary serves.
_DRIFT = 0.1


def documents(database: Database, papers: list[int]) -> list[Document]:
    return [Document(*texts) for texts in library.texts(database, papers)]


def of_papers(
    database: Database, papers: list[int], cache: Path, earlier: Features | None, progress: Progress
) -> Features:
    keys = np.fromiter((text_key(Document(*texts).whole) for texts in library.texts(database, papers)), np.int64)
    earlier = earlier or (feature_cache.load(cache) if len(papers) >= _WORTH_CACHING else None)
    if earlier is not None and np.array_equal(earlier.keys, keys):
        return earlier
    if earlier is not None and len(papers) >= _WORTH_CACHING and (extended := _extend(database, earlier, papers, keys)):
        return extended

    def every() -> Iterator[Document]:
        for row, texts in enumerate(library.texts(database, papers)):
            keys[row] = text_key(Document(*texts).whole)  # it may have been corrected meanwhile
            yield Document(*texts)

    built = Features(keys, *build(every(), len(papers), progress), len(papers))
    if len(papers) >= _WORTH_CACHING:
        feature_cache.save(cache, built)
    return built


def _extend(database: Database, earlier: Features, papers: list[int], keys: Rows) -> Features | None:
    """Describes the new papers in the earlier vocabulary. Returns None if the library has changed too much for that."""
    rows = {key: row for row, key in enumerate(earlier.keys.tolist())}
    new = {key: paper for key, paper in zip(keys.tolist(), papers, strict=True) if key not in rows}
    added, gone = earlier.added + len(new), earlier.fitted - len(papers)
    if max(added, gone) > _DRIFT * earlier.fitted:
        return None
    rows |= {key: row for row, key in enumerate(new, len(earlier.keys))}
    vectors = earlier.vectors
    if new:
        vectors = vectors.followed_by(earlier.vocabulary.vectors(documents(database, list(new.values()))))
    return Features(keys, earlier.vocabulary, vectors[[rows[key] for key in keys.tolist()]], earlier.fitted, added)
