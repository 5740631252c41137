"""The conditions and joins that many statements share."""

from sqlalchemy import FromClause, Text, and_, bindparam, func, not_, or_, select

from annotator.core.records import FIELDS, READ_AGAIN
from annotator.store.expressions import Condition, CrossJoin, Rows, Value, among, constant, one_of
from annotator.store.tables.derived import (
    Awaits,
    State,
    link,
    member,
    membership,
    name,
    paper,
    paper_text,
    source_state,
)
from annotator.store.tables.lasting import local, record, sighting
from annotator.store.viewpoint import ROUND_IS_WHOLE, THIS_ROUND

LIBRARY = constant(State.LIBRARY)
TRASH = constant(State.TRASH)
ABSENT = constant(State.ABSENT)


def is_wanted(paper_number: Value) -> Condition:
    """Whether a paper is one of those in the parameter "papers"."""
    return among(paper_number, bindparam("papers"))


def in_library(paper_number: Value) -> Condition:
    """For counting many rows. Few papers are anywhere else, so this is several times quicker than looking each up."""
    other = paper.alias()
    return paper_number.not_in(select(other.c.n).where(one_of(other.c.state, [State.TRASH, State.ABSENT])))


def looked_up_in_library(paper_number: Value) -> Condition:
    """The same as `in_library` for a few rows, in a time that does not depend on how much is in the trash."""
    own = paper.alias()
    return select(own.c.state).where(own.c.n == paper_number).correlate_except(own).scalar_subquery() == LIBRARY


def in_round(paper_number: Value) -> Condition:
    """Whether the reader's round has a paper."""
    listed = membership.alias()
    return or_(ROUND_IS_WHOLE, paper_number.in_(select(listed.c.paper).where(listed.c.round == THIS_ROUND)))


def held_by_a_stage() -> Rows:
    """Selects the papers that a stage has and has not decided. They are `awaiting` or `not_retrieved`."""
    return select(membership.c.paper).where(membership.c.awaits)


def awaiting() -> Rows:
    """Selects the papers that a stage has yet to decide."""
    return held_by_a_stage().where(membership.c.awaits == constant(Awaits.DECISION))


def not_retrieved() -> Rows:
    """Selects the papers that a stage cannot decide, since their full text could not be had."""
    return held_by_a_stage().where(membership.c.awaits == constant(Awaits.FULL_TEXT))


def is_reviewers_copy() -> Condition:
    return select(local.c.key).where(local.c.key == constant("for")).exists()


def papers_except(excluded: Rows) -> Rows:
    return select(paper.c.n).where(paper.c.n.not_in(excluded))


def paper_of(record_number: Value | int) -> Value:
    """The number of the paper that a record belongs to."""
    own = member.alias()
    return select(own.c.paper).where(own.c.record == record_number).scalar_subquery()


def present_id(id_: Value) -> Value:
    """The id that a tag or reviewer goes by now, which differs once it has been merged into another."""
    known = name.alias()
    return func.coalesce(
        select(known.c.same_as).where(known.c.id == id_).correlate_except(known).scalar_subquery(), id_
    )


def id_starts_with() -> Condition:
    """Whether the id in `member` starts with the parameter "id". A range lets SQLite use the index."""
    start = bindparam("id", type_=Text)
    return and_(member.c.id >= start, member.c.id < start + "~")


def is_read_again(members: FromClause) -> Condition:
    """Whether a record is a misreading that only work keeps, and its paper has the better reading of that entry."""
    found, other = link.alias(), member.alias()
    is_linked = or_(found.c.a == members.c.record, found.c.b == members.c.record)
    rereading = select(found.c.a).where(is_linked, found.c.reason == constant(READ_AGAIN))
    better = select(other.c.record).where(other.c.paper == members.c.paper, other.c.sourced)
    return and_(not_(members.c.sourced), rereading.correlate(members).exists(), better.correlate(members).exists())


def is_shown_sighting(members: FromClause) -> Condition:
    """A source in the library vouches for its sightings. A record that only work keeps shows all of its own."""
    is_kept = and_(not_(members.c.sourced), not_(is_read_again(members)))
    return and_(members.c.live, or_(source_state.c.state == LIBRARY, is_kept))


def with_shown_sightings(joined: FromClause, members: FromClause = member) -> CrossJoin:
    """Joins `sighting` and `source_state` to something that has `members` in it."""
    return CrossJoin(joined, sighting, sighting.c.record == members.c.record).cross_join(
        source_state, and_(source_state.c.source == sighting.c.source, is_shown_sighting(members))
    )


def first_id_in(key: Value) -> Value:
    """A key may be two ids with a space between. This is the first, or the only one."""
    space = constant(" ")
    return func.substr(key, constant(1), func.instr(key.concat(space), space) - constant(1))


def last_id_in(key: Value) -> Value:
    return func.substr(key, func.instr(key, constant(" ")) + constant(1))


def hexadecimal(id_: Value) -> Value:
    """The id of a fact or a change, as bundles spell it."""
    return func.lower(func.hex(id_))


def shown_abstract() -> Value:
    """The abstract of a row of `paper_text`, as its source has it."""
    first = record.alias()
    of_first_record = select(first.c.abstract).where(first.c.n == paper_text.c.n).correlate_except(first)
    return func.coalesce(paper_text.c.abstract, of_first_record.scalar_subquery())


def shown_text() -> Value:
    """The same abstract as plain text."""
    return func.coalesce(paper_text.c.text, shown_abstract())


def shown_field_columns() -> list[Value]:
    """The fields of a row of `paper_text`, as `records.from_row` takes them."""
    return [shown_abstract() if field == "abstract" else paper_text.c[field] for field in FIELDS]
