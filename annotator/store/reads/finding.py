"""Finds and orders papers. SQL answers each leaf of a query; NumPy combines the answers."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from string import ascii_lowercase
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, SelectBase, func, select

from annotator.core.fields.definitions import FieldOrder
from annotator.core.order import Order, QueueOrder
from annotator.core.pdfs.attachments import folder_of
from annotator.core.query import And, Field, Node, Not, Or, Text, field_terms, leaves, wanted_texts
from annotator.core.query.spellings import spellings
from annotator.core.query.tree import ANY_TEXT
from annotator.core.short_ids import SIGN
from annotator.store import facts, local, pdf_index, records
from annotator.store.declaring import text_search
from annotator.store.declaring.searching import Findings, Selection
from annotator.store.expressions import Rows
from annotator.store.reads import field_search, orders, queue
from annotator.store.reads.field_index import Mask, Numbers
from annotator.store.reads.field_indexes import FieldIndexes
from annotator.store.reads.vocabulary import Vocabulary
from annotator.store.viewpoint import Viewpoint

Bits = NDArray[np.uint8]
Ranking = Numbers | Sequence[int]

_TRASHED = Field("is", Text("trashed"))
_COMMON_STARTS = [first + second for first in ascii_lowercase for second in "aeiouhlnrtfpx"]
# Long enough to have other spellings, whose statements are slow to build at their first use.
_FIRST_WORD = "without"
_TOO_MANY_FOR_PAIRS = 300_000
_BYTES_KEPT = 24_000_000
_BYTES_BESIDE_AN_ANSWER = 2000
_CHEAP_TO_SCORE = 5000
# Other spellings are scored if they add this share of hits. A rare one would otherwise weigh most.
_SHARE_WORTH_SCORING = 0.1


class _Answers:
    """The latest answers, each as a bit for every record."""

    def __init__(self) -> None:
        self._kept: dict[object, Bits] = {}
        self._lock = threading.Lock()

    def get(self, key: object, work_out: Callable[[], Bits]) -> Bits:
        bits = self._kept.get(key)
        if bits is None:
            bits = work_out()
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = bits
            while len(self._kept) > _BYTES_KEPT // (len(bits) + _BYTES_BESIDE_AN_ANSWER):
                del self._kept[next(iter(self._kept))]
        return bits


@dataclass(frozen=True)
class _Asking:
    """One search: who asks, and the state of the project that kept answers must be from."""

    connection: Connection
    view: Viewpoint

    @cached_property
    def shape(self) -> str:
        """Changes whenever papers come, go, merge or are corrected."""
        return str(local.get(self.connection, "shape"))

    @cached_property
    def size(self) -> int:
        """One more than the highest record number."""
        return records.last_number(self.connection) + 1

    @cached_property
    def work(self) -> tuple[str, str, int]:
        """Changes with any edit, and with the reader or the round."""
        return self.view.you.id, self.view.round.id, facts.last_change(self.connection)

    def numbers(self, statement: SelectBase, parameters: Mapping[str, object] | None = None) -> Numbers:
        joined = self.connection.scalar(_as_one_text(statement), {**self.view.parameters, **(parameters or {})})
        return np.fromstring(joined or "", dtype=np.int64, sep=",")

    def bits(self, selection: Selection, findings: Findings) -> Bits:
        mask = np.zeros(self.size, bool)
        parameters = selection.prepare(findings) if selection.prepare else selection.parameters
        if parameters is not None:
            mask[self.numbers(selection.statement, parameters)] = True
        return np.packbits(mask)


class Finder:
    """Keeps recent answers, since each keystroke repeats most of the last query. Threads may share it."""

    def __init__(self) -> None:
        self._orders: dict[SelectBase, tuple[str, Numbers]] = {}
        self._answers = _Answers()
        self._vocabulary = Vocabulary()
        self.indexes = FieldIndexes()

    def find(
        self,
        connection: Connection,
        view: Viewpoint,
        query: Node,
        order: Order | FieldOrder,
        ranking: Ranking | None = None,
    ) -> Numbers:
        """Papers in the trash match only a query that asks for `is:trashed`. One whose number was typed comes first."""
        asking = _Asking(connection, view)
        found = self._in_order(asking, query, order, ranking)
        for leaf, is_wanted in leaves(query):
            if is_wanted and _is_short_id(leaf):
                return _led_by(found[self._leaf(asking, leaf)[found]], found)
        return found

    def _in_order(self, asking: _Asking, query: Node, order: Order | FieldOrder, ranking: Ranking | None) -> Numbers:
        connection, view = asking.connection, asking.view
        papers = self._steady_order(asking, orders.as_imported((_TRASHED, True) in leaves(query)))
        found = papers[_matches(query, papers, partial(self._leaf, asking))]
        if ranking is not None:
            return _led_by(np.asarray(ranking, np.int64), found)
        if isinstance(order, FieldOrder):
            index = self.indexes.get(connection, view, view.fields.existing(order.field))
            return index.in_order(found, asking.size, reverse=order.reverse)
        if order is Order.NEWEST:
            return found[::-1]
        if order is Order.RELEVANCE:
            return _led_by(self._by_relevance(asking, query, len(papers)), found)
        first = orders.first_by(order)
        if first is None:
            return found
        return _led_by(self._steady_order(asking, first) if order in orders.STEADY else asking.numbers(first), found)

    def queue(
        self, connection: Connection, view: Viewpoint, query: Node, order: QueueOrder, ranking: Ranking | None
    ) -> Numbers:
        """Your queue in order, with the skipped papers last."""
        asking = _Asking(connection, view)
        papers = self.find(connection, view, query, Order.ADDED, ranking if order is QueueOrder.RELEVANT else None)
        has_assignments = queue.has_assignments(connection, view)
        if has_assignments or not view.settings.whole:
            waiting = papers[_among(papers, asking.numbers(queue.waiting(has_assignments)))]
        else:  # by subtraction, since this runs after every rating and the queue may be the whole library
            waiting = papers[~_among(papers, asking.numbers(queue.not_waiting()))]
        if order is QueueOrder.RANDOM:
            waiting = _shuffle(waiting, view.you.id + view.round.id)
        elif order is QueueOrder.FEWEST:
            counts = np.bincount(asking.numbers(orders.once_for_each_rating()), minlength=waiting.max(initial=0) + 1)
            waiting = waiting[np.argsort(counts[waiting], kind="stable")]
        skipped = asking.numbers(queue.skipped())
        return np.concatenate([waiting[~_among(waiting, skipped)], skipped[_among(skipped, waiting)]])

    def mask_of(self, connection: Connection, view: Viewpoint, papers: Sequence[int] | Node) -> Mask:
        """For each record number, whether it is one of these papers, or one that this query finds."""
        mask = np.zeros(records.last_number(connection) + 1, bool)
        mask[
            self.find(connection, view, papers, Order.ADDED) if isinstance(papers, Node) else np.array(papers, int)
        ] = True
        return mask

    def warm_up(self, connection: Connection, view: Viewpoint, step: int) -> bool:
        """Answers one of the first letters of words, which match most papers and so are the slowest to look up."""
        asking = _Asking(connection, view)
        starts = _starts_worth_keeping(len(self._steady_order(asking, orders.as_imported(False))))
        if step < len(starts):
            self._leaf(asking, Text(starts[step], prefix=True), steady_only=True)
        return step + 1 < len(starts)

    def _leaf(self, asking: _Asking, leaf: Text | Field, *, steady_only: bool = False) -> Mask:
        """For each record number, whether its paper matches."""
        if isinstance(leaf, Field) and (field_id := field_terms.id_in(leaf)):
            if (field := asking.view.fields.by_id(field_id)) is None:
                return np.zeros(asking.size, bool)
            index = self.indexes.get(asking.connection, asking.view, field)
            return index.having(None if leaf.name == field_terms.HAS else leaf.value, asking.size)
        if isinstance(leaf, Field) and leaf.name == field_terms.PDF and isinstance(leaf.value, Text):
            leaf = _with_digests_of_hits(asking.view, leaf.value)
        bits = np.zeros(math.ceil(asking.size / 8), np.uint8)
        for part in field_search.selections(leaf, asking.view):
            if steady_only and not part.is_steady:
                continue
            state = asking.shape, asking.size, None if part.is_steady else asking.work
            if part.only_with is None or self._vocabulary.has_texts(asking.connection, state, part.only_with):
                with_hits = partial(self._vocabulary.with_hits, asking.connection, state)
                findings = Findings(with_hits, partial(_count, bits))
                key = part.statement, *part.parameters.items(), state
                bits |= self._answers.get(key, partial(asking.bits, part, findings))
        return np.unpackbits(bits).view(bool)

    def _steady_order(self, asking: _Asking, statement: SelectBase) -> Numbers:
        shape, numbers = self._orders.get(statement, (None, None))
        if numbers is None or shape != asking.shape:
            numbers = asking.numbers(statement)
            self._orders[statement] = asking.shape, numbers
        return numbers

    def _by_relevance(self, asking: _Asking, query: Node, library_size: int) -> Numbers:
        """BM25 gives a word that most papers have no weight, but scoring all those papers takes most of the time."""
        too_common = max(library_size // 2, _CHEAP_TO_SCORE)
        phrases = []
        for text in wanted_texts(query):
            whole = replace(text, prefix=not text.stem)
            hits = self._leaf(asking, whole, steady_only=True).sum()
            if 0 < hits <= too_common:
                as_typed = self._leaf(asking, replace(whole, other_spellings=False), steady_only=True).sum()
                others = _whole_spellings(whole) if hits > as_typed * (1 + _SHARE_WORTH_SCORING) else []
                phrases += [text_search.phrase(own) + ("" if text.stem else " *") for own in (text.text, *others)]
        if not phrases:
            return np.empty(0, np.int64)
        return asking.numbers(orders.by_relevance(), {"match": " OR ".join(phrases)})


def rearrange(papers: Sequence[int], kept: int, order: Sequence[int]) -> Numbers:
    """After the first `kept`, the papers that are in `order` take each other's places to follow it."""
    result, wanted = np.array(papers, np.int64), np.array(order, np.int64)
    rest = result[kept:]
    rest[_among(rest, wanted)] = wanted[_among(wanted, rest)]
    return result


