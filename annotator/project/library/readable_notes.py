"""Makes a paper's notes whole for a reader who does not have the project."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from annotator.core.anchors import cited
from annotator.core.notes.links import LINK, linked_ids, name_of
from annotator.core.papers import Note, Paper
from annotator.store.connections import Connection
from annotator.store.reads import annotations, library
from annotator.store.reads.annotations import ShownHighlight
from annotator.store.viewpoint import Viewpoint


def with_readable_notes(connection: Connection, view: Viewpoint, papers: Iterable[Paper]) -> Iterator[Paper]:
    """Links to other papers become their names, and each reviewer's highlights follow their note."""
    marked = defaultdict(list)
    for shown in annotations.highlights(connection, view):
        marked[shown.paper].append(shown)
    for paper in papers:
        if not paper.notes and paper.number not in marked:
            yield paper
            continue
        notes = [replace(note, text=_with_names(connection, note.text)) for note in paper.notes]
        for shown in marked.get(paper.number, ()):
            _add_highlight(notes, shown)
        yield replace(paper, notes=tuple(notes))


def _with_names(connection: Connection, note: str) -> str:
    """A label that somebody wrote stays. One that is missing or cut short gives way to the paper's name."""
    if not (ids := linked_ids(note)):
        return note
    numbers = library.papers_by_record_id(connection, ids, live_only=False)
    titles = library.titles(connection, numbers.values())

    def name(link: re.Match[str]) -> str:
        label, title = link[2] or "", titles.get(numbers.get(link[1], 0))
        return name_of(title.heading) if title and (not label or label.endswith("…")) else label or link[1]

    return LINK.sub(name, note)


def _add_highlight(notes: list[Note], shown: ShownHighlight) -> None:
    highlight = shown.highlight
    said = f"Highlight: {cited([highlight.passage], '“”')}" + (f" ({highlight.remarks})" if highlight.remarks else "")
    for place, note in enumerate(notes):
        if note.reviewer == shown.reviewer and not note.private:
            notes[place] = replace(note, text=f"{note.text.rstrip()}\n\n{said}")
            return
    notes.append(Note(shown.reviewer, said, shown.is_yours))
