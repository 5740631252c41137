"""Who receives the facts of a kind, and whose copy may bring them back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from sqlalchemy import FromClause

from annotator.store.expressions import Condition, Rows, Value, constant

FOR_EVERYONE = constant("").label("reviewer")


@dataclass(frozen=True)
class Listing:
    """Ids that only a whole copy can work out, and that a chair therefore publishes on a server.

    `rows` selects a reviewer's id or `FOR_EVERYONE`, and an id that is listed for them.
    """

    name: str
    rows: Callable[[], Rows]


class Recipient(Protocol):
    """What a condition on a row of `fact` may know of the reviewer who would get it.

    One answers in SQLite for a file that is being made, and another in PostgreSQL for whoever is logged in. So a
    condition that goes through this, and uses nothing but plain SQL, is the rule for both.
    """

    fact: FromClause
    # In hexadecimal.
    fact_id: Value
    # A key may be two ids with a space between. This is the last, or the only one.
    last_id_in_key: Value

    def is_them(self, id_: Value) -> Condition: ...

    def has_record(self, id_: Value) -> Condition: ...

    def has_authors_of(self, record_id: Value) -> Condition: ...

    def may_have_had_record(self, id_: Value) -> Condition: ...

    def has_source(self, id_: Value) -> Condition: ...

    def is_listed(self, id_: Value, listing: Listing) -> Condition: ...


class Audience(Enum):
    """Who receives a fact. All but the first include whole copies and the shared folder."""

    NOBODY = auto()
    TEAM = auto()  # no file that is made for one reviewer
    OWNER = auto()
    # Its owner. While the round whose id its key starts with is in discussion, also the paper's reviewers in that
    # round, as far as its visibility shows it to them. They get no earlier value, and nothing of an owner who has a
    # conflict of interest.
    DISCUSSION = auto()
    NAMED_REVIEWER = auto()  # the reviewer whose id its key ends in
    PAPER_REVIEWERS = auto()  # each reviewer who is sent its record
    PAPER_HOLDERS = auto()  # also those who may have been sent its record, or either record of its pair, before
    EVERYONE = auto()


@dataclass(frozen=True)
class Sharing:
    """An audience, and the exceptions to it.

    A reviewer gets only the facts that also meet `only_if`. A slot whose key is `private_key` reaches nobody
    and is shown to its owner alone. Every bundle in a shared folder repeats the slots whose keys are in
    `in_every_bundle`, so that it makes sense by itself. Those in `where_mentioned` are repeated only by a bundle that
    has their subject as the subject or the key of a fact.
    """

    audience: Audience
    only_if: Callable[[Recipient], Condition] | None = None
    private_key: str | None = None
    in_every_bundle: tuple[str, ...] = ()
    where_mentioned: tuple[str, ...] = ()


class Writer(Enum):
    """Who may write a fact, which decides what a server and a chair take from a reviewer, and what is held back."""

    TEAM = auto()  # only those who have a whole copy
    OWNER = auto()  # also a reviewer, in their own slots
    NAMED_REVIEWER = auto()  # also the reviewer whose id is its key, unless they delete what somebody else wrote
    CREATOR = auto()  # also a reviewer, on a subject that they brought into being
