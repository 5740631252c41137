"""Carries facts to a server and back."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, or_, select, true, tuple_

from annotator.store import lent
from annotator.store.declaring.kind import About
from annotator.store.exchange import lending
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.selecting import undo_mark
from annotator.store.exchange.server import rows, views
from annotator.store.exchange.server.cursor import Cursor
from annotator.store.exchange.server.tables import LONGEST_LABEL, change, fact, login
from annotator.store.expressions import Condition, one_of
from annotator.store.kinds import names_where

_SLOT = ("kind", "subject", "key", "owner")


class Row(NamedTuple):
    """A fact as a server has it, with its change as a bundle would, and the login that wrote it."""

    fact: Fact
    change: list[str]
    login: str


def upload(server: Connection, bundle: Bundle, facts: Sequence[Fact]) -> rows.Added:
    """The facts are some of the bundle's."""
    needed = {own.change for own in facts}
    changes = {id_: (by, label.replace("\0", ""), time) for id_, by, label, time in bundle.changes if id_ in needed}
    labels = [
        {"id": id_, "author": author, "label": label[:LONGEST_LABEL]} for id_, (author, label, _) in changes.items()
    ]
    rows.add_what_is_allowed(server, change, labels)
    told = {
        id_: {"author": author, "time": time, "mark": undo_mark(label)}
        for id_, (author, label, time) in changes.items()
    }
    return rows.add_what_is_allowed(server, fact, [own._asdict() | told[own.change] for own in facts])


def readable_ids(server: Connection, *, is_chair: bool) -> set[str]:
    """One array comes several times quicker than as many rows."""
    return set(server.scalar(select(func.array_agg(fact.c.id)).where(true() if is_chair else _may_concern_you())) or ())


def new_kinds(server: Connection, since: Cursor, now: Cursor, *, but: int = 0) -> dict[str, str]:
    """The kind of each new fact, by its id. `but` is a transaction that does not count."""
    is_new = since.is_passed_by(fact.c.xid, now), fact.c.xid != but
    return dict(server.execute(select(fact.c.id, fact.c.kind).where(*is_new)).all())


def every_readable(server: Connection, *, is_chair: bool) -> list[Row]:
    return _download(server, true() if is_chair else _may_concern_you())


def slots_of(server: Connection, ids: Collection[str]) -> list[Row]:
    """These facts, with all others of their slots."""
    if not ids:
        return []
    given = fact.alias()
    slots = select(*given.c[_SLOT]).where(rows.is_any_of(given.c.id, ids))
    return _download(server, tuple_(*fact.c[_SLOT]).in_(slots))


def lent_to_you(server: Connection, known_people: Collection[str]) -> list[Row]:
    """What others have said in discussions, and their names, as a reviewer's file would have it."""
    said = server.execute(select(views.lent).order_by(views.lent.c.time, views.lent.c.id)).all()
    changes = {own.change: [own.change, own.author, own.mark, own.time] for own in said}
    facts = [
        Fact(lent.id_for(own.id), own.change, own.kind, own.subject, own.key, own.owner, own.value, []) for own in said
    ]
    spellings = {own.owner or own.value.strip('"'): own.name for own in said}
    facts += lending.names_in(facts, spellings, known_people)
    return [Row(own, changes[own.change], "") for own in facts]


def writers(server: Connection) -> dict[str, str]:
    """The reviewer's id for each login that is no chair's. Only a chair may read them."""
    return dict(server.execute(select(login.c.name, login.c.reviewer).where(~login.c.is_chair)).all())


def _may_concern_you() -> Condition:
    """It leaves out nothing that the policy gives a reviewer, and unlike the policy it can be answered from indexes."""
    ids, records = (
        func.any(func.array(select(own).scalar_subquery())) for own in (views.my_id.c.id, views.my_offer.c.record)
    )
    about_no_paper = names_where(lambda kind: kind.about not in (About.RECORD, About.PAIR))
    is_on_offer = fact.c.subject == records, fact.c.key == records
    return or_(*is_on_offer, fact.c.owner == ids, fact.c.key == ids, one_of(fact.c.kind, about_no_paper))


def _download(server: Connection, condition: Condition) -> list[Row]:
    columns = fact.c[(*Fact._fields, "author", "time", "mark", "login")]
    stored: Sequence[Sequence[object]] = server.execute(select(*columns).where(condition).order_by(fact.c.n)).all()
    wanted = rows.is_any_of(change.c.id, {str(own[1]) for own in stored})
    labels = dict(server.execute(select(change.c.id, change.c.label).where(wanted)).all())
    return [
        Row(own := Fact(*parts), [own.change, author, labels.get(own.change, mark), time], writer)  # type: ignore[arg-type, list-item]
        for *parts, author, time, mark, writer in stored
    ]
