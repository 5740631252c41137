"""Picks a programme that is well liked, varied, and gives each member something."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from itertools import product

# In units of the whole rating scale: what a second paper on a topic costs, and what one more content member is worth.
_REPEAT, _CONTENT = 0.1, 0.4


@dataclass(frozen=True, slots=True)
class Candidates:
    """`liking` is from 0 to 1 for each paper, the best first. `wishes` has the papers that each member wanted."""

    liking: Mapping[int, float]
    topics: Mapping[int, str]
    wishes: Mapping[str, Set[int]]

    def worth(self, papers: Collection[int]) -> float:
        repeats = sum(n * (n - 1) / 2 for n in Counter(self.topics[paper] for paper in papers).values())
        content = sum(not wanted.isdisjoint(papers) for wanted in self.wishes.values())
        return round(sum(self.liking[paper] for paper in papers) - _REPEAT * repeats + _CONTENT * content, 9)

    def filled(self, chosen: list[int], size: int) -> list[int]:
        chosen = list(chosen)
        while len(chosen) < min(size, len(self.liking)):
            chosen.append(max((p for p in self.liking if p not in chosen), key=lambda p: self.worth([*chosen, p])))
        return chosen


def picked(candidates: Candidates, size: int, reserves: int, pinned: Collection[int]) -> tuple[list[int], list[int]]:
    """The programme and its reserves. It is filled greedily, then improved until no single swap helps."""
    chosen, improved = candidates.filled(list(pinned), size), True
    while improved:
        improved, worth = False, candidates.worth(chosen)
        for at, other in product(range(len(pinned), len(chosen)), candidates.liking):
            trial = [*chosen[:at], other, *chosen[at + 1 :]]
            if other not in chosen and (better := candidates.worth(trial)) > worth:
                chosen, worth, improved = trial, better, True
    return chosen, candidates.filled(chosen, len(chosen) + reserves)[len(chosen) :]
