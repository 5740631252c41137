"""A paper as one reviewer sees it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from annotator.core.discussion import Comment, Summary
from annotator.core.fields.definitions import FieldDefinition, Value
from annotator.core.pdfs.attachments import Attachment
from annotator.core.records import Record
from annotator.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Sighting:
    """One copy of a paper: which record it is, and where it was met. `position` counts from 1."""

    record: str
    source: str
    source_heading: str
    source_id: str
    position: int
    extra: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Note:
    reviewer: str
    text: str
    yours: bool
    private: bool = False


class Absence(StrEnum):
    """Why a rating, an answer or a value is kept but counts as absent."""

    CONFLICT = "in conflict"
    OFF_SCALE = "on another scale"
    INTEREST = "conflict of interest"
    CHANGED = "its field has changed"


@dataclass(frozen=True, slots=True)
class Rating:
    """`value` is spelled on the scale that it was given on. One of the current round `counts`, unless it is absent."""

    reviewer: str
    round: str
    value: int | str
    point: int
    comment: str
    time: str
    yours: bool
    current: bool
    conflict: bool
    absence: Absence | None = None

    @property
    def counts(self) -> bool:
        return self.current and self.absence is None


@dataclass(frozen=True, slots=True)
class FieldValue:
    """The value of one of your own fields, or a question's final value. One that no longer fits is as it was given."""

    field: FieldDefinition
    value: Value
    absence: Absence | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """One reviewer's answer to a question. It `is_open` if blinding hides nobody else's."""

    field: FieldDefinition
    value: Value
    reviewer: str
    round: str
    yours: bool
    is_open: bool
    absence: Absence | None = None


@dataclass(frozen=True, slots=True)
class Assignment:
    reviewer: str
    round: str
    current: bool
    done: bool


@dataclass(frozen=True, slots=True)
class OtherReport:
    """Another paper that reports the same study."""

    id: str
    heading: str
    year: int | None


@dataclass(frozen=True, slots=True)
class Paper:
    """`number` stands for the paper in this file only; `id` does in every copy, and so does `short_id`, to be said.

    `fields` are as imported or corrected. `heading` and `text` are what the reader shows, as plain text.
    `decision` is that of the latest round that has one, which `decided_in` names, and `round_decision` the current
    round's. A paper has no `decision` while it is `awaiting` that of a stage. `conflicts_of_interest` names the
    reviewers who have one. A paper that is `not_retrieved_by` anyone has no `decision` either, and awaits none.
    `outcome` is the name that its round gives the `decision`, if any, and `round_outcome` that of `round_decision`.
    `comments` are its thread, the oldest first, and `lead` is who writes its summary in the current round.
    """

    number: int
    id: str
    heading: str
    text: str
    fields: Record
    trashed: bool
    sightings: tuple[Sighting, ...] = ()
    tags: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    ratings: tuple[Rating, ...] = ()
    assignments: tuple[Assignment, ...] = ()
    decision: Decision | None = None
    reason: str = ""
    conflicts: tuple[str, ...] = ()
    round_decision: Decision | None = None
    round_reason: str = ""
    your_bid: float = 0
    declined: tuple[str, ...] = ()
    conflicts_of_interest: tuple[str, ...] = ()
    discussed: bool = False
    decided_in: str = ""
    awaiting: str = ""
    not_retrieved_by: tuple[str, ...] = ()
    other_reports: tuple[OtherReport, ...] = ()
    own_values: tuple[FieldValue, ...] = ()
    final_values: tuple[FieldValue, ...] = ()
    answers: tuple[Answer, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    linked_pdfs: tuple[Attachment, ...] = ()
    short_id: str = ""
    outcome: str = ""
    round_outcome: str = ""
    comments: tuple[Comment, ...] = ()
    summaries: tuple[Summary, ...] = ()
    lead: str = ""
    you_lead: bool = False

    @property
    def pdfs(self) -> tuple[Attachment, ...]:
        """The project's, and then those that you have only linked."""
        return self.attachments + self.linked_pdfs

    @property
    def interested(self) -> tuple[str, ...]:
        """The name by which released programs know `conflicts_of_interest`."""
        return self.conflicts_of_interest

    @property
    def your_rating(self) -> Rating | None:
        return next((rating for rating in self.ratings if rating.yours and rating.counts), None)

    @property
    def points(self) -> list[int]:
        """The ratings that count."""
        return [rating.point for rating in self.ratings if rating.counts]

    @property
    def mean(self) -> float | None:
        return sum(points) / len(points) if (points := self.points) else None
