"""Reads tags, notes and highlights across the library."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from annotator.core.anchors import Anchor, PdfPage
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.store.clauses import LIBRARY
from annotator.store.declaring.blinding import is_open
from annotator.store.declaring.text_search import phrase
from annotator.store.expressions import CrossJoin, Rows, each, json_list
from annotator.store.kinds import tagging
from annotator.store.kinds.highlight import HIGHLIGHT
from annotator.store.kinds.note import NOTE, note_indexes
from annotator.store.kinds.tag import TAG
from annotator.store.reads import library, names, slots
from annotator.store.tables.derived import name, paper, paper_text
from annotator.store.viewpoint import Viewpoint


class ShownNote(NamedTuple):
    paper: int
    reviewer: str
    text: str
    private: bool


class ShownHighlight(NamedTuple):
    paper: int
    reviewer: str
    is_yours: bool
    highlight: Highlight


def tags_of(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, set[str]]:
    """The names of the tags on those of these papers that have any."""
    tags: dict[int, set[str]] = {}
    parameters = {"papers": json_list(papers), **view.parameters}
    for number, tag in connection.execute(tagging.names_on_wanted_papers(), parameters).all():
        tags.setdefault(number, set()).add(tag)
    return tags


def tag_uses(connection: Connection, view: Viewpoint, enough: int) -> dict[str, int]:
    """How often each tag that the reader can see is used, counted no further than `enough`."""
    rows = connection.execute(_tag_uses(), {"enough": enough, **view.parameters}).all()
    return {tag: uses for tag, uses in rows if uses}


def tagged_with(connection: Connection, view: Viewpoint, tag_id: str) -> Sequence[int]:
    return connection.scalars(tagging.papers_with([tag_id]).distinct(), view.parameters).all()


def open_papers(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> Sequence[int]:
    """Those of the papers on which other people's work shows."""
    given = each(papers)
    return connection.scalars(select(given.c.value).where(is_open(given.c.value)), view.parameters).all()


def notes(connection: Connection, view: Viewpoint) -> list[ShownNote]:
    """Every note that the reader may see, the latest first."""
    rows = NOTE.visible_rows()
    shown = select(rows.c.paper, name.c.name, rows.c.text, rows.c.private).join(name, name.c.id == rows.c.reviewer)
    found = connection.execute(shown.order_by(rows.c.n.desc()), view.parameters).all()
    return [ShownNote(number, reviewer, text, bool(private)) for number, reviewer, text, private in found]


def notes_with_any_word(
    connection: Connection, view: Viewpoint, words: Iterable[str]
) -> Sequence[tuple[str, str, str]]:
    """The id and heading of the paper, and the text, of each such note in the library."""
    match = " OR ".join(map(phrase, words)) or phrase("")
    return connection.execute(_matching_notes(), {"match": match, **view.parameters}).all()


def your_highlights(connection: Connection, view: Viewpoint, number: int) -> list[Highlight]:
    """The oldest comes first. One that was changed in two copies is shown in both forms."""
    distinct = {own.stored: own for own in slots.yours_on_paper(connection, view, HIGHLIGHT, number) if own.stored}
    return [_highlight(connection, view, own.value) for own in distinct.values()]


def highlights_on_paper(connection: Connection, view: Viewpoint, number: int) -> dict[str, list[Highlight]]:
    """Those that the reader may see, by reviewer's name."""
    reviewers, found = names.spellings(connection), dict[str, list[Highlight]]()
    for own in slots.on_paper(connection, view, HIGHLIGHT, number):
        found.setdefault(reviewers.get(own.owner, ""), []).append(_highlight(connection, view, own.value))
    return found


def highlights(connection: Connection, view: Viewpoint) -> list[ShownHighlight]:
    """Every highlight in the library that the reader may see, the oldest first."""
    facts, reviewers = slots.on_all_papers(connection, view, HIGHLIGHT), names.spellings(connection)
    in_library = library.titles(connection, {own.paper for own in facts}, in_library_only=True)
    shown = (own for own in facts if own.paper in in_library and own.owner in reviewers)
    distinct = {(own.paper, reviewers[own.owner], own.stored): own for own in shown}
    return [
        ShownHighlight(
            own.paper, reviewers[own.owner], own.owner in view.you.ids, _highlight(connection, view, own.value)
        )
        for own in distinct.values()
    ]


def _highlight(connection: Connection, view: Viewpoint, value: Mapping[str, Any]) -> Highlight:
    tags = (names.by_id(connection, id_) for id_ in value.get("tags", ()))
    stored = value.get("page")
    page = PdfPage(stored["pdf"], stored["index"], stored.get("label", ""), stored.get("offset", 0)) if stored else None
    return Highlight(
        Anchor(value["quote"], value["before"], value["after"], page),
        value["colour"] if value.get("colour") in COLOURS else COLOURS[0],
        value.get("comment", ""),
        tuple(dict.fromkeys(tag.name for tag in tags if tag and tag.listed)),
        bool(value.get("decides")),
        tuple(question.title for id_ in value.get("questions", ()) if (question := view.fields.by_id(id_))),
    )


@cache
def _tag_uses() -> Rows:
    rows = tagging.TAGGING.visible_rows()
    some_uses = select(rows.c.paper).where(rows.c.tag == name.c.id).limit(bindparam("enough")).correlate(name)
    uses = select(func.count()).select_from(some_uses.subquery()).scalar_subquery()
    return select(name.c.name, uses).where(TAG.is_kind_of(name), name.c.id == name.c.same_as)


@cache
def _matching_notes() -> Rows:
    index, rows = note_indexes.words, NOTE.visible_rows()
    joined = (
        CrossJoin(index, rows, rows.c.n == index.c.rowid)
        .cross_join(paper, (paper.c.n == rows.c.paper) & (paper.c.state == LIBRARY))
        .cross_join(paper_text, paper_text.c.n == paper.c.n)
    )
    return (
        select(paper.c.id, paper_text.c.heading, rows.c.text)
        .select_from(joined)
        .where(index.c.whole.match(bindparam("match")))
        .order_by(paper.c.position)
    )
