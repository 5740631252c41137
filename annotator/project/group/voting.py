"""Ballots going out and coming back, and the tally."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.tally import Place, tallied
from annotator.core.ids import fold_name
from annotator.core.rounds import Round
from annotator.core.wording import quoted
from annotator.project.context import Context, Gesture, Subject, checked_name
from annotator.project.group.shortlists import required_view
from annotator.project.library.exports import Exports
from annotator.project.library.inputs import Input
from annotator.project.reviewing.bids import Lookup, read_input
from annotator.project.reviewing.statistics import visible_ratings
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import names, papers, totals
from annotator.store.reads.field_search import STATES
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

if TYPE_CHECKING:
    from annotator.formats.ballots import Vote

_LONGEST_BALLOT = 1000
_PROJECT_DIGITS = 8


@dataclass(frozen=True, slots=True)
class Tally:
    """`titles` gives each paper its id and heading. `cast` counts the votes of every member, also under blinding."""

    round: Round
    places: Sequence[Place]
    titles: Mapping[int, tuple[str, str]]
    cast: Mapping[str, int]

    @property
    def silent(self) -> list[str]:
        return [name for name, votes in self.cast.items() if not votes]


def tally_of(sql: Sql, view: Viewpoint) -> Tally:
    """Of the shortlist's papers that are yet to be discussed. Members are those who were added, or have voted."""
    rows = sql.rows(
        f"""SELECT n, p.id, heading FROM membership CROSS JOIN paper p ON p.n = paper CROSS JOIN paper_text USING (n)
        WHERE round = :round AND state = {State.LIBRARY} AND n NOT IN ({STATES["discussed"]})
        ORDER BY position, p.id""",
        round=view.round.id,
    )
    votes, cast = visible_ratings(sql, view), totals.rated(sql, view)
    added = names.properties(sql, Kind.REVIEWER, "assignable")
    return Tally(
        view.settings,
        tallied({row.n: votes.get(row.n, {}) for row in rows}, view.scale),
        {number: (id_, heading) for number, id_, heading in rows},
        {p.name: cast.get(p.id, 0) for p in names.every(sql, Kind.REVIEWER) if added.get(p.id, p.id in cast)},
    )


class Voting(Subject):
    def __init__(self, context: Context, exports: Exports) -> None:
        super().__init__(context)
        self._exports = exports

    def tally(self) -> Tally:
        with self._context.reading() as (sql, view):
            return tally_of(sql, required_view(self._context, sql, view))

    def save_ballot(self, path: str | Path) -> int:
        """One HTML file for every member. It holds nobody's votes or notes. Counts its papers."""
        from annotator.formats import ballots

        with self._context.reading() as (sql, view):
            view = required_view(self._context, sql, view)
            tally = tally_of(sql, view)
            if not 0 < len(tally.titles) <= _LONGEST_BALLOT:
                raise AnnotatorError(
                    f"{view.round.name} has {len(tally.titles):,} papers; a ballot takes 1 to {_LONGEST_BALLOT:,}."
                )
            listed = papers.load(sql, view, [*tally.titles])
        title = f"{self._context.database.path.stem}: {view.round.name}"
        token = f"{self._context.id[:_PROJECT_DIGITS]}-{view.round.id}"
        page = ballots.page(title, token, view.settings, [*tally.cast], [listed[number] for number in tally.titles])
        self._exports.save_bytes(path, page.encode(), (".html",))
        return len(listed)

    def import_ballots(self, inputs: Iterable[Input]) -> Changed:
        """All of them or none. A vote replaces its member's earlier one; of several here, the latest counts."""
        from annotator.formats import ballots

        votes = [(item.name, vote) for item in inputs for vote in read_input(item, ballots.votes)]
        with self._context.gesture() as gesture:
            lookup, said, voters = Lookup(gesture.sql), {}, dict[str, str]()
            usual = required_view(self._context, gesture.sql, gesture.view).round.id
            for source, vote in sorted(votes, key=lambda pair: pair[1].time):
                try:
                    round_ = self._round_of(vote, gesture.view) or usual
                    point = gesture.view.scale_of(round_).read(vote.rating) if vote.rating else None
                    voters.setdefault(fold_name(vote.reviewer), checked_name(Kind.REVIEWER, vote.reviewer))
                    said[round_, fold_name(vote.reviewer), lookup.paper(vote.paper)] = point
                except AnnotatorError as error:
                    raise AnnotatorError(f"{source}, line {vote.line:,}: {error}") from error
            _write(gesture, said, voters)
            return gesture.commit(f"Counted the votes of {', '.join(voters.values())}")

    def _round_of(self, vote: "Vote", view: Viewpoint) -> str:
        project, _, round_ = vote.ballot.partition("-")
        if vote.ballot and project != self._context.id[:_PROJECT_DIGITS]:
            raise AnnotatorError("this ballot is for another project; open that one, or send a ballot from this.")
        if vote.ballot and round_ not in view.rounds:
            raise AnnotatorError(f"the ballot {quoted(vote.ballot)} is for no shortlist here; ask for it again.")
        return round_


def _write(gesture: Gesture, said: Mapping[tuple[str, str, int], int | None], voters: Mapping[str, str]) -> None:
    """A vote that stands already is left alone, with its comment."""
    people = {key: gesture.named(Kind.REVIEWER, name) for key, name in voters.items()}
    for person in people.values():
        if not person.listed:
            gesture.set_property(Kind.REVIEWER, person, "assignable", True)
    standing = "SELECT value FROM rating WHERE (paper, round, reviewer) = (:paper, :round, :who)"
    alike = defaultdict(list)
    for (round_, voter, paper), point in said.items():
        if gesture.sql.column(standing, paper=paper, round=round_, who=people[voter].id) != [point]:
            alike[round_, voter, point].append(paper)
    for (round_, voter, point), numbers in alike.items():
        rating = None if point is None else {"value": point}
        gesture.set_on_papers(Kind.RATING, numbers, rating, keys=[round_], owners=people[voter].ids)
