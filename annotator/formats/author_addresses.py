"""Reads whose addresses belong to which paper: a table of authors, or HotCRP's papers as JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from annotator.formats import roster_rows
from annotator.formats.reading import UnreadableError
from annotator.formats.rosters import paper_id

_ID_KEYS = ("pid", "_id_", "id", "number")
_PEOPLE_KEYS = ("authors", "contacts")


def lines(data: bytes, remark: Callable[[str], object]) -> Iterator[tuple[str, str]]:
    """Yields a paper's id, and a text that has one or more of its addresses."""
    text = roster_rows.text_of(data, "addresses", remark)
    if text and text.opening.lstrip().startswith("["):
        yield from _of_papers("".join(text.lines()))
        return
    for line, row in roster_rows.rows(data, text, ("paper", "email"), remark):
        if row["email"]:
            yield paper_id(row["paper"], line), row["email"]


def _of_papers(text: str) -> Iterator[tuple[str, str]]:
    try:
        papers: list[Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError("is not a readable list of papers in JSON; export it again") from error
    for place, paper in enumerate(papers, 1):
        id_ = next((paper[key] for key in _ID_KEYS if key in paper), None) if isinstance(paper, dict) else None
        if id_ is None:
            raise UnreadableError(f"has no id for its paper number {place:,}; export it again")
        for people in (paper[key] for key in _PEOPLE_KEYS if isinstance(paper.get(key), list)):
            for person in people:
                yield str(id_), str(person.get("email") or "" if isinstance(person, dict) else person)
