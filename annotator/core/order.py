"""The orders that papers can be listed in, and that a queue can have."""

from dataclasses import dataclass
from enum import StrEnum


class Order(StrEnum):
    ADDED = "added"
    NEWEST = "newest"
    RELEVANCE = "relevance"
    HEADING = "heading"
    YEAR = "year"
    RATING = "rating"
    MEAN = "mean"
    PREDICTED = "interest"
    INTEREST = PREDICTED  # the name that released programs use


class QueueOrder(StrEnum):
    IMPORTED = "imported"
    RANDOM = "random"
    RELEVANT = "relevant"
    FEWEST = "fewest"


@dataclass(frozen=True, slots=True)
class QueueChoice:
    """One reviewer's, for one round. `interest` describes in words what they are looking for."""

    order: QueueOrder = QueueOrder.IMPORTED
    interest: str = ""
