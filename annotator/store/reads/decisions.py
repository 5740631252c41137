"""Reads decisions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, false, func, not_, select

from annotator.core.verdicts import Decision
from annotator.store.clauses import held_by_a_stage, in_library, is_wanted, looked_up_in_library
from annotator.store.declaring.blinding import is_open
from annotator.store.expressions import Rows, among, each, json_list
from annotator.store.kinds import decision
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.source import SOURCE
from annotator.store.reads import slots
from annotator.store.tables.derived import Awaits, head, membership, round_state
from annotator.store.viewpoint import Viewpoint

_MOST_REASONS = 50


class Given(NamedTuple):
    """A decision as it is stored. `outcome` is an id, or empty."""

    word: Decision
    reason: str
    outcome: str


def of_round(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, Decision]:
    """The decisions that count in the reader's round, of those of these papers that have one."""
    rows = connection.execute(_of_wanted_papers(), {"papers": json_list(papers), **view.parameters}).all()
    return {paper: Decision(word) for paper, word, *_ in rows}


def given_in_round(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, Given]:
    """Like `of_round`, with the reasons and the outcomes."""
    rows = connection.execute(_of_wanted_papers(), {"papers": json_list(papers), **view.parameters}).all()
    return {paper: Given(Decision(word), reason, outcome) for paper, word, reason, outcome in rows}


def in_conflict(connection: Connection, view: Viewpoint) -> dict[int, list[Given]]:
    """The versions of each decision of the reader's round that copies have given differently."""
    rows = DECISION.visible_rows()
    contested = select(rows.c.paper).distinct().where(rows.c.conflict, rows.c.round == view.round.id)
    versions = {}
    for paper in connection.scalars(contested, view.parameters).all():
        stored = (own.value for own in slots.on_paper(connection, view, DECISION, paper) if own.key == view.round.id)
        versions[paper] = sorted({Given(Decision(own["value"]), "", own.get("outcome", "")) for own in stored})
    return versions


def with_outcome(connection: Connection, round_id: str, word: Decision, outcome_id: str) -> dict[int, Given]:
    """Every decision of a round that has an outcome, whoever is reading. Use it only to change them."""
    rows = decision.of_every_round()
    alike = rows.c.round == round_id, rows.c.value == word, rows.c.outcome == outcome_id, not_(rows.c.conflict)
    reasons = connection.execute(select(rows.c.paper, rows.c.reason).where(*alike)).all()
    return {paper: Given(word, reason, outcome_id) for paper, reason in reasons}


def count_round_outcomes(connection: Connection, view: Viewpoint) -> dict[str, int]:
    """How many papers of the library the reader's round has given each of its outcomes, by name."""
    return _count_outcomes(connection, view, final=False)[0]


def count_final_outcomes(connection: Connection, view: Viewpoint) -> tuple[dict[str, int], dict[Decision, int]]:
    """How many papers are known by each outcome of the reader's round, and by each decision without any outcome."""
    return _count_outcomes(connection, view, final=True)


def _count_outcomes(
    connection: Connection, view: Viewpoint, *, final: bool
) -> tuple[dict[str, int], dict[Decision, int]]:
    if not view.settings.outcomes:
        return {}, {}
    named, plain = Counter[str](), Counter[str]()
    for round_id, word, outcome_id, number in connection.execute(_by_outcome(final), view.parameters).all():
        if name := decision.outcome_name(view, round_id, word, outcome_id):
            named[name] += number
        else:
            plain[word] += number
    return {own.name: named[own.name] for own in view.settings.outcomes}, {word: plain[word] for word in Decision}


