"""A proposal of who reviews what, to look at and change before it is applied."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count, first_few


@dataclass(frozen=True, slots=True)
class Pairing:
    """`words` are those that the paper and the reviewer's own texts share."""

    paper: int
    reviewer: str
    bid: float = 0
    expertise: float = 0
    words: Sequence[str] = ()
    by_hand: bool = False
    has_rated: bool = False

    @property
    def why(self) -> str:
        if self.by_hand:
            return "chosen by hand"
        if self.has_rated:
            return "has rated it already"
        parts = [f"bid {self.bid:+g}" if self.bid else "", f"knows {', '.join(self.words)}" if self.words else ""]
        return "; ".join(filter(None, parts)) or "keeps the loads even"


@dataclass(frozen=True, slots=True)
class Load:
    """`kept` counts the papers that a reviewer has and keeps."""

    kept: int
    capacity: int | None

    def has_room_after(self, papers: int) -> bool:
        return self.capacity is None or papers < self.capacity


@dataclass(frozen=True, slots=True)
class Gap:
    paper: int
    missing: int
    cause: str


@dataclass(frozen=True, slots=True)
class Plan:
    """Papers are numbers, which `titles` gives an id and a heading, and reviewers are names.

    `closed` says for a paper who has it already or may not have it. `withdrawn` are assignments to take back.
    A plan `is_usual` if it is for all of the round's papers.
    """

    round: str
    per_paper: int
    pairings: Sequence[Pairing]
    loads: Mapping[str, Load]
    gaps: Sequence[Gap]
    titles: Mapping[int, tuple[str, str]]
    closed: Mapping[int, Set[str]]
    withdrawn: Sequence[tuple[int, str]] = ()
    is_usual: bool = True

    @property
    def added(self) -> Counter[str]:
        return Counter(pairing.reviewer for pairing in self.pairings)

    @property
    def unfilled(self) -> int:
        return sum(gap.missing for gap in self.gaps)

    @property
    def shortfall(self) -> str:
        """Names the papers, the cause and the remedy."""
        parts = []
        for cause, papers in Counter(gap.cause for gap in self.gaps).most_common(3):
            ids = [self.titles[gap.paper][0] for gap in self.gaps if gap.cause == cause]
            parts.append(f"for {count(papers, 'paper')} ({first_few(ids, 5)}) {cause}.")
        return " Also, ".join(parts)

    def alternatives(self, pairing: Pairing) -> list[str]:
        """Who could take this review instead, the least loaded first."""
        added = self.added
        taken = {p.reviewer for p in self.pairings if p.paper == pairing.paper} | {*self.closed.get(pairing.paper, ())}
        totals = {name: load.kept + added[name] for name, load in self.loads.items() if name not in taken}
        free = [name for name, total in totals.items() if self.loads[name].has_room_after(total)]
        return sorted(free, key=totals.__getitem__)

    def with_other(self, pairing: Pairing, reviewer: str | None) -> "Plan":
        """Gives the review to someone else, or with None to nobody."""
        if reviewer is None:
            gap = Gap(pairing.paper, 1, "a review was left out by hand; assign again to fill it")
            return replace(self, pairings=[p for p in self.pairings if p != pairing], gaps=[*self.gaps, gap])
        if reviewer not in self.alternatives(pairing):
            raise AnnotatorError(f"{reviewer} has this paper, may not have it, or is full; choose someone else.")
        chosen = Pairing(pairing.paper, reviewer, by_hand=True)
        return replace(self, pairings=[chosen if p == pairing else p for p in self.pairings])
