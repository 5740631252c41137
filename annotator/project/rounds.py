"""The passes of reviewing. Which one is current is local to a copy."""

from dataclasses import dataclass

from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Scale
from annotator.core.wording import quoted
from annotator.project.context import Subject, existing
from annotator.store import local
from annotator.store.facts import Change, Changed
from annotator.store.kinds import Kind
from annotator.store.reads import names

FIRST_ROUND = "Round 1"


@dataclass(frozen=True, slots=True)
class Round:
    name: str
    scale: Scale


def describe(change: Change, round_id: str, rank: int, scale: Scale) -> None:
    change.set_each(Kind.ROUND, [(round_id, "rank", rank), (round_id, "scale", str(scale))])


class Rounds(Subject):
    def all(self) -> list[Round]:
        """Oldest first."""
        with self._context.reading() as (sql, view):
            rounds = sorted(names.every(sql, Kind.ROUND), key=lambda named: (named.rank, named.id))
            return [Round(named.name, view.scale_of(named.id)) for named in rounds if named.listed]

    def current(self) -> Round:
        with self._context.reading() as (_, view):
            return Round(view.round.name, view.scale)

    def add(self, name: str, scale: str = "1-5") -> Changed:
        """Starts a round over all papers, and makes it the current one."""
        with self._context.gesture() as gesture:
            round_ = gesture.named(Kind.ROUND, name)
            if round_.listed:
                raise AnnotatorError(f"There is already a round called {quoted(round_.name)}; choose another name.")
            last = max(named.rank for named in names.every(gesture.sql, Kind.ROUND))
            describe(gesture, round_.id, last + 1, Scale.parse(scale))
            local.put(gesture.sql, "round", round_.id)
            changed = gesture.commit(f"Started {quoted(name)}")
        self._context.round = None
        return changed

    def use(self, name: str) -> None:
        """Works in another round until the project is closed."""
        with self._context.reading() as (sql, _):
            self._context.round = existing(sql, Kind.ROUND, name).id