def hidden_from_you(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> int:
    """On how many of these papers the reader may not see a decision."""
    given = each(papers)
    shows = DECISION.visibility.shows(is_yours=false(), paper=given.c.value, round_id=None)
    return connection.execute(select(func.count()).select_from(given).where(not_(shows)), view.parameters).scalar_one()


def on_open_papers(connection: Connection, view: Viewpoint) -> dict[int, Decision]:
    """Those of the round's decisions that cannot give away what others think of a paper in a blind round."""
    return {paper: Decision(word) for paper, word in connection.execute(_on_open_papers(), view.parameters).all()}


def also_in_conflict(connection: Connection, view: Viewpoint) -> dict[int, Decision]:
    """A decision for every paper that has any in the reader's round."""
    rows = decision.of_every_round()
    decided = connection.execute(select(rows.c.paper, rows.c.value).where(rows.c.round == view.round.id)).all()
    return {paper: Decision(word) for paper, word in decided}


def count_decided(connection: Connection, round_ids: Sequence[str], papers: Iterable[int]) -> int:
    """How many of these papers any of these rounds has decided."""
    rows = decision.of_every_round()
    decided = among(rows.c.paper, papers), among(rows.c.round, round_ids), not_(rows.c.conflict)
    return connection.execute(select(func.count(rows.c.paper.distinct())).where(*decided)).scalar_one()


def last_words(connection: Connection, round_ids: Sequence[str]) -> dict[int, Decision]:
    """For each paper of the library that any of these rounds has decided, the decision of the last that has."""
    rows, places = decision.of_every_round(), each(round_ids)
    decided = (
        select(rows.c.paper, rows.c.value)
        .join_from(rows, places, places.c.value == rows.c.round)
        .where(not_(rows.c.conflict), looked_up_in_library(rows.c.paper))
        .order_by(places.c.key, rows.c.paper)
    )
    return {paper: Decision(word) for paper, word in connection.execute(decided).all()}


def any_since_last_import(connection: Connection) -> bool:
    """In the order in which this copy learned of them."""
    latest = select(func.coalesce(func.max(head.c.fact), 0)).where(head.c.value.is_not(None))
    decided = connection.execute(latest.where(DECISION.is_kind_of(head))).scalar_one()
    return bool(
        decided > connection.execute(latest.where(SOURCE.is_kind_of(head), head.c.key == "import")).scalar_one()
    )


def reasons(connection: Connection) -> list[str]:
    """The reasons in use, the commonest first."""
    return list(connection.scalars(_reasons()).all())


def count_final(connection: Connection) -> Sequence[tuple[str, str, str, int]]:
    """How many papers of the library have each round, decision and reason. Having no reason comes last."""
    rows = decision.final(decision.of_every_round())
    outcome = rows.c.round, rows.c.value, rows.c.reason
    counts = select(*outcome, func.count()).where(looked_up_in_library(rows.c.paper)).group_by(*outcome)
    return connection.execute(counts.order_by(rows.c.reason == "", func.count().desc(), rows.c.reason)).all()


def count_awaiting(connection: Connection, *, not_retrieved: bool = False) -> dict[str, int]:
    """How many papers of the library await each stage, or were not retrieved for it. Each counts for its first."""
    firsts = (
        held_by_a_stage()
        .where(membership.c.awaits == (Awaits.FULL_TEXT if not_retrieved else Awaits.DECISION))
        .add_columns(membership.c.round, func.min(round_state.c.place))
        .join(round_state, round_state.c.id == membership.c.round)
        .where(looked_up_in_library(membership.c.paper))
        .group_by(membership.c.paper)
        .subquery()
    )
    return dict(connection.execute(select(firsts.c.round, func.count()).group_by(firsts.c.round)).all())


@cache
def _of_wanted_papers() -> Rows:
    rows = decision.of_this_round()
    return select(rows.c.paper, rows.c.value, rows.c.reason, rows.c.outcome).where(is_wanted(rows.c.paper))


@cache
def _by_outcome(final: bool) -> Rows:
    rows = decision.final() if final else decision.of_this_round()
    alike = rows.c.round, rows.c.value, rows.c.outcome
    return select(*alike, func.count()).where(in_library(rows.c.paper)).group_by(*alike)


@cache
def _on_open_papers() -> Rows:
    rows = decision.of_this_round()
    return select(rows.c.paper, rows.c.value).where(is_open(rows.c.paper))


@cache
def _reasons() -> Rows:
    rows = decision.of_every_round()
    in_use = select(rows.c.reason).where(rows.c.reason != "").group_by(rows.c.reason)
    return in_use.order_by(func.count().desc()).limit(_MOST_REASONS)
