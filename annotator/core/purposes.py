"""What a project is used for, and the words that go with each use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from annotator.core.rounds import Round
from annotator.core.verdicts import Decision


class Purpose(StrEnum):
    READING = "reading"
    GROUP = "group"
    REVIEW = "review"
    COMMITTEE = "committee"

    @property
    def has_reviewers(self) -> bool:
        """Whether papers are handed out in rounds, and decided from the ratings."""
        return self in (Purpose.REVIEW, Purpose.COMMITTEE)

    @property
    def words(self) -> "Words":
        return _WORDS[self]


_SCREENING = {Decision.INCLUDE: "Include", Decision.MAYBE: "Maybe", Decision.EXCLUDE: "Exclude"}
_SCREENED = {Decision.INCLUDE: "Included", Decision.MAYBE: "Maybe", Decision.EXCLUDE: "Excluded"}
_ACCEPTING = {Decision.INCLUDE: "Accept", Decision.MAYBE: "Maybe", Decision.EXCLUDE: "Reject"}
_ACCEPTED = {Decision.INCLUDE: "Accepted", Decision.MAYBE: "Maybe", Decision.EXCLUDE: "Rejected"}


@dataclass(frozen=True, slots=True)
class Words:
    """`to_decide` has the word on each decision's button, and `decided` the word for a paper that has it."""

    title: str
    person: str
    leader: str
    to_decide: Mapping[Decision, str] = field(default_factory=lambda: _SCREENING)
    decided: Mapping[Decision, str] = field(default_factory=lambda: _SCREENED)

    @property
    def people(self) -> str:
        """As a title."""
        return f"{self.person.capitalize()}s"


_WORDS = {
    Purpose.READING: Words("Reading and notes", "reader", "owner"),
    Purpose.GROUP: Words("Reading group", "member", "organiser"),
    Purpose.REVIEW: Words("Literature review", "screener", "lead"),
    Purpose.COMMITTEE: Words("Committee", "reviewer", "chair", _ACCEPTING, _ACCEPTED),
}


def fitting_purpose(rounds: Sequence[Round], *, has_reviewers: bool, has_assignments: bool) -> Purpose:
    """The purpose of a project for which nobody has chosen one. `has_reviewers` is about people added by name."""
    passes = [round_ for round_ in rounds if not round_.is_shortlist]
    if any(round_.scale.three_way for round_ in passes):
        return Purpose.REVIEW
    if has_assignments:
        return Purpose.COMMITTEE
    if len(passes) < len(rounds):
        return Purpose.GROUP
    if has_reviewers:
        return Purpose.COMMITTEE
    is_set_up = len(passes) > 1 or any(round_.criteria or round_.reasons or round_.blind for round_ in passes)
    return Purpose.REVIEW if is_set_up else Purpose.READING
