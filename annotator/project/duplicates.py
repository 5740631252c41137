"""A person's word on which records are the same paper."""

from dataclasses import dataclass
from itertools import pairwise

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count, quoted
from annotator.project.context import Gesture, PaperRef, PaperRefs, Subject, resolve
from annotator.store.facts import Changed
from annotator.store.kinds import Kind
from annotator.store.reads.field_search import questions
from annotator.store.sql import Sql, array

_OF_ONE_PAPER = """:n IN (a.paper, b.paper) AND l.a IN (
    SELECT record FROM member WHERE paper = :n
    UNION SELECT a FROM link WHERE b IN (SELECT record FROM member WHERE paper = :n))"""


@dataclass(frozen=True, slots=True)
class Question:
    """Two papers, by id, that may be the same."""

    a: str
    b: str
    score: float
    reason: str


class Duplicates(Subject):
    def questions(self, paper: PaperRef | None = None) -> list[Question]:
        """The pairs that wait for a person, the most alike first; all of them, or one paper's."""
        with self._context.database.read() as sql:
            number = None if paper is None else resolve(sql, paper)[0]
            pairs = questions() if number is None else questions(_OF_ONE_PAPER)
            rows = sql.rows(
                f"""SELECT a.id, b.id, score, reason FROM ({pairs}) pair
                JOIN paper a ON a.n = pair.a JOIN paper b ON b.n = pair.b ORDER BY score DESC, a.id, b.id""",
                n=number,
            )
        return [Question(*row) for row in rows]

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
            if len(groups) > 1:
                # Each record is tied in by hand, so that no older link to a third paper can come between.
                verdicts |= {_pair(a, b): "same" for a, b in pairwise(everyone)}
            _write(gesture, verdicts)
            return gesture.commit(f"Merged {count(len(groups), 'paper')}")

    def separate(self, a: str, b: str) -> Changed:
        """Declares two records different for good. If they are one paper, `b` leaves and the rest stay together."""
        with self._context.gesture() as gesture:
            groups = _records(gesture.sql, resolve(gesture.sql, [a, b]))
            a, b = (_record(groups, id_) for id_ in (a, b))
            if a == b:
                raise AnnotatorError(f"{quoted(a)} is named twice; give the ids of two different records.")
            staying = [id_ for id_ in groups[0] if id_ != b] if len(groups) == 1 else [a]
            verdicts: dict[tuple[str, str], str | None] = {_pair(id_, b): "different" for id_ in staying}
            _write(gesture, verdicts | {_pair(x, y): "same" for x, y in pairwise(staying)})
            return gesture.commit("Separated a copy from its paper" if len(groups) == 1 else "Kept two papers apart")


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


def _record(groups: list[list[str]], prefix: str) -> str:
    return next(id_ for group in groups for id_ in group if id_.startswith(prefix.strip().lower()))


def _pair(a: str, b: str) -> tuple[str, str]:
    return min(a, b), max(a, b)


def _write(gesture: Gesture, verdicts: dict[tuple[str, str], str | None]) -> None:
    gesture.set_each(Kind.LINK, [(a, b, verdict) for (a, b), verdict in verdicts.items()])
