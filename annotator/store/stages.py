"""Writes the facts about stages that nobody makes by hand. They are no steps to undo."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select

from annotator.core.stages import fills_a_stage
from annotator.core.verdicts import Decision
from annotator.store import local
from annotator.store.clauses import LIBRARY
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import CrossJoin, Rows
from annotator.store.facts import Change
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.membership import MEMBERSHIP, PASSED_ON
from annotator.store.kinds.round import ROUND
from annotator.store.reads import names, rounds
from annotator.store.tables.derived import member, paper
from annotator.store.tables.lasting import change, fact, replaces

Past = Row[Any]
# Neither order is sure: a colleague's decision may have arrived after its time, and a folder is read in any order.
_ORDERS: tuple[Callable[[Past], Any], ...] = (lambda past: past.n, lambda past: (past.time, past.n))


def stale_marks(connection: Connection) -> dict[tuple[str, int | None], set[int]]:
    """For a round and a value, the papers that need it for a reviewer's copy to have the right papers in a stage."""
    marks: dict[tuple[str, int | None], set[int]] = {}
    if not local.get(connection, "for"):
        for round_id in names.having(connection, ROUND, "stage"):
            marked, present = rounds.marked_papers(connection, round_id), rounds.listed_papers(connection, round_id)
            marks[round_id, PASSED_ON] = set(present) - marked.keys()
            marks[round_id, None] = marked.keys() - set(present)
    return {mark: papers for mark, papers in marks.items() if papers}


def renew_marks(connection: Connection) -> None:
    marking = Change(connection, [""])
    for (round_id, value), papers in stale_marks(connection).items():
        marking.set_on_papers(MEMBERSHIP, papers, value, keys=[round_id])
    marking.record("Brought a stage’s papers up to date")


def recognise_unmarked(connection: Connection) -> None:
    """Version 0.1.0 did not say which rounds are stages. One is if it was given the papers that were included then."""
    marked, settings = names.having(connection, ROUND, "stage"), rounds.settings_by_id(connection)
    unmarked = [id_ for id_, own in settings.items() if not (own.whole or own.is_shortlist or id_ in marked)]
    if not unmarked:
        return
    decisions = connection.execute(_facts_on_papers(DECISION)).all()
    for round_id in unmarked:
        earlier = list(settings)[: list(settings).index(round_id)]
        if included := _included_at_start(connection, round_id, earlier, decisions):
            marking = Change(connection, [""])
            marking.set(ROUND, round_id, "stage", True)
            passed_on = included.intersection(rounds.listed_papers(connection, round_id))
            marking.set_on_papers(MEMBERSHIP, passed_on, PASSED_ON, keys=[round_id])
            marking.record("Recognised a stage")


def _included_at_start(
    connection: Connection, round_id: str, earlier: Sequence[str], decisions: Sequence[Past]
) -> set[int]:
    """The papers that were ever included, if the round was at any time given those that were included just then."""
    given = connection.execute(_facts_on_papers(MEMBERSHIP).where(fact.c.key == round_id)).all()
    for start in {past.change: past for past in given}.values():
        for order in _ORDERS:
            members = {past.paper for past in _standing(given, order, start)}
            by_round: dict[str, dict[int, Decision]] = defaultdict(dict)
            for past in _standing(decisions, order, start):
                by_round[past.key][past.paper] = Decision(json.loads(past.value)["value"])
            decided = [by_round[id_] for id_ in earlier if by_round[id_]]
            so_far = {number: word for words in decided for number, word in words.items()}
            # That version offered the papers of the last round with decisions, not those of all the rounds so far.
            if any(fills_a_stage(members, words) for words in (so_far, *decided[-1:])):
                return {past.paper for past in decisions if past.key in earlier and _includes(past)}
    return set()


def _includes(past: Past) -> bool:
    return past.value is not None and json.loads(past.value)["value"] == Decision.INCLUDE


def _standing(facts: Sequence[Past], order: Callable[[Past], Any], last: Past) -> list[Past]:
    """The facts that had a value just after `last` was written."""
    written = [past for past in facts if order(past) <= order(last)]
    replaced = {old for past in written for old in json.loads(past.replaced)}
    return [past for past in written if past.value is not None and past.n not in replaced]


def _facts_on_papers(kind: Kind) -> Rows:
    """Every fact of a kind on a paper of the library, past ones too, in the order in which they came."""
    replaced = select(func.json_group_array(replaces.c.old)).where(replaces.c.new == fact.c.n).scalar_subquery()
    joined = (
        CrossJoin(fact, member, kind.is_kind_of(fact) & (member.c.id == fact.c.subject))
        .cross_join(paper, (paper.c.n == member.c.paper) & (paper.c.state == LIBRARY))
        .cross_join(change, change.c.n == fact.c.change)
    )
    columns = fact.c.n, fact.c.change, change.c.time, member.c.paper, fact.c.key, fact.c.value
    return select(*columns, replaced.label("replaced")).select_from(joined).order_by(fact.c.n)
