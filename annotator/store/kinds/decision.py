"""The final word on a paper, with a reason. The key is the round."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NotRequired, TypedDict

from sqlalchemy import FromClause, Index, Integer, Subquery, Text, and_, bindparam, func, not_, select, text

from annotator.core import query
from annotator.core.changes import Effect
from annotator.core.verdicts import Decision
from annotator.store.clauses import held_by_a_stage, is_wanted, not_retrieved, papers_except
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, Selection
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Query, Rows, json_part
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import derived_table, membership, paper, round_state
from annotator.store.viewpoint import THIS_ROUND, Viewpoint


class _Verdict(TypedDict):
    value: Decision
    reason: NotRequired[str]


# `final` marks the decision of the latest round that has one.
_table = derived_table(
    "decision",
    {"paper": Integer, "round": Text, "value": Text},
    {"reason": Text, "conflict": Integer, "final": Integer},
    Index("decision_final", "value", sqlite_where=text("final")),
)


def decision_value(word: Decision | None, reason: str) -> _Verdict | None:
    """The value that gives a decision, or clears it."""
    if word is None:
        return None
    return {"value": word, "reason": reason.strip()} if reason.strip() else {"value": word}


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
    """One decision that was given with different reasons is no conflict: it keeps all the reasons."""
    facts = DECISION.standing_on_stale_papers()
    word = json_part(facts.c.value, "value").label("word")
    reason = json_part(facts.c.value, "reason").label("reason")
    given = (
        select(facts.c.paper, facts.c.key, word, reason).group_by(facts.c.paper, facts.c.key, word, reason).subquery()
    )
    slot = given.c.paper, given.c.key
    words = (
        select(
            *slot,
            given.c.word,
            func.coalesce(func.group_concat(given.c.reason, "; "), "").label("reasons"),
            (func.count().over(partition_by=slot) > 1).label("conflict"),
            select(round_state.c.place).where(round_state.c.id == given.c.key).scalar_subquery().label("place"),
        )
        .group_by(*slot, given.c.word)
        .subquery()
    )
    latest_first = words.c.conflict, words.c.place.desc(), words.c.key
    place = func.row_number().over(partition_by=words.c.paper, order_by=latest_first)
    is_final = and_(not_(words.c.conflict), place == 1)
    return select(words.c.paper, words.c.key, words.c.word, words.c.reasons, words.c.conflict, is_final)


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
    for _, round_id, word, reason, in_conflict, is_final, awaits in rows:
        if is_final and not awaits:
            decided_in = view.rounds[round_id].name if round_id in view.rounds else ""
            attributes |= {"decision": Decision(word), "reason": reason, "decided_in": decided_in}
        if round_id == view.round.id and not in_conflict:
            attributes |= {"round_decision": Decision(word), "round_reason": reason}
    return attributes


def _tell(past: PastFact) -> str:
    return f"Decided {past.value['value']}{past.remark('reason')}" if past.value else "Cleared the decision"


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
    search=Search(fields={"decision": _search_decision, "reason": _search_reason}, states={"undecided": _undecided}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={name: attrgetter(name) for name in ("decision", "reason", "decided_in", "round_decision")},
    noun="decision",
    history=_tell,
)
