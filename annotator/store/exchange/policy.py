"""Turns what each kind declares about sharing into what leaves a copy and what is taken from one."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import assert_never

from sqlalchemy import Connection, FromClause, and_, case, false, not_, or_, select, true

from annotator.core.verdicts import Scale
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.sharing import Audience, Recipient, Writer
from annotator.store.exchange.bundle import Fact
from annotator.store.expressions import Condition, Rows, among, one_of
from annotator.store.kinds import BY_NAME, KINDS, names_where
from annotator.store.kinds.rating import RATING
from annotator.store.reads import authority, rounds
from annotator.store.tables.derived import head
from annotator.store.tables.lasting import fact


@cache
def is_private(facts: FromClause = fact) -> Condition:
    """Whether a row of `fact` never leaves its copy."""
    private_slots = [
        and_(kind.is_kind_of(facts), facts.c.key == kind.sharing.private_key)
        for kind in KINDS
        if kind.sharing.private_key is not None
    ]
    return or_(one_of(facts.c.kind, names_where(lambda kind: kind.sharing.audience is Audience.NOBODY)), *private_slots)


@cache
def is_for_reviewer(to: Recipient) -> Condition:
    """Whether a reviewer gets a row of `fact`. Of a kind that only a later version knows, they get their own facts."""
    alike: dict[tuple[Audience, bool, object], list[Kind]] = defaultdict(list)
    for kind in KINDS:
        alike[kind.sharing.audience, kind.about is About.PAIR, kind.sharing.only_if].append(kind)
    declared = [
        (one_of(to.fact.c.kind, [kind.name for kind in kinds]), _reaches_reviewer(kinds[0], to))
        for kinds in alike.values()
    ]
    return and_(case(*declared, else_=to.is_them(to.fact.c.owner)), not_(is_private(to.fact)))


def repeated_with(new_facts: Collection[int]) -> Rows:
    """Selects the standing facts of the slots that a bundle of these facts repeats."""
    new, is_repeated = fact.alias(), []
    mentions = [select(part).where(among(new.c.n, new_facts)) for part in (new.c.subject, new.c.key)]
    is_mentioned = or_(*map(head.c.subject.in_, mentions))
    for kind in KINDS:
        if keys := kind.sharing.in_every_bundle:
            is_repeated.append(and_(kind.is_kind_of(head), one_of(head.c.key, keys)))
        if keys := kind.sharing.where_mentioned:
            is_repeated.append(and_(kind.is_kind_of(head), one_of(head.c.key, keys), is_mentioned))
    return select(head.c.fact).where(or_(*is_repeated))


def may_write(connection: Connection, reviewer_ids: Collection[str]) -> Callable[[Fact], bool]:
    """Makes the test of what is taken from a reviewer's returned file."""
    creatable = one_of(head.c.kind, names_where(lambda kind: kind.writer is Writer.CREATOR))
    existing = set(connection.scalars(select(head.c.subject).distinct().where(creatable)).all())
    noted_by_others = authority.noted_by_others(connection, reviewer_ids)
    scales = rounds.past_scales(connection)

    def test(arriving: Fact) -> bool:
        match BY_NAME[arriving.kind].writer if arriving.kind in BY_NAME else Writer.OWNER:
            case Writer.TEAM:
                return False
            case Writer.CREATOR:
                return arriving.subject not in existing
            case Writer.NAMED_REVIEWER:
                overrules = arriving.value is None and (arriving.kind, arriving.subject) in noted_by_others
                return arriving.key in reviewer_ids and not overrules
            case Writer.OWNER:
                return arriving.owner in reviewer_ids and could_be_given(arriving, scales)

    return test


def could_be_given(arriving: Fact, scales: Mapping[str, Collection[Scale]]) -> bool:
    """A rating must lie on the scale that it names, or on one that its round has had."""
    if arriving.kind != RATING.name or arriving.value is None or arriving.key not in scales:
        return True
    verdict = json.loads(arriving.value)
    claimed = [Scale.parse(verdict["scale"])] if "scale" in verdict else scales[arriving.key]
    return any(verdict["value"] in scale.points for scale in claimed)


def meets_its_condition(kind: Kind, to: Recipient) -> Condition:
    return kind.sharing.only_if(to) if kind.sharing.only_if else true()


def _reaches_reviewer(kind: Kind, to: Recipient) -> Condition:
    return and_(_is_in_audience(kind, to), meets_its_condition(kind, to))


def _is_in_audience(kind: Kind, to: Recipient) -> Condition:
    match kind.sharing.audience:
        case Audience.NOBODY | Audience.TEAM:
            return false()
        case Audience.OWNER | Audience.DISCUSSION:  # what others get of a discussion is lent to them
            return to.is_them(to.fact.c.owner)
        case Audience.NAMED_REVIEWER:
            return to.is_them(to.last_id_in_key)
        case Audience.PAPER_REVIEWERS:
            return to.has_record(to.fact.c.subject)
        case Audience.PAPER_HOLDERS:
            records = [to.fact.c.subject, to.fact.c.key] if kind.about is About.PAIR else [to.fact.c.subject]
            return or_(*map(to.may_have_had_record, records))
        case Audience.EVERYONE:
            return true()
        case other:
            assert_never(other)
