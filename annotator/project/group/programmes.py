"""The papers that are picked from a shortlist, and their reserves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.group.programme import Candidates, picked
from annotator.core.group.tally import wishes
from annotator.core.wording import count
from annotator.project.context import Gesture, PaperRef, Subject, resolve
from annotator.project.group.shortlists import required_view
from annotator.project.group.voting import Tally, tally_of
from annotator.store.kinds import Kind
from annotator.store.reads import evidence
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql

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
        """The best liked first."""
        return [p.paper for p in self.tally.places if self.picks.get(p.paper) in (Pick.PICKED, Pick.PINNED)]

    @property
    def disappointed(self) -> list[str]:
        """The members who got none of the papers that they wanted most."""
        wanted = wishes(self.tally.places, self.tally.round.scale)
        return [name for name, papers in wanted.items() if papers.isdisjoint(self.chosen)]


def programme_of(sql: Sql, view: Viewpoint) -> Programme:
    tally = tally_of(sql, view)
    rows = sql.rows(
        """SELECT m.paper, min(json_extract(h.value, '$')) FROM head h CROSS JOIN member m ON m.id = h.subject
        WHERE h.kind = 'pick' AND h.key = :round AND h.value IS NOT NULL GROUP BY 1""",
        round=view.round.id,
    )
    return Programme(tally, {n: Pick(pick) for n, pick in rows if n in tally.titles and pick in tuple(Pick)})


class Programmes(Subject):
    def current(self) -> Programme:
        with self._context.reading() as (sql, view):
            return programme_of(sql, required_view(self._context, sql, view))

    def topics(self, papers: Sequence[int], number: int) -> dict[int, str]:
        """Groups just these papers, and gives each the name of its group."""
        from annotator.core.learning import clustering, phrases  # loads SciPy

        papers = papers[:_MOST_CANDIDATES]
        texts = [". ".join(pair) for pair in evidence.texts(self._context.database.sql, papers)]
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
            view = required_view(self._context, gesture.sql, gesture.view)
            now, scale = programme_of(gesture.sql, view), view.scale
            pinned = [paper for paper, pick in now.picks.items() if pick is Pick.PINNED]
            _require_pickable(now, view, len(pinned), size)
            places = sorted(now.tally.places, key=lambda place: place.paper not in pinned)[:_MOST_CANDIDATES]
            liking = {place.paper: (place.score - scale.low) / (scale.high - scale.low) for place in places}
            chosen, spare = picked(
                Candidates(liking, self.topics([*liking], size), wishes(places, scale)), size, reserves, pinned
            )
            picks = dict.fromkeys(chosen, Pick.PICKED) | dict.fromkeys(spare, Pick.RESERVE)
            _write(gesture, view, dict.fromkeys(now.picks) | picks | dict.fromkeys(pinned, Pick.PINNED))
            return gesture.commit(f"Picked {count(len(chosen), 'paper')} and {count(len(spare), 'reserve')}")

    def pin(self, paper: PaperRef, *, pinned: bool = True) -> Changed:
        with self._context.gesture() as gesture:
            view, now, (number,) = self._situation(gesture, paper)
            if pinned or now.picks.get(number) is Pick.PINNED:
                _write(gesture, view, {number: Pick.PINNED if pinned else Pick.PICKED})
            return gesture.commit("Pinned a paper" if pinned else "Unpinned a paper")

    def swap(self, leaving: PaperRef, coming: PaperRef) -> Changed:
        """The one that comes is pinned, and the one that leaves becomes a reserve."""
        with self._context.gesture() as gesture:
            view, now, (out, in_) = self._situation(gesture, leaving, coming)
            if out not in now.chosen or in_ in now.chosen:
                raise AnnotatorError("A swap needs a paper of the programme and then one outside it; choose those.")
            _write(gesture, view, {out: Pick.RESERVE, in_: Pick.PINNED})
            return gesture.commit("Swapped a paper of the programme")

    def _situation(self, gesture: Gesture, *papers: PaperRef) -> tuple[Viewpoint, Programme, list[int]]:
        view = required_view(self._context, gesture.sql, gesture.view)
        now, numbers = programme_of(gesture.sql, view), resolve(gesture.sql, papers)
        if any(number not in now.tally.titles for number in numbers):
            raise AnnotatorError(f"That paper is not waiting on {view.round.name}; nominate it first.")
        return view, now, numbers


def _require_pickable(now: Programme, view: Viewpoint, pinned: int, size: int) -> None:
    if not now.tally.places:
        raise AnnotatorError(f"{view.round.name} has no papers to pick from; nominate some.")
    if pinned > size:
        raise AnnotatorError(f"{count(pinned, 'paper')} are pinned, which is more than {size}; unpin some.")
    if view.settings.blind:
        raise AnnotatorError(f"{view.round.name} is blind, so its votes are hidden; open the round first.")


def _write(gesture: Gesture, view: Viewpoint, picks: Mapping[int, Pick | None]) -> None:
    for value in {*picks.values()}:
        gesture.set_on_papers(Kind.PICK, [n for n, pick in picks.items() if pick is value], value, keys=view.round.ids)
