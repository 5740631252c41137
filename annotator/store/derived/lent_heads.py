"""Lets only those lent facts stand that the latest file of a reviewer's copy has."""

from sqlalchemy import Connection, delete, select, tuple_

from annotator.store import lent, local
from annotator.store.clauses import hexadecimal
from annotator.store.expressions import among, insert_from
from annotator.store.tables.derived import head
from annotator.store.tables.lasting import fact, replaces


def refresh(connection: Connection) -> frozenset[str]:
    """Returns the kinds of the facts that were ever lent to this copy."""
    kinds = frozenset(connection.scalars(select(fact.c.kind).distinct().where(lent.is_lent())).all())
    if not kinds:
        return kinds
    portions = local.get(connection, "portions", {}).values()
    listed = max(portions, key=lambda portion: portion["made"]).get("lent", ()) if portions else ()
    every = select(*fact.c["kind", "subject", "key", "owner", "n"]).where(lent.is_lent())
    connection.execute(delete(head).where(tuple_(*head.primary_key).in_(every)))
    standing = every.add_columns(fact.c.value).where(
        among(hexadecimal(fact.c.id), listed), fact.c.n.not_in(select(replaces.c.old))
    )
    connection.execute(insert_from(head, standing))
    return kinds
