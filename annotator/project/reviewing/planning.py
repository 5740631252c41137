"""Makes a plan from the situation of a round."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from dataclasses import replace

from annotator.core.planning import even
from annotator.core.progress import Progress
from annotator.core.wording import count
from annotator.project.reviewing.assignment_inputs import AssignmentInputs
from annotator.project.reviewing.plans import Gap, Load, Pairing, Plan

# So that any bid outweighs any expertise, which is at most 1.
_EXPERTISE_WEIGHT = 0.9

ByPaper = Mapping[int, Set[str]]


def planned(
    now: AssignmentInputs, round_: str, per_paper: int, only: Collection[int] | None, afresh: bool, progress: Progress
) -> Plan:
    """With `afresh`, assignments that are neither pinned nor rated are planned again."""
    papers = [paper for paper in now.titles if only is None or paper in only]
    wanted, pool = set(papers), set(now.pool)
    loose = [
        pair
        for pair, pinned in now.held.items()
        if afresh and not pinned and pair not in now.finished and pair[0] in wanted
    ]
    # Whoever has rated a paper unasked has it.
    adopted = sorted(
        pair
        for pair in now.finished - now.held.keys()
        if pair[0] in wanted and pair[1] in pool and pair[1] not in now.barred[pair[0]]
    )
    having: dict[int, set[str]] = defaultdict(set)
    for paper, who in (now.held.keys() - loose) | {*adopted}:
        having[paper].add(who)
    loads = Counter(who for present in having.values() for who in present)
    needs = {paper: per_paper - len(having[paper]) for paper in papers if len(having[paper]) < per_paper}
    closed = {paper: having[paper] | now.barred[paper] for paper in needs}
    found = _pairings(now, needs, closed, loads, progress) if needs else []
    name = {id_: person.name for id_, person in now.people.items()}
    kept = loads - Counter(who for _, who in adopted)
    return Plan(
        round_,
        per_paper,
        [
            *(Pairing(p, name[who], has_rated=True) for p, who in adopted),
            *(replace(p, reviewer=name[p.reviewer]) for p in found),
        ],
        {name[id_]: Load(kept[id_], now.capacities.get(id_)) for id_ in now.pool},
        list(_gaps(now, needs, closed, found, per_paper)),
        {paper: now.titles[paper] for paper in {*needs, *(paper for paper, _ in adopted)}},
        {paper: {name[who] for who in others if who in name} for paper, others in closed.items()},
        [(paper, name[who]) for paper, who in loose if who in name],
        is_usual=only is None,
    )


def _pairings(
    now: AssignmentInputs, needs: Mapping[int, int], closed: ByPaper, loads: Counter[str], progress: Progress
) -> list[Pairing]:
    bids, profiles = now.bids(), now.profiles()
    if not bids and not any(profiles) and not now.capacities:  # every even plan is as good, and this one is quick
        return [Pairing(*pair) for pair in even.top_up(needs, closed, {who: loads[who] for who in now.pool})]

    import numpy as np

    from annotator.core.planning.fairness import lifted
    from annotator.core.planning.optimal import best_plan
    from annotator.core.planning.problem import Problem

    papers = list(needs)
    rows, columns = {paper: at for at, paper in enumerate(papers)}, {who: at for at, who in enumerate(now.pool)}
    # Every paper of the round says how rare a word is, so that expertise is the same at each top-up.
    everything = papers + [paper for paper in now.titles if paper not in needs]
    expertise = now.expertise(everything, progress) if any(profiles) else None
    known = expertise.scores[: len(papers)] if expertise else np.zeros((len(rows), len(columns)))
    scores, allowed = _EXPERTISE_WEIGHT * known, np.ones(known.shape, bool)
    for (paper, who), bid in bids.items():
        if paper in rows and who in columns:
            scores[rows[paper], columns[who]] += bid
    for paper, others in closed.items():
        allowed[rows[paper], [columns[who] for who in others if who in columns]] = False
    capacities = [now.capacities.get(who, len(now.titles)) for who in now.pool]
    problem = Problem(
        scores, allowed, *map(np.array, ([*needs.values()], [loads[who] for who in now.pool], capacities))
    )
    chosen, found = lifted(problem, best_plan(problem, progress)), []
    for who, column in columns.items():
        own = np.flatnonzero(chosen[:, column]).tolist()
        shared = expertise.shared_words(own, column) if expertise and own else [[] for _ in own]
        for row, words in zip(own, shared, strict=True):
            found.append(Pairing(papers[row], who, bids.get((papers[row], who), 0), float(known[row, column]), words))
    return sorted(found, key=lambda pairing: rows[pairing.paper])


def _gaps(
    now: AssignmentInputs, needs: Mapping[int, int], closed: ByPaper, found: list[Pairing], per_paper: int
) -> Iterator[Gap]:
    given = Counter(pairing.paper for pairing in found)
    for paper, need in needs.items():
        if given[paper] == need:
            continue
        if len({*now.pool} - closed[paper]) >= need:
            cause = "everyone who could review is at their capacity; raise a capacity or add reviewers"
        elif len(now.pool) >= per_paper and now.barred[paper] & {*now.pool}:
            cause = "the other reviewers have a conflict of interest or declined; add reviewers"
        else:
            cause = f"{count(len(now.pool), 'reviewer')} cannot give {per_paper} reviews; add more reviewers"
        yield Gap(paper, need - given[paper], cause)
