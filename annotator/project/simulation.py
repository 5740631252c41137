"""Runs a labelled file through the learning queue's own features and model. No project is involved."""

from pathlib import Path

from annotator.core.learning import features
from annotator.core.learning.embeddings import with_embeddings
from annotator.core.learning.simulation import Replay, replay
from annotator.core.learning.terms import Document
from annotator.core.markup import plain
from annotator.core.progress import Progress, silent
from annotator.formats import labelled
from annotator.project.learning import meaning
from annotator.project.reviewing.rosters import read_file


def simulate(
    path: Path, column: str, progress: Progress = silent, *, with_model: bool = False
) -> tuple[list[str], Replay]:
    """Starts from the first relevant and the first irrelevant row. Also gives the id of each row."""
    embedder = meaning.embedder() if with_model else None
    rows = read_file(path, lambda data, _: labelled.read(data, path.name, column), [])
    documents = [Document(" ".join(plain(row.record.title).split()), plain(row.record.abstract)) for row in rows]
    vectors = features.build(documents, len(documents), progress)[1]
    if embedder:
        vectors = with_embeddings(vectors, embedder.all([document.whole for document in documents], progress))
    labels = [row.relevant for row in rows]
    return [row.id for row in rows], replay(
        vectors, [labels.index(True), labels.index(False)], labels.__getitem__, progress
    )
