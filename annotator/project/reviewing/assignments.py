"""Who is asked to rate which paper in the current round, and skipping within your queue."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.references import PaperRefs, existing, resolve
from annotator.project.reviewing.assignment_inputs import AssignmentInputs
from annotator.project.reviewing.planning import make_plan
from annotator.project.reviewing.plans import Plan
from annotator.project.reviewing.rounds import put_into_round
from annotator.store.kinds.assignment import ASSIGNMENT, PINNED, assignment_keys
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.kinds.skip import SKIP
from annotator.store.reads import assignments, queue, totals
from annotator.store.viewpoint import Viewpoint

_MOST_PER_PAPER = 10_000
_STALE = "The reviewers, papers or assignments have changed since this plan was made; plan again."


@dataclass(frozen=True, slots=True)
class AssignReport:
    """Counts of reviews: newly assigned, assigned in all, and still lacking, for the given `reason`."""

    added: int
    assignments: int
    unfilled: int
    reason: str
    changed: Changed


class Assignments(Subject):
    def plan(
        self, per_paper: int, papers: PaperRefs | None = None, progress: Progress = silent, *, afresh: bool = False
    ) -> Plan:
        """How to bring the round's papers, or these of them, up to so many reviewers. It changes nothing.

        What is assigned stays; with `afresh`, only what was assigned by hand or has been rated.
        """
        if not 1 <= per_paper <= _MOST_PER_PAPER:
            raise AnnotatorError(
                f"A paper can have 1 to {_MOST_PER_PAPER:,} reviewers, not {per_paper:,}; give another number."
            )
        with self._context.reading() as (connection, view):
            inputs = AssignmentInputs(self._context)
            if not inputs.pool:
                raise AnnotatorError("There are no reviewers to give papers to; add some by name first.")
            only = None if papers is None else set(resolve(connection, papers))
            return make_plan(inputs, view.round.name, per_paper, only, afresh, progress)

    def apply(self, plan: Plan) -> AssignReport:
        """Makes the assignments as one step. A plan that would break a rule by now is refused."""
        with self._context.gesture() as gesture:
            view, inputs = gesture.view, AssignmentInputs(self._context)
            ids = {person.name: id_ for id_, person in inputs.people.items()}
            _require_still_valid(plan, inputs, ids, view)
            values: dict[tuple[int, str], object] = {(paper, ids[name]): None for paper, name in plan.withdrawn}
            for pairing in plan.pairings:
                values[pairing.paper, ids[pairing.reviewer]] = PINNED if pairing.by_hand else True
            shares = defaultdict(list)
            for (paper, who), value in values.items():
                shares[who, value].append(paper)
            for (who, value), share in shares.items():
                gesture.set_on_papers(ASSIGNMENT, share, value, keys=assignment_keys(view.round, inputs.people[who]))
            if plan.is_usual and plan.pairings:
                gesture.set_property(ROUND, view.round, "per_paper", plan.per_paper)
            changed = gesture.commit(f"Assigned {count(len(plan.pairings), 'review')}")
            total = sum(totals.assigned(gesture.connection, view).values())
        return AssignReport(len(plan.pairings), total, plan.unfilled, plan.shortfall, changed)

    def top_up(
        self, per_paper: int, papers: PaperRefs | None = None, progress: Progress = silent, *, afresh: bool = False
    ) -> AssignReport:
        """Plans and applies."""
        return self.apply(self.plan(per_paper, papers, progress, afresh=afresh))

    def affinity(self, progress: Progress = silent) -> Iterator[tuple[str, str, float]]:
        """Each reviewer's name, each paper's id, and their expertise for it from 0 to 1."""
        with self._context.reading():
            inputs = AssignmentInputs(self._context)
            scores = inputs.expertise(list(inputs.titles), progress).scores
        for who, column in zip(inputs.pool, scores.T, strict=True):
            for (id_, _), score in zip(inputs.titles.values(), column.tolist(), strict=True):
                yield inputs.people[who].name, id_, score

    @property
    def are_yours(self) -> bool:
        """Whether you have any in this round."""
        with self._context.reading() as (connection, view):
            return assignments.you_have_any(connection, view)

    @property
    def are_in_use(self) -> bool:
        """Whether anybody has any in this round."""
        with self._context.reading() as (connection, view):
            return queue.has_assignments(connection, view)

    def add(self, papers: PaperRefs, reviewer: str) -> Changed:
        """Pins the papers to the reviewer: no plan moves them."""
        with self._context.gesture() as gesture:
            person, numbers = existing(gesture.connection, REVIEWER, reviewer), gesture.numbers(papers)
            inputs = AssignmentInputs(self._context, numbers)
            if barred := next((n for n in inputs.titles if person.id in inputs.barred[n]), None):
                is_on_record = (barred, person.id) in map(tuple, assignments.barred_pairs(gesture.connection))
                why = "has declined, or has a conflict of interest with," if is_on_record else "wrote"
                raise AnnotatorError(
                    f"{person.name} {why} {quoted(inputs.titles[barred].heading)}; choose someone else."
                )
            put_into_round(gesture, numbers)
            gesture.set_on_papers(ASSIGNMENT, numbers, PINNED, keys=assignment_keys(gesture.view.round, person))
            return gesture.commit(lambda some: f"Assigned {some} to {person.name}")

    def remove(self, papers: PaperRefs, reviewer: str) -> Changed:
        with self._context.gesture() as gesture:
            person, numbers = existing(gesture.connection, REVIEWER, reviewer), gesture.numbers(papers)
            gesture.set_on_papers(ASSIGNMENT, numbers, None, keys=assignment_keys(gesture.view.round, person))
            return gesture.commit(lambda some: f"Took {some} from {person.name}")

    def skip(self, papers: PaperRefs) -> Changed:
        """Moves papers to the end of your queue."""
        with self._context.gesture() as gesture:
            view = gesture.view
            last = queue.last_skipped_place(gesture.connection, view)
            numbers = gesture.numbers(papers)
            gesture.set_on_papers(SKIP, numbers, last + 1, keys=view.round.ids)
            return gesture.commit(lambda some: f"Skipped {some} for now")


def _require_still_valid(plan: Plan, inputs: AssignmentInputs, ids: dict[str, str], view: Viewpoint) -> None:
    """`ids` has each reviewer's id by name."""

    def pairs(*, has_rated: bool) -> set[tuple[int, str]]:
        return {(own.paper, ids.get(own.reviewer, "")) for own in plan.pairings if own.has_rated == has_rated}

    withdrawn = {(paper, ids.get(name, "")) for paper, name in plan.withdrawn}
    new, adopted = pairs(has_rated=False), pairs(has_rated=True)
    if plan.round != view.round.name or withdrawn & inputs.finished or withdrawn - inputs.assigned.keys():
        raise AnnotatorError(_STALE)
    pool = set(inputs.pool)
    for paper, who in new | adopted:
        if paper not in inputs.titles or who not in pool or who in inputs.barred[paper]:
            raise AnnotatorError(_STALE)
    after = (inputs.assigned.keys() - withdrawn) | new | adopted
    reviews, loads = Counter(paper for paper, _ in after), Counter(who for _, who in after)
    for paper, who in new:
        if reviews[paper] > plan.per_paper or loads[who] > inputs.capacities.get(who, loads[who]):
            raise AnnotatorError(_STALE)
