"""That a reviewer has put a tag on a paper. The key is the tag."""

from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import Any

from sqlalchemy import Index, Integer, Text, not_, select

from annotator.core.changes import Effect
from annotator.core.wording import quoted
from annotator.store.clauses import is_wanted, papers_except, present_id
from annotator.store.declaring import text_search
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.scopes import own_scope
from annotator.store.declaring.searching import Search, by_name, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Query, Rows, among
from annotator.store.kinds.tag import TAG, tag_indexes
from annotator.store.tables.derived import derived_table, name
from annotator.store.viewpoint import Viewpoint

_table = derived_table("tagging", {"paper": Integer, "tag": Text, "reviewer": Text}, {}, Index("tagging_tag", "tag"))


def _rows() -> Query:
    facts = TAGGING.standing_on_stale_papers()
    return select(facts.c.paper, present_id(facts.c.key).label("tag"), facts.c.reviewer)


def papers_with(tags: Rows | list[str]) -> Rows:
    """Selects the papers on which the reader can see one of these tags."""
    rows = TAGGING.visible_rows()
    return select(rows.c.paper).where(rows.c.tag.in_(tags))


def papers_in_use_of(tag_ids: Collection[str], *, except_by: Collection[str]) -> Rows:
    """Selects the papers on which somebody else has put one of these tags. Use it only to keep their work."""
    tags = select(name.c.same_as).where(among(name.c.id, tag_ids))
    return select(_table.c.paper).where(_table.c.tag.in_(tags), not_(among(_table.c.reviewer, except_by)))


@cache
def _with_tag() -> Rows:
    return papers_with(named_ids(TAG.name))


@cache
def _untagged() -> Rows:
    return papers_except(select(TAGGING.visible_rows().c.paper))


def _papers_of_hits(hits: Rows) -> Rows:
    indexed = tag_indexes.words.alias()
    return papers_with(select(indexed.c.tag).where(indexed.c.rowid.in_(hits)))


_search_words = partial(text_search.search, own_scope(tag_indexes, _papers_of_hits))


@cache
def names_on_wanted_papers() -> Query:
    rows = TAGGING.visible_rows()
    return (
        select(rows.c.paper, name.c.name)
        .distinct()
        .join_from(rows, name, name.c.id == rows.c.tag)
        .where(is_wanted(rows.c.paper))
        .order_by(name.c.name)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"tags": tuple([tag for _, tag in rows])}


def _tell(past: PastFact) -> str:
    return f"Tagged {quoted(past.named)}" if past.value else f"Removed the tag {quoted(past.named)}"


TAGGING: Kind = Kind(
    name="tagging",
    about=About.RECORD,
    owned=True,
    value=MARK,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, key_column="tag"),
    effects=Effect.TAGS,
    search=Search(fields={"tag": by_name(_with_tag)}, states={"untagged": _untagged}, words=_search_words),
    paper_part=PaperPart(names_on_wanted_papers, _read),
    export_columns={"tags": lambda paper: "; ".join(paper.tags)},
    noun="tag",
    history=_tell,
)
