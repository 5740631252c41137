"""Tops papers up to a number of reviewers, with loads as even as existing assignments allow."""

import heapq
import random
from collections import Counter, deque
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Plan:
    """The new (paper, reviewer) pairs, and how many reviews found no reviewer."""

    pairs: list[tuple[int, str]]
    unfilled: int


def top_up(assigned: Mapping[int, Set[str]], reviewers: Sequence[str], per_paper: int) -> Plan:
    """Plans for the papers in `assigned`, which gives each paper's present reviewers. Those stay."""
    loads = Counter(reviewer for present in assigned.values() for reviewer in present)
    # Ties are broken at random, or the same two people would share all their papers.
    # The seed is fixed so that the same project gets the same plan.
    ties = random.Random(0)
    waiting = [(loads[reviewer], ties.random(), reviewer) for reviewer in reviewers]
    heapq.heapify(waiting)
    new: dict[str, set[int]] = {reviewer: set() for reviewer in reviewers}
    unfilled = 0
    for paper, present in assigned.items():
        wanted = per_paper - len(present)
        taken = []
        while wanted > 0 and waiting:
            reviewer = heapq.heappop(waiting)[2]
            taken.append(reviewer)
            if reviewer not in present:
                new[reviewer].add(paper)
                loads[reviewer] += 1
                wanted -= 1
        unfilled += max(wanted, 0)
        for reviewer in taken:
            heapq.heappush(waiting, (loads[reviewer], ties.random(), reviewer))
    while _even_out(assigned, new, loads):
        pass
    return Plan(sorted((paper, reviewer) for reviewer, papers in new.items() for paper in papers), unfilled)


def _even_out(assigned: Mapping[int, Set[str]], new: dict[str, set[int]], loads: Counter[str]) -> bool:
    """Passes one new review along a chain of reviewers to someone with at least two fewer."""
    lightest = min((loads[reviewer] for reviewer in new), default=0)
    for giver in sorted(new, key=lambda reviewer: -loads[reviewer]):
        if loads[giver] - lightest < 2:
            break
        chains: dict[str, list[tuple[int, str, str]]] = {giver: []}
        frontier = deque([giver])
        while frontier:
            holder = frontier.popleft()
            for taker in [reviewer for reviewer in new if reviewer not in chains]:
                free = (p for p in new[holder] if p not in new[taker] and taker not in assigned[p])
                if (paper := next(free, None)) is None:
                    continue
                chains[taker] = [*chains[holder], (paper, holder, taker)]
                frontier.append(taker)
                if loads[giver] - loads[taker] >= 2:
                    for moved, old, fresh in chains[taker]:
                        new[old].remove(moved)
                        new[fresh].add(moved)
                    loads[giver] -= 1
                    loads[taker] += 1
                    return True
    return False
