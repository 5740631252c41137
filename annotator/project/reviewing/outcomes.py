"""The outcomes that the current round names. `Decisions` gives them to papers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count as counting_up

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.ids import name_id
from annotator.core.outcomes import Outcome, checked_outcomes, outcome_named, over_quota
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.reviewing.decisions import require_no_conflict, rewrite
from annotator.store.kinds.round import ROUND, outcomes_value
from annotator.store.reads import decisions, rounds


class Outcomes(Subject):
    def all(self) -> list[Outcome]:
        with self._context.reading() as (_, view):
            return list(view.settings.outcomes)

    def existing(self, name: str) -> Outcome:
        outcomes = self.all()
        if found := outcome_named(outcomes, name):
            return found
        remedy = f"choose from {', '.join(own.name for own in outcomes)}" if outcomes else "name its outcomes first"
        raise AnnotatorError(f"This round has no outcome called {quoted(name)}; {remedy}.")

    def counts(self) -> dict[str, int]:
        """How many papers of the library the round has given each outcome, by name."""
        with self._context.reading() as (connection, view):
            return decisions.count_round_outcomes(connection, view)

    def set(self, outcomes: Sequence[Outcome]) -> Changed:
        """Makes these the round's outcomes, in this order. One keeps its papers if it keeps its `id` or its name.

        Its papers follow a change of what it counts as. Those of one that is left out keep their decision.
        """
        with self._context.gesture() as gesture:
            connection, view = gesture.connection, gesture.view
            known = [*view.settings.outcomes, *rounds.removed_outcomes(connection, view.round.id)]
            wanted = _with_ids(checked_outcomes(outcomes), known)
            kept = {outcome.id for outcome in wanted}
            removed = [outcome for outcome in known if outcome.id not in kept]
            gesture.set_property(ROUND, view.round, "outcomes", outcomes_value(wanted, removed))
            remarks = _move_papers(gesture, wanted)
            papers = decisions.count_round_outcomes(connection, view)
            remarks += [
                f"Without {quoted(own.name)}, the decision on {count(papers[own.name], 'paper')} has no outcome."
                for own in view.settings.outcomes
                if own.id not in kept and papers[own.name]
            ]
            changed = gesture.commit(f"Changed the outcomes of {quoted(view.round.name)}")
            remarks += over_quota(wanted, decisions.count_round_outcomes(connection, self._context.view(connection)))
            return replace(changed, remarks=tuple(remarks)) if changed else changed


def _with_ids(outcomes: Sequence[Outcome], known: Sequence[Outcome]) -> list[Outcome]:
    """A new id is made of the name, so that two copies which add one outcome agree on it."""
    claimed = [outcome.id for outcome in outcomes if outcome.id]
    if len(set(claimed)) < len(claimed):
        raise AnnotatorError("Two of these outcomes have the same id; leave it out of the one that is new.")
    unclaimed = [outcome for outcome in known if outcome.id not in claimed]
    taken = {*claimed, *(outcome.id for outcome in known)}

    def id_for(name: str) -> str:
        if namesake := outcome_named(unclaimed, name):
            return namesake.id
        ids = (name_id("outcome", folded(name), generation) for generation in counting_up())
        return next(id_ for id_ in ids if id_ not in taken)

    return [outcome if outcome.id else replace(outcome, id=id_for(outcome.name)) for outcome in outcomes]


def _move_papers(gesture: Gesture, outcomes: Sequence[Outcome]) -> list[str]:
    """Stores the new word on the papers of each outcome that has come to count as another, and says so."""
    before, remarks = {outcome.id: outcome.counts_as for outcome in gesture.view.settings.outcomes}, []
    for outcome in outcomes:
        if (word := before.get(outcome.id, outcome.counts_as)) is not outcome.counts_as:
            given = decisions.with_outcome(gesture.connection, gesture.view.round.id, word, outcome.id)
            require_no_conflict(gesture, given)
            rewrite(gesture, {paper: own._replace(word=outcome.counts_as) for paper, own in given.items()})
            if given:
                papers = count(len(given), "paper")
                remarks.append(f"{quoted(outcome.name)} now counts as {outcome.counts_as}, also on its {papers}.")
    return remarks
