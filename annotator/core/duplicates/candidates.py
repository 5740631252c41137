"""Finds the few pairs that are worth comparing, from the records' sketches."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from annotator.core.duplicates.sketch import ENDS, NAMES, PHRASES, STRONG, TEXT, TITLE_AND_AUTHOR, TITLE_WORDS, WEAK

Pairs = NDArray[np.int64]  # each is `smaller index << 32 | larger`
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]

# Abstracts with a tenth of their words changed share about eight phrases; unrelated ones seldom share one.
_PHRASES_NEEDED = 3
_PHRASES_IF_RETITLED = 7
_TITLE_SHARE = 0.7
_NAME_SHARE = 0.35
# Among more records than this with one key, each meets only its neighbours, so time stays linear.
_CROWD = 40
_NEIGHBOURS = 2
# More keys than this are gone through in parts, so that memory stays flat.
_KEYS_AT_ONCE = 2_000_000


class _Likeness:
    """Says of pairs of rows whether their titles, or their authors, have enough words in common."""

    def __init__(self, table: NDArray[np.uint32]) -> None:
        self._titles, self._names = (table[:, bits].copy().view(np.uint64).T.copy() for bits in (TITLE_WORDS, NAMES))

    def titles(self, a: Rows, b: Rows) -> Mask:
        return _have_share(self._titles, a, b, _TITLE_SHARE)

    def both(self, a: Rows, b: Rows) -> Mask:
        return self.titles(a, b) & _have_share(self._names, a, b, _NAME_SHARE)

    def either(self, a: Rows, b: Rows) -> Mask:
        return self.titles(a, b) | _have_share(self._names, a, b, _NAME_SHARE)


def candidates(table: NDArray[np.uint32], new: Mask) -> list[tuple[int, int]]:
    """The pairs of rows, at least one of them new, whose sketches have enough in common.

    Part of an abstract is no reason to compare papers that have other titles and other authors.
    """
    order, alike = np.lexsort((table[:, TEXT], table[:, TITLE_AND_AUTHOR])), _Likeness(table)

    def sharing(keys: slice, is_wanted: Callable[[Rows, Rows], Mask] | None = None) -> Pairs:
        found = [np.empty(0, np.int64)]
        for a, b in _sharing_a_key(table[order, keys], order, new):
            kept = (new[a] | new[b]) & (a != b) & (is_wanted(a, b) if is_wanted else True)
            found.append(np.minimum(a[kept], b[kept]) << 32 | np.maximum(a[kept], b[kept]))
        return np.concatenate(found)

    pairs, shared = np.unique(sharing(PHRASES, alike.either), return_counts=True)
    needed = np.where(alike.titles(pairs >> 32, pairs & 0xFFFFFFFF), _PHRASES_NEEDED, _PHRASES_IF_RETITLED)
    by_keys = sharing(STRONG), sharing(ENDS, alike.either), sharing(WEAK, alike.both)
    found = np.unique(np.concatenate([pairs[shared >= needed], *by_keys]))
    return list(zip((found >> 32).tolist(), (found & 0xFFFFFFFF).tolist(), strict=True))


def _have_share(bits: NDArray[np.uint64], a: Rows, b: Rows, share: float) -> Mask:
    """For each pair, whether this share of the fewer bits are also the other's. Having none counts as sharing all."""
    both, ours, theirs = np.zeros((3, len(a)), np.uint8)
    for column in bits:
        first, second = column[a], column[b]
        both += np.bitwise_count(first & second)
        ours += np.bitwise_count(first)
        theirs += np.bitwise_count(second)
    fewer = np.minimum(ours, theirs)
    return np.where(fewer, both / np.maximum(fewer, 1), 1.0) >= share


def _sharing_a_key(keys: NDArray[np.uint32], order: Rows, new: Mask) -> Iterator[tuple[Rows, Rows]]:
    """Gives, some at a time, a pair of rows for each key that two records share. Row i of `keys` is record order[i]."""
    wanted = np.zeros(2**22, bool)  # a quick first sieve: most keys are no new record's
    wanted[keys[new[order]] % len(wanted)] = True
    is_wanted, parts = wanted[keys % len(wanted)] & (keys != 0), keys.size // _KEYS_AT_ONCE + 1
    for part in range(parts):
        rows, columns = np.nonzero(is_wanted & (keys % parts == part))
        keyed = np.sort(keys[rows, columns].astype(np.uint64) << np.uint64(32) | rows.astype(np.uint64))
        flat, owners = keyed >> np.uint64(32), order[keyed.astype(np.uint32)].astype(np.int64)
        _, sizes = np.unique(flat, return_counts=True)
        is_crowded = np.repeat(sizes > _CROWD, sizes)
        at = np.arange(len(flat))
        for distance in range(1, _CROWD):
            at = at[at + distance < len(flat)]
            at = at[(flat[at + distance] == flat[at]) & ((distance <= _NEIGHBOURS) | ~is_crowded[at])]
            if not len(at):
                break
            yield owners[at], owners[at + distance]
