"""The counts of papers that the sidebar and the status line show."""

from collections.abc import Mapping
from dataclasses import dataclass

from annotator.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Totals:
    """`asked` counts the papers that you are asked to rate in this round, and `waiting` the unrated of those.

    `duplicates` counts pairs, and `lacking` the reviews that were planned for and that nobody has.
    """

    papers: int
    in_round: int
    lacking: int
    trashed: int
    asked: int
    waiting: int
    rated: int
    disputed: int
    duplicates: int
    has_merges: bool
    conflicts: int
    discussed: int
    decided: Mapping[Decision, int]
