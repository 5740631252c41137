"""Which papers reviewers want, and which they cannot or will not take: bids, conflicts of interest and refusals."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.planning.authorship import Authorship
from annotator.core.wording import count, first_few
from annotator.project.authority import require_chair
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs, existing
from annotator.project.reviewing.rosters import Lookup, read_file
from annotator.store.kinds.bid import BID
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import assignments, authority, library, names, short_ids
from annotator.store.viewpoint import Named

_MOST_NAMED = 10


class Bids(Subject):
    def bid(self, papers: PaperRefs, bid: float | None) -> Changed:
        """Says how much you want to review them: above 0 gladly, below 0 rather not. None clears it."""
        with self._context.gesture() as gesture:
            gesture.set_on_papers(BID, gesture.numbers(papers), bid or None)
            if not bid:
                return gesture.commit(lambda some: f"Cleared your bid on {some}")
            side = "for" if bid > 0 else "against"
            return gesture.commit(lambda some: f"Bid {side} {some}")

    def bidders(self) -> dict[str, int]:
        """On how many papers each person has bid, by name."""
        with self._context.reading() as (connection, _):
            spelled = names.spellings(connection)
            return Counter(spelled.get(reviewer, "") for _, reviewer in assignments.bids(connection))

    def decline(self, papers: PaperRefs, *, declined: bool = True) -> Changed:
        """Takes them out of your queue, and keeps them from being given to you again."""
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(papers)
            rounds = gesture.view.round.ids if declined else list(gesture.view.rounds)
            gesture.set_on_papers(DECLINE, numbers, declined or None, keys=rounds)
            return gesture.commit(lambda some: f"Declined {some}" if declined else f"Accepted {some} after all")

    def set_conflict(self, papers: PaperRefs, reviewer: str, *, conflict: bool = True) -> Changed:
        """While it stands, neither their assignment nor their rating counts, and they see nobody else's review."""
        with self._context.gesture() as gesture:
            person, numbers = existing(gesture.connection, REVIEWER, reviewer), gesture.numbers(papers)
            if not conflict and person == gesture.view.you:
                _require_self_declared(gesture, numbers)
            gesture.set_on_papers(CONFLICT_OF_INTEREST, numbers, conflict or None, keys=person.ids)
            verb = "Noted a" if conflict else "Removed the"
            return gesture.commit(lambda some: f"{verb} conflict of interest of {person.name} with {some}")

    def note_authors(self) -> Changed:
        """Gives each member a conflict of interest with the round's papers that have their name among the authors."""
        with self._context.gesture() as gesture:
            remarks = note_authors(gesture)
            return replace(gesture.commit(lambda some: f"Noted the authors of {some}"), remarks=remarks)

    def import_conflicts(self, path: str | Path) -> Changed:
        """Reads a table with the columns `paper,reviewer`, or the conflicts among bids. All of its lines or none."""
        return self._import(Path(path), bids=False)

    def import_bids(self, path: str | Path) -> Changed:
        """Reads a table with the columns `paper,reviewer,bid`, or that of HotCRP, EasyChair or CMT."""
        return self._import(Path(path), bids=True)

    def _import(self, path: Path, *, bids: bool) -> Changed:
        from annotator.formats import rosters

        remarks: list[str] = []
        lines = read_file(path, partial(rosters.bid_lines, bids=bids), remarks)
        with self._context.gesture() as gesture:
            lookup, latest = Lookup(gesture.connection), {}
            for line in lines:
                try:
                    paper, person = lookup.paper(line.paper), lookup.reviewer(line.name, line.email)
                except AnnotatorError as error:
                    raise AnnotatorError(f"{path.name}, line {line.line:,}: {error}") from error
                is_conflict = line.bid is None
                latest[paper, person, is_conflict] = line.bid
            _write(gesture, ((paper, person, bid) for (paper, person, _), bid in latest.items()))
            conflicts = sum(is_conflict for _, _, is_conflict in latest)
            counts = [count(len(latest) - conflicts, "bid")] if bids else []
            counts += [f"{count(conflicts, 'conflict')} of interest"] if conflicts or not bids else []
            return replace(gesture.commit(f"Imported {' and '.join(counts)}"), remarks=tuple(remarks))


def note_authors(gesture: Gesture) -> tuple[str, ...]:
    """Returns a remark that names them, if there are any. A name may be a namesake's, so the chair must be told."""
    connection = gesture.connection
    people = {person.id: person for person in names.every(connection, REVIEWER) if person.listed}
    authorship, noted = (
        Authorship({id_: own.name for id_, own in people.items()}),
        assignments.conflicts_of_interest(connection),
    )
    pairs = [
        (paper.number, id_)
        for paper in assignments.candidates(connection, gesture.view, None)
        for id_ in sorted(authorship.among(paper.authors))
        if (paper.number, id_) not in noted
    ]
    _write(gesture, ((paper, people[id_], None) for paper, id_ in pairs))
    numbers = short_ids.of_papers(connection, (paper for paper, _ in pairs))
    named = first_few([f"{people[id_].name} (no. {numbers.get(paper)})" for paper, id_ in pairs], _MOST_NAMED)
    return (f"Named among the authors, and so given a conflict of interest: {named}.",) if pairs else ()


def _require_self_declared(gesture: Gesture, papers: list[int]) -> None:
    connection, view = gesture.connection, gesture.view
    noted = authority.noted_by_others(connection, view.you.ids)
    records = (id_ for ids in library.record_ids_by_paper(connection, papers).values() for id_ in ids)
    if any((CONFLICT_OF_INTEREST.name, id_) in noted for id_ in records):
        require_chair(connection, view, "remove a conflict of yours that somebody else noted")


def _write(gesture: Gesture, bids: Iterable[tuple[int, Named, float | None]]) -> None:
    """A bid of None is a conflict of interest, and one of 0 clears the bid."""
    alike = defaultdict(list)
    for paper, person, bid in bids:
        alike[person, bid].append(paper)
    for (person, bid), papers in alike.items():
        if bid is None:
            gesture.set_on_papers(CONFLICT_OF_INTEREST, papers, True, keys=person.ids)
        else:
            gesture.set_on_papers(BID, papers, bid or None, owners=person.ids)
