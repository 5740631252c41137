"""Where reviewers stand toward papers: bids, conflicts of interest and refusals."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import fold_name
from annotator.core.wording import count, quoted
from annotator.project.context import Gesture, PaperRefs, Subject, existing, resolve
from annotator.project.library.inputs import Input, gathered
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import names
from annotator.store.reads.names import Named
from annotator.store.sql import Sql

T = TypeVar("T")


def read_roster(path: str | Path, read: Callable[[bytes], Iterable[T]]) -> list[T]:
    item = gathered([path])[0]
    if item.optional:
        raise AnnotatorError(f"{path} is a folder; choose one file.")
    return read_input(item, read)


def read_input(item: Input, read: Callable[[bytes], Iterable[T]]) -> list[T]:
    from annotator.formats.reading import UnreadableError

    try:
        return list(read(item.load()))
    except UnreadableError as error:
        raise AnnotatorError(f"{item.name} {error}.") from error


class Stances(Subject):
    def bid(self, papers: PaperRefs, bid: float | None) -> Changed:
        """Says how much you want to review them: above 0 gladly, below 0 rather not. None clears it."""
        with self._context.gesture() as gesture:
            gesture.set_on_papers(Kind.BID, resolve(gesture.sql, papers), bid or None, owners=gesture.view.you.ids)
            return gesture.commit(
                lambda some: f"Bid {'for' if bid > 0 else 'against'} {some}" if bid else f"Cleared your bid on {some}"
            )

    def decline(self, papers: PaperRefs, *, declined: bool = True) -> Changed:
        """Takes them out of your queue, and keeps them from being given to you again."""
        with self._context.gesture() as gesture:
            numbers = resolve(gesture.sql, papers)
            rounds = gesture.view.round.ids if declined else list(gesture.view.rounds)
            gesture.set_on_papers(Kind.DECLINE, numbers, declined or None, keys=rounds, owners=gesture.view.you.ids)
            return gesture.commit(lambda some: f"Declined {some}" if declined else f"Accepted {some} after all")

    def set_conflict(self, papers: PaperRefs, reviewer: str, *, conflict: bool = True) -> Changed:
        """While it stands, an assignment of these papers to the reviewer does not count."""
        with self._context.gesture() as gesture:
            person = existing(gesture.sql, Kind.REVIEWER, reviewer)
            gesture.set_on_papers(Kind.INTEREST, resolve(gesture.sql, papers), conflict or None, keys=person.ids)
            verb = "Noted a" if conflict else "Removed the"
            return gesture.commit(lambda some: f"{verb} conflict of interest of {person.name} with {some}")

    def import_conflicts(self, path: str | Path) -> Changed:
        """From CSV with `paper,reviewer`. All of its lines or none."""
        return self._import(Path(path), bids=False)

    def import_bids(self, path: str | Path) -> Changed:
        """From CSV with `paper,reviewer,bid`, or HotCRP's `paper,email,preference`."""
        return self._import(Path(path), bids=True)

    def _import(self, path: Path, *, bids: bool) -> Changed:
        from annotator.formats import rosters

        stances = read_roster(path, lambda data: rosters.stances(data, bids=bids))
        with self._context.gesture() as gesture:
            lookup, said = Lookup(gesture.sql), {}
            for stance in stances:
                try:
                    said[lookup.paper(stance.paper), lookup.reviewer(stance.reviewer), stance.bid is None] = stance.bid
                except AnnotatorError as error:
                    raise AnnotatorError(f"{path.name}, line {stance.line:,}: {error}") from error
            _write(gesture, ((paper, person, bid) for (paper, person, _), bid in said.items()))
            return gesture.commit(f"Imported {count(len(said), 'bid' if bids else 'conflict')}")


def _write(gesture: Gesture, stances: Iterable[tuple[int, Named, float | None]]) -> None:
    alike = defaultdict(list)
    for paper, person, bid in stances:
        alike[person, bid].append(paper)
    for (person, bid), papers in alike.items():
        if bid is None:
            gesture.set_on_papers(Kind.INTEREST, papers, True, keys=person.ids)
        else:
            gesture.set_on_papers(Kind.BID, papers, bid or None, owners=person.ids)


class Lookup:
    """Finds papers by id or source id, and reviewers by name or email address."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._papers: dict[str, dict[int, str]] = defaultdict(dict)
        for source_id, number, id_ in sql.rows(
            f"""SELECT s.source_id, p.n, p.id FROM sighting s CROSS JOIN member m ON m.record = s.record AND m.live
            CROSS JOIN paper p ON p.n = m.paper WHERE s.source_id != '' AND p.state != {State.ABSENT}"""
        ):
            self._papers[source_id][number] = id_
        people, emails = names.every(sql, Kind.REVIEWER), names.properties(sql, Kind.REVIEWER, "email")
        self._people = {fold_name(emails[p.id]): p for p in people if p.id in emails}
        self._people |= {fold_name(person.name): person for person in people}

    def paper(self, text: str) -> int:
        found = self._papers.get(text)
        if found and len(found) > 1:
            raise AnnotatorError(
                f"{quoted(text)} fits several papers ({', '.join(sorted(found.values())[:5])}); give one of these ids."
            )
        return next(iter(found)) if found else resolve(self._sql, text)[0]

    def reviewer(self, text: str) -> Named:
        return self._people.get(fold_name(text)) or existing(self._sql, Kind.REVIEWER, text)
