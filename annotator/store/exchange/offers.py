"""Works out for all reviewers at once which papers each is offered, as `selecting.for_reviewer` does for one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import Connection, and_, not_, select

from annotator.core.pdfs.attachments import is_digest
from annotator.store.clauses import in_library, in_round, last_id_in
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.blinding import is_open
from annotator.store.expressions import CrossJoin, Rows, one_of
from annotator.store.kinds import assignment, names_where, rating
from annotator.store.kinds.assignment import ASSIGNMENT
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, queue, short_ids
from annotator.store.tables.derived import bid_or_bar, head, member, paper
from annotator.store.viewpoint import THIS_ROUND, Named, Viewpoint

# In place of a reviewer's id: whoever has no offer of their own for that record.
EVERYONE = ""
# Somebody who has done nothing, has no conflict of interest, and is no chair.
_NOBODY = Named("", ("-",))

# The papers of each reviewer, by their present id.
_PapersByReviewer = defaultdict[str, set[int]]


class Offer(NamedTuple):
    """What one reviewer gets of one record. Unless they may `read` it, that is only what tells them that it is gone.

    They are `asked` to review it in the open round, and it is `named` if they get its authors.
    `discussed` has the rounds whose discussion of it they may read.
    It is `unblinded` unless a blind round has it, and `silenced` are the ids of those whose work on it never counts.
    """

    record: str
    paper: str
    read: bool = False
    asked: bool = False
    named: bool = False
    short_id: str = ""
    sourceless: bool = False
    pdfs: tuple[str, ...] = ()
    discussed: tuple[str, ...] = ()
    unblinded: bool = False
    silenced: tuple[str, ...] = ()
    # Whether only their own work gives it to them. It is not published.
    earned: bool = False


@dataclass(frozen=True, slots=True)
class Opening:
    """The round whose papers a server offers: by assignment, or all of them `to_everyone`."""

    round: str = ""
    to_everyone: bool = False


@dataclass(frozen=True, slots=True)
class _Asked:
    """The papers of one round that are `general`, unless they are barred, and those that are asked of some."""

    general: set[int] = field(default_factory=set)
    personal: _PapersByReviewer = field(default_factory=lambda: defaultdict(set))

    def has(self, reviewer: str, number: int, *, is_barred: bool) -> bool:
        return number in self.personal.get(reviewer, ()) or (number in self.general and not is_barred)


def as_a_reviewer(connection: Connection, view: Viewpoint, round_id: str) -> Viewpoint:
    return replace(view, you=_NOBODY, round=names.by_id(connection, round_id) or view.round)


def still_open(connection: Connection, view: Viewpoint, opening: Opening) -> Opening:
    """What is offered narrows by itself, and never widens: a round that has had assignments goes by them."""
    if opening.round not in view.rounds:
        return Opening()
    has_assignments = queue.has_assignments(connection, as_a_reviewer(connection, view, opening.round))
    return Opening(opening.round, opening.to_everyone and not has_assignments)


def present_ids(connection: Connection) -> dict[str, Named]:
    """Each reviewer by each of their ids."""
    return {id_: person for person in names.every(connection, REVIEWER) for id_ in person.ids}


def by_reviewer(connection: Connection, view: Viewpoint, opening: Opening) -> dict[str, list[Offer]]:
    """By the reviewer's present id, or `EVERYONE`. An offer that only repeats that to everyone is left out."""
    papers = _Papers(connection, as_a_reviewer(connection, view, opening.round), opening)
    general = {offer.record: offer for number in papers.of(EVERYONE) for offer in papers.offers(EVERYONE, number)}
    offers = {EVERYONE: sorted(general.values())}
    for reviewer in {person.id for person in papers.people.values()}:
        own = (offer for number in papers.of(reviewer) for offer in papers.offers(reviewer, number))
        offers[reviewer] = sorted(offer for offer in own if offer != general.get(offer.record))
    return offers


