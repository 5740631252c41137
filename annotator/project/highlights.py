"""Passages that a reviewer has marked in an abstract."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from annotator.core.anchors import Anchor
from annotator.core.ids import content_id
from annotator.project.context import PaperRef, Subject, resolve
from annotator.store.facts import Changed
from annotator.store.kinds import Kind
from annotator.store.sql import array


class Highlights(Subject):
    def yours(self, paper: PaperRef) -> list[Anchor]:
        with self._context.reading() as (sql, view):
            stored = sql.column(
                """SELECT DISTINCT h.value FROM member m CROSS JOIN head h ON h.kind = 'highlight' AND h.subject = m.id
                WHERE m.paper = (SELECT paper FROM member WHERE record = :number) AND h.value IS NOT NULL
                AND +h.owner IN (SELECT value FROM json_each(:you)) ORDER BY h.value""",
                number=resolve(sql, paper)[0],
                you=array(view.you.ids),
            )
        return [Anchor(value["quote"], value["before"], value["after"]) for value in map(json.loads, stored)]

    def add(self, paper: PaperRef, passage: Anchor) -> Changed:
        return self._write(paper, [(passage, asdict(passage))], "Highlighted a passage")

    def remove(self, paper: PaperRef, passages: Iterable[Anchor]) -> Changed:
        return self._write(paper, [(passage, None) for passage in passages], "Removed a highlight")

    def _write(self, paper: PaperRef, values: Iterable[tuple[Anchor, object]], label: str) -> Changed:
        with self._context.gesture() as gesture:
            numbers = resolve(gesture.sql, paper)
            for passage, value in values:
                key = content_id("h", json.dumps([passage.quote, passage.before, passage.after]).encode())
                gesture.set_on_papers(Kind.HIGHLIGHT, numbers, value, keys=[key], owners=gesture.view.you.ids)
            return gesture.commit(label)
