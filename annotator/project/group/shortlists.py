"""Nominating papers, and keeping those that were discussed out."""

from collections.abc import Collection
from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs
from annotator.project.reviewing import rounds
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.kinds.meeting import MEETING
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.pick import PICK
from annotator.store.kinds.round import ROUND
from annotator.store.reads import group, library, names, totals
from annotator.store.viewpoint import Named, Viewpoint


def shortlist_view(context: Context, connection: Connection, view: Viewpoint) -> Viewpoint | None:
    """The viewpoint from the shortlist: the reader's round if it is one, and otherwise the latest that was started.

    A round that has only some papers serves as one too, if it was asked for by name or no shortlist was started.
    """
    started = _started(view)
    can_serve = not view.settings.whole and (context.round or not started)
    if view.round.id in started or can_serve:
        return view
    latest = names.by_id(connection, started[-1]) if started else None
    return replace(view, round=latest) if latest else None


def required_view(context: Context, connection: Connection, view: Viewpoint) -> Viewpoint:
    if (found := shortlist_view(context, connection, view)) is None:
        raise AnnotatorError("There is no shortlist yet; nominate some papers first.")
    return found


class Shortlists(Subject):
    def current(self, *, nominated: bool = False) -> tuple[str, int] | None:
        """The shortlist's name and size. With `nominated`, a round that a review set up does not count as one."""
        with self._context.reading() as (connection, view):
            if nominated and not _started(view):
                return None
            found = shortlist_view(self._context, connection, view)
            return (found.round.name, totals.papers_in_round(connection, found)) if found else None

    def start(self, name: str | None = None) -> Changed:
        """Starts a new shortlist, to which later nominations go."""
        with self._context.gesture() as gesture:
            return gesture.commit(f"Started {quoted(_start(gesture, name).name)}")

    def nominate(self, papers: PaperRefs) -> Changed:
        """Starts the first shortlist if need be. Papers that were discussed are left out."""
        with self._context.gesture() as gesture:
            connection = gesture.connection
            given, discussed = set(library.papers_of(connection, gesture.numbers(papers))), group.discussed(connection)
            if given and given <= discussed:
                raise AnnotatorError("The group has discussed that already; unmark it to nominate it again.")
            if not given:
                return Changed()
            is_started = _started(gesture.view) or self._context.round
            view = shortlist_view(self._context, connection, gesture.view) if is_started else None
            round_ = view.round if view else _start(gesture, None, given - discussed)
            if view:
                gesture.set_on_papers(MEMBERSHIP, given - discussed, True, keys=round_.ids)
            left_out = len(given & discussed)
            left = f", leaving out {count(left_out, 'discussed paper')}" if left_out else ""
            return gesture.commit(lambda some: f"Nominated {some} for {quoted(round_.name)}{left}")

    def withdraw(self, papers: PaperRefs) -> Changed:
        with self._context.gesture() as gesture:
            round_ = required_view(self._context, gesture.connection, gesture.view).round
            for kind in (MEMBERSHIP, PICK):
                gesture.set_on_papers(kind, gesture.numbers(papers), None, keys=round_.ids)
            return gesture.commit(lambda some: f"Took {some} off {quoted(round_.name)}")

    def mark_discussed(self, papers: PaperRefs, *, discussed: bool = True) -> Changed:
        with self._context.gesture() as gesture:
            gesture.set_on_papers(MEETING, gesture.numbers(papers), discussed or None, keys=["discussed"])
            return gesture.commit(lambda some: f"Marked {some} as {'' if discussed else 'not '}discussed")


def _started(view: Viewpoint) -> list[str]:
    return [id_ for id_, round_ in view.rounds.items() if round_.is_shortlist]


def _start(gesture: Gesture, name: str | None, papers: Collection[int] = ()) -> Named:
    """Whoever is choosing papers stays in the round that holds their own ratings."""
    connection, started = gesture.connection, _started(gesture.view)
    settings = {"scale": str(Scale()), "shortlist": True}
    round_ = rounds.start_round(gesture, name or _unused_name(connection, len(started) + 1), settings, papers)
    local.put(connection, "round", round_.id if gesture.view.round.id in started else gesture.view.round.id)
    return round_


def _unused_name(connection: Connection, number: int) -> str:
    while (taken := names.by_name(connection, ROUND, f"Shortlist {number}")) and taken.listed:
        number += 1
    return f"Shortlist {number}"
