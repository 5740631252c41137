"""Passages that a reviewer has marked in an abstract or a PDF."""

import json
from collections.abc import Iterable, Sequence

from annotator.core.anchors import Anchor, PdfPage
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import content_id, fold_name
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.core.wording import quoted
from annotator.project.annotating.tags import write_tag
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, resolve_one
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.highlight import HIGHLIGHT
from annotator.store.reads import annotations, library, slots


class Highlights(Subject):
    def yours(self, paper: PaperRef) -> list[Highlight]:
        with self._context.reading() as (connection, view):
            return annotations.your_highlights(connection, view, resolve_one(connection, paper))

    def of_others(self, paper: PaperRef) -> list[tuple[str, Highlight]]:
        """Those that blinding lets you see, each after its reviewer's name."""
        with self._context.reading() as (connection, view):
            by_name = annotations.highlights_on_paper(connection, view, resolve_one(connection, paper))
        return [(name, own) for name, theirs in by_name.items() if name != view.you.name for own in theirs]

    def add(self, paper: PaperRef, highlight: Highlight | Anchor) -> Changed:
        """Takes the place of yours on the same passage. The paper gets the tags that it is evidence for."""
        return self.add_each(paper, [Highlight(highlight) if isinstance(highlight, Anchor) else highlight])

    def add_each(self, paper: PaperRef, highlights: Sequence[Highlight], in_place_of: Iterable[Anchor] = ()) -> Changed:
        """Adds several as one step, as the parts of a passage that runs over pages are. They may replace others."""
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(paper)
            for passage in set(in_place_of) - {highlight.passage for highlight in highlights}:
                _write(gesture, numbers, passage, None)
            for highlight in highlights:
                _write(gesture, numbers, highlight.passage, _value(gesture, numbers, highlight))
            return gesture.commit("Highlighted a passage")

    def remove(self, paper: PaperRef, passages: Iterable[Anchor]) -> Changed:
        with self._context.gesture() as gesture:
            for passage in set(passages):
                _write(gesture, gesture.numbers(paper), passage, None)
            return gesture.commit("Removed a highlight")


def _value(gesture: Gesture, papers: list[int], highlight: Highlight) -> dict[str, object]:
    """Also gives the papers the tags that it names."""
    if highlight.colour not in COLOURS:
        raise AnnotatorError(f"{quoted(highlight.colour)} is no highlight’s colour; choose {', '.join(COLOURS)}.")
    passage, page = highlight.passage, highlight.passage.page
    tags = {fold_name(tag): tag for tag in highlight.tags}.values()
    details = {
        "page": page and {"pdf": page.digest, "index": page.index, "label": page.label, "offset": page.offset},
        "colour": highlight.colour,
        "comment": highlight.comment.replace("\0", "").strip(),
        "tags": [write_tag(gesture, papers, tag) for tag in tags],
        "decides": bool(highlight.decides),
        "questions": [gesture.view.fields.existing(title).id for title in dict.fromkeys(highlight.questions)],
    }
    words: dict[str, object] = {"quote": passage.quote, "before": passage.before, "after": passage.after}
    return words | {key: detail for key, detail in details.items() if detail}


def _write(gesture: Gesture, papers: list[int], passage: Anchor, value: object) -> None:
    place = [passage.page.digest, passage.page.index] if passage.page else []
    key = content_id("h", json.dumps([passage.quote, passage.before, passage.after, *place]).encode())
    if value is not None and passage.page and (record := _record_for(gesture, papers[0], passage.page, key)):
        gesture.set(HIGHLIGHT, record, key, value)
    else:
        gesture.set_on_papers(HIGHLIGHT, papers, value, keys=[key])


def _record_for(gesture: Gesture, paper: int, page: PdfPage, key: str) -> str | None:
    """A new highlight goes on the record that has its PDF, so that the two stay together if a merge is undone."""
    connection, view = gesture.connection, gesture.view
    if any(own.key == key and own.stored for own in slots.yours_on_paper(connection, view, HIGHLIGHT, paper)):
        return None
    records = [own.record for own in slots.on_paper(connection, view, ATTACHMENT, paper) if own.key == page.digest]
    return min(library.papers_by_record_id(connection, records, live_only=True), default=None)
