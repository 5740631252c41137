"""Tops papers up with loads as even as can be, where there are no bids, expertise or capacities to go by."""

import heapq
import random
from collections import Counter, deque
from collections.abc import Mapping, Set


def top_up(needs: Mapping[int, int], closed: Mapping[int, Set[str]], had: Mapping[str, int]) -> list[tuple[int, str]]:
    """The new (paper, reviewer) pairs. `closed` says who cannot get a paper, and `had` gives each reviewer's load."""
    loads = Counter(had)
    # Ties are broken at random, or the same two people would share all their papers.
    # The seed is fixed so that the same project gets the same plan.
    ties = random.Random(0)
    waiting = [(load, ties.random(), reviewer) for reviewer, load in had.items()]
    heapq.heapify(waiting)
    new: dict[str, set[int]] = {reviewer: set() for reviewer in had}
    for paper, wanted in needs.items():
        taken = []
        while wanted > 0 and waiting:
            reviewer = heapq.heappop(waiting)[2]
            taken.append(reviewer)
            if reviewer not in closed[paper]:
                new[reviewer].add(paper)
                loads[reviewer] += 1
                wanted -= 1
        for reviewer in taken:
            heapq.heappush(waiting, (loads[reviewer], ties.random(), reviewer))
    while _even_out(closed, new, loads):
        pass
    return sorted((paper, reviewer) for reviewer, papers in new.items() for paper in papers)


def _even_out(closed: Mapping[int, Set[str]], new: dict[str, set[int]], loads: Counter[str]) -> bool:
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
                free = (p for p in new[holder] if p not in new[taker] and taker not in closed[p])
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
