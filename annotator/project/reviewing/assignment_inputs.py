"""Everything that bears on who may review what in the current round, read at one moment."""

import json
from collections import defaultdict
from typing import TYPE_CHECKING

from annotator.core.planning.authorship import Authorship
from annotator.core.progress import Progress
from annotator.project.learning import meaning
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import evidence, names, visible
from annotator.store.reads.field_search import BARRED, IN_ROUND
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array

if TYPE_CHECKING:
    from annotator.core.planning.expertise import Expertise


class AssignmentInputs:
    """Papers are numbers and reviewers are ids. `pool` are those who get papers."""

    def __init__(self, sql: Sql, view: Viewpoint, only: list[int] | None = None) -> None:
        """Of the round's papers, or `only` of these."""
        which = IN_ROUND.format("p.n") if only is None else "p.n IN (SELECT value FROM json_each(:only))"
        self._sql = sql
        self.people = {person.id: person for person in names.every(sql, Kind.REVIEWER)}
        assignable = names.properties(sql, Kind.REVIEWER, "assignable")
        self.pool = [id_ for id_ in self.people if assignable.get(id_)]
        self.capacities: dict[str, int] = names.properties(sql, Kind.REVIEWER, "capacity")
        rows = sql.rows(
            f"""SELECT p.n, p.id, heading, authors FROM paper p CROSS JOIN paper_text USING (n)
            WHERE state = {State.LIBRARY} AND {which} ORDER BY position, id""",
            only=array(only or ()),
            **view.parameters,
        )
        self.titles = {number: (id_, heading) for number, id_, heading, _ in rows}
        self.finished = {(paper, who) for paper, who in sql.rows(visible.FINISHED, **view.parameters)}
        held = sql.rows("SELECT paper, reviewer, pinned FROM assignment WHERE round = :round", **view.parameters)
        self.held = {(paper, who): bool(pinned) for paper, who, pinned in held if paper in self.titles}
        self.barred: dict[int, set[str]] = defaultdict(set)
        for paper, who in sql.rows(BARRED):
            self.barred[paper].add(who)
        authorship = Authorship({id_: person.name for id_, person in self.people.items()})
        for number, _, _, authors in rows:
            if authors != "[]" and (found := authorship.among(json.loads(authors))):
                self.barred[number] |= found

    def bids(self) -> dict[tuple[int, str], float]:
        rows = self._sql.rows("SELECT paper, reviewer, value FROM stance WHERE kind = 'bid'")
        return {(paper, who): bid for paper, who, bid in rows}

    def profiles(self) -> list[list[str]]:
        """For each of the pool."""
        stored = names.properties(self._sql, Kind.REVIEWER, "profile")
        return [stored.get(id_, []) for id_ in self.pool]

    def expertise(self, papers: list[int], progress: Progress) -> "Expertise":
        """Of each of the pool. It uses the sentence model, if this computer has one."""
        from annotator.core.planning.expertise import Expertise  # loads SciPy

        embedder, texts = meaning.embedder_if_any(), [" ".join(pair) for pair in evidence.texts(self._sql, papers)]
        return Expertise(texts, self.profiles(), progress, embedder.all if embedder else None)
