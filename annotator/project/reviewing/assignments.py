"""Who is asked to rate which paper in the current round, and skipping within your queue."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.core.wording import count, quoted
from annotator.project.context import PaperRefs, Subject, existing, resolve
from annotator.project.reviewing.assignment_inputs import AssignmentInputs
from annotator.project.reviewing.planning import planned
from annotator.project.reviewing.plans import Plan
from annotator.store.kinds import PINNED, Kind
from annotator.store.reads import totals
from annotator.store.reads.names import Named
from annotator.store.reads.viewpoint import Viewpoint

_STALE = "The reviewers, papers or assignments have changed since this plan was made; plan again."


@dataclass(frozen=True, slots=True)
class AssignReport:
    """Counts of reviews: newly assigned, assigned in all, and still lacking, for the given `reason`."""

    added: int
    assignments: int
    unfilled: int
    reason: str
    changed: Changed


def assignment_keys(view: Viewpoint, reviewer: Named) -> list[str]:
    return [f"{view.round.id} {id_}" for id_ in reviewer.ids]


class Assignments(Subject):
    def plan(
        self, per_paper: int, papers: PaperRefs | None = None, progress: Progress = silent, *, afresh: bool = False
    ) -> Plan:
        """How to bring the round's papers, or these of them, up to so many reviewers. It changes nothing.

        What is assigned stays; with `afresh`, only what was assigned by hand or has been rated.
        """
        if per_paper < 1:
            raise AnnotatorError(f"A paper cannot have {per_paper} reviewers; give a number from 1 up.")
        with self._context.reading() as (sql, view):
            now = AssignmentInputs(sql, view)
            if not now.pool:
                raise AnnotatorError("There are no reviewers to give papers to; add some by name first.")
            only = None if papers is None else set(resolve(sql, papers))
            return planned(now, view.round.name, per_paper, only, afresh, progress)

    def apply(self, plan: Plan) -> AssignReport:
        """As one step. A plan that would break a rule by now is refused."""
        with self._context.gesture() as gesture:
            view, now = gesture.view, AssignmentInputs(gesture.sql, gesture.view)
            ids = {person.name: id_ for id_, person in now.people.items()}
            _check(plan, now, ids, view)
            values: dict[tuple[int, str], object] = {(paper, ids[name]): None for paper, name in plan.withdrawn}
            values |= {(p.paper, ids[p.reviewer]): PINNED if p.by_hand else True for p in plan.pairings}
            shares = defaultdict(list)
            for (paper, who), value in values.items():
                shares[who, value].append(paper)
            for (who, value), share in shares.items():
                gesture.set_on_papers(Kind.ASSIGNMENT, share, value, keys=assignment_keys(view, now.people[who]))
            if plan.is_usual and plan.pairings:
                gesture.set_property(Kind.ROUND, view.round, "per_paper", plan.per_paper)
            changed = gesture.commit(f"Assigned {count(len(plan.pairings), 'review')}")
            total = sum(totals.assigned(gesture.sql, view).values())
        return AssignReport(len(plan.pairings), total, plan.unfilled, plan.shortfall, changed)

    def top_up(
        self, per_paper: int, papers: PaperRefs | None = None, progress: Progress = silent, *, afresh: bool = False
    ) -> AssignReport:
        """Plans and applies."""
        return self.apply(self.plan(per_paper, papers, progress, afresh=afresh))

    def affinity(self, progress: Progress = silent) -> Iterator[tuple[str, str, float]]:
        """Each reviewer's name, each paper's id, and their expertise for it from 0 to 1."""
        with self._context.reading() as (sql, view):
            now = AssignmentInputs(sql, view)
            scores = now.expertise(list(now.titles), progress).scores
        for who, column in zip(now.pool, scores.T, strict=True):
            for (id_, _), score in zip(now.titles.values(), column.tolist(), strict=True):
                yield now.people[who].name, id_, score

    @property
    def are_yours(self) -> bool:
        """Whether you have any in this round."""
        with self._context.reading() as (sql, view):
            return bool(
                sql.value(
                    "SELECT 1 FROM assignment WHERE round = :round AND reviewer = :you LIMIT 1", **view.parameters
                )
            )

    def add(self, papers: PaperRefs, reviewer: str) -> Changed:
        """Pins the papers to the reviewer: no plan moves them."""
        with self._context.gesture() as gesture:
            person, numbers = existing(gesture.sql, Kind.REVIEWER, reviewer), resolve(gesture.sql, papers)
            now = AssignmentInputs(gesture.sql, gesture.view, numbers)
            if barred := next((n for n in now.titles if person.id in now.barred[n]), None):
                raise AnnotatorError(
                    f"{person.name} wrote, declined or has a conflict of interest with "
                    f"{quoted(now.titles[barred][1])}; choose someone else."
                )
            if not gesture.view.settings.whole:
                gesture.set_on_papers(Kind.MEMBERSHIP, numbers, True, keys=gesture.view.round.ids)
            gesture.set_on_papers(Kind.ASSIGNMENT, numbers, PINNED, keys=assignment_keys(gesture.view, person))
            return gesture.commit(lambda some: f"Assigned {some} to {person.name}")

    def remove(self, papers: PaperRefs, reviewer: str) -> Changed:
        with self._context.gesture() as gesture:
            person, numbers = existing(gesture.sql, Kind.REVIEWER, reviewer), resolve(gesture.sql, papers)
            gesture.set_on_papers(Kind.ASSIGNMENT, numbers, None, keys=assignment_keys(gesture.view, person))
            return gesture.commit(lambda some: f"Took {some} from {person.name}")

    def skip(self, papers: PaperRefs) -> Changed:
        """Moves papers to the end of your queue."""
        with self._context.gesture() as gesture:
            view = gesture.view
            last = gesture.sql.value("SELECT coalesce(max(place), 0) FROM skip")
            numbers = resolve(gesture.sql, papers)
            gesture.set_on_papers(Kind.SKIP, numbers, last + 1, keys=view.round.ids, owners=view.you.ids)
            return gesture.commit(lambda some: f"Skipped {some} for now")


def _check(plan: Plan, now: AssignmentInputs, ids: dict[str, str], view: Viewpoint) -> None:
    withdrawn = {(paper, ids.get(name, "")) for paper, name in plan.withdrawn}
    new = {(p.paper, ids.get(p.reviewer, "")) for p in plan.pairings if not p.has_rated}
    adopted = {(p.paper, ids.get(p.reviewer, "")) for p in plan.pairings if p.has_rated}
    after, pool = (now.held.keys() - withdrawn) | new | adopted, set(now.pool)
    reviews, loads = Counter(paper for paper, _ in after), Counter(who for _, who in after)
    is_stale = plan.round != view.round.name or withdrawn & now.finished or withdrawn - now.held.keys()
    if is_stale or any(
        paper not in now.titles or who not in pool or who in now.barred[paper] for paper, who in new | adopted
    ):
        raise AnnotatorError(_STALE)
    if any(reviews[paper] > plan.per_paper or loads[who] > now.capacities.get(who, loads[who]) for paper, who in new):
        raise AnnotatorError(_STALE)
