"""All notes and highlights together, the links between papers, and a note's earlier versions."""

from dataclasses import dataclass
from typing import Any

from annotator.core.anchors import cited
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import linked_ids, without_links
from annotator.core.query.word_starts import WordStarts
from annotator.project.context import Subject
from annotator.project.references import PaperRef, resolve, resolve_one
from annotator.store.kinds.note import NOTE, PRIVATE
from annotator.store.reads import annotations, library, slots


@dataclass(frozen=True, slots=True)
class Jotting:
    """A note, or else a `highlight`. `tags` are those of its paper."""

    paper: int
    id: str
    heading: str
    reviewer: str
    tags: frozenset[str]
    note: str = ""
    private: bool = False
    highlight: Highlight | None = None

    @property
    def text(self) -> str:
        marked = self.highlight
        return f"{cited([marked.passage], '“”')} {marked.remarks}" if marked else without_links(self.note)


@dataclass(frozen=True, slots=True)
class Version:
    """`time` is ISO 8601 in UTC."""

    time: str
    text: str


class Notebook(Subject):
    def find(self, text: str = "", tag: str | None = None) -> list[Jotting]:
        """Those in which each word of the text starts some word. Papers with the latest notes come first."""
        with self._context.reading() as (connection, view):
            notes, highlights = annotations.notes(connection, view), annotations.highlights(connection, view)
            papers = list(dict.fromkeys([note.paper for note in notes] + [marked.paper for marked in highlights]))
            tags = annotations.tags_of(connection, view, papers)
            if tag is not None:
                papers = [paper for paper in papers if tag in tags.get(paper, ())]
            titles = library.titles(connection, papers, in_library_only=True)
        by_paper: dict[int, list[Jotting]] = {paper: [] for paper in titles}

        def add(paper: int, reviewer: str, **content: Any) -> None:
            if paper in titles:
                by_paper[paper].append(
                    Jotting(paper, *titles[paper], reviewer, frozenset(tags.get(paper, ())), **content)
                )

        for note in notes:
            add(note.paper, note.reviewer, note=note.text, private=note.private)
        for marked in highlights:
            add(marked.paper, marked.reviewer, highlight=marked.highlight)
        jottings, wanted = [jotting for own in by_paper.values() for jotting in own], WordStarts(text)
        return [own for own in jottings if wanted.are_in(f"{own.text}. {own.heading}")] if text else jottings

    def links_to(self, paper: PaperRef) -> list[tuple[str, str]]:
        """The id and heading of each paper whose notes link to this one, by any of its records' ids."""
        with self._context.reading() as (connection, view):
            groups = library.record_ids_by_paper(connection, resolve(connection, paper))
            ids = [id_ for group in groups.values() for id_ in group]
            notes = annotations.notes_with_any_word(connection, view, ids)
        return list({id_: heading for id_, heading, note in notes if linked_ids(note).intersection(ids)}.items())

    def versions(self, paper: PaperRef, *, private: bool = False) -> list[Version]:
        """Every text that your note has had, the latest first."""
        with self._context.reading() as (connection, view):
            number, key = resolve_one(connection, paper), PRIVATE if private else ""
            return [Version(time, text) for time, text in slots.your_past_values(connection, view, NOTE, number, key)]
