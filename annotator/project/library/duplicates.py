"""Which records are the same paper: what the detector asks and did, and a person's word."""

from dataclasses import dataclass, replace
from itertools import pairwise

from annotator.core.changes import Changed
from annotator.core.duplicates.clusters import Link, clusters
from annotator.core.errors import AnnotatorError
from annotator.core.records import FIELDS, Record
from annotator.core.wording import count, quoted
from annotator.project.context import Gesture, PaperRef, PaperRefs, Subject, resolve
from annotator.store import records
from annotator.store.kinds import Kind
from annotator.store.reads import pairs
from annotator.store.sql import Sql, array

_OF_ONE_PAPER = """:n IN (a.paper, b.paper) AND l.a IN (
    SELECT record FROM member WHERE paper = :n
    UNION SELECT a FROM link WHERE b IN (SELECT record FROM member WHERE paper = :n))"""
_HEADING = "(SELECT heading FROM paper_text WHERE n = (SELECT paper FROM member WHERE id = {}))"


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
        with self._context.database.read() as sql:
            number = None if paper is None else resolve(sql, paper)[0]
            selected = pairs.questions() if number is None else pairs.questions(_OF_ONE_PAPER)
            rows = sql.rows(
                f"""SELECT a.id, b.id, score, reason, {_HEADING.format("a.id")} FROM ({selected}) pair
                JOIN paper a ON a.n = min(pair.a, pair.b) JOIN paper b ON b.n = max(pair.a, pair.b)
                ORDER BY score DESC, a.id, b.id""",
                n=number,
            )
        return [Question(*row) for row in rows]

    def merges(self) -> list[Question]:
        """Each record `b` that went into a paper `a` without asking and is not confirmed; the least sure first."""
        with self._context.database.read() as sql:
            statement = f"SELECT *, {_HEADING.format('a')} FROM ({pairs.MERGES}) ORDER BY score, a, b"
            return [Question(*row) for row in sql.rows(statement)]

    def records(self, paper: PaperRef) -> dict[str, Record]:
        """The paper's records by id, as they were imported."""
        with self._context.reading() as (sql, view):
            rows = sql.rows(
                """SELECT record, id FROM member WHERE live
                AND paper = (SELECT paper FROM member WHERE record = :number) ORDER BY position, id""",
                number=resolve(sql, paper)[0],
            )
            loaded = records.load(sql, (row.record for row in rows))
        hides = view.settings.hides_authors
        return {row.id: replace(loaded[row.record], authors=()) if hides else loaded[row.record] for row in rows}

    def merge(self, papers: PaperRefs) -> Changed:
        """Makes the papers one. Every annotation stays on its own record, so separating loses nothing."""
        with self._context.gesture() as gesture:
            groups = _records(gesture.sql, resolve(gesture.sql, papers))
            everyone = [id_ for group in groups for id_ in group]
            contradicting = gesture.sql.rows(
                """SELECT DISTINCT subject, key FROM head WHERE kind = 'link' AND value = '"different"'
                AND subject IN (SELECT value FROM json_each(:ids)) AND +key IN (SELECT value FROM json_each(:ids))""",
                ids=array(everyone),
            )
            verdicts: dict[tuple[str, str], str | None] = dict.fromkeys(contradicting)
            # Each record is tied in by hand, so that no older link to a third paper can come between.
            _write(gesture, verdicts | (_tied(everyone) if len(groups) > 1 else {}))
            return gesture.commit(f"Merged {count(len(groups), 'paper')}")

    def confirm(self, merge: Question) -> Changed:
        """Takes an automatic merge off the list of `merges`."""
        with self._context.gesture() as gesture:
            _write(gesture, _tied([merge.a, merge.b]))
            return gesture.commit("Confirmed a merge")

    def separate(self, a: str, b: str) -> Changed:
        """Declares two records different for good.

        If they are one paper, `b` leaves and the rest stay together. Where a person had merged the two, `b` takes
        its own copies along.
        """
        with self._context.gesture() as gesture:
            groups = _records(gesture.sql, resolve(gesture.sql, [a, b]))
            a, b = (_record(groups, id_) for id_ in (a, b))
            if a == b:
                raise AnnotatorError(f"{quoted(a)} is named twice; give the ids of two different records.")
            if len(groups) > 1:
                _write(gesture, {_pair(a, b): "different"})
                return gesture.commit("Kept two papers apart")
            copies = _found_with(gesture.sql, b, groups[0])
            leaving = [b] if a in copies else [id_ for id_ in groups[0] if id_ in copies]
            staying = [id_ for id_ in groups[0] if id_ not in leaving]
            apart: dict[tuple[str, str], str | None] = {_pair(x, y): "different" for x in staying for y in leaving}
            _write(gesture, apart | _tied(staying) | _tied(leaving))
            return gesture.commit("Separated a copy from its paper")

    def prefer(self, record: str, field: str) -> Changed:
        """Makes its paper show this record's value of the field, in place of the longest or a correction."""
        if field not in FIELDS:
            raise AnnotatorError(f"A paper has no field {quoted(field)}; choose from {', '.join(FIELDS)}.")
        with self._context.gesture() as gesture:
            numbers = resolve(gesture.sql, record)
            groups = _records(gesture.sql, numbers)
            chosen = _record(groups, record)
            gesture.set_on_papers(Kind.CORRECTION, numbers, None, keys=[field])
            gesture.set_each(Kind.PREFERENCE, [(id_, field, id_ == chosen or None) for id_ in groups[0]])
            return gesture.commit(f"Chose which {field} to show")


def _records(sql: Sql, numbers: list[int]) -> list[list[str]]:
    """The record ids of each distinct paper."""
    groups: dict[int, list[str]] = {}
    for paper, id_ in sql.rows(
        """SELECT paper, id FROM member WHERE paper IN (
            SELECT paper FROM member WHERE record IN (SELECT value FROM json_each(:numbers))) ORDER BY position, id""",
        numbers=array(numbers),
    ):
        groups.setdefault(paper, []).append(id_)
    return list(groups.values())


def _found_with(sql: Sql, record: str, among: list[str]) -> set[str]:
    """The records that the detector alone would have put with this one."""
    rows = sql.rows(
        """SELECT subject, key, json_extract(value, '$.verdict'), json_extract(value, '$.score') FROM head
        WHERE kind = 'match' AND subject IN (SELECT value FROM json_each(:ids))
        AND +key IN (SELECT value FROM json_each(:ids)) AND json_extract(value, '$.verdict') != 'ask'""",
        ids=array(among),
    )
    links = (Link(a, b, verdict == "same", False, score) for a, b, verdict, score in rows)
    return next(group for group in clusters(among, links) if record in group)


def _record(groups: list[list[str]], prefix: str) -> str:
    return next(id_ for group in groups for id_ in group if id_.startswith(prefix.strip().lower()))


def _pair(a: str, b: str) -> tuple[str, str]:
    return min(a, b), max(a, b)


def _tied(ids: list[str]) -> dict[tuple[str, str], str | None]:
    return {_pair(a, b): "same" for a, b in pairwise(ids)}


def _write(gesture: Gesture, verdicts: dict[tuple[str, str], str | None]) -> None:
    gesture.set_each(Kind.LINK, [(a, b, verdict) for (a, b), verdict in verdicts.items()])
