"""Passages that a reviewer has marked in an abstract."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from annotator.core.anchors import Anchor
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import content_id, fold_name
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.core.wording import quoted
from annotator.project.annotating.tags import write_tag
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, resolve_one
from annotator.store.kinds.highlight import HIGHLIGHT
from annotator.store.reads import annotations


class Highlights(Subject):
    def yours(self, paper: PaperRef) -> list[Highlight]:
        with self._context.reading() as (connection, view):
            return annotations.your_highlights(connection, view, resolve_one(connection, paper))

    def add(self, paper: PaperRef, highlight: Highlight | Anchor) -> Changed:
        """Takes the place of yours on the same passage. The paper gets the tags that it is evidence for."""
        highlight = Highlight(highlight) if isinstance(highlight, Anchor) else highlight
        if highlight.colour not in COLOURS:
            raise AnnotatorError(f"{quoted(highlight.colour)} is no highlight’s colour; choose {', '.join(COLOURS)}.")
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(paper)
            tags = {fold_name(tag): tag for tag in highlight.tags}.values()
            details = {
                "colour": highlight.colour,
                "comment": highlight.comment.replace("\0", "").strip(),
                "tags": [write_tag(gesture, numbers, tag) for tag in tags],
                "decides": bool(highlight.decides),
                "questions": [gesture.view.fields.existing(title).id for title in dict.fromkeys(highlight.questions)],
            }
            value = asdict(highlight.passage) | {key: detail for key, detail in details.items() if detail}
            _write(gesture, numbers, highlight.passage, value)
            return gesture.commit("Highlighted a passage")

    def remove(self, paper: PaperRef, passages: Iterable[Anchor]) -> Changed:
        with self._context.gesture() as gesture:
            for passage in set(passages):
                _write(gesture, gesture.numbers(paper), passage, None)
            return gesture.commit("Removed a highlight")


def _write(gesture: Gesture, papers: list[int], passage: Anchor, value: object) -> None:
    key = content_id("h", json.dumps([passage.quote, passage.before, passage.after]).encode())
    gesture.set_on_papers(HIGHLIGHT, papers, value, keys=[key])
