"""Finds the few pairs that are worth comparing, from the records' sketches."""

import numpy as np
from numpy.typing import NDArray

from annotator.core.duplicates.sketch import NAMES, PHRASES, STRONG, TEXT, TITLE_AND_AUTHOR, TITLE_WORDS, WEAK

Pairs = NDArray[np.int64]  # each is `smaller index << 32 | larger`

# Abstracts with a tenth of their words changed share about eight phrases; unrelated ones seldom share one.
_PHRASES_NEEDED = 3
_PHRASES_IF_RETITLED = 7
_TITLE_SHARE = 0.7
_NAME_SHARE = 0.35
# Among more records than this with one key, each meets only its neighbours, so time stays linear.
_CROWD = 40
_NEIGHBOURS = 2


def candidates(table: NDArray[np.uint32], new: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The pairs of rows, at least one of them new, whose sketches have enough in common."""
    order = np.lexsort((table[:, TEXT], table[:, TITLE_AND_AUTHOR]))
    pairs, shared = np.unique(_sharing(table[order, PHRASES], order, new), return_counts=True)
    needed = np.where(_share(table[:, TITLE_WORDS], pairs) >= _TITLE_SHARE, _PHRASES_NEEDED, _PHRASES_IF_RETITLED)
    weak = np.unique(_sharing(table[order, WEAK], order, new))
    alike = (_share(table[:, TITLE_WORDS], weak) >= _TITLE_SHARE) & (_share(table[:, NAMES], weak) >= _NAME_SHARE)
    strong = _sharing(table[order, STRONG], order, new)
    found = np.unique(np.concatenate([pairs[shared >= needed], weak[alike], strong]))
    return list(zip((found >> 32).tolist(), (found & 0xFFFFFFFF).tolist(), strict=True))


def _share(bits: NDArray[np.uint32], pairs: Pairs) -> NDArray[np.float64]:
    """For each pair, how many of the fewer bits are also the other's. Having none counts as sharing all."""
    a, b = bits[pairs >> 32], bits[pairs & 0xFFFFFFFF]
    both, ours, theirs = (np.bitwise_count(side).sum(axis=1) for side in (a & b, a, b))
    fewer = np.minimum(ours, theirs)
    return np.where(fewer, both / np.maximum(fewer, 1), 1.0)


def _sharing(keys: NDArray[np.uint32], order: NDArray[np.intp], new: NDArray[np.bool_]) -> Pairs:
    """A pair for each key that two records share. Row i of `keys` is record order[i]."""
    wanted = np.zeros(2**22, bool)  # a quick first sieve: most keys are no new record's
    wanted[keys[new[order]] % len(wanted)] = True
    rows, columns = np.nonzero(wanted[keys % len(wanted)] & (keys != 0))
    keyed = np.sort(keys[rows, columns].astype(np.uint64) << np.uint64(32) | rows.astype(np.uint64))
    flat, owners = keyed >> np.uint64(32), order[keyed.astype(np.uint32)].astype(np.int64)
    _, sizes = np.unique(flat, return_counts=True)
    is_crowded = np.repeat(sizes > _CROWD, sizes)
    at = np.arange(len(flat))
    found = [np.empty(0, np.int64)]
    for distance in range(1, _CROWD):
        at = at[at + distance < len(flat)]
        at = at[(flat[at + distance] == flat[at]) & ((distance <= _NEIGHBOURS) | ~is_crowded[at])]
        a, b = owners[at], owners[at + distance]
        found.append((np.minimum(a, b) << 32 | np.maximum(a, b))[(new[a] | new[b]) & (a != b)])
    return np.concatenate(found)
