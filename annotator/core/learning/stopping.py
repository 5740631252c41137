"""The hypergeometric stopping test of Callaghan and Müller-Hansen (2020), doi:10.1186/s13643-020-01521-4."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from annotator.core.wording import count

RECALL, CONFIDENCE = 0.95, 0.95


def p_value(read: Sequence[bool], unread: int, recall: float = RECALL) -> float:
    """How likely the last papers read were to hold so few relevant ones, if the recall is still short.

    Every stretch that ends at the present is tried. Of those with equally many relevant papers the longest
    gives the least value, so only these are worked out.
    """
    found_at = np.flatnonzero(np.asarray(read, bool)[::-1])
    missed = math.floor(len(found_at) / recall + 1) - len(found_at)
    if missed > unread:
        return 0.0
    lengths, found = np.append(found_at, len(read))[:, None], np.arange(len(found_at) + 1)[:, None]
    logs = _log_factorials((len(read) + unread).bit_length())

    def log_choose(n: NDArray[np.int64] | int, k: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.where(k <= n, logs[n] - logs[k] - logs[np.maximum(n - k, 0)], -np.inf)

    # The chances that fewer than `missed` of the stretch's and the missed relevant papers lie among the unread.
    left, relevant = np.arange(missed), found + missed
    ways = log_choose(unread, left) + log_choose(lengths, relevant - left) - log_choose(lengths + unread, relevant)
    return max(1 - float(np.exp(ways).sum(axis=1).max()), 0.0)


@lru_cache(maxsize=2)
def _log_factorials(bits: int) -> NDArray[np.float64]:
    return np.array([math.lgamma(n + 1) for n in range(2**bits)])


@dataclass(frozen=True)
class Stopping:
    """`read` says of each paper that was read in queue order whether it was relevant. `aside` were rated otherwise."""

    read: Sequence[bool]
    unread: int
    aside: int = 0
    recall: float = RECALL

    @cached_property
    def p(self) -> float:
        return p_value(self.read, self.unread, self.recall)

    @property
    def may_stop(self) -> bool:
        return bool(self.read) and self.p < 1 - CONFIDENCE

    @property
    def more_needed(self) -> int:
        """How many more papers in a row would have to be irrelevant."""

        def is_enough(more: int) -> bool:
            return p_value([*self.read, *[False] * more], self.unread - more, self.recall) < 1 - CONFIDENCE

        return bisect_left(range(self.unread + 1), True, key=is_enough)

    @property
    def advice(self) -> str:
        claim = f"{CONFIDENCE:.0%} confidence you have found at least {self.recall:.0%} of the relevant papers"
        if not self.unread:
            return "Your queue is empty, so no paper is left unread."
        if not self.read:
            return "Rate papers in your queue, in the order it offers them, to learn when you can stop."
        if self.may_stop:
            return f"You can stop: with {claim}." if any(self.read) else f"You can stop: with {claim}, if any exist."
        return (
            f"Keep reading: it is too early to say that with {claim}. "
            f"That takes {count(self.more_needed, 'more paper')} if none of them is relevant."
        )
