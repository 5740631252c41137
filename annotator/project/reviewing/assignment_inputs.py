"""Everything that bears on who may review what in the current round, read at one moment."""

from collections import defaultdict
from typing import TYPE_CHECKING

from annotator.core.planning.authorship import Authorship
from annotator.core.progress import Progress
from annotator.project.context import Context
from annotator.project.learning import meaning
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import assignments, library, names, ratings

if TYPE_CHECKING:
    from annotator.core.planning.expertise import Expertise


class AssignmentInputs:
    """Papers are numbers and reviewers are ids. Make and use it inside one transaction.

    `pool` are the reviewers who get papers. `assigned` says of each pair of a paper and a reviewer whether it is
    pinned, `finished` are the pairs that have a rating, and `barred` says who may not have each paper.
    """

    def __init__(self, context: Context, only: list[int] | None = None) -> None:
        """Reads the round's papers, or `only` these."""
        self._database = context.database
        with context.reading() as (connection, view):
            self.people = {person.id: person for person in names.every(connection, REVIEWER)}
            assignable = names.properties(connection, REVIEWER, "assignable")
            self.capacities: dict[str, int] = names.properties(connection, REVIEWER, "capacity")
            papers = assignments.candidates(connection, view, only)
            self.finished = ratings.finished(connection, view)
            assigned = assignments.pinned_by_pair(connection, view)
            barred_pairs = assignments.barred_pairs(connection)
        self.pool = [id_ for id_ in self.people if assignable.get(id_)]
        self.titles = {paper.number: library.Title(paper.id, paper.heading) for paper in papers}
        self.assigned = {(paper, who): pinned for (paper, who), pinned in assigned.items() if paper in self.titles}
        self.barred: dict[int, set[str]] = defaultdict(set)
        for number, reviewer in barred_pairs:
            self.barred[number].add(reviewer)
        authorship = Authorship({id_: person.name for id_, person in self.people.items()})
        for paper in papers:
            if paper.authors and (authors := authorship.among(paper.authors)):
                self.barred[paper.number] |= authors

    def bids(self) -> dict[tuple[int, str], float]:
        with self._database.single() as connection:
            return assignments.bids(connection)

    def profiles(self) -> list[list[str]]:
        """The texts that show what each reviewer of the pool knows."""
        with self._database.single() as connection:
            stored = names.properties(connection, REVIEWER, "profile")
        return [stored.get(id_, []) for id_ in self.pool]

    def expertise(self, papers: list[int], progress: Progress) -> "Expertise":
        """How well each reviewer of the pool knows each paper. It uses the sentence model, if this computer has one."""
        from annotator.core.planning.expertise import Expertise  # loads SciPy

        texts = [f"{title} {text}" for title, text in library.texts(self._database, papers)]
        embedder = meaning.embedder_if_any()
        return Expertise(texts, self.profiles(), progress, embedder.all if embedder else None)
