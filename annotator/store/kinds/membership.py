"""That a paper is in a round which does not have them all. The key is the round.

A stage has, besides, the papers that the rounds before it include, and those that it has decided.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import and_, case, func, not_, or_, select, union, union_all

from annotator.core.changes import Effect
from annotator.core.verdicts import Decision
from annotator.store.clauses import awaiting, is_reviewers_copy, is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart, PastFact
from annotator.store.declaring.searching import Search, by_name, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, encode
from annotator.store.expressions import CrossJoin, Query, Rows, constant
from annotator.store.kinds import decision, unavailable
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import Awaits, head, membership, paper, round_state
from annotator.store.tables.scratch import stale
from annotator.store.viewpoint import Viewpoint

# The value for a paper that is in a stage only because it was included. Such a fact is for reviewers' copies, which
# have no decisions to go by. Elsewhere it counts for nothing, so that a paper leaves when its inclusion is undone.
PASSED_ON = 2


def _rows() -> Query:
    members = union(_put_in_by_facts(), _taken_by_stages()).subquery()
    paper_number, round_id = members.c
    stage = round_state.alias()
    decided, deciding = decision.of_every_round(), round_state.alias()
    verdicts = (
        select(decided.c.value)
        .join_from(decided, deciding, deciding.c.id == decided.c.round)
        .where(decided.c.paper == paper_number, not_(decided.c.conflict))
        .correlate(members, stage)
    )
    marks = unavailable.of_every_round().subquery()
    is_marked = (
        select(marks).where(marks.c.paper == paper_number, marks.c.round == round_id).correlate(members).exists()
    )
    is_held = and_(
        stage.c.is_stage,
        or_(not_(is_reviewers_copy()), is_marked),
        not_(verdicts.where(deciding.c.place >= stage.c.place).exists()),
        verdicts.order_by(deciding.c.place.desc()).limit(1).scalar_subquery().is_not(constant(Decision.EXCLUDE)),
    )
    # A paper that one stage cannot get awaits no other.
    cannot_be_had = func.max(and_(is_held, is_marked)).over(partition_by=paper_number)
    awaits = case((cannot_be_had, constant(Awaits.FULL_TEXT)), else_=constant(Awaits.DECISION))
    return select(paper_number, round_id, case((is_held, awaits), else_=0)).select_from(
        members.outerjoin(stage, stage.c.id == round_id)
    )


def _put_in_by_facts() -> Rows:
    facts = MEMBERSHIP.standing_on_stale_papers()
    return select(facts.c.paper, facts.c.key).where(or_(facts.c.value != encode(PASSED_ON), is_reviewers_copy()))


def _taken_by_stages() -> Rows:
    """An inclusion passes a paper on to the next stage, unless a round between the two has the last word."""
    stage, decided, deciding = round_state.alias(), decision.of_every_round(), round_state.alias()
    other, between = decision.of_every_round(), round_state.alias()
    overruling = (
        select(other.c.paper)
        .join_from(other, between, between.c.id == other.c.round)
        .where(other.c.paper == decided.c.paper, not_(other.c.conflict))
        .where(between.c.place > deciding.c.place, between.c.place < stage.c.place)
        .correlate(decided, deciding, stage)
    )
    only_follows = and_(
        not_(stage.c.is_stage), deciding.c.place < stage.c.place, deciding.c.next_stage.is_(stage.c.next_stage)
    )
    is_passed_on = and_(
        or_(deciding.c.next_stage == stage.c.id, only_follows),
        decided.c.value == constant(Decision.INCLUDE),
        not_(decided.c.conflict),
        not_(overruling.exists()),
    )
    joined = (
        CrossJoin(stage, stale, stage.c.follows)
        .cross_join(decided, decided.c.paper == stale.c.paper)
        .cross_join(deciding, deciding.c.id == decided.c.round)
    )
    return select(decided.c.paper, stage.c.id).select_from(joined).where(or_(deciding.c.id == stage.c.id, is_passed_on))


def _of_wanted_papers() -> Query:
    return (
        awaiting()
        .add_columns(membership.c.round)
        .join(round_state, round_state.c.id == membership.c.round)
        .where(is_wanted(membership.c.paper))
        .order_by(round_state.c.place)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"awaiting": view.rounds[rows[0].round].name}


@cache
def _in_named_round() -> Query:
    rounds = named_ids(ROUND.name, listed_only=True).subquery()
    is_limited = select(head.c.fact).where(
        ROUND.is_kind_of(head), head.c.subject == rounds.c.same_as, head.c.key == "limited", head.c.value.is_not(None)
    )
    has_every_paper = select(rounds.c.same_as).where(not_(is_limited.exists())).exists()
    return union_all(
        select(membership.c.paper).where(membership.c.round.in_(named_ids(ROUND.name, listed_only=True))),
        select(paper.c.n).where(has_every_paper),
    )


def _tell(past: PastFact) -> str:
    return f"Put into {past.named}" if past.value else f"Taken out of {past.named}"


MEMBERSHIP: Kind = Kind(
    name="membership",
    about=About.RECORD,
    owned=False,
    value=MARK,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(
        membership, _rows, depends_on=(ROUND.name, decision.DECISION.name, unavailable.UNAVAILABLE.name)
    ),
    # A paper that joins a blind round hides other people's tags.
    effects=Effect.TAGS,
    search=Search(fields={"round": by_name(_in_named_round)}, states={"awaiting": cache(awaiting)}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={"awaiting": lambda paper: paper.awaiting},
    noun=OTHER_VALUE,
    history=_tell,
)
