"""The final word on a paper, with a reason. The key is the round.

An outcome is stored beside the word that it counts as, so that whatever knows only the words stays right.
"""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NotRequired, TypedDict

from sqlalchemy import FromClause, Index, Integer, Subquery, Text, and_, bindparam, func, not_, or_, select, text, true

from annotator.core import query
from annotator.core.changes import Effect
from annotator.core.fields.catalogue import folded
from annotator.core.outcomes import NO_OUTCOME, outcome_given
from annotator.core.verdicts import Decision
from annotator.store.clauses import held_by_a_stage, is_wanted, not_retrieved, papers_except
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, Selection, exact_pattern, fits_pattern
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Query, Rows, json_part
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import derived_table, head, membership, paper, round_state
from annotator.store.viewpoint import THIS_ROUND, Viewpoint


class _Verdict(TypedDict):
    value: Decision
    reason: NotRequired[str]
    outcome: NotRequired[str]  # its id


# `final` marks the decision of the latest round that has one.
_table = derived_table(
    "decision",
    {"paper": Integer, "round": Text, "value": Text},
    {"reason": Text, "conflict": Integer, "final": Integer, "outcome": Text},
    Index("decision_final", "value", sqlite_where=text("final")),
)


def decision_value(word: Decision | None, reason: str, outcome_id: str = "") -> _Verdict | None:
    """The value that gives a decision, or clears it."""
    if word is None:
        return None
    verdict = _Verdict(value=word)
    if reason.strip():
        verdict["reason"] = reason.strip()
    if outcome_id:
        verdict["outcome"] = outcome_id
    return verdict


def outcome_name(view: Viewpoint, round_id: str, word: str, outcome_id: str) -> str:
    """Empty for a decision that has no outcome."""
    outcomes = view.rounds[round_id].outcomes if outcome_id and round_id in view.rounds else ()
    return outcome.name if (outcome := outcome_given(outcomes, word, outcome_id)) else ""


def of_every_round() -> FromClause:
    """All decisions, whoever is reading. Use them only for counts, and for what is derived from them."""
    return _table.alias()


def final(rows: FromClause | None = None) -> Subquery:
    """The one decision that each decided paper is known by. A paper that a later stage holds has none."""
    rows = DECISION.visible_rows() if rows is None else rows
    return select(rows).where(rows.c.final, rows.c.paper.not_in(held_by_a_stage())).subquery()


def of_this_round() -> Subquery:
    """The decisions of this round that count. One that is in conflict counts as absent."""
    rows = DECISION.visible_rows()
    return select(rows).where(rows.c.round == THIS_ROUND, not_(rows.c.conflict)).subquery()


def decided_in_this_round() -> Rows:
    return select(of_this_round().c.paper)


def _rows() -> Query:
    """One decision that was given with different reasons is no conflict: it keeps all the reasons.

    Two outcomes are a conflict, also if they count alike. An outcome and its plain word are not.
    """
    facts = DECISION.standing_on_stale_papers()
    word = json_part(facts.c.value, "value").label("word")
    reason = json_part(facts.c.value, "reason").label("reason")
    outcome = json_part(facts.c.value, "outcome")
    given = (
        select(facts.c.paper, facts.c.key, word, reason)
        .add_columns(func.min(outcome).label("first_outcome"), func.max(outcome).label("last_outcome"))
        .group_by(facts.c.paper, facts.c.key, word, reason)
        .subquery()
    )
    slot = given.c.paper, given.c.key
    first_outcome, last_outcome = func.min(given.c.first_outcome), func.max(given.c.last_outcome)
    words = (
        select(
            *slot,
            given.c.word,
            func.coalesce(func.group_concat(given.c.reason, "; "), "").label("reasons"),
            or_(func.count().over(partition_by=slot) > 1, first_outcome.is_distinct_from(last_outcome)).label(
                "conflict"
            ),
            func.coalesce(first_outcome, "").label("outcome"),
            select(round_state.c.place).where(round_state.c.id == given.c.key).scalar_subquery().label("place"),
        )
        .group_by(*slot, given.c.word)
        .subquery()
    )
    latest_first = words.c.conflict, words.c.place.desc(), words.c.key
    place = func.row_number().over(partition_by=words.c.paper, order_by=latest_first)
    is_final = and_(not_(words.c.conflict), place == 1)
    return select(
        words.c.paper, words.c.key, words.c.word, words.c.reasons, words.c.conflict, is_final, words.c.outcome
    )


