"""Turns each word and field of a query into statements: those about a paper's own text, and those of each kind."""

import re
from collections.abc import Callable
from functools import cache, partial

from sqlalchemy import not_, select, union_all

from annotator.core.query import Field, Text
from annotator.store.clauses import id_starts_with
from annotator.store.declaring import scopes, text_search
from annotator.store.declaring.searching import (
    FieldSearch,
    Search,
    Selection,
    by_interval,
    fits_pattern,
    in_interval,
    pattern_containing,
)
from annotator.store.expressions import Query, Rows, constant
from annotator.store.kinds import KINDS
from annotator.store.reads import conflicts, short_ids
from annotator.store.tables.derived import member, paper, paper_text
from annotator.store.viewpoint import Viewpoint

# A word that could be an id is looked for both ways: "probabilistic" is as long as one.
_MAY_BE_ID = re.compile(r"p[a-z2-7]{7,12}")


def selections(leaf: Text | Field, view: Viewpoint) -> list[Selection]:
    """Together these select the papers that a word or a field matches."""
    hides_authors = view.hides_authors
    if isinstance(leaf, Field):
        return [] if hides_authors and leaf.name == "author" else FIELDS[leaf.name](leaf.value)
    found = text_search.search(scopes.WITHOUT_AUTHORS if hides_authors else scopes.PAPERS, leaf)
    for search in _SEARCHES:
        if search.words is not None:
            found += search.words(leaf)
    return found + _search_id(leaf) if _MAY_BE_ID.fullmatch(leaf.text) else found


@cache
def _with_id() -> Query:
    """A short number such as P23 goes before the ids that happen to start like it."""
    called = short_ids.called().subquery()
    by_id = select(member.c.paper).where(id_starts_with(), not_(select(called).exists()))
    return union_all(select(called), by_id)


@cache
def _with_venue() -> Rows:
    return select(paper_text.c.n).where(fits_pattern(paper_text.c.venue))


@cache
def _with_year() -> Rows:
    return select(paper_text.c.n).where(in_interval(paper_text.c.year))


@cache
def _untitled() -> Rows:
    return select(paper_text.c.n).where(paper_text.c.title == constant(""))


@cache
def _merged() -> Rows:
    return select(paper.c.n).where(paper.c.sightings > 1)


def _search_id(value: Text) -> list[Selection]:
    """Any record's id finds its paper, and so do the start of one and a short number."""
    return [Selection(_with_id(), {"id": value.text.lower(), **short_ids.parameters_for(value.text)})]


_OF_THE_PAPER = Search(
    fields={
        "id": _search_id,
        "title": partial(text_search.search, scopes.TITLES),
        "author": partial(text_search.search, scopes.AUTHORS),
        "venue": lambda value: [Selection(_with_venue(), {"pattern": pattern_containing(value.text)})],
        "year": by_interval(_with_year),
        "is": lambda value: [Selection(STATES[value.text]())],
    },
    states={"untitled": _untitled, "merged": _merged, "conflict": conflicts.papers},
)
_SEARCHES = [_OF_THE_PAPER, *(kind.search for kind in KINDS if kind.search)]
FIELDS: dict[str, FieldSearch] = {name: field for search in _SEARCHES for name, field in search.fields.items()}
STATES: dict[str, Callable[[], Query]] = {name: state for search in _SEARCHES for name, state in search.states.items()}
