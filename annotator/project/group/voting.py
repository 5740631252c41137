"""Ballots going out and coming back, and the tally."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.tally import Place, tallied
from annotator.core.handouts import HandedPaper, Handout, Medium
from annotator.core.ids import fold_name
from annotator.core.namesakes import near_misses
from annotator.core.rounds import Round
from annotator.core.wording import count, quoted
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.group import votes
from annotator.project.group.shortlists import required_view
from annotator.project.library.exports import Exports
from annotator.project.library.inputs import Input
from annotator.project.references import PaperRefs, checked_name
from annotator.project.reviewing.rosters import Lookup, read_input
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import group, library, names, papers, ratings, rounds
from annotator.store.viewpoint import Viewpoint

if TYPE_CHECKING:
    from annotator.formats.votes import Vote

_LONGEST_BALLOT = 1000
_PROJECT_DIGITS = 8
_COUNTED = "times of counted votes"

# A round's id, a voter's folded name, and a paper.
Slot = tuple[str, str, int]


@dataclass(frozen=True, slots=True)
class Tally:
    """`titles` gives each paper its id and heading. `cast` counts the votes of every member, also under blinding.

    The papers that have been `discussed` keep their places.
    """

    round: Round
    places: Sequence[Place]
    titles: Mapping[int, tuple[str, str]]
    cast: Mapping[str, int]
    discussed: Collection[int] = frozenset()

    @property
    def waiting(self) -> list[int]:
        """The papers that are yet to be discussed, in the order in which they were imported."""
        return [paper for paper in self.titles if paper not in self.discussed]

    @property
    def silent(self) -> list[str]:
        return [name for name, number in self.cast.items() if not number]


def tally_of(connection: Connection, view: Viewpoint) -> Tally:
    """Members are those who were added, or have voted."""
    titles = library.titles(connection, group.on_shortlist(connection, view.round.id))
    points, cast = votes.by_paper(connection, view), votes.cast(connection, view)
    added = names.properties(connection, REVIEWER, "assignable")
    members = [person for person in names.every(connection, REVIEWER) if added.get(person.id, person.id in cast)]
    return Tally(
        view.settings,
        tallied({paper: points.get(paper, {}) for paper in titles}, view.scale),
        titles,
        {member.name: cast.get(member.id, 0) for member in members},
        group.discussed(connection).intersection(titles),
    )


class Voting(Subject):
    def __init__(self, context: Context, exports: Exports) -> None:
        super().__init__(context)
        self._exports = exports

    def tally(self) -> Tally:
        with self._context.reading() as (connection, view):
            return tally_of(connection, required_view(self._context, connection, view))

    def left_to_vote_on(self) -> list[int]:
        """The shortlist's papers that have no vote of yours and have not been discussed."""
        with self._context.reading() as (connection, view):
            view = required_view(self._context, connection, view)
            done = votes.papers_you_voted_on(connection, view) | group.discussed(connection)
            return [paper for paper in group.on_shortlist(connection, view.round.id) if paper not in done]

    def take_back_ballot(self, papers: PaperRefs) -> Changed:
        """Takes back what your ballot says of these papers, so that your own ratings of them count."""
        with self._context.gesture() as gesture:
            term = required_view(self._context, gesture.connection, gesture.view).round
            gesture.set_on_papers(RATING, gesture.numbers(papers), None, keys=term.ids)
            return gesture.commit(lambda some: f"Took back your ballot for {some}")

    def save_ballot(self, path: str | Path) -> int:
        """Writes one HTML file for every member, with nobody's votes or notes. Returns how many papers it has."""
        from annotator.formats.handouts import page

        with self._context.reading() as (connection, view):
            view = required_view(self._context, connection, view)
            tally = tally_of(connection, view)
            if not 0 < len(tally.waiting) <= _LONGEST_BALLOT:
                raise AnnotatorError(
                    f"{view.round.name} has {len(tally.waiting):,} papers; a ballot takes 1 to {_LONGEST_BALLOT:,}."
                )
            listed = papers.load(connection, view, tally.waiting)
        title = f"{self._context.database.path.stem}: {view.round.name}"
        token = f"{self._context.id[:_PROJECT_DIGITS]}-{view.round.id}"
        in_order = [HandedPaper(listed[number]) for number in tally.waiting]
        ballot = Handout(title, token, view.settings, view.fields, in_order, members=[*tally.cast])
        self._exports.save_bytes(path, page.write(ballot), (Medium.PAGE,))
        return len(listed)

    @staticmethod
    def voters_in(inputs: Iterable[Input]) -> list[str]:
        """The names on these ballots, as they were typed."""
        return list(dict.fromkeys(vote.reviewer for _, vote in _read_votes(inputs, [])))

    def import_ballots(self, inputs: Iterable[Input], meant: Mapping[str, str] | None = None) -> Changed:
        """Counts all of the ballots or none. A vote replaces its member's earlier one, unless that is the later.

        `meant` gives the member for a name that was typed otherwise. A near miss that it lacks is remarked on.
        """
        remarks: list[str] = []
        returned = [
            (source, replace(vote, reviewer=(meant or {}).get(vote.reviewer, vote.reviewer)))
            for source, vote in _read_votes(inputs, remarks)
        ]
        with self._context.gesture() as gesture:
            lookup, points = Lookup(gesture.connection), {}
            voters: dict[str, str] = {}
            times: dict[Slot, str] = {}
            usual = required_view(self._context, gesture.connection, gesture.view).round.id
            every = rounds.settings_by_id(gesture.connection, undone_too=True)  # votes bring an undone one back
            for source, vote in sorted(returned, key=lambda pair: pair[1].time):
                try:
                    round_ = self._round_of(vote, every) or usual
                    point = every[round_].scale.read(vote.rating) if vote.rating else None
                    voters.setdefault(fold_name(vote.reviewer), checked_name(REVIEWER, vote.reviewer))
                    slot = round_, fold_name(vote.reviewer), lookup.paper(vote.paper)
                    points[slot], times[slot] = point, vote.time
                except AnnotatorError as error:
                    raise AnnotatorError(f"{source}, line {vote.line:,}: {error}") from error
            if meant is None:
                known = [person.name for person in names.every(gesture.connection, REVIEWER) if person.listed]
                remarks += [
                    f"{quoted(voter)} counts as a new member. If that is {close[0]}, undo this and correct the name."
                    for voter in voters.values()
                    if (close := near_misses(voter, known))
                ]
            remarks += _drop_outdated(gesture.connection, points, times)
            _write(gesture, points, voters, every)
            changed = gesture.commit(f"Counted the votes of {', '.join(voters.values())}")
            return replace(changed, remarks=tuple(remarks))

    def _round_of(self, vote: "Vote", every: Collection[str]) -> str:
        project, _, round_ = vote.ballot.partition("-")
        if vote.ballot and project != self._context.id[:_PROJECT_DIGITS]:
            raise AnnotatorError("this ballot is for another project; open that one, or send a ballot from this.")
        if vote.ballot and round_ not in every:
            raise AnnotatorError(f"the ballot {quoted(vote.ballot)} is for no shortlist here; ask for it again.")
        return round_