@cache
def _without_decision() -> Rows:
    return papers_except(select(final().c.paper))


@cache
def _undecided() -> Rows:
    """That the full text could not be had is an answer too."""
    return _without_decision().where(paper.c.n.not_in(not_retrieved()))


@cache
def _with_decision() -> Rows:
    rows = final()
    return select(rows.c.paper).where(rows.c.value == bindparam("decision"))


@cache
def _with_reason() -> Rows:
    rows = final()
    return select(rows.c.paper).where(rows.c.reason.collate("NOCASE") == bindparam("reason"))


@cache
def _with_outcome() -> Rows:
    """The SQL form of `outcome_name`. Of two versions of a round's setting the greatest is used, as everywhere."""
    lists = (
        select(head.c.subject, func.max(head.c.value).label("value"))
        .where(ROUND.is_kind_of(head), head.c.key == "outcomes")
        .group_by(head.c.subject)
        .subquery()
    )
    rows, named = final(), func.json_each(lists.c.value).table_valued("value")
    return (
        select(rows.c.paper)
        .select_from(lists.join(named, true()).join(rows, rows.c.round == lists.c.subject))
        .where(rows.c.outcome == json_part(named.c.value, "id"), rows.c.value == json_part(named.c.value, "counts_as"))
        .where(fits_pattern(json_part(named.c.value, "folded")), json_part(named.c.value, "removed").is_not(true()))
    )


@cache
def _without_outcome() -> Rows:
    return papers_except(_with_outcome())


def _search_outcome(value: query.Text) -> list[Selection]:
    if folded(value.text) == NO_OUTCOME and not value.prefix:
        return [Selection(_without_outcome(), {"pattern": "%"})]
    return [Selection(_with_outcome(), {"pattern": exact_pattern(folded(value.text)) + ("%" if value.prefix else "")})]


def _search_decision(value: query.Text) -> list[Selection]:
    if value.text == "none":
        return [Selection(_without_decision())]
    return [Selection(_with_decision(), {"decision": value.text})]


def _search_reason(value: query.Text) -> list[Selection]:
    return [Selection(_with_reason(), {"reason": value.text})]


def _of_wanted_papers() -> Query:
    rows = DECISION.visible_rows()
    awaits = held_by_a_stage().where(membership.c.paper == rows.c.paper).exists()
    return select(rows, awaits).where(is_wanted(rows.c.paper)).order_by(rows.c.value)


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    attributes: dict[str, Any] = {}
    for _, round_id, word, reason, in_conflict, is_final, outcome_id, awaits in rows:
        outcome = outcome_name(view, round_id, word, outcome_id)
        if is_final and not awaits:
            decided_in = view.rounds[round_id].name if round_id in view.rounds else ""
            attributes |= {"decision": Decision(word), "reason": reason, "decided_in": decided_in, "outcome": outcome}
        if round_id == view.round.id and not in_conflict:
            attributes |= {"round_decision": Decision(word), "round_reason": reason, "round_outcome": outcome}
    return attributes


def _tell(past: PastFact) -> str:
    if not past.value:
        return "Cleared the decision"
    word, outcome_id = past.value["value"], past.value.get("outcome")
    outcomes = past.view.rounds[past.key].outcomes if past.key in past.view.rounds else ()
    said = next((f"{outcome.name} ({word})" for outcome in outcomes if outcome.id == outcome_id), word)
    return f"Decided {said}{past.remark('reason')}"


DECISION: Kind = Kind(
    name="decision",
    about=About.RECORD,
    owned=False,
    value=Shape(_Verdict),
    writer=Writer.TEAM,
    sharing=Sharing(Audience.TEAM),
    visibility=Visibility.UNLESS_CONFLICTED,
    is_work=True,
    derived=Derivation(
        _table, _rows, depends_on=(ROUND.name,), conflicts=lambda rows: select(rows.c.paper).where(rows.c.conflict)
    ),
    effects=Effect.NONE,
    search=Search(
        fields={"decision": _search_decision, "reason": _search_reason, "outcome": _search_outcome},
        states={"undecided": _undecided},
    ),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={
        name: attrgetter(name) for name in ("decision", "reason", "decided_in", "round_decision", "outcome")
    },
    noun="decision",
    history=_tell,
)
