"""The counts of papers that the sidebar and the status line show."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from annotator.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Totals:
    """`asked` counts the papers that you are asked to rate in this round, and `waiting` the unrated of those.

    `duplicates` counts pairs, and `lacking` the reviews that were planned for and that nobody has. The
    `awaiting` papers have yet to be decided by a stage. `bids` counts yours, and `votes` your ratings in a three-way
    round. The full texts of the `not_retrieved` could not be had. `without_pdf` counts the papers of a full-text stage
    whose PDF is still wanted.

    In a round that names outcomes, `outcomes` counts the papers that are known by each, and `without_outcome` those
    that have a plain decision. `round_outcomes` counts what this round gave, which is what its quotas are about.
    """

    papers: int
    in_round: int = 0
    lacking: int = 0
    trashed: int = 0
    asked: int = 0
    waiting: int = 0
    rated: int = 0
    disputed: int = 0
    duplicates: int = 0
    has_merges: bool = False
    conflicts: int = 0
    discussed: int = 0
    awaiting: int = 0
    bids: int = 0
    votes: Mapping[Decision, int] = field(default_factory=lambda: dict.fromkeys(Decision, 0))
    decided: Mapping[Decision, int] = field(default_factory=lambda: dict.fromkeys(Decision, 0))
    not_retrieved: int = 0
    without_pdf: int = 0
    outcomes: Mapping[str, int] = field(default_factory=dict)
    without_outcome: Mapping[Decision, int] = field(default_factory=dict)
    round_outcomes: Mapping[str, int] = field(default_factory=dict)
