"""The orders that papers can be listed in."""

from enum import StrEnum


class Order(StrEnum):
    ADDED = "added"
    NEWEST = "newest"
    RELEVANCE = "relevance"
    HEADING = "heading"
    YEAR = "year"
    RATING = "rating"
    MEAN = "mean"
