"""Reads the rounds, their settings and their papers."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, and_, func, not_, select

from annotator.core.outcomes import Outcome
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision, Scale
from annotator.store.clauses import in_round, looked_up_in_library
from annotator.store.declaring.values import encode
from annotator.store.expressions import CrossJoin, among, json_part, one_of
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.membership import MEMBERSHIP, PASSED_ON
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.round import ROUND, SETTINGS, StoredOutcome
from annotator.store.reads import names
from annotator.store.tables.derived import head, member, membership, name, round_state
from annotator.store.tables.lasting import fact, local
from annotator.store.viewpoint import YOU, Viewpoint

_STAMP = select(func.group_concat(local.c.value)).where(one_of(local.c.key, ["names", "round"]))


def stamp(connection: Connection) -> str:
    """A text that changes whenever a name, a round's settings or this copy's current round does."""
    return str(connection.scalar(_STAMP))


def settings_by_id(connection: Connection, *, undone_too: bool = False) -> dict[str, Round]:
    """Every round, the oldest first."""
    stored = {key: names.properties(connection, ROUND, key) for key in SETTINGS}
    states = {state.id: state for state in connection.execute(select(round_state)).all()}
    rounds = {}
    for named in sorted(names.every(connection, ROUND), key=lambda named: states[named.id].place):
        if not (named.listed or undone_too):
            continue
        own = {key: values[named.id] for key, values in stored.items() if named.id in values}
        rounds[named.id] = Round(
            name=named.name,
            scale=Scale.parse(states[named.id].scale),
            labels={int(point): text for point, text in own.get("labels", {}).items()},
            criteria=own.get("criteria", ""),
            reasons=tuple(own.get("reasons", ())),
            blind=own.get("blind", False),
            hides_authors=own.get("hides_authors", False),
            whole=not own.get("limited"),
            per_paper=own.get("per_paper", 0),
            is_shortlist=bool(own.get("shortlist")),
            is_stage=bool(states[named.id].is_stage),
            follows_inclusions=bool(states[named.id].follows),
            asks_rating=not own.get("unrated"),
            full_text=bool(states[named.id].is_stage and own.get("full_text")),
            in_discussion=bool(own.get("discussion") and not own.get("blind")),
            deadline=own.get("deadline", ""),
            outcomes=_outcomes(own.get("outcomes", ()), removed=False),
        )
    return rounds


def removed_outcomes(connection: Connection, round_id: str) -> Sequence[Outcome]:
    return _outcomes(names.properties(connection, ROUND, "outcomes").get(round_id, ()), removed=True)


def _outcomes(stored: Sequence[StoredOutcome], *, removed: bool) -> tuple[Outcome, ...]:
    return tuple(
        Outcome(own["name"], Decision(own["counts_as"]), own.get("quota"), own["id"])
        for own in stored
        if own.get("removed", False) == removed
    )


def chairs(connection: Connection) -> frozenset[str]:
    stored = select(json_part(head.c.value)).where(PROJECT.is_kind_of(head), head.c.key == "chair")
    return frozenset(connection.scalars(stored.where(head.c.value.is_not(None))).all())


def appointments(connection: Connection, reviewer_ids: Collection[str]) -> Sequence[int]:
    """The facts that make somebody a chair."""
    is_theirs = PROJECT.is_kind_of(head), head.c.key == "chair", among(json_part(head.c.value), reviewer_ids)
    return connection.scalars(select(head.c.fact).where(*is_theirs)).all()


def scales(connection: Connection) -> dict[str, str]:
    return dict(connection.execute(select(round_state.c.id, round_state.c.scale)).all())


def kept_by_work(connection: Connection) -> Sequence[str]:
    """The ids of the rounds that were undone, and that are listed for the sake of work in them."""
    undone = select(name.c.id).join(round_state, round_state.c.id == name.c.id).where(not_(round_state.c.named))
    return connection.scalars(undone.where(name.c.listed)).all()


def past_scales(connection: Connection) -> dict[str, set[Scale]]:
    """Every scale that each round has ever had."""
    given = select(fact.c.subject, json_part(fact.c.value)).where(
        fact.c.subject.in_(select(round_state.c.id)), fact.c.key == "scale", fact.c.value.is_not(None)
    )
    past = defaultdict(set)
    for round_id, scale in connection.execute(given.where(ROUND.is_kind_of(fact))).all():
        past[round_id].add(Scale.parse(scale))
    return dict(past)


def marked_papers(connection: Connection, round_id: str) -> dict[int, bool]:
    """The papers that facts put into a round, and whether those say no more than that they were passed on."""
    is_mark = and_(MEMBERSHIP.is_kind_of(head), head.c.key == round_id, head.c.value.is_not(None))
    marks = select(member.c.paper, func.min(head.c.value == encode(PASSED_ON))).group_by(member.c.paper)
    rows = connection.execute(marks.select_from(CrossJoin(head, member, member.c.id == head.c.subject)).where(is_mark))
    return {paper: bool(is_passed_on) for paper, is_passed_on in rows.all()}


def listed_papers(connection: Connection, round_id: str) -> Sequence[int]:
    """The papers of a round that does not have them all."""
    return connection.scalars(select(membership.c.paper).where(membership.c.round == round_id)).all()


def papers_of_your_conflicts(connection: Connection, view: Viewpoint) -> Sequence[int]:
    """The round's papers with which the reader has a conflict of interest."""
    rows = CONFLICT_OF_INTEREST.visible_rows()
    yours = select(rows.c.paper).where(
        rows.c.reviewer == YOU, looked_up_in_library(rows.c.paper), in_round(rows.c.paper)
    )
    return connection.scalars(yours.order_by(rows.c.paper), view.parameters).all()


def sharing_papers(connection: Connection, view: Viewpoint) -> set[str]:
    """The ids of the rounds into which any paper of the reader's round was put."""
    rounds = select(membership.c.round).distinct().where(in_round(membership.c.paper))
    return set(connection.scalars(rounds, view.parameters).all())


def event(connection: Connection, view: Viewpoint) -> str:
    """What the papers were submitted to: as the latest round so far says, or else the project's name."""
    named, order = names.properties(connection, ROUND, "event"), list(view.rounds)
    so_far = reversed(order[: order.index(view.round.id) + 1])
    return next((str(named[id_]) for id_ in so_far if id_ in named), view.file.stem)