class _Papers:
    """Reads in a few statements all that an offer depends on."""

    def __init__(self, connection: Connection, view: Viewpoint, opening: Opening) -> None:
        self._connection, self._view = connection, view
        self.people = present_ids(connection)
        self._gives_authors = {asked: view.gives_authors(is_asked=asked) for asked in (False, True)}
        self._asked = self._asked_in(view, to_everyone=opening.to_everyone) if opening.round else _Asked()
        self._discussions = {
            id_: self._asked if id_ == opening.round else self._asked_in(as_a_reviewer(connection, view, id_))
            for id_, round_ in view.rounds.items()
            if round_.in_discussion
        }
        self._barred = self._by_reviewer(bids_and_bars.bars())
        self._conflicts = self._by_reviewer(bids_and_bars.bars().where(CONFLICT_OF_INTEREST.is_kind_of(bid_or_bar)))
        self._worked_on = self._by_reviewer(_own_work())
        self._ever_assigned = self._by_reviewer(_ever_assigned())
        self._once_in_round = self._numbers(_once_in_round()) if opening.to_everyone else set()
        self._records = defaultdict(list)
        for record in connection.execute(select(member)).all():
            self._records[record.paper].append(record)
        self._short_ids = short_ids.of_papers(connection, self._records)
        attached = ATTACHMENT.visible_rows()
        self._pdfs = _grouped(connection.execute(select(*attached.c["paper", "digest"]), view.parameters).all())
        self._unblinded = self._numbers(select(paper.c.n).where(is_open(paper.c.n))) if self._discussions else set()
        self._silenced = _grouped(
            (number, id_)
            for reviewer, numbers in self._conflicts.items()
            for number in numbers
            for id_ in self.people[reviewer].ids
        )

    def of(self, reviewer: str) -> set[int]:
        """The papers of which somebody may get more or less than everyone."""
        if reviewer == EVERYONE:
            return self._asked.general | self._once_in_round
        own = self._asked.personal[reviewer] | self._worked_on[reviewer] | self._ever_assigned[reviewer]
        special = self._barred[reviewer].union(*(asked.personal[reviewer] for asked in self._discussions.values()))
        return own | (special & self._asked.general)

    def offers(self, reviewer: str, number: int) -> list[Offer]:
        records = self._records[number]
        paper_id = min(record.id for record in records)
        is_barred = number in self._barred[reviewer]
        asked = self._asked.has(reviewer, number, is_barred=is_barred)
        if number in self._conflicts[reviewer] or not (asked or number in self._worked_on[reviewer]):
            return [Offer(record.id, paper_id) for record in records]
        discussed = tuple(
            id_
            for id_, own in self._discussions.items()
            if not is_barred and own.has(reviewer, number, is_barred=False)
        )
        return [
            Offer(
                record.id,
                paper_id,
                read=True,
                asked=asked,
                named=self._gives_authors[asked],
                short_id=self._short_ids.get(number, ""),
                sourceless=bool(record.live and not record.sourced),
                pdfs=tuple(filter(is_digest, self._pdfs.get(number, ()))) if asked else (),
                discussed=discussed,
                unblinded=bool(discussed) and number in self._unblinded,
                silenced=self._silenced.get(number, ()) if discussed else (),
                earned=number not in self._ever_assigned[reviewer] and (is_barred or number not in self._asked.general),
            )
            if record.position
            else Offer(record.id, paper_id)
            for record in records
        ]

    def _asked_in(self, view: Viewpoint, *, to_everyone: bool = True) -> _Asked:
        if queue.has_assignments(self._connection, view):
            rows = assignment.of_this_round()
            assigned = select(*rows.c["paper", "reviewer"]).where(in_library(rows.c.paper))
            return _Asked(set(), self._by_reviewer(assigned, view))
        done = rating.complete_reviews()
        is_of_round = done.c.round == THIS_ROUND, in_library(done.c.paper), in_round(done.c.paper)
        general = self._numbers(queue.asked(by_assignment=False), view) if to_everyone else set()
        return _Asked(general, self._by_reviewer(select(*done.c["paper", "reviewer"]).where(*is_of_round), view))

    def _numbers(self, papers: Rows, view: Viewpoint | None = None) -> set[int]:
        return set(self._connection.scalars(papers, (view or self._view).parameters).all())

    def _by_reviewer(self, pairs: Rows, view: Viewpoint | None = None) -> _PapersByReviewer:
        papers: _PapersByReviewer = defaultdict(set)
        for number, id_ in self._connection.execute(pairs, (view or self._view).parameters).all():
            if person := self.people.get(id_):
                papers[person.id].add(number)
        return papers


def _grouped(pairs: Iterable[tuple[int, str]]) -> Mapping[int, tuple[str, ...]]:
    groups = defaultdict(set)
    for number, text in pairs:
        groups[number].add(text)
    return {number: tuple(sorted(texts)) for number, texts in groups.items()}


def _papers_of_heads() -> Rows:
    return select(member.c.paper).distinct().select_from(CrossJoin(head, member, member.c.id == head.c.subject))


def _own_work() -> Rows:
    is_work = one_of(head.c.kind, names_where(lambda kind: kind.owned and kind.is_work))
    return _papers_of_heads().add_columns(head.c.owner).where(is_work, not_(head.c.value.is_(None)))


def _ever_assigned() -> Rows:
    return _papers_of_heads().add_columns(last_id_in(head.c.key)).where(ASSIGNMENT.is_kind_of(head))


def _once_in_round() -> Rows:
    marked = select(head.c.subject).where(and_(MEMBERSHIP.is_kind_of(head), head.c.key == THIS_ROUND))
    return select(member.c.paper).where(in_round(member.c.paper) | member.c.id.in_(marked))
