"""The kinds of fact. A kind never changes its meaning; docs/architecture.md lists their slots."""

import json
from enum import StrEnum


class Kind(StrEnum):
    PROJECT = "project"
    REVIEWER = "reviewer"
    ROUND = "round"
    TAG = "tag"
    SEARCH = "search"
    SOURCE = "source"
    MATCH = "match"
    LINK = "link"
    CORRECTION = "correction"
    PREFERENCE = "preference"
    TRASH = "trash"
    TAGGING = "tagging"
    NOTE = "note"
    HIGHLIGHT = "highlight"
    RATING = "rating"
    DECISION = "decision"
    ASSIGNMENT = "assignment"
    SKIP = "skip"
    MEMBERSHIP = "membership"
    BID = "bid"
    DECLINE = "decline"
    INTEREST = "interest"
    QUEUE = "queue"
    TURN = "turn"
    PICK = "pick"
    MEETING = "meeting"
    PDF = "pdf"


# The value of an assignment that was made by hand.
PINNED = "pinned"
# The key of a note that never leaves its copy.
PRIVATE = "private"
NAMED = frozenset({Kind.REVIEWER, Kind.ROUND, Kind.TAG, Kind.SEARCH})
LINKS = frozenset({Kind.MATCH, Kind.LINK})
# Somebody's work: a record that has any of it stays when its source is taken away.
WORK = frozenset({Kind.CORRECTION, Kind.TAGGING, Kind.NOTE, Kind.HIGHLIGHT, Kind.RATING, Kind.DECISION, Kind.MEETING})

_encoder = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def encode(value: object) -> str | None:
    """A fact's value in its one spelling, so that equal values are equal text. None deletes."""
    return None if value is None else _encoder.encode(value)
