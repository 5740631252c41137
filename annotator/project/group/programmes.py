"""The papers that are picked from a shortlist, and their reserves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.programme import Candidates, picked
from annotator.core.group.tally import wishes
from annotator.core.wording import count
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.group.shortlists import required_view
from annotator.project.group.voting import Tally, tally_of
from annotator.project.references import PaperRef
from annotator.store.connections import Connection
from annotator.store.kinds.meeting import MEETING
from annotator.store.kinds.pick import PICK
from annotator.store.reads import library, slots
from annotator.store.viewpoint import Viewpoint

# Of a longer shortlist, only so many of the best are considered.
_MOST_CANDIDATES = 200
MOST_PICKED = 60


class Pick(StrEnum):
    """Picking again keeps what is `PINNED`."""

    PICKED = "picked"
    PINNED = "pinned"
    RESERVE = "reserve"


@dataclass(frozen=True, slots=True)
class Programme:
    tally: Tally
    picks: Mapping[int, Pick]

    @property
    def chosen(self) -> list[int]:
        """The best liked first, discussed or not."""
        return [p.paper for p in self.tally.places if self.picks.get(p.paper) in (Pick.PICKED, Pick.PINNED)]

    @property
    def upcoming(self) -> list[int]:
        return [paper for paper in self.chosen if paper not in self.tally.discussed]

    @property
    def disappointed(self) -> list[str]:
        """The members who got none of the papers that they wanted most."""
        wanted = wishes(self.tally.places, self.tally.round.scale)
        return [name for name, papers in wanted.items() if papers.isdisjoint(self.chosen)]


def programme_of(connection: Connection, view: Viewpoint) -> Programme:
    tally = tally_of(connection, view)
    values: dict[int, str] = {}
    for fact in slots.on_all_papers(connection, view, PICK, view.round.id):
        values[fact.paper] = min(fact.value, values.get(fact.paper, fact.value))  # every copy settles a conflict alike
    known = {paper: value for paper, value in sorted(values.items()) if paper in tally.titles and value in tuple(Pick)}
    return Programme(tally, {paper: Pick(value) for paper, value in known.items()})


class Programmes(Subject):
    def current(self, term: str | None = None) -> Programme:
        """That of the shortlist, or of the term of this name."""
        with self._context.reading() as (connection, view):
            return programme_of(connection, required_view(self._context, connection, view, term))

    def topics(self, papers: Sequence[int], number: int) -> dict[int, str]:
        """Groups just these papers, and gives each the name of its group."""
        from annotator.core.learning import clustering, phrases  # loads SciPy

        papers = papers[:_MOST_CANDIDATES]
        texts = [f"{title}. {text}" for title, text in library.texts(self._context.database, papers)]
        groups = clustering.grouped(clustering.subjects(texts), number).tolist() if papers else []
        members = [[text for text, own in zip(texts, groups, strict=True) if own == g] for g in sorted({*groups})]
        names = [", ".join(found) or f"topic {at}" for at, found in enumerate(phrases.names(members, 2), 1)]
        return {paper: names[group] for paper, group in zip(papers, groups, strict=True)}

    def pick(self, size: int, reserves: int = 2) -> Changed:
        if not 0 < size <= MOST_PICKED or not 0 <= reserves <= MOST_PICKED:
            raise AnnotatorError(
                f"A programme has 1 to {MOST_PICKED} papers, and as many reserves; give other numbers."
            )
        with self._context.gesture() as gesture:
            view = required_view(self._context, gesture.connection, gesture.view)
            programme, scale = programme_of(gesture.connection, view), view.scale
            discussed = programme.tally.discussed  # they keep whatever place they had
            earlier = {paper: pick for paper, pick in programme.picks.items() if paper not in discussed}
            pinned = [paper for paper, pick in earlier.items() if pick is Pick.PINNED]
            _require_pickable(programme, view, len(pinned), size)
            waiting = [place for place in programme.tally.places if place.paper not in discussed]
            places = sorted(waiting, key=lambda place: place.paper not in pinned)[:_MOST_CANDIDATES]
            liking = {place.paper: (place.score - scale.low) / (scale.high - scale.low) for place in places}
            chosen, spare = picked(
                Candidates(liking, self.topics([*liking], size), wishes(places, scale)), size, reserves, pinned
            )
            picks = dict.fromkeys(chosen, Pick.PICKED) | dict.fromkeys(spare, Pick.RESERVE)
            _write(gesture, view, dict.fromkeys(earlier) | picks | dict.fromkeys(pinned, Pick.PINNED))
            return gesture.commit(f"Picked {count(len(chosen), 'paper')} and {count(len(spare), 'reserve')}")

    def pin(self, paper: PaperRef, *, pinned: bool = True) -> Changed:
        with self._context.gesture() as gesture:
            view, programme, (number,) = self._programme_with(gesture, paper)
            if pinned or programme.picks.get(number) is Pick.PINNED:
                _write(gesture, view, {number: Pick.PINNED if pinned else Pick.PICKED})
            return gesture.commit("Pinned a paper" if pinned else "Unpinned a paper")

    def swap(self, leaving: PaperRef, coming: PaperRef) -> Changed:
        """The one that comes is pinned, and takes over any date and presenter. The other becomes a reserve."""
        with self._context.gesture() as gesture:
            view, programme, (leaver, comer) = self._programme_with(gesture, leaving, coming)
            if leaver not in programme.chosen or comer in programme.chosen:
                raise AnnotatorError("A swap needs a paper of the programme and then one outside it; choose those.")
            _write(gesture, view, {leaver: Pick.RESERVE, comer: Pick.PINNED})
            facts = slots.on_all_papers(gesture.connection, view, MEETING)
            handed_over = {
                own.key: own.value for own in facts if own.paper == leaver and own.key in ("when", "presenter")
            }
            for key, value in handed_over.items():
                gesture.set_on_papers(MEETING, [comer], value, keys=[key])
                gesture.set_on_papers(MEETING, [leaver], None, keys=[key])
            return gesture.commit("Swapped a paper of the programme")

    def _programme_with(self, gesture: Gesture, *papers: PaperRef) -> tuple[Viewpoint, Programme, list[int]]:
        view = required_view(self._context, gesture.connection, gesture.view)
        programme, numbers = programme_of(gesture.connection, view), gesture.numbers(papers)
        if any(number not in programme.tally.waiting for number in numbers):
            raise AnnotatorError(f"That paper is not waiting on {view.round.name}; nominate it first.")
        return view, programme, numbers


def _require_pickable(programme: Programme, view: Viewpoint, pinned: int, size: int) -> None:
    if not programme.tally.waiting:
        raise AnnotatorError(f"{view.round.name} has no papers to pick from; nominate some.")
    if pinned > size:
        raise AnnotatorError(f"{count(pinned, 'paper')} are pinned, which is more than {size}; unpin some.")
    if view.settings.blind:
        raise AnnotatorError(f"{view.round.name} is blind, so its votes are hidden; open the round first.")


def _write(gesture: Gesture, view: Viewpoint, picks: Mapping[int, Pick | None]) -> None:
    for value in {*picks.values()}:
        gesture.set_on_papers(PICK, [n for n, pick in picks.items() if pick is value], value, keys=view.round.ids)
