"""Who receives the facts of a kind, and whose copy may bring them back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import Integer, Text, bindparam

from annotator.store.expressions import Condition

# What a condition on the `fact` table may know of the file that is being made for a reviewer.
THEIR_IDS = bindparam("their_ids", type_=Text)
THEIR_RECORDS = bindparam("their_records", type_=Text)
# Those records, and the ones that an earlier file may have given them.
THEIR_RECORDS_EVER = bindparam("their_records_ever", type_=Text)
THEIR_SOURCES = bindparam("their_sources", type_=Text)
AUTHORS_ARE_HIDDEN = bindparam("authors_are_hidden", type_=Integer)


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

    A reviewer's file gets only the facts that also meet `only_if`. A slot whose key is `private_key` reaches nobody
    and is shown to its owner alone. Every bundle in a shared folder repeats the slots whose keys are in
    `in_every_bundle`, so that it makes sense by itself.
    """

    audience: Audience
    only_if: Callable[[], Condition] | None = None
    private_key: str | None = None
    in_every_bundle: tuple[str, ...] = ()


class Writer(Enum):
    """Who may write a fact, which decides what is taken from a reviewer's returned file and what is held back."""

    TEAM = auto()  # only those who have a whole copy
    OWNER = auto()  # also a reviewer, in their own slots
    NAMED_REVIEWER = auto()  # also the reviewer whose id is its key, unless they delete what somebody else wrote
    CREATOR = auto()  # also a reviewer, on a subject that they brought into being
