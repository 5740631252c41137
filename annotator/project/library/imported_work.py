"""Makes the tags, notes and decisions that came with an import the importer's own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.records import Work
from annotator.core.verdicts import Decision
from annotator.core.wording import count, quoted
from annotator.project.annotating.tags import write_tag
from annotator.project.gestures import Gesture
from annotator.project.references import checked_name
from annotator.store.kinds.decision import DECISION, decision_value
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.tag import TAG
from annotator.store.reads import decisions, library, slots

ByPaper = Mapping[int, Sequence[Work]]


def adopt(gesture: Gesture, found: Sequence[tuple[str, Work]]) -> tuple[Changed, list[str]]:
    """`found` pairs a record's id with its work. Nothing that is there is replaced. Also returns warnings."""
    papers = library.papers_by_record_id(gesture.connection, (id_ for id_, _ in found), live_only=True)
    works: dict[int, list[Work]] = defaultdict(list)
    for id_, work in found:
        if id_ in papers:
            works[papers[id_]].append(work)
    warnings = [*_write_tags(gesture, works), *_write_decisions(gesture, works)]
    _write_notes(gesture, works)
    return gesture.commit(lambda some: f"Brought in earlier work on {some}"), warnings


def _write_tags(gesture: Gesture, works: ByPaper) -> list[str]:
    """Returns warnings. A tag keeps the first spelling in which it is met."""
    spellings: dict[str, str] = {}
    tagged, refused = defaultdict(set), set()
    for paper, own in works.items():
        for name in (name for work in own for name in work.tags):
            try:
                folded = fold_name(checked_name(TAG, name))
            except AnnotatorError:
                refused.add(name)
                continue
            tagged[spellings.setdefault(folded, name)].add(paper)
    for name, papers in tagged.items():
        write_tag(gesture, papers, name)
    if not refused:
        return []
    return [f"Left out {count(len(refused), 'tag')} too long for a name, as {quoted(min(refused))}"]


def _write_notes(gesture: Gesture, works: ByPaper) -> None:
    """An imported note is added below yours, unless that has its text already."""
    for paper, own in works.items():
        texts = dict.fromkeys(work.note for work in own if work.note)
        if not texts:
            continue
        facts = slots.yours_on_paper(gesture.connection, gesture.view, NOTE, paper)
        present = sorted({fact.value for fact in facts if fact.key == "" and fact.stored is not None})
        new = [text for text in texts if not any(text in note for note in present)]
        if new:
            gesture.set_on_papers(NOTE, [paper], "\n\n".join([*present, *new]))


def _write_decisions(gesture: Gesture, works: ByPaper) -> list[str]:
    """Returns warnings."""
    decided = decisions.also_in_conflict(gesture.connection, gesture.view)
    alike = defaultdict(list)
    disputed = kept = 0
    for paper, own in works.items():
        words = {work.decision for work in own if work.decision}
        if paper in decided:
            if words - {decided[paper]}:
                kept += 1
        elif len(words) > 1 or any(work.disputed for work in own):
            disputed += 1
        elif words:
            alike[words.pop(), max(work.reason for work in own)].append(paper)
    unexplained = alike.pop((Decision.EXCLUDE, ""), []) if gesture.view.settings.full_text else []
    for (word, reason), papers in alike.items():
        gesture.set_on_papers(DECISION, papers, decision_value(word, reason), keys=gesture.view.round.ids)
    warnings = []
    if unknown := sorted({work.unknown for own in works.values() for work in own if work.unknown}):
        warnings.append(
            f"Brought no decision for {', '.join(map(quoted, unknown[:5]))}; write include, exclude or maybe"
        )
    if unexplained:
        warnings.append(
            f"Left {count(len(unexplained), 'paper')} undecided, as an exclusion needs a reason in this stage"
        )
    if disputed:
        warnings.append(f"Left {count(disputed, 'paper')} undecided, because the imported decisions disagree")
    if kept:
        warnings.append(f"Kept this project’s decision on {count(kept, 'paper')} where the imported one differs")
    return warnings
