"""Judges new records against each other and against the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from annotator.core.duplicates.candidates import candidates
from annotator.core.duplicates.compare import Match, Verdict, compare
from annotator.core.duplicates.profile import Profile
from annotator.core.progress import Progress, silent
from annotator.core.records import Record

Pair = tuple[int, int]
Load = Callable[[Collection[int]], Mapping[int, Record]]

_BATCH = 4000
# In a larger group, a record is checked for vetoes against only this many.
_WITNESSES = 40


def detect(
    sketches: NDArray[np.uint32],
    new: NDArray[np.bool_],
    load: Load,
    linked: Iterable[Pair] = (),
    progress: Progress = silent,
) -> dict[Pair, Match]:
    """What is worth keeping: merges, questions, and the vetoes among records that merges would bring together.

    Records are rows of `sketches`. `linked` are the pairs that were found to be the same before.
    """
    pairs = candidates(sketches, new)
    found = {pair: match for pair, match in _judged(pairs, load, progress) if match.verdict is not Verdict.APART}
    merges = [pair for pair, match in found.items() if match.verdict is Verdict.SAME]
    touched = {row for pair in merges for row in pair}
    unseen = [
        pair
        for group in _components([*merges, *linked])
        if not touched.isdisjoint(group)
        for pair in _pairs(group)
        if pair not in found
    ]
    vetoes = Verdict.DOUBT, Verdict.APART
    return found | {pair: match for pair, match in _judged(unseen, load, silent) if match.verdict in vetoes}


def _judged(pairs: list[Pair], load: Load, progress: Progress) -> Iterator[tuple[Pair, Match]]:
    pairs = _close_together(pairs)
    for start in range(0, len(pairs), _BATCH):
        progress("Looking for duplicates", start / len(pairs))
        batch = pairs[start : start + _BATCH]
        profiles = {row: Profile(record) for row, record in load({row for pair in batch for row in pair}).items()}
        yield from (((a, b), match) for a, b in batch if (match := compare(profiles[a], profiles[b])))


def _close_together(pairs: list[Pair]) -> list[Pair]:
    """In an order in which a record's pairs mostly fall into one batch, so that it is loaded once."""
    neighbours = _neighbours(pairs)
    ranks = {row: rank for rank, row in enumerate(row for group in _walks(neighbours) for row in group)}
    return sorted(pairs, key=lambda pair: ranks[pair[0]])


def _components(pairs: Iterable[Pair]) -> Iterator[list[int]]:
    return map(sorted, _walks(_neighbours(pairs)))


def _neighbours(pairs: Iterable[Pair]) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {}
    for a, b in pairs:
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    return neighbours


def _walks(neighbours: dict[int, list[int]]) -> Iterator[list[int]]:
    """Each set of connected rows, breadth first. This empties `neighbours`."""
    while neighbours:
        start, others = neighbours.popitem()
        group, waiting = [start], list(others)
        for row in waiting:
            if row in neighbours:
                group.append(row)
                waiting += neighbours.pop(row)
        yield group


def _pairs(group: list[int]) -> Iterable[Pair]:
    if len(group) <= _WITNESSES:
        return combinations(group, 2)
    return [*combinations(group[:_WITNESSES], 2), *((group[0], row) for row in group[_WITNESSES:])]
