"""Makes a plan of who reviews what."""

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


def make_plan(
    inputs: AssignmentInputs,
    round_: str,
    per_paper: int,
    only: Collection[int] | None,
    afresh: bool,
    progress: Progress,
) -> Plan:
    """With `afresh`, assignments that are neither pinned nor rated are planned again."""
    papers = [paper for paper in inputs.titles if only is None or paper in only]
    wanted, pool = set(papers), set(inputs.pool)
    reopened = [
        (paper, who)
        for (paper, who), pinned in inputs.assigned.items()
        if afresh and not pinned and (paper, who) not in inputs.finished and paper in wanted
    ]
    # Whoever has rated a paper without being asked is assigned to it.
    adopted = sorted(
        (paper, who)
        for paper, who in inputs.finished - inputs.assigned.keys()
        if paper in wanted and who in pool and who not in inputs.barred[paper]
    )
    having: dict[int, set[str]] = defaultdict(set)
    for paper, who in (inputs.assigned.keys() - reopened) | {*adopted}:
        having[paper].add(who)
    loads = Counter(who for present in having.values() for who in present)
    needs = {paper: per_paper - len(having[paper]) for paper in papers if len(having[paper]) < per_paper}
    closed = {paper: having[paper] | inputs.barred[paper] for paper in needs}
    found = _pairings(inputs, needs, closed, loads, progress) if needs else []
    name = {id_: person.name for id_, person in inputs.people.items()}
    kept = loads - Counter(who for _, who in adopted)
    return Plan(
        round_,
        per_paper,
        [
            *(Pairing(paper, name[who], has_rated=True) for paper, who in adopted),
            *(replace(pairing, reviewer=name[pairing.reviewer]) for pairing in found),
        ],
        {name[id_]: Load(kept[id_], inputs.capacities.get(id_)) for id_ in inputs.pool},
        list(_gaps(inputs, needs, closed, found, per_paper)),
        {paper: inputs.titles[paper] for paper in {*needs, *(paper for paper, _ in adopted)}},
        {paper: {name[who] for who in others if who in name} for paper, others in closed.items()},
        [(paper, name[who]) for paper, who in reopened if who in name],
        is_usual=only is None,
    )


def _pairings(
    inputs: AssignmentInputs, needs: Mapping[int, int], closed: ByPaper, loads: Counter[str], progress: Progress
) -> list[Pairing]:
    bids, profiles = inputs.bids(), inputs.profiles()
    if not bids and not any(profiles) and not inputs.capacities:  # every even plan is as good, and this one is quick
        return [Pairing(*pair) for pair in even.top_up(needs, closed, {who: loads[who] for who in inputs.pool})]

    import numpy as np

    from annotator.core.planning.fairness import lifted
    from annotator.core.planning.optimal import best_plan
    from annotator.core.planning.problem import Problem

    papers = list(needs)
    rows, columns = {paper: at for at, paper in enumerate(papers)}, {who: at for at, who in enumerate(inputs.pool)}
    # Every paper of the round says how rare a word is, so that expertise is the same at each top-up.
    everything = papers + [paper for paper in inputs.titles if paper not in needs]
    expertise = inputs.expertise(everything, progress) if any(profiles) else None
    known = expertise.scores[: len(papers)] if expertise else np.zeros((len(rows), len(columns)))
    scores, allowed = _EXPERTISE_WEIGHT * known, np.ones(known.shape, bool)
    for (paper, who), bid in bids.items():
        if paper in rows and who in columns:
            scores[rows[paper], columns[who]] += bid
    for paper, others in closed.items():
        allowed[rows[paper], [columns[who] for who in others if who in columns]] = False
    capacities = [inputs.capacities.get(who, len(inputs.titles)) for who in inputs.pool]
    present_loads = [loads[who] for who in inputs.pool]
    problem = Problem(scores, allowed, np.array(list(needs.values())), np.array(present_loads), np.array(capacities))
    chosen, found = lifted(problem, best_plan(problem, progress)), []
    for who, column in columns.items():
        own = np.flatnonzero(chosen[:, column]).tolist()
        shared = expertise.shared_words(own, column) if expertise and own else [[] for _ in own]
        for row, words in zip(own, shared, strict=True):
            found.append(Pairing(papers[row], who, bids.get((papers[row], who), 0), float(known[row, column]), words))
    return sorted(found, key=lambda pairing: rows[pairing.paper])


def _gaps(
    inputs: AssignmentInputs, needs: Mapping[int, int], closed: ByPaper, found: list[Pairing], per_paper: int
) -> Iterator[Gap]:
    given = Counter(pairing.paper for pairing in found)
    for paper, need in needs.items():
        if given[paper] == need:
            continue
        if len({*inputs.pool} - closed[paper]) >= need:
            cause = "everyone who could review is at their capacity; raise a capacity or add reviewers"
        elif len(inputs.pool) >= per_paper and inputs.barred[paper] & {*inputs.pool}:
            cause = "the other reviewers have a conflict of interest or declined; add reviewers"
        else:
            cause = f"{count(len(inputs.pool), 'reviewer')} cannot give {per_paper} reviews; add more reviewers"
        yield Gap(paper, need - given[paper], cause)
