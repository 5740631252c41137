"""Which records are the same paper: what the detector asks and did, and a person's word."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from annotator.core.changes import Changed
from annotator.core.duplicates.clusters import clusters
from annotator.core.errors import AnnotatorError
from annotator.core.records import FIELDS, Record
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, PaperRefs, resolve_one
from annotator.store.connections import Connection
from annotator.store.kinds.correction import CORRECTION
from annotator.store.kinds.link import LINK
from annotator.store.kinds.preference import PREFERENCE
from annotator.store.reads import duplicates, library, short_ids

# What a person says of pairs of records: "same", "different", or None to withdraw their word.
_Verdicts = dict[tuple[str, str], str | None]


@dataclass(frozen=True, slots=True)
class Question:
    """Two papers or records, by id, that may be the same. `heading` is the first one's."""

    a: str
    b: str
    score: float
    reason: str
    heading: str = ""


class Duplicates(Subject):
    def questions(self, paper: PaperRef | None = None) -> list[Question]:
        """The pairs that wait for a person, the most likely first; all of them, or one paper's."""
        with self._context.database.read() as connection:
            number = None if paper is None else resolve_one(connection, paper)
            return [Question(*pair) for pair in duplicates.questions(connection, number)]

    def merges(self) -> list[Question]:
        """Each record `b` that went into a paper `a` without asking and is not confirmed; the least sure first."""
        with self._context.database.read() as connection:
            return [Question(*pair) for pair in duplicates.unconfirmed_merges(connection)]

    def records(self, paper: PaperRef) -> dict[str, Record]:
        """The paper's records by id, as they were imported."""
        with self._context.reading() as (connection, view):
            records = library.records_of(connection, resolve_one(connection, paper))
        if view.hides_authors:
            return {id_: replace(record, authors=()) for id_, record in records.items()}
        return records

    def merge(self, papers: PaperRefs) -> Changed:
        """Makes the papers one. Every annotation stays on its own record, so separating loses nothing."""
        with self._context.gesture() as gesture:
            groups = _record_groups(gesture, papers)
            everyone = [id_ for group in groups for id_ in group]
            verdicts: _Verdicts = dict.fromkeys(duplicates.declared_different(gesture.connection, everyone))
            if len(groups) > 1:
                # Each record is tied in by hand, so that no older link to a third paper can come between.
                verdicts |= _chain_as_same(everyone)
            _write(gesture, verdicts)
            return gesture.commit(f"Merged {count(len(groups), 'paper')}")

    def confirm(self, merge: Question) -> Changed:
        """Takes an automatic merge off the list of `merges`."""
        with self._context.gesture() as gesture:
            _write(gesture, _chain_as_same([merge.a, merge.b]))
            return gesture.commit("Confirmed a merge")

    def separate(self, a: str, b: str) -> Changed:
        """Declares two records different for good.

        If they are one paper, `b` leaves and the rest stay together. Where a person had merged the two, `b` takes
        its own copies along.
        """
        with self._context.gesture() as gesture:
            were_one = len(_record_groups(gesture, [a, b])) == 1
            write_separation(gesture, a, b)
            return gesture.commit("Separated a copy from its paper" if were_one else "Kept two papers apart")

    def prefer(self, record: str, field: str) -> Changed:
        """Makes its paper show this record's value of the field, in place of the longest or a correction."""
        if field not in FIELDS:
            raise AnnotatorError(f"A paper has no field {quoted(field)}; choose from {', '.join(FIELDS)}.")
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(record)
            groups = _record_groups(gesture, numbers)
            chosen = _whole_id(gesture, groups, record)
            gesture.set_on_papers(CORRECTION, numbers, None, keys=[field])
            gesture.set_each(PREFERENCE, [(id_, field, True if id_ == chosen else None) for id_ in groups[0]])
            return gesture.commit(f"Chose which {field} to show")


def write_separation(gesture: Gesture, a: str, b: str) -> tuple[str, str]:
    """Does the work of `Duplicates.separate`, and returns the whole ids of the two records."""
    groups = _record_groups(gesture, [a, b])
    a, b = (_whole_id(gesture, groups, id_) for id_ in (a, b))
    if a == b:
        raise AnnotatorError(f"{quoted(a)} is named twice; give the ids of two different records.")
    if len(groups) > 1:
        _write(gesture, {_pair(a, b): "different"})
        return a, b
    copies = _detected_copies(gesture.connection, b, groups[0])
    leaving = [b] if a in copies else [id_ for id_ in groups[0] if id_ in copies]
    staying = [id_ for id_ in groups[0] if id_ not in leaving]
    apart: _Verdicts = {_pair(x, y): "different" for x in staying for y in leaving}
    _write(gesture, apart | _chain_as_same(staying) | _chain_as_same(leaving))
    return a, b


def keep_apart(gesture: Gesture, papers: Collection[int]) -> None:
    """Answers "different" to the questions that are open between any two of these papers."""
    ids = {title.id for title in library.titles(gesture.connection, papers).values()}
    asked = (pair for paper in papers for pair in duplicates.questions(gesture.connection, paper))
    _write(gesture, {_pair(a, b): "different" for a, b, *_ in asked if {a, b} <= ids})


def _record_groups(gesture: Gesture, papers: PaperRefs) -> list[list[str]]:
    """The record ids of each distinct paper."""
    return list(library.record_ids_by_paper(gesture.connection, gesture.numbers(papers)).values())


def _detected_copies(connection: Connection, record: str, among: list[str]) -> set[str]:
    """The records that the detector alone would have put with this one."""
    return next(group for group in clusters(among, duplicates.detector_links(connection, among)) if record in group)


def _whole_id(gesture: Gesture, groups: list[list[str]], given: str) -> str:
    """The record that was `given` by its short number, or by the start of its id."""
    start = short_ids.record_called(gesture.connection, given) or given.strip().lower()
    return next(id_ for group in groups for id_ in group if id_.startswith(start))


def _pair(a: str, b: str) -> tuple[str, str]:
    return min(a, b), max(a, b)


def _chain_as_same(ids: list[str]) -> _Verdicts:
    return {_pair(a, b): "same" for a, b in pairwise(ids)}


def _write(gesture: Gesture, verdicts: _Verdicts) -> None:
    gesture.set_each(LINK, [(a, b, verdict) for (a, b), verdict in verdicts.items()])
