"""All notes and highlights together, the links between papers, and a note's earlier versions."""

import json
from collections import defaultdict
from dataclasses import dataclass

from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import linked_ids, without_links
from annotator.core.words import words
from annotator.project.context import PaperRef, Subject, resolve
from annotator.store.derived.tables import State
from annotator.store.kinds import PRIVATE
from annotator.store.reads import evidence, highlights, visible
from annotator.store.sql import array

_RECORDS = "SELECT id FROM member WHERE paper = (SELECT paper FROM member WHERE record = :number)"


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
        return f"“{marked.passage.quote}” {marked.remarks}" if marked else without_links(self.note)


@dataclass(frozen=True, slots=True)
class Version:
    """`time` is ISO 8601 in UTC."""

    time: str
    text: str


class Notebook(Subject):
    def find(self, text: str = "", tag: str | None = None) -> list[Jotting]:
        """Those in which each word of the text starts some word. Papers with the latest notes come first."""
        with self._context.reading() as (sql, view):
            found: dict[int, list[tuple[str, str, bool, Highlight | None]]] = defaultdict(list)
            for paper, name, note, private in sql.rows(
                f"SELECT paper, name, text, private FROM {visible.NOTE} JOIN name ON id = reviewer ORDER BY n DESC",
                **view.parameters,
            ):
                found[paper].append((name, note, bool(private), None))
            for paper, name, _, highlight in highlights.visible(sql, view):
                found[paper].append((name, "", False, highlight))
            tags = evidence.tags_of(sql, view, [*found])
            papers = sql.rows(
                f"""SELECT n, p.id, heading FROM json_each(:papers) j CROSS JOIN paper p ON p.n = j.value
                CROSS JOIN paper_text USING (n) WHERE state = {State.LIBRARY} ORDER BY j.key""",
                papers=array(paper for paper in found if tag is None or tag in tags.get(paper, ())),
            )
        jottings = [
            Jotting(paper, id_, heading, name, frozenset(tags.get(paper, ())), note, private, highlight)
            for paper, id_, heading in papers
            for name, note, private, highlight in found[paper]
        ]
        wanted = [f" {word}" for word in words(text)]
        return [jotting for jotting in jottings if not wanted or _has_all(jotting, wanted)]

    def links_to(self, paper: PaperRef) -> list[tuple[str, str]]:
        """The id and heading of each paper whose notes link to this one, by any of its records' ids."""
        with self._context.reading() as (sql, view):
            ids = sql.column(_RECORDS, number=resolve(sql, paper)[0])
            rows = sql.rows(
                f"""SELECT p.id, heading, x.text FROM note_words w CROSS JOIN {visible.NOTE} x ON x.n = w.rowid
                CROSS JOIN paper p ON p.n = x.paper AND p.state = {State.LIBRARY} CROSS JOIN paper_text t ON t.n = p.n
                WHERE note_words MATCH :match ORDER BY p.position""",
                match=" OR ".join(f'"{id_}"' for id_ in ids) or '""',
                **view.parameters,
            )
        return list({id_: heading for id_, heading, note in rows if linked_ids(note).intersection(ids)}.items())

    def versions(self, paper: PaperRef, *, private: bool = False) -> list[Version]:
        """Every text that your note has had, the latest first."""
        with self._context.reading() as (sql, view):
            rows = sql.rows(
                f"""SELECT max(f.n), c.time, f.value FROM fact f INDEXED BY fact_subject CROSS JOIN change c
                ON c.n = f.change WHERE subject IN ({_RECORDS}) AND kind = 'note' AND key = :key AND value IS NOT NULL
                AND owner IN (SELECT value FROM json_each(:ids)) GROUP BY f.value ORDER BY 1 DESC""",
                number=resolve(sql, paper)[0],
                key=PRIVATE if private else "",
                ids=array(view.you.ids),
            )
        return [Version(time, json.loads(value)) for _, time, value in rows]


def _has_all(jotting: Jotting, wanted: list[str]) -> bool:
    text = " " + " ".join(words(f"{jotting.text} {jotting.heading}"))
    return all(word in text for word in wanted)
