"""Makes the tags, notes and decisions that came with an import the importer's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.records import Work
from annotator.core.wording import count, quoted
from annotator.project.annotating.tags import write_tag
from annotator.project.context import Gesture, checked_name
from annotator.project.reviewing.decisions import write_decision
from annotator.store.kinds import Kind
from annotator.store.sql import array

ByPaper = Mapping[int, Sequence[Work]]


def bring(gesture: Gesture, found: Sequence[tuple[str, Work]]) -> tuple[Changed, list[str]]:
    """`found` pairs a record's id with its work. Nothing that is there is replaced. Also returns warnings."""
    rows = gesture.sql.rows(
        "SELECT id, paper FROM member WHERE live AND id IN (SELECT value FROM json_each(:ids))",
        ids=array(id_ for id_, _ in found),
    )
    papers = {row.id: row.paper for row in rows}
    works: dict[int, list[Work]] = defaultdict(list)
    for id_, work in found:
        if id_ in papers:
            works[papers[id_]].append(work)
    warnings = [*_tags(gesture, works), *_decisions(gesture, works)]
    _notes(gesture, works)
    return gesture.commit(lambda some: f"Brought in earlier work on {some}"), warnings


def _tags(gesture: Gesture, works: ByPaper) -> Iterable[str]:
    tagged: dict[str, tuple[str, set[int]]] = {}
    refused = set()
    for paper, some in works.items():
        for name in (name for work in some for name in work.tags):
            try:
                tagged.setdefault(fold_name(checked_name(Kind.TAG, name)), (name, set()))[1].add(paper)
            except AnnotatorError:
                refused.add(name)
    for name, papers in tagged.values():
        write_tag(gesture, papers, name)
    return [f"Left out {count(len(refused), 'tag')} too long for a name, as {quoted(min(refused))}"] if refused else []


def _notes(gesture: Gesture, works: ByPaper) -> None:
    you = gesture.view.you
    for paper, some in works.items():
        if not (texts := [work.note for work in some if work.note]):
            continue
        present = gesture.sql.column(
            """SELECT DISTINCT json_extract(h.value, '$') FROM member m
            CROSS JOIN head h ON h.kind = 'note' AND h.subject = m.id
            WHERE m.paper = :paper AND h.key = '' AND h.value IS NOT NULL
            AND +h.owner IN (SELECT value FROM json_each(:you)) ORDER BY 1""",
            paper=paper,
            you=array(you.ids),
        )
        new = [text for text in dict.fromkeys(texts) if not any(text in note for note in present)]
        if new:
            gesture.set_on_papers(Kind.NOTE, [paper], "\n\n".join([*present, *new]), owners=you.ids)


def _decisions(gesture: Gesture, works: ByPaper) -> Iterable[str]:
    rows = gesture.sql.rows("SELECT paper, value FROM decision WHERE round = :round", round=gesture.view.round.id)
    decided = {row.paper: row.value for row in rows}
    alike = defaultdict(list)
    disputed = kept = 0
    for paper, some in works.items():
        words = {work.decision for work in some if work.decision}
        if paper in decided:
            kept += bool(words - {decided[paper]})
        elif len(words) > 1 or any(work.disputed for work in some):
            disputed += 1
        elif words:
            alike[words.pop(), max(work.reason for work in some)].append(paper)
    for (word, reason), papers in alike.items():
        write_decision(gesture, papers, word, reason)
    if unknown := sorted({work.unknown for some in works.values() for work in some} - {""}):
        yield f"Brought no decision for {', '.join(map(quoted, unknown[:5]))}; write include, exclude or maybe"
    if disputed:
        yield f"Left {count(disputed, 'paper')} undecided, because the imported decisions disagree"
    if kept:
        yield f"Kept this project’s decision on {count(kept, 'paper')} where the imported one differs"
