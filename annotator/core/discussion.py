"""What the reviewers of a paper say to each other, and the summary that comes of it."""

import secrets
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# The boxes that a draft can be for, besides a comment that is being edited. No comment's id has a space.
NEW_COMMENT = "new comment"
THE_SUMMARY = "the summary"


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


@dataclass(frozen=True, slots=True)
class News:
    """What others have said of a paper since the reader last looked: whose reviews and summaries, and which comments.

    A comment is named by its author and its id. `latest` stands for all of it when it is marked as seen.
    """

    reviews: frozenset[str] = frozenset()
    summaries: frozenset[str] = frozenset()
    comments: frozenset[tuple[str, str]] = frozenset()
    latest: int = 0

    def __len__(self) -> int:
        return len(self.reviews) + len(self.summaries) + len(self.comments)

    def __or__(self, other: "News") -> "News":
        parts = self.reviews | other.reviews, self.summaries | other.summaries, self.comments | other.comments
        return News(*parts, max(self.latest, other.latest))


@dataclass(frozen=True, slots=True)
class Draft:
    """Text that was typed and not posted. Its `box` is `NEW_COMMENT`, `THE_SUMMARY`, or the id of a comment to edit."""

    paper: int
    box: str
    text: str


def new_comment_id() -> str:
    """It starts with the time, so that comments which were written within one second stay in their order."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(2)}"


def spread_leads(possible: Mapping[int, Sequence[str]], chosen: Mapping[int, str]) -> dict[int, str]:
    """Picks one of the `possible` people for each paper that has no lead, so that each leads about as many.

    The papers with the least choice go first. Then a paper is handed on wherever that evens two people's loads.
    """
    loads = Counter(lead for paper, lead in chosen.items() if paper in possible)
    picked: dict[int, str] = {}
    for paper in sorted((paper for paper in possible if paper not in chosen), key=lambda paper: len(possible[paper])):
        picked[paper] = min(possible[paper], key=loads.__getitem__)
        loads[picked[paper]] += 1
    has_moved = True
    while has_moved:
        has_moved = False
        for paper, lead in picked.items():
            lightest = min(possible[paper], key=loads.__getitem__)
            if loads[lightest] + 1 < loads[lead]:
                loads.update({lightest: 1, lead: -1})
                picked[paper], has_moved = lightest, True
    return picked
