"""How many papers each round screened and excluded."""

from collections.abc import Sequence
from dataclasses import dataclass

Counts = Sequence[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Stage:
    """A round: how many papers were still in, and how many it excluded for each reason.

    The papers that got no further are counted with the last round before the next stage: they were marked as `maybe`,
    are `undecided`, are `awaiting` the decision of a stage, or were `not_retrieved` for it.
    """

    round: str
    screened: int
    reasons: Counts
    maybe: int = 0
    undecided: int = 0
    awaiting: int = 0
    not_retrieved: int = 0

    @property
    def excluded(self) -> int:
        return sum(number for _, number in self.reasons)


@dataclass(frozen=True, slots=True)
class Flow:
    """A paper is counted once, by its latest decision. `removed` are in the trash.

    Of the `undecided`, the `unread` have no rating from anyone either. A paper that is `awaiting` a stage's decision
    or was `not_retrieved` is neither included nor undecided. Of the `removed`, `removed_late` had been rated or
    decided.
    """

    sources: Counts
    duplicates: int
    removed: int
    stages: Sequence[Stage]
    included: int
    maybe: int
    undecided: int
    unread: int = 0
    awaiting: int = 0
    removed_late: int = 0
    not_retrieved: int = 0

    @property
    def identified(self) -> int:
        return sum(number for _, number in self.sources)