def _read_votes(inputs: Iterable[Input], remarks: list[str]) -> list[tuple[str, "Vote"]]:
    """Each vote, after the name of its file."""
    from annotator.formats.votes import read

    return [(item.name, vote) for item in inputs for vote in read_input(item, read, remarks)]


def _drop_outdated(connection: Connection, points: dict[Slot, int | None], times: Mapping[Slot, str]) -> list[str]:
    """Takes out each vote that is older than one which this copy has counted, and which still stands. Says so."""
    counted, outdated = local.get(connection, _COUNTED, {}), 0
    for slot, time in times.items():
        (round_, voter, paper), key = slot, " ".join(map(str, slot))
        later, point = counted.get(key, ("", None))
        person = names.by_name(connection, REVIEWER, voter) if "" < time < later else None
        if person and ratings.stands_alone(connection, paper, round_, person.id, point):
            outdated += points.pop(slot) != point
        else:
            counted[key] = time, points[slot]
    local.put(connection, _COUNTED, counted)
    return [f"Left out {count(outdated, 'vote')} that a later ballot has changed."] if outdated else []


def _write(
    gesture: Gesture,
    points: Mapping[Slot, int | None],
    voters: Mapping[str, str],
    every: Mapping[str, Round],
) -> None:
    """A vote that stands already is left alone, with its comment."""
    people = {key: gesture.find_or_create(REVIEWER, name) for key, name in voters.items()}
    for person in people.values():
        if not person.listed:
            gesture.set_property(REVIEWER, person, "assignable", True)
    alike = defaultdict(list)
    for (round_, voter, paper), point in points.items():
        if not ratings.stands_alone(gesture.connection, paper, round_, people[voter].id, point):
            alike[round_, voter, point].append(paper)
    for (round_, voter, point), numbers in alike.items():
        rating = None if point is None else rating_value(point, every[round_].scale)
        gesture.set_on_papers(RATING, numbers, rating, keys=[round_], owners=people[voter].ids)
