"""Predicted interest, similar papers, suggested tags, topics and search by meaning."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from annotator.core.order import Order
from annotator.core.progress import Progress, silent
from annotator.core.query import Mode, parse
from annotator.project.context import Context, Subject
from annotator.project.learning import meaning
from annotator.project.learning.findings import Insight, Similar, TopicMap
from annotator.project.learning.likings import read_likings
from annotator.project.references import PaperRef, PaperRefs, resolve
from annotator.store import local
from annotator.store.reads import annotations, library, queue

if TYPE_CHECKING:
    from annotator.core.learning.vectors import Rows
    from annotator.project.learning.knowledge import Knowledge

_SIMILAR = 5
_MOST_LISTED = 200
_FARTHER_THAN_ANY = -2  # a cosine is at least -1


class Learning(Subject):
    """The first call reads the whole library, which is slow; later ones are quick. Nothing here writes a fact."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._knowledge: Knowledge | None = None
        self._lock = threading.RLock()

    def ranking(self, progress: Progress = silent) -> "Rows":
        """The papers by your predicted interest, the highest first. Empty while there is nothing to learn from."""
        with self._current_knowledge(progress) as known:
            self._predict(known)
            return known.papers[known.prediction.order] if known.prediction else known.papers[:0]

    def insight(self, paper: PaperRef, progress: Progress = silent, *, why: bool = True) -> Insight:
        from annotator.core.learning import neighbours
        from annotator.core.learning.prediction import raising_words
        from annotator.core.learning.terms import Document

        with self._current_knowledge(progress) as known:
            (number,) = self._numbers(paper)
            if not (rows := known.rows_of([number])):
                return Insight(number)
            if why:
                self._predict(known)
            likeness = known.neighbours.likeness(rows)
            likeness[rows] = 0
            voters = {int(known.papers[row]): float(likeness[row]) for row in neighbours.voters(likeness)}
            with self._context.reading() as (connection, view):
                outstanding = known.papers[neighbours.outstanding(likeness, _SIMILAR)].tolist()
                similar = [Similar(paper, *title) for paper, title in library.titles(connection, outstanding).items()]
                document = Document(*next(library.texts(self._context.database, [number])))
                tags = annotations.tags_of(connection, view, [number, *voters])
                uses = annotations.tag_uses(connection, view, neighbours.MUCH_USED)
            tagged_neighbours = [(cosine, tags[voter]) for voter, cosine in voters.items() if voter in tags]
            suggested = neighbours.suggested_tags(document.whole, tagged_neighbours, uses)
            words = raising_words(document, known.vocabulary, known.prediction) if why and known.prediction else ()
            return Insight(number, similar, words, [tag for tag in suggested if tag not in tags.get(number, ())])

    def like(self, papers: PaperRefs, progress: Progress = silent) -> list[int]:
        """Other papers, those most like these first."""
        from annotator.core.learning.neighbours import nearest

        with self._current_knowledge(progress) as known:
            if not (rows := known.rows_of(self._numbers(papers))):
                return []
            likeness = known.neighbours.likeness(rows)
            likeness[rows] = 0
            return [int(paper) for paper in known.papers[nearest(likeness, _MOST_LISTED)]]

    def topics(self, number: int = 0, progress: Progress = silent, *, query: str = "") -> TopicMap:
        """Groups the library, or the papers that match `query`, into at most `number` topics.

        By default the number suits how many papers there are. Topics stay as they were while few papers come or go.
        """
        from annotator.project.learning import topic_memory
        from annotator.project.learning.topics import topic_map

        with self._current_knowledge(progress) as known:
            rows = known.rows_of(self._matching(query)) if query else range(len(known.papers))
            if known.topics is None or known.topics[0] != (number, query, rows):
                progress("Finding topics", 0.9)
                memory = topic_memory.path_for(self._context.id, query, number)
                known.topics = (number, query, rows), topic_map(self._context.database, known, rows, number, memory)
            return known.topics[1]

    def by_meaning(self, text: str, progress: Progress = silent) -> list[int]:
        """The closest of the papers that are embedded so far. Needs the sentence model."""
        from annotator.core.learning.vectors import best_first

        encoder = meaning.embedder().encoder
        with self._current_knowledge(progress) as known:
            assert known.embeddings is not None
            closeness = known.embeddings @ encoder.embed(text)
            closeness[known.unembedded] = _FARTHER_THAN_ANY
            rows = best_first(closeness, _MOST_LISTED)
            return [int(paper) for paper in known.papers[rows[~known.unembedded[rows]]]]

    def embed(self, seconds: float, progress: Progress = silent) -> float:
        """Embeds papers for about so long, and gives the share that is done. Needs the sentence model."""
        meaning.embedder()
        with self._current_knowledge(progress) as known:
            return known.embed(seconds)

    def embed_all(self, progress: Progress = silent) -> None:
        while (done := self.embed(1, progress)) < 1:
            progress("Reading for meaning", done)

    def wishes(self) -> dict[str, Any]:
        """What the window was asked to keep ready in this copy."""
        with self._context.database.single() as connection:
            return dict(local.get(connection, "learning", {}))

    def keep_wishes(self, wishes: dict[str, Any]) -> None:
        if not self._context.database.read_only:
            with self._context.database.write() as connection:
                local.put(connection, "learning", wishes)

    def _matching(self, query: str) -> list[int]:
        from annotator.store.reads.finding import Finder

        with self._context.reading() as (connection, view):
            papers: list[int] = (
                Finder().find(connection, view, parse(query, Mode.LIMITED, view.fields), Order.ADDED).tolist()
            )
        return papers

    def _numbers(self, papers: PaperRefs) -> list[int]:
        with self._context.database.single() as connection:
            given = resolve(connection, papers)
            return list(library.papers_of(connection, given)) or given

    def _predict(self, known: "Knowledge") -> None:
        with self._context.reading() as (connection, view):
            likings, sentence = read_likings(connection, view), queue.choice(connection, view).interest
        known.predict(likings, sentence)

    @contextmanager
    def _current_knowledge(self, progress: Progress) -> Iterator["Knowledge"]:
        from annotator.project.learning.knowledge import Knowledge  # loads SciPy

        with self._lock:
            database, kept = self._context.database, self._knowledge
            with database.single() as connection:
                shape = local.get(connection, "shape")
            state = shape, meaning.embedder_if_any()
            if kept is None or kept.state != state:
                self._knowledge = kept = Knowledge(database, state, kept, progress)
            yield kept
