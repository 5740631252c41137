"""Reads the rounds, their settings and their papers."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.store.clauses import in_round
from annotator.store.expressions import one_of
from annotator.store.kinds.round import ROUND, SETTINGS
from annotator.store.reads import names
from annotator.store.tables.derived import membership
from annotator.store.tables.lasting import local
from annotator.store.viewpoint import Viewpoint

_STAMP = select(func.group_concat(local.c.value)).where(one_of(local.c.key, ["names", "round"]))


def stamp(connection: Connection) -> str:
    """A text that changes whenever a name, a round's settings or this copy's current round does."""
    return str(connection.scalar(_STAMP))


def settings_by_id(connection: Connection) -> dict[str, Round]:
    """Every round, the oldest first."""
    stored = {key: names.properties(connection, ROUND, key) for key in SETTINGS}
    rounds = {}
    for named in sorted(names.every(connection, ROUND), key=lambda named: (named.rank, named.id)):
        own = {key: values[named.id] for key, values in stored.items() if named.id in values}
        rounds[named.id] = Round(
            name=named.name,
            scale=Scale.parse(own.get("scale", "1-5")),
            labels={int(point): text for point, text in own.get("labels", {}).items()},
            criteria=own.get("criteria", ""),
            reasons=tuple(own.get("reasons", ())),
            blind=own.get("blind", False),
            hides_authors=own.get("hides_authors", False),
            whole=not own.get("limited"),
            per_paper=own.get("per_paper", 0),
            is_shortlist=bool(own.get("shortlist")),
        )
    return rounds


def listed_papers(connection: Connection, round_id: str) -> Sequence[int]:
    """The papers that were put into a round."""
    return connection.scalars(select(membership.c.paper).where(membership.c.round == round_id)).all()


def sharing_papers(connection: Connection, view: Viewpoint) -> set[str]:
    """The ids of the rounds into which any paper of the reader's round was put."""
    rounds = select(membership.c.round).distinct().where(in_round(membership.c.paper))
    return set(connection.scalars(rounds, view.parameters).all())
