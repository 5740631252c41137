"""The final word on papers in the current round."""

from collections.abc import Iterable, Mapping

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Decision
from annotator.core.wording import quoted
from annotator.project.context import Gesture, PaperRefs, Subject, resolve
from annotator.store.kinds import Kind

_LABELS = {
    Decision.INCLUDE: "Included {}",
    Decision.MAYBE: "Marked {} as maybe",
    Decision.EXCLUDE: "Excluded {}",
    None: "Cleared the decision on {}",
}


class Decisions(Subject):
    def set(self, papers: PaperRefs, decision: Decision | str | None, reason: str | None = None) -> Changed:
        """None clears it. Without a `reason`, a paper that already has this decision keeps its own."""
        if decision is not None and decision not in tuple(Decision):
            raise AnnotatorError(f"{quoted(decision)} is not a decision; give include, exclude or maybe.")
        word = None if decision is None else Decision(decision)
        with self._context.gesture() as gesture:
            settled = _decided(gesture, word) if word and reason is None else set()
            write_decision(gesture, (n for n in resolve(gesture.sql, papers) if n not in settled), word, reason or "")
            return gesture.commit(_LABELS[word].format)

    def set_each(self, decisions: Mapping[int, Decision], excluded_for: str = "") -> Changed:
        """Decides papers, by number, in one step. Any that has been decided meanwhile is left alone."""
        with self._context.gesture() as gesture:
            settled = {n for word in Decision for n in _decided(gesture, word)}
            for word in Decision:
                write_decision(
                    gesture,
                    (n for n, own in decisions.items() if own is word and n not in settled),
                    word,
                    excluded_for if word is Decision.EXCLUDE else "",
                )
            return gesture.commit(lambda some: f"Decided {some}")

    def set_reason(self, papers: PaperRefs, reason: str) -> Changed:
        """Gives the reason to those of the papers that are decided, whichever way."""
        with self._context.gesture() as gesture:
            numbers = resolve(gesture.sql, papers)
            for word in Decision:
                write_decision(gesture, _decided(gesture, word).intersection(numbers), word, reason)
            return gesture.commit(lambda some: f"Changed the reason for {some}")

    def reasons(self) -> list[str]:
        """The reasons in use, the commonest first."""
        with self._context.reading() as (sql, _):
            return sql.column(
                "SELECT reason FROM decision WHERE reason != '' GROUP BY 1 ORDER BY count(*) DESC LIMIT 50"
            )


def _decided(gesture: Gesture, word: Decision) -> set[int]:
    statement = "SELECT paper FROM decision WHERE round = :round AND value = :word AND NOT conflict"
    return set(gesture.sql.column(statement, round=gesture.view.round.id, word=word))


def write_decision(gesture: Gesture, papers: Iterable[int], word: Decision | None, reason: str) -> None:
    value = None if word is None else {"value": word, **({"reason": reason.strip()} if reason.strip() else {})}
    gesture.set_on_papers(Kind.DECISION, papers, value, keys=gesture.view.round.ids)
