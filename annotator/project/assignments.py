"""Who is asked to rate which paper in the current round, and skipping within your queue."""

from dataclasses import dataclass

from annotator.core.assignment import top_up
from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.context import PaperRefs, Subject, existing, resolve
from annotator.store.derived.tables import State
from annotator.store.facts import Changed
from annotator.store.kinds import Kind
from annotator.store.reads import names, totals
from annotator.store.reads.names import Named
from annotator.store.reads.viewpoint import Viewpoint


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
    def top_up(self, per_paper: int) -> AssignReport:
        """Brings every paper up to this many reviewers, with even loads. Nothing already assigned moves."""
        if per_paper < 1:
            raise AnnotatorError(f"A paper cannot have {per_paper} reviewers; give a number from 1 up.")
        with self._context.gesture() as gesture:
            sql, view = gesture.sql, gesture.view
            assignable = names.properties(sql, Kind.REVIEWER, "assignable")
            pool = {person.id: person for person in names.every(sql, Kind.REVIEWER) if assignable.get(person.id)}
            if not pool:
                raise AnnotatorError("There are no reviewers to give papers to; add some by name first.")
            papers = sql.column(f"SELECT n FROM paper WHERE state = {State.LIBRARY} ORDER BY position, id")
            assigned: dict[int, set[str]] = {paper: set() for paper in papers}
            for paper, reviewer in sql.rows(
                "SELECT paper, reviewer FROM assignment WHERE round = :round", **view.parameters
            ):
                assigned.get(paper, set()).add(reviewer)
            plan = top_up(assigned, list(pool), per_paper)
            shares: dict[str, list[int]] = {}
            for paper, reviewer in plan.pairs:
                shares.setdefault(reviewer, []).append(paper)
            for reviewer, share in shares.items():
                gesture.set_on_papers(Kind.ASSIGNMENT, share, True, keys=assignment_keys(view, pool[reviewer]))
            changed = gesture.commit(f"Assigned {count(len(plan.pairs), 'review')}")
            total = sum(totals.assigned(sql, view).values())
        reason = f"{count(len(pool), 'reviewer')} cannot give each paper {per_paper} reviews; add more reviewers."
        return AssignReport(len(plan.pairs), total, plan.unfilled, reason if plan.unfilled else "", changed)

    def add(self, papers: PaperRefs, reviewer: str) -> Changed:
        return self._set(papers, reviewer, True, "Assigned {} to {}")

    def remove(self, papers: PaperRefs, reviewer: str) -> Changed:
        return self._set(papers, reviewer, None, "Took {} from {}")

    def skip(self, papers: PaperRefs) -> Changed:
        """Moves papers to the end of your queue."""
        with self._context.gesture() as gesture:
            view = gesture.view
            last = gesture.sql.value("SELECT coalesce(max(place), 0) FROM skip")
            numbers = resolve(gesture.sql, papers)
            gesture.set_on_papers(Kind.SKIP, numbers, last + 1, keys=view.round.ids, owners=view.you.ids)
            return gesture.commit(lambda some: f"Skipped {some} for now")

    def _set(self, papers: PaperRefs, reviewer: str, value: bool | None, label: str) -> Changed:
        with self._context.gesture() as gesture:
            person = existing(gesture.sql, Kind.REVIEWER, reviewer)
            numbers = resolve(gesture.sql, papers)
            gesture.set_on_papers(Kind.ASSIGNMENT, numbers, value, keys=assignment_keys(gesture.view, person))
            return gesture.commit(lambda some: label.format(some, person.name))