@cache
def _as_one_text(statement: SelectBase) -> Rows:
    """Fetching numbers as one text is about ten times quicker than row by row. SQLite keeps their order."""
    (number,) = statement.subquery().c
    return select(func.group_concat(number))


def _is_short_id(leaf: Text | Field) -> bool:
    value = leaf.value if isinstance(leaf, Field) and leaf.name == "id" else None
    return isinstance(value, Text) and value.text.startswith(SIGN)


def _with_digests_of_hits(view: Viewpoint, text: Text) -> Field:
    """The text of PDFs has an index outside the project, which is asked first."""
    hits = text if text == ANY_TEXT else Text(" ".join(pdf_index.having(folder_of(view.file), text)))
    return Field(field_terms.PDF, hits)


def _whole_spellings(text: Text) -> list[str]:
    """The text with one of its words in parts, or one run of them solid."""
    steps = spellings(text)
    typed = [step.words[0] for step in steps if step.is_as_typed]
    others = (step for step in steps if not (step.is_as_typed or step.needs_hyphens))
    return [" ".join([*typed[: step.start], *step.words, *typed[step.end :]]) for step in others]


def _starts_worth_keeping(library_size: int) -> list[str]:
    if library_size < _CHEAP_TO_SCORE:
        return [_FIRST_WORD]  # enough to load what searching needs
    if library_size < _TOO_MANY_FOR_PAIRS:
        return [_FIRST_WORD, *ascii_lowercase, *_COMMON_STARTS]
    return [_FIRST_WORD, *ascii_lowercase]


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


def _count(bits: Bits) -> int:
    return int(np.count_nonzero(np.unpackbits(bits)))


def _among(papers: Numbers, chosen: Numbers) -> Mask:
    return np.isin(papers, chosen, kind="table")


def _led_by(first: Numbers, papers: Numbers) -> Numbers:
    return np.concatenate([first[_among(first, papers)], papers[~_among(papers, first)]])


def _shuffle(papers: Numbers, seed: str) -> Numbers:
    """Sorts by a hash of each number (SplitMix64), so that the rest keep their order as papers come and go."""
    keys = (papers.astype(np.uint64) + np.uint64(crc32(seed.encode()) << 32)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ (keys >> np.uint64(shift))) * np.uint64(factor)
    return papers[np.argsort(keys)]
