"""Turns what each kind declares about sharing into the server's row-level security."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, assert_never

from sqlalchemy import Column, FromClause, Table, and_, case, false, func, literal_column, not_, or_, select, true

from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.kind import Kind
from annotator.store.declaring.sharing import Listing, Writer
from annotator.store.exchange import lending, policy
from annotator.store.exchange.server import tables, views
from annotator.store.exchange.server.tables import authors, change, fact, pdf, project, record, source
from annotator.store.expressions import Condition, Rows, Value, constant, one_of
from annotator.store.kinds import KINDS, names_where


class Policy(NamedTuple):
    """A `command` on a table is allowed for the rows that meet any of its policies."""

    table: Table
    command: str
    name: str
    condition: Condition


class _LoggedIn:
    """Answers the conditions of the kinds for `current_user`, and notes which `listings` they need."""

    def __init__(self, facts: FromClause) -> None:
        self.fact = facts
        self.fact_id: Value = facts.c.id
        self.last_id_in_key: Value = func.substr(facts.c.key, func.strpos(facts.c.key, constant(" ")) + constant(1))
        self.listings: dict[str, Listing] = {}

    def is_them(self, id_: Value) -> Condition:
        return id_.in_(select(views.my_id.c.id))

    def has_record(self, id_: Value) -> Condition:
        return id_.in_(select(views.my_offer.c.record).where(views.my_offer.c.read))

    def has_authors_of(self, record_id: Value) -> Condition:
        return record_id.in_(select(views.my_offer.c.record).where(views.my_offer.c.named))

    def may_have_had_record(self, id_: Value) -> Condition:
        return id_.in_(select(views.my_offer.c.record))

    def has_source(self, id_: Value) -> Condition:
        return id_.in_(select(views.my_sighting.c.source))

    def is_listed(self, id_: Value, listing: Listing) -> Condition:
        self.listings[listing.name] = listing
        return id_.in_(select(views.my_listing.c.id).where(views.my_listing.c.name == constant(listing.name)))


_READER = _LoggedIn(fact)


@cache
def listings() -> list[Listing]:
    """All that the policies and the view `lent` rest on."""
    for kind in KINDS:
        policy.meets_its_condition(kind, _READER)
    return list(_READER.listings.values())


def every() -> Iterator[Policy]:
    is_member = select(views.me).exists()
    is_chair = select(views.me).where(views.me.c.is_chair).exists()
    for table in tables.metadata.sorted_tables:
        yield Policy(table, "SELECT", "chairs_read", is_chair)
        is_fit = not_(policy.is_private(fact)) if table is fact else true()
        yield Policy(table, "INSERT", "chairs_add", and_(is_chair, is_fit))
    for table in (project, tables.login):
        yield Policy(table, "UPDATE", "chairs_change", is_chair)
    for table in (tables.login, tables.person, tables.offer, tables.listing):
        yield Policy(table, "DELETE", "chairs_withdraw", is_chair)
    hides_authors = select(project).where(project.c.hides_authors).exists()
    has_pdf = pdf.c.digest.in_(select(func.unnest(views.my_offer.c.pdfs)))
    readable = {
        project: true(),
        record: _READER.has_record(record.c.id),
        authors: _READER.has_authors_of(authors.c.record),
        source: _READER.has_source(source.c.id),
        change: _READER.is_them(change.c.author),
        fact: or_(policy.is_for_reviewer(_READER), _is_their_creation()),
        pdf: or_(and_(has_pdf, pdf.c.masked == hides_authors), _came_from_them(pdf)),
    }
    for table, condition in readable.items():
        yield Policy(table, "SELECT", "reviewers_read", and_(is_member, condition))
    attached = select(views.my_attachment.c.digest)
    yield Policy(change, "INSERT", "reviewers_add", _READER.is_them(change.c.author))
    yield Policy(fact, "INSERT", "reviewers_add", _may_be_written())
    yield Policy(pdf, "INSERT", "reviewers_add", and_(not_(pdf.c.masked), pdf.c.digest.in_(attached)))


def lent() -> Rows:
    """Selects what others have said that `current_user` may read; see `store/lent.py`."""
    said = views.discussed_with_me
    reader = _LoggedIn(said)

    def is_lent(kind: Kind) -> Condition:
        shows = true() if kind.visibility in (Visibility.EVERYONE, Visibility.WITHOUT_CONFLICT) else said.c.unblinded
        return and_(kind.is_kind_of(said), shows, policy.meets_its_condition(kind, reader))

    return select(*said.c[tuple(views.lent.c.keys())]).where(or_(*map(is_lent, lending.DISCUSSED)))


def _came_from_them(table: Table) -> Condition:
    return table.c.login.in_(select(views.my_login.c.name))


def _is_their_creation() -> Condition:
    """Their second computer must not wait for a chair to list it."""
    return and_(_has_writer(Writer.CREATOR), _came_from_them(fact))


def _may_be_written() -> Condition:
    """A kind that only a later version knows may be written in one's own slots."""
    by_writer = [(_has_writer(writer), _writer_may(writer)) for writer in Writer]
    is_in_own_change = select(change.c.id).where(change.c.id == _of_new_row(fact.c.change)).exists()
    return and_(
        _READER.is_them(fact.c.author),
        is_in_own_change,
        not_(policy.is_private(fact)),
        case(*by_writer, else_=_writer_may(Writer.OWNER)),
    )


def _of_new_row(own: Column[Any]) -> Value:
    """For a subquery of a policy, into whose FROM SQLAlchemy would otherwise put the table."""
    return literal_column(f"{own.table.name}.{own.name}")


def _has_writer(writer: Writer) -> Condition:
    return one_of(fact.c.kind, names_where(lambda kind: kind.writer is writer))


def _writer_may(writer: Writer) -> Condition:
    match writer:
        case Writer.TEAM:
            return false()
        case Writer.OWNER:
            return _READER.is_them(fact.c.owner)
        case Writer.NAMED_REVIEWER:
            noted = views.noted_of_me
            overrules = select(noted).where(noted.c.id == func.any(_of_new_row(fact.c.replaces))).exists()
            return and_(fact.c.owner == constant(""), _READER.is_them(fact.c.key), not_(overrules))
        case Writer.CREATOR:
            own_logins = func.array(select(views.my_login.c.name).scalar_subquery())
            return and_(fact.c.owner == constant(""), func.annotator.is_known_only_to(fact.c.subject, own_logins))
        case other:
            assert_never(other)
