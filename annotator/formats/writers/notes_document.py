"""The notes and highlights on papers, as one Markdown document."""

from collections.abc import Iterable
from typing import TextIO

from annotator.core.notes.markdown import defused, escaped
from annotator.core.papers import Note, Paper
from annotator.formats.writers.citations import citation


def write(stream: TextIO, title: str, papers: Iterable[Paper]) -> int:
    """Leaves out the papers that have no notes, and counts the others."""
    stream.write(f"# {escaped(title)}\n")
    written = 0
    for paper in papers:
        if paper.notes:
            tags = f"Tags: {escaped(', '.join(paper.tags))}" if paper.tags else ""
            credit = escaped(citation(paper)) if paper.fields.title else ""
            blocks = [f"## {escaped(paper.heading)}", credit, tags, *map(_note, paper.notes)]
            stream.writelines(f"\n{block}\n" for block in blocks if block)
            written += 1
    return written


def _note(note: Note) -> str:
    whose = "Private note" if note.private else "" if note.yours else escaped(note.reviewer)
    return (f"**{whose}:**\n\n" if whose else "") + defused(note.text.strip())
