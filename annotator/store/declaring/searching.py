"""The parts of a search: statements that each select some papers."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Table, bindparam, select

from annotator.core.ids import fold_name
from annotator.core.query import Interval, Text
from annotator.store.expressions import Condition, Query, Rows, Value
from annotator.store.tables.derived import name


@dataclass(frozen=True, slots=True)
class Findings:
    """What a search knows by the time that it comes to a selection."""

    # Given a full-text index and some FTS5 queries, it returns those that find something.
    with_hits: Callable[[Table, Collection[str]], Collection[str]]
    # Counts the papers that the earlier selections of the same word have found.
    papers_so_far: Callable[[], int]


@dataclass(frozen=True, slots=True)
class Selection:
    """`statement` gives one column of paper numbers, which may repeat and may include absent papers.

    Answers are kept by the statement's identity, so build it in a cached function. One that `is_steady` depends on
    the papers' texts alone, and on nobody's work.

    It is passed over while the index in which it looks, if it names one as `only_with`, holds no text. If there is
    `prepare`, the `parameters` only tell answers apart: it gives the real ones, or None if nothing can match.
    """

    statement: Query
    parameters: Mapping[str, object] = field(default_factory=dict)
    is_steady: bool = False
    only_with: Table | None = None
    prepare: Callable[[Findings], Mapping[str, object] | None] | None = None


# Given the value of a field in a query, it returns selections which together have the papers that match.
FieldSearch = Callable[[Any], list[Selection]]


@dataclass(frozen=True)
class Search:
    """What a kind adds to searching: `fields` as in "tag:eeg", `states` as in "is:untagged", and a place for words."""

    fields: Mapping[str, FieldSearch] = field(default_factory=dict)
    states: Mapping[str, Callable[[], Query]] = field(default_factory=dict)
    words: Callable[[Text], list[Selection]] | None = None


def in_interval(value: Value) -> Condition:
    """The condition for a statement that `by_interval` runs."""
    return value.between(bindparam("low"), bindparam("high"))


def by_interval(statement: Callable[[], Query]) -> FieldSearch:
    def search(interval: Interval) -> list[Selection]:
        return [Selection(statement(), {"low": interval.low, "high": interval.high})]

    return search


def named_ids(kind: str, *, listed_only: bool = False) -> Rows:
    """The tags, reviewers or rounds that have the name, for a statement that `by_name` runs."""
    known = name.alias()
    ids = select(known.c.same_as).where(known.c.kind == kind, fits_pattern(known.c.folded))
    return ids.where(known.c.listed) if listed_only else ids


def by_name(statement: Callable[[], Query]) -> FieldSearch:
    def search(value: Text) -> list[Selection]:
        pattern = exact_pattern(fold_name(value.text)) + ("%" if value.prefix else "")
        return [Selection(statement(), {"pattern": pattern})]

    return search


def fits_pattern(value: Value) -> Condition:
    """Whether a value is LIKE the parameter "pattern"."""
    return value.like(bindparam("pattern"), escape="\\")


def exact_pattern(text: str) -> str:
    """The pattern that only this text fits."""
    return text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")


def pattern_containing(text: str) -> str:
    return f"%{exact_pattern(text)}%"
