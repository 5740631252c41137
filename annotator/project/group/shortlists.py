"""Nominating papers, and keeping those that were discussed out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count as counting

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Context, Gesture, PaperRefs, Subject, resolve
from annotator.project.reviewing import rounds
from annotator.store import local
from annotator.store.kinds import Kind
from annotator.store.reads import names, totals
from annotator.store.reads.field_search import STATES
from annotator.store.reads.names import Named
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array


def shortlist_view(context: Context, sql: Sql, view: Viewpoint) -> Viewpoint | None:
    """In the round that was asked for or is current, if that is a shortlist; otherwise in the latest shortlist."""
    started = names.properties(sql, Kind.ROUND, "shortlist")
    if view.round.id in started or (not view.settings.whole and (context.round or not started)):
        return view
    latest = next((names.by_id(sql, id_) for id_ in reversed(list(view.rounds)) if id_ in started), None)
    return replace(view, round=latest) if latest else None


def required_view(context: Context, sql: Sql, view: Viewpoint) -> Viewpoint:
    if (found := shortlist_view(context, sql, view)) is None:
        raise AnnotatorError("There is no shortlist yet; nominate some papers first.")
    return found


class Shortlists(Subject):
    def current(self, *, nominated: bool = False) -> tuple[str, int] | None:
        """Its name, and how many papers it has. With `nominated`, a round that a review set up is none."""
        with self._context.reading() as (sql, view):
            if nominated and not names.properties(sql, Kind.ROUND, "shortlist"):
                return None
            found = shortlist_view(self._context, sql, view)
            return (found.round.name, totals.in_round(sql, found)) if found else None

    def start(self, name: str | None = None) -> Changed:
        """Later nominations go to this one."""
        with self._context.gesture() as gesture:
            return gesture.commit(f"Started {quoted(_start(gesture, name).name)}")

    def nominate(self, papers: PaperRefs) -> Changed:
        """Starts the first shortlist if need be. Papers that were discussed are left out."""
        with self._context.gesture() as gesture:
            sql = gesture.sql
            given, discussed = _papers(sql, resolve(sql, papers)), set(sql.column(STATES["discussed"]))
            if given and given <= discussed:
                raise AnnotatorError("The group has discussed that already; unmark it to nominate it again.")
            if not given:
                return Changed()
            is_started = names.properties(sql, Kind.ROUND, "shortlist") or self._context.round
            view = shortlist_view(self._context, sql, gesture.view) if is_started else None
            round_ = view.round if view else _start(gesture, None)
            gesture.set_on_papers(Kind.MEMBERSHIP, given - discussed, True, keys=round_.ids)
            left = f", leaving out {count(len(given & discussed), 'discussed paper')}" * bool(given & discussed)
            return gesture.commit(lambda some: f"Nominated {some} for {quoted(round_.name)}{left}")

    def withdraw(self, papers: PaperRefs) -> Changed:
        with self._context.gesture() as gesture:
            round_ = required_view(self._context, gesture.sql, gesture.view).round
            for kind in (Kind.MEMBERSHIP, Kind.PICK):
                gesture.set_on_papers(kind, resolve(gesture.sql, papers), None, keys=round_.ids)
            return gesture.commit(lambda some: f"Took {some} off {quoted(round_.name)}")

    def mark_discussed(self, papers: PaperRefs, *, discussed: bool = True) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set_on_papers(Kind.MEETING, resolve(gesture.sql, papers), discussed or None, keys=["discussed"])
            return gesture.commit(lambda some: f"Marked {some} as {'' if discussed else 'not '}discussed")


def _papers(sql: Sql, numbers: Iterable[int]) -> set[int]:
    return set(sql.column("SELECT paper FROM json_each(:n) j CROSS JOIN member ON record = j.value", n=array(numbers)))


def _start(gesture: Gesture, name: str | None) -> Named:
    """Whoever is choosing papers stays in the round that holds their own ratings."""
    sql, started = gesture.sql, names.properties(gesture.sql, Kind.ROUND, "shortlist")
    usual = (f"Shortlist {number}" for number in counting(len(started) + 1))
    name = name or next(
        text for text in usual if not ((taken := names.by_name(sql, Kind.ROUND, text)) and taken.listed)
    )
    round_ = gesture.named(Kind.ROUND, name)
    if round_.listed:
        raise AnnotatorError(f"There is already a round called {quoted(round_.name)}; choose another name.")
    rounds.describe(gesture, round_.id, max(named.rank for named in names.every(sql, Kind.ROUND)) + 1, Scale())
    gesture.set_each(Kind.ROUND, [(round_.id, "limited", True), (round_.id, "shortlist", True)])
    local.put(sql, "round", round_.id if gesture.view.round.id in started else gesture.view.round.id)
    return round_
