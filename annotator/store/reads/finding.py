"""Finds and orders papers. SQL answers each leaf of a query; NumPy combines the answers."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annotator.core.order import Order, QueueOrder
from annotator.core.query import And, Field, Node, Not, Or, Text, leaves, wanted_texts
from annotator.store import facts, local
from annotator.store.derived.tables import State
from annotator.store.reads import field_search, queue, text_search, visible
from annotator.store.reads.selection import Select
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Ranking = Numbers | Sequence[int]

# A word that could be an id is looked for both ways: "probabilistic" is as long as one.
_MAY_BE_ID = re.compile(r"p[a-z2-7]{7,12}")
_TRASHED = Field("is", Text("trashed"))
# The papers that an order puts first; the rest follow as they were added.
_FIRST = {
    Order.HEADING: "SELECT n FROM paper_text ORDER BY heading COLLATE NOCASE",
    Order.YEAR: """SELECT p.n FROM paper_text t INDEXED BY paper_year CROSS JOIN paper p ON p.n = t.n
        WHERE year IS NOT NULL ORDER BY year DESC, position, id""",
    Order.RATING: f"""SELECT paper FROM (SELECT paper, value {field_search.YOUR_RATINGS})
        CROSS JOIN paper p ON p.n = paper ORDER BY value DESC, position, id""",
    Order.MEAN: f"""SELECT paper FROM (SELECT paper, avg(value) AS mean, count(*) AS votes {field_search.RATINGS}
        GROUP BY paper) CROSS JOIN paper p ON p.n = paper ORDER BY mean DESC, votes DESC, position, id""",
}
_LIBRARY = f"SELECT n FROM paper WHERE state = {State.LIBRARY} ORDER BY position, id"
_WITH_TRASH = f"SELECT n FROM paper WHERE state IN ({State.LIBRARY}, {State.TRASH}) ORDER BY position, id"
_STARTS = [*ascii_lowercase, *(a + b for a in ascii_lowercase for b in "aeiouhlnrtfpx")]
_TOO_MANY_FOR_PAIRS = 300_000
_BYTES_KEPT = 24_000_000
_CHEAP_TO_SCORE = 5000
_STEADY = (Order.HEADING, Order.YEAR)


class _Answers:
    """The latest answers, each as a bit for every record."""

    def __init__(self) -> None:
        self._kept: dict[object, NDArray[np.uint8]] = {}
        self._lock = threading.Lock()

    def get(self, key: object, work: Callable[[], NDArray[np.uint8]]) -> NDArray[np.uint8]:
        bits = self._kept.get(key)
        bits = work() if bits is None else bits
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = bits
            while len(self._kept) > _BYTES_KEPT // (len(bits) + 2000):
                del self._kept[next(iter(self._kept))]
        return bits


def _bits(sql: Sql, view: Viewpoint, select: Select, size: int) -> NDArray[np.uint8]:
    mask = np.zeros(size, bool)
    mask[_numbers(sql, select.statement, **view.parameters, **select.parameters)] = True
    return np.packbits(mask)


class Finder:
    """Keeps recent answers, since each keystroke repeats most of the last query. Threads may share it."""

    def __init__(self) -> None:
        self._orders: dict[str, tuple[str, Numbers]] = {}
        self._answers = _Answers()

    def find(self, sql: Sql, view: Viewpoint, query: Node, order: Order, ranking: Ranking | None = None) -> Numbers:
        """Papers in the trash match only a query that asks for `is:trashed`."""
        with_trash = (_TRASHED, True) in leaves(query)
        papers = self._kept(sql, _WITH_TRASH if with_trash else _LIBRARY)
        found = papers[_matches(query, papers, partial(self._leaf, sql, view))]
        if ranking is not None:
            return _led_by(np.asarray(ranking, np.int64), found)
        if order is Order.NEWEST:
            return found[::-1]
        if order is Order.RELEVANCE:

            def count(text: Text) -> int:
                return int(self._leaf(sql, view, Text(text.text, text.stem, not text.stem), steady_only=True).sum())

            return _led_by(_by_relevance(sql, query, len(papers), count), found)
        if order in _STEADY:
            return _led_by(self._kept(sql, _FIRST[order]), found)
        return _led_by(_numbers(sql, _FIRST[order], **view.parameters), found) if order in _FIRST else found

    def queue(self, sql: Sql, view: Viewpoint, query: Node, order: QueueOrder, ranking: Ranking | None) -> Numbers:
        """Your queue in order, skipped papers last."""
        papers = self.find(sql, view, query, Order.ADDED, ranking if order is QueueOrder.RELEVANT else None)
        if queue.has_assignments(sql, view.round.id) or not view.settings.whole:
            waiting = papers[_among(papers, _numbers(sql, queue.waiting(sql, view.round.id), **view.parameters))]
        else:  # by subtraction, since this runs after every rating and the queue may be the whole library
            waiting = papers[~_among(papers, _numbers(sql, queue.NOT_WAITING, **view.parameters))]
        if order is QueueOrder.RANDOM:
            waiting = _shuffled(waiting, view.you.id + view.round.id)
        elif order is QueueOrder.FEWEST:
            rated = _numbers(sql, f"SELECT paper FROM ({visible.FINISHED})", **view.parameters)
            counts = np.bincount(rated, minlength=waiting.max(initial=0) + 1)
            waiting = waiting[np.argsort(counts[waiting], kind="stable")]
        skipped = _numbers(sql, queue.SKIPPED, **view.parameters)
        return np.concatenate([waiting[~_among(waiting, skipped)], skipped[_among(skipped, waiting)]])

    def warm_up(self, sql: Sql, view: Viewpoint, step: int) -> bool:
        """Answers one of the first letters of words, which match most papers and so are the slowest to look up."""
        size = len(self._kept(sql, _LIBRARY))
        starts = _STARTS[
            : 1 if size < _CHEAP_TO_SCORE else None if size < _TOO_MANY_FOR_PAIRS else len(ascii_lowercase)
        ]
        if step < len(starts):
            self._leaf(sql, view, Text(starts[step], prefix=True), steady_only=True)
        return step + 1 < len(starts)

    def _leaf(self, sql: Sql, view: Viewpoint, leaf: Text | Field, *, steady_only: bool = False) -> Mask:
        """For each record number, whether its paper matches."""
        shape, size = local.get(sql, "shape"), sql.value("SELECT coalesce(max(n), 0) + 1 FROM record")
        state = view.you.id, view.round.id, facts.last_change(sql)
        bits = np.zeros(-(-size // 8), np.uint8)
        for part in _selects(leaf, view):
            if part.is_steady or not steady_only:
                key = part.statement, *part.parameters.items(), shape, size, part.is_steady or state
                bits |= self._answers.get(key, partial(_bits, sql, view, part, size))
        return np.unpackbits(bits).view(bool)

    def _kept(self, sql: Sql, statement: str) -> Numbers:
        shape = local.get(sql, "shape")
        kept = self._orders.get(statement)
        if kept is None or kept[0] != shape:
            kept = self._orders[statement] = shape, _numbers(sql, statement)
        return kept[1]


def rearranged(papers: Sequence[int], kept: int, order: Sequence[int]) -> Numbers:
    result, wanted = np.array(papers, np.int64), np.array(order, np.int64)
    rest = result[kept:]
    rest[_among(rest, wanted)] = wanted[_among(wanted, rest)]
    return result


def _matches(node: Node, papers: Numbers, answer: Callable[[Text | Field], Mask]) -> Mask:
    if isinstance(node, Not):
        return ~_matches(node.node, papers, answer)
    if isinstance(node, And | Or):
        result = np.full(len(papers), isinstance(node, And))
        for child in node.nodes:
            matches = _matches(child, papers, answer)
            result = result & matches if isinstance(node, And) else result | matches
        return result
    return answer(node)[papers]


def _selects(leaf: Text | Field, view: Viewpoint) -> list[Select]:
    hides_authors = view.settings.hides_authors
    if isinstance(leaf, Field):
        return [] if hides_authors and leaf.name == "author" else field_search.selects(leaf)
    papers = text_search.WITHOUT_AUTHORS if hides_authors else text_search.PAPERS
    selects = text_search.selects(leaf, papers, text_search.NOTES, text_search.TAGS)
    return selects + field_search.by_id(leaf) if _MAY_BE_ID.fullmatch(leaf.text) else selects


def _by_relevance(sql: Sql, query: Node, library: int, count: Callable[[Text], int]) -> Numbers:
    """A hit in the title weighs as much as three in the abstract."""
    hits = "FROM paper_stems WHERE paper_stems MATCH :match"
    phrases = [(text_search.phrase(t.text) + ("" if t.stem else " *"), count(t)) for t in wanted_texts(query)]
    # BM25 gives a word that most papers have no weight, but scoring all those papers takes most of the time.
    too_common = max(library // 2, _CHEAP_TO_SCORE)
    telling = [phrase for phrase, found in phrases if found <= too_common]
    if not telling:
        return np.empty(0, np.int64)
    return _numbers(sql, f"SELECT rowid {hits} ORDER BY bm25(paper_stems, 3, 1, 1)", match=" OR ".join(telling))


def _numbers(sql: Sql, statement: str, **parameters: object) -> Numbers:
    """Fetched as one string, which is about ten times quicker than row by row."""
    joined = sql.value(f"WITH found(n) AS ({statement}) SELECT group_concat(n) FROM found", **parameters)
    return np.fromstring(joined or "", dtype=np.int64, sep=",")


def _among(papers: Numbers, chosen: Numbers) -> NDArray[np.bool_]:
    return np.isin(papers, chosen, kind="table")


def _led_by(first: Numbers, papers: Numbers) -> Numbers:
    return np.concatenate([first[_among(first, papers)], papers[~_among(papers, first)]])


def _shuffled(papers: Numbers, seed: str) -> Numbers:
    """By a hash of each number (SplitMix64), so that the rest keep their order as papers come and go."""
    keys = (papers.astype(np.uint64) + np.uint64(crc32(seed.encode()) << 32)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ (keys >> np.uint64(shift))) * np.uint64(factor)
    return papers[np.argsort(keys)]
