"""The final word on papers in the current round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs
from annotator.store.kinds.decision import DECISION, decision_value
from annotator.store.reads import decisions, library, names, rounds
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
        """None clears it. Without a `reason`, a paper that already has this decision keeps its own.

        In a stage, a paper that has not reached it is decided in the round where it stopped. So a late inclusion has
        to pass the stage like any other.
        """
        if decision is not None and decision not in tuple(Decision):
            raise AnnotatorError(f"{quoted(decision)} is not a decision; give include, exclude or maybe.")
        word = None if decision is None else Decision(decision)
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(papers)
            _require_no_conflict(gesture, numbers)
            by_round = _deciding_rounds(gesture, numbers) if word else {gesture.view.round: numbers}
            for round_, own in by_round.items():
                there = replace(gesture.view, round=round_)
                present = decisions.of_round(gesture.connection, there, own) if word and reason is None else {}
                changing = [number for number in own if number not in present or present[number] is not word]
                gesture.set_on_papers(DECISION, changing, decision_value(word, reason or ""), keys=round_.ids)
            remark = _remark(gesture, by_round) if word else ""
            labels = _LABELS_OF_A_COMMITTEE if worded_for is Purpose.COMMITTEE else _LABELS
            return gesture.commit(lambda some: labels[word].format(some) + remark)

    def set_each(
        self, decisions: Mapping[int, Decision], excluded_for: str = "", reasons: Mapping[int, str] | None = None
    ) -> Changed:
        """Decides papers, by number, in one step. Any that has been decided meanwhile is left alone.

        A paper is excluded for its own of the `reasons`, if it has one.
        """
        with self._context.gesture() as gesture:
            _require_no_conflict(gesture, decisions)
            present, alike = _present(gesture, decisions), defaultdict(list)
            for number in decisions.keys() - present.keys():
                reason = (reasons or {}).get(number) or excluded_for
                alike[decisions[number], reason if decisions[number] is Decision.EXCLUDE else ""].append(number)
            for (word, reason), numbers in alike.items():
                _write(gesture, numbers, word, reason)
            return gesture.commit(lambda some: f"Decided {some}")

    def set_reason(self, papers: PaperRefs, reason: str) -> Changed:
        """Gives the reason to those of the papers that are decided, whichever way."""
        with self._context.gesture() as gesture:
            present = _present(gesture, gesture.numbers(papers))
            for word in Decision:
                _write(gesture, [number for number, own in present.items() if own is word], word, reason)
            return gesture.commit(lambda some: f"Changed the reason for {some}")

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


def _write(gesture: Gesture, papers: Iterable[int], word: Decision | None, reason: str) -> None:
    gesture.set_on_papers(DECISION, papers, decision_value(word, reason), keys=gesture.view.round.ids)


def _present(gesture: Gesture, papers: Iterable[int]) -> dict[int, Decision]:
    return decisions.of_round(gesture.connection, gesture.view, papers)


def _require_no_conflict(gesture: Gesture, papers: Iterable[int]) -> None:
    """They would replace a decision that they are not shown."""
    if not gesture.view.is_chair and (barred := decisions.hidden_from_you(gesture.connection, gesture.view, papers)):
        raise AnnotatorError(
            f"You have a conflict of interest with {count(barred, 'paper')} here; leave that to others."
        )
