"""Keeps topics and their names as they were, when the papers have changed only a little."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from annotator.core.learning.clustering import centres_of
from annotator.core.learning.vectors import Floats, Rows

# Until this share of the papers has come or gone, the topics stay.
_DRIFT = 0.25
_NEW = -1


@dataclass(frozen=True, slots=True)
class Grouping:
    """The topics as they were last found. `keys` hash the papers' texts, and `groups` index `phrases` for each."""

    keys: Sequence[int]
    groups: Sequence[int]
    phrases: Sequence[Sequence[str]]
    used_meaning: bool

    def groups_of(self, keys: Sequence[int]) -> Rows:
        """Each paper's topic, or -1 for one that it does not know."""
        known = dict(zip(self.keys, self.groups, strict=True))
        return np.array([known.get(key, _NEW) for key in keys], np.int64)


def extend(earlier: Grouping, keys: Sequence[int], points: Floats) -> tuple[Rows, list[Sequence[str]]] | None:
    """Every paper stays in its topic, and a new one joins the nearest. Gives None if too much has changed for that.

    A topic whose papers have all gone is left out.
    """
    groups = earlier.groups_of(keys)
    is_new = groups == _NEW
    gone = len(set(earlier.keys).difference(keys))
    if int(is_new.sum()) + gone > _DRIFT * len(earlier.keys):
        return None
    remaining, groups[~is_new] = np.unique(groups[~is_new], return_inverse=True)
    groups[is_new] = (points[is_new] @ centres_of(points[~is_new], groups[~is_new]).T).argmax(axis=1)
    return groups, [earlier.phrases[group] for group in remaining]


def inherit_names(
    earlier: Grouping, keys: Sequence[int], groups: Rows, fresh: Sequence[Sequence[str]]
) -> list[Sequence[str]]:
    """A new topic takes an earlier one's phrases if each has more than half of the other's papers."""
    sizes, earlier_sizes = np.bincount(groups), Counter(earlier.groups)
    shared = Counter(zip(groups.tolist(), earlier.groups_of(keys).tolist(), strict=True))
    heirs = {
        group: earlier.phrases[old]
        for (group, old), number in shared.items()
        if old != _NEW and 2 * number > max(sizes[group], earlier_sizes[old])
    }
    taken = {phrases[0] for phrases in heirs.values() if phrases}
    return [
        heirs.get(group) or [phrase for phrase in phrases if phrase not in taken] or phrases
        for group, phrases in enumerate(fresh)
    ]
