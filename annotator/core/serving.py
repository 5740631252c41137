"""What people are shown of a project's server, and what a chair chooses about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from annotator.core.wording import count, quoted


class Opens(Enum):
    """Whether a chair's exchange makes the server offer the papers of their current round.

    What has been fetched cannot be taken back, so an exchange in the background never does.
    """

    NEVER = auto()
    UNLESS_EARLIER = auto()  # a chair who only looks back at a round does not take everybody there
    ALWAYS = auto()


class Access(Enum):
    OWNER = "Chair, with the database’s own login"
    CHAIR = "Co-chair"
    INVITED = "Invited"
    REVOKED = "Revoked"
    NONE = "Not invited"


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    access: Access

    @property
    def may_connect(self) -> bool:
        return self.access not in (Access.REVOKED, Access.NONE)


@dataclass(frozen=True, slots=True)
class Trial:
    """What testing an address has shown: the `place` in words, and what connecting to it will do."""

    place: str
    findings: Sequence[str]
    warnings: Sequence[str]
    sets_up: bool


@dataclass(frozen=True, slots=True)
class ServerState:
    """How things stood after the last exchange. `url` has no password, and `round` is the name of the open one.

    The current round `awaits_opening` if the server does not offer its papers. `set_aside` describes the rows there
    that cannot be taken, `held_back` counts the changes that it refused, and `unsent` those that have yet to go.
    """

    place: str
    url: str
    is_chair: bool
    round: str
    to_everyone: bool
    hides_authors: bool
    awaits_opening: bool
    set_aside: Sequence[str]
    held_back: int
    unsent: int

    @property
    def offer(self) -> str:
        """What reviewers get, in a sentence."""
        if not self.round:
            return "No round is open on the server, so reviewers get no papers."
        share = _share(self.to_everyone, self.hides_authors)
        return f"The round {quoted(self.round)} is open on the server. Reviewers get {share}."


@dataclass(frozen=True, slots=True)
class Prospect:
    """What reviewers would get if the current `round` were opened now."""

    round: str
    to_everyone: bool
    hides_authors: bool
    # How many everyone would get.
    papers: int

    def __str__(self) -> str:
        share = _share(self.to_everyone, self.hides_authors, f"its {count(self.papers, 'undecided paper')}")
        return f"Everyone who is invited will get {share}."

    @property
    def caveat(self) -> str:
        return "Names that are printed in a PDF, or stand behind a link, stay there." if self.hides_authors else ""


@dataclass(frozen=True, slots=True)
class CopyIdentity:
    """What tells whether an invitation is for a copy. In a whole one, `reviewer` (an id) and `name` are empty."""

    path: Path
    project: str
    reviewer: str
    name: str
    url: str


@dataclass(frozen=True, slots=True)
class Invited:
    """`replaces` is whether an earlier invitation of theirs has stopped working."""

    name: str
    path: Path
    is_chair: bool
    replaces: bool


@dataclass(frozen=True, slots=True)
class InvitationReport:
    invited: Sequence[Invited]
    warnings: Sequence[str]


def _share(to_everyone: bool, hides_authors: bool, every_paper: str = "all its undecided papers") -> str:
    papers = f"{every_paper}, since none is assigned" if to_everyone else "the papers assigned to them"
    return f"{papers}, {'without' if hides_authors else 'with'} the authors’ names"
