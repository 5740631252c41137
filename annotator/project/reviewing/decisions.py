"""The final word on papers in the current round."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.outcomes import Outcome, only_outcome, outcome_named, over_quota
from annotator.core.purposes import Purpose
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs
from annotator.store.facts import Label
from annotator.store.kinds.decision import DECISION, decision_value, outcome_name
from annotator.store.reads import decisions, library, names, rounds
from annotator.store.reads.decisions import Given
from annotator.store.viewpoint import Named

_LABELS = {
    Decision.INCLUDE: "Included {}",
    Decision.MAYBE: "Marked {} as maybe",
    Decision.EXCLUDE: "Excluded {}",
    None: "Cleared the decision on {}",
}
_LABELS_OF_A_COMMITTEE = _LABELS | {Decision.INCLUDE: "Accepted {}", Decision.EXCLUDE: "Rejected {}"}


class Decisions(Subject):
    def set(
        self,
        papers: PaperRefs,
        decision: Decision | str | None,
        reason: str | None = None,
        *,
        worded_for: Purpose = Purpose.READING,
    ) -> Changed:
        """`decision` may be the name of one of the round's outcomes, and None clears it.

        Without a `reason`, a paper that already has this decision keeps its own. A plain word keeps the outcome that
        counts as it; on other papers it means the round's outcome for that word, if there is just one.

        In a stage, a paper that has not reached it is decided in the round where it stopped. So a late inclusion has
        to pass the stage like any other.
        """
        with self._context.gesture() as gesture:
            word, outcome = _meant(gesture.view.settings, decision)
            numbers = gesture.numbers(papers)
            require_no_conflict(gesture, numbers)
            if word is None:
                gesture.set_on_papers(DECISION, numbers, None, keys=gesture.view.round.ids)
                return gesture.commit(_LABELS[None].format)
            by_round = _deciding_rounds(gesture, numbers)
            for round_, own in by_round.items():
                _decide_in(gesture, round_, own, word, outcome if round_ == gesture.view.round else None, reason)
            label, remark = (
                (_LABELS_OF_A_COMMITTEE if worded_for is Purpose.COMMITTEE else _LABELS)[word],
                _remark(gesture, by_round),
            )
            if outcome and gesture.view.round in by_round:
                return _commit(gesture, lambda some: f"Gave {some} the outcome {quoted(outcome.name)}{remark}", [word])
            return _commit(gesture, lambda some: label.format(some) + remark, [word])

    def set_each(
        self,
        decisions: Mapping[int, Decision],
        excluded_for: str = "",
        reasons: Mapping[int, str] | None = None,
        outcomes: Iterable[str] = (),
    ) -> Changed:
        """Decides papers, by number, in one step. Any that has been decided, also in two ways, is left alone.

        A paper is excluded for its own of the `reasons`, if it has one. It gets that of the `outcomes` which counts as
        its decision, or else the round's only one that does.
        """
        with self._context.gesture() as gesture:
            require_no_conflict(gesture, decisions)
            round_, given = gesture.view.settings, {}
            chosen = dict(_meant(round_, name) for name in outcomes)
            for number in decisions.keys() - _present(gesture, decisions).keys() - _contested(gesture):
                word = decisions[number]
                reason = ((reasons or {}).get(number) or excluded_for) if word is Decision.EXCLUDE else ""
                outcome = chosen.get(word) or only_outcome(round_.outcomes, word)
                given[number] = Given(word, reason, outcome.id if outcome else "")
            rewrite(gesture, given)
            return _commit(gesture, lambda some: f"Decided {some}", {own.word for own in given.values()})

    def set_reason(self, papers: PaperRefs, reason: str) -> Changed:
        """Gives the reason to those of the papers that are decided, whichever way. They keep their outcomes."""
        with self._context.gesture() as gesture:
            present = _present(gesture, gesture.numbers(papers))
            rewrite(gesture, {number: own._replace(reason=reason) for number, own in present.items()})
            return gesture.commit(lambda some: f"Changed the reason for {some}")

    def in_conflict(self) -> dict[int, list[str]]:
        """The papers that copies have decided differently in this round, each with those outcomes or words."""
        with self._context.reading() as (connection, view):
            return {
                paper: [outcome_name(view, view.round.id, own.word, own.outcome) or own.word.value for own in versions]
                for paper, versions in decisions.in_conflict(connection, view).items()
            }

    def reasons(self) -> list[str]:
        """The reasons in use, the commonest first."""
        with self._context.database.single() as connection:
            return decisions.reasons(connection)


def _deciding_rounds(gesture: Gesture, papers: list[int]) -> dict[Named, list[int]]:
    connection, view = gesture.connection, gesture.view
    if not view.settings.is_stage:
        return {view.round: papers}
    by_round, left = {}, set(library.papers_of(connection, papers))
    for round_id in reversed(list(view.rounds)[: list(view.rounds).index(view.round.id) + 1]):
        round_, settings = names.by_id(connection, round_id), view.rounds[round_id]
        assert round_ is not None
        reached = left if settings.whole else set(decisions.of_round(connection, replace(view, round=round_), left))
        if settings.is_stage:
            reached |= left.intersection(rounds.listed_papers(connection, round_id))
        by_round[round_], left = list(reached), left - reached
    by_round[view.round] += left
    return {round_: own for round_, own in by_round.items() if own}


def _remark(gesture: Gesture, by_round: Mapping[Named, list[int]]) -> str:
    """Says where a decision went if not to the current round, and whether a later round has the last word."""
    view = gesture.view
    if others := [quoted(round_.name) for round_ in by_round if round_ != view.round]:
        return f"{', some' if view.round in by_round else ''} in {' and '.join(others)}"
    later = list(view.rounds)[list(view.rounds).index(view.round.id) + 1 :]
    overruled = decisions.count_decided(gesture.connection, later, by_round.get(view.round, ())) if later else 0
    return f", but a later round’s decision stands for {overruled:,}" if overruled else ""


def _meant(round_: Round, decision: str | None) -> tuple[Decision | None, Outcome | None]:
    if decision is None:
        return None, None
    if not isinstance(decision, Decision) and (outcome := outcome_named(round_.outcomes, decision)):
        return outcome.counts_as, outcome
    if decision not in tuple(Decision):
        named = "".join(f"{outcome.name}, " for outcome in round_.outcomes)
        raise AnnotatorError(f"{quoted(decision)} is not a decision; give {named}include, exclude or maybe.")
    return Decision(decision), None


def _decide_in(
    gesture: Gesture, round_: Named, papers: list[int], word: Decision, outcome: Outcome | None, reason: str | None
) -> None:
    there, changing = replace(gesture.view, round=round_), {}
    outcomes, present = there.settings.outcomes, decisions.given_in_round(gesture.connection, there, papers)
    usual = outcome or only_outcome(outcomes, word)
    fresh = Given(word, reason or "", usual.id if usual else "")
    for paper in papers:
        if (before := present.get(paper)) is None or before.word is not word:
            changing[paper] = fresh
            continue
        after = Given(word, before.reason if reason is None else reason, fresh.outcome or before.outcome)
        if after != before or reason is not None:
            changing[paper] = after
    rewrite(gesture, changing, round_)


def rewrite(gesture: Gesture, given: Mapping[int, Given], round_: Named | None = None) -> None:
    """Gives each paper its decision, in the current round unless another is named."""
    alike = defaultdict(list)
    for paper, own in given.items():
        alike[own].append(paper)
    for own, papers in alike.items():
        gesture.set_on_papers(DECISION, papers, decision_value(*own), keys=(round_ or gesture.view.round).ids)


def _commit(gesture: Gesture, label: Label, words: Collection[Decision]) -> Changed:
    """Going over a quota is allowed, and is remarked on."""
    changed = gesture.commit(label)
    limited = [own for own in gesture.view.settings.outcomes if own.quota is not None and own.counts_as in words]
    if not (changed and limited):
        return changed
    papers = decisions.count_round_outcomes(gesture.connection, gesture.view)
    return replace(changed, remarks=tuple(over_quota(limited, papers)))


def _contested(gesture: Gesture) -> set[int]:
    return set(decisions.in_conflict(gesture.connection, gesture.view))


def _present(gesture: Gesture, papers: Iterable[int]) -> dict[int, Given]:
    return decisions.given_in_round(gesture.connection, gesture.view, papers)


def require_no_conflict(gesture: Gesture, papers: Iterable[int]) -> None:
    """They would replace a decision that they are not shown."""
    if not gesture.view.is_chair and (barred := decisions.hidden_from_you(gesture.connection, gesture.view, papers)):
        raise AnnotatorError(
            f"You have a conflict of interest with {count(barred, 'paper')} here; leave that to others."
        )
