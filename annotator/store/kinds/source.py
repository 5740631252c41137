"""That a source is part of the project, under the key "import", and whether it is in the "trash"."""

from functools import cache
from typing import Annotated, NotRequired, TypedDict

import msgspec
from sqlalchemy import Text, and_, bindparam, or_, select

from annotator.core import query
from annotator.core.changes import Effect
from annotator.store.clauses import with_shown_sightings
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.searching import Search, Selection, fits_pattern, pattern_containing
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, Shape, Whole
from annotator.store.expressions import CrossJoin, Rows
from annotator.store.tables.derived import member, source_state
from annotator.store.tables.lasting import sighting

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Numbers(TypedDict):
    """The short numbers that an import gave, as `runs` of `core/short_ids.py`.

    Its `turn` is above every turn and every source's rank that its copy had.
    """

    turn: Annotated[int, msgspec.Meta(ge=1, le=10**9)]
    runs: list[tuple[_Count, _Count, _Count]]


class _Import(TypedDict):
    """`rank` gives the order in which the sources were imported. Version 0.1.0 gave no `numbers`."""

    name: str
    rank: Whole
    numbers: NotRequired[Numbers]


def import_value(name: str, rank: int, numbers: Numbers | None) -> _Import:
    return {"name": name, "rank": rank, "numbers": numbers} if numbers else {"name": name, "rank": rank}


@cache
def _from_source() -> Rows:
    """The sources of exactly this name if there are any, and otherwise those whose name has the text."""
    candidate, any_source, seen, wanted = (
        source_state.alias(),
        source_state.alias(),
        sighting.alias(),
        bindparam("source_name", type_=Text),
    )
    is_no_whole_name = wanted.not_in(select(any_source.c.name))
    sources = select(candidate.c.source).where(
        or_(candidate.c.name == wanted, and_(fits_pattern(candidate.c.name), is_no_whole_name))
    )
    return (
        select(member.c.paper)
        .select_from(with_shown_sightings(CrossJoin(seen, member, member.c.record == seen.c.record)))
        .where(sighting.c.source == seen.c.source, seen.c.source.in_(sources))
    )


def _search_source(value: query.Text) -> list[Selection]:
    return [Selection(_from_source(), {"source_name": value.text, "pattern": pattern_containing(value.text)})]


def _tell(past: PastFact) -> str:
    if past.key == "trash":
        return "Moved its source to the trash" if past.value else "Restored its source"
    return f"Imported from {past.value['name']}" if past.value else "Took back an import"


SOURCE: Kind = Kind(
    name="source",
    about=About.SOURCE,
    owned=False,
    value={"import": Shape(_Import), "trash": MARK},
    writer=Writer.TEAM,
    sharing=Sharing(Audience.EVERYONE, only_if=lambda to: to.has_source(to.fact.c.subject)),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.SOURCES,
    effects=Effect.NONE,
    search=Search(fields={"source": _search_source}),
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
