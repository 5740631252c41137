"""That a paper is in a round which does not have them all. The key is the round."""

from functools import cache

from sqlalchemy import not_, select, union_all

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.searching import Search, by_name, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Query
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import head, membership, paper


def _rows() -> Query:
    facts = MEMBERSHIP.standing_on_stale_papers()
    return select(facts.c.paper, facts.c.key)


@cache
def _in_named_round() -> Query:
    rounds = named_ids(ROUND.name).subquery()
    is_limited = select(head.c.fact).where(
        ROUND.is_kind_of(head), head.c.subject == rounds.c.same_as, head.c.key == "limited", head.c.value.is_not(None)
    )
    has_every_paper = select(rounds.c.same_as).where(not_(is_limited.exists())).exists()
    return union_all(
        select(membership.c.paper).where(membership.c.round.in_(named_ids(ROUND.name))),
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
    sharing=Sharing(Audience.PAPER_REVIEWERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(membership, _rows),
    # A paper that joins a blind round hides other people's tags.
    effects=Effect.TAGS,
    search=Search(fields={"round": by_name(_in_named_round)}),
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
