"""What the reviewers of a paper say to each other, and the summary that comes of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Comment:
    """One entry of a paper's thread. Its `id` is the same in every copy, and `time` is ISO 8601 in UTC.

    It is `current` if it was written in the reader's round.
    """

    id: str
    reviewer: str
    text: str
    time: str
    yours: bool
    round: str
    current: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """What the lead reviewer or the chair makes of a paper's reviews. It is written for the authors to read."""

    reviewer: str
    text: str
    yours: bool
    round: str
    current: bool
