"""A group's terms, each of which has a shortlist: nominating papers, and keeping the discussed ones out."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.group import votes
from annotator.project.references import PaperRefs, checked_name
from annotator.project.reviewing import rounds
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.kinds.meeting import MEETING
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.pick import PICK
from annotator.store.kinds.round import ROUND
from annotator.store.reads import group, library, names, totals
from annotator.store.viewpoint import Named, Viewpoint


@dataclass(frozen=True, slots=True)
class Term:
    """Its `id` stays when it is renamed. `size` counts the papers of its shortlist."""

    id: str
    name: str
    size: int


def shortlist_view(context: Context, connection: Connection, view: Viewpoint) -> Viewpoint | None:
    """The viewpoint from the shortlist: the reader's round if it is one, and otherwise the latest that was started.

    A round that has only some papers serves as one too, if it was asked for by name or no shortlist was started.
    """
    started = votes.term_ids(view)
    can_serve = not view.settings.whole and (context.round or not started)
    if view.round.id in started or can_serve:
        return view
    latest = names.by_id(connection, started[-1]) if started else None
    return replace(view, round=latest) if latest else None


def required_view(context: Context, connection: Connection, view: Viewpoint, term: str | None = None) -> Viewpoint:
    """The viewpoint from the term of this name, or else from the shortlist."""
    if term is not None:
        return replace(view, round=_term_called(connection, view, term))
    if (found := shortlist_view(context, connection, view)) is None:
        raise AnnotatorError("There is no shortlist yet; nominate some papers first.")
    return found


class Shortlists(Subject):
    def current(self, *, nominated: bool = False) -> tuple[str, int] | None:
        """The shortlist's name and size. With `nominated`, a round that a review set up does not count as one."""
        with self._context.reading() as (connection, view):
            if nominated and not votes.term_ids(view):
                return None
            found = shortlist_view(self._context, connection, view)
            return (found.round.name, totals.papers_in_round(connection, found)) if found else None

    def terms(self) -> list[Term]:
        """The oldest comes first."""
        with self._context.reading() as (connection, view):
            return [
                Term(id_, view.rounds[id_].name, len(group.on_shortlist(connection, id_)))
                for id_ in votes.term_ids(view)
            ]

    def start(self, name: str | None = None) -> Changed:
        """Starts a new term, to which later nominations go. The tally of the one before stays as it is now."""
        with self._context.gesture() as gesture:
            return gesture.commit(f"Started {quoted(_start(gesture, name).name)}")

    def rename(self, new: str, term: str | None = None) -> Changed:
        """Renames that term, or else the current one. Ballots that are out stay valid."""
        with self._context.gesture() as gesture:
            round_ = required_view(self._context, gesture.connection, gesture.view, term).round
            taken = names.by_name(gesture.connection, ROUND, _checked(new))
            if taken and taken.id != round_.id:
                raise AnnotatorError(f"The name {quoted(taken.name)} is or was in use; choose another.")
            return gesture.rename(ROUND, round_.name, new)

    def nominate(self, papers: PaperRefs, *, first_term: str | None = None) -> Changed:
        """Starts the first term if need be, under the name `first_term`. Papers that were discussed are left out."""
        with self._context.gesture() as gesture:
            connection = gesture.connection
            given, discussed = set(library.papers_of(connection, gesture.numbers(papers))), group.discussed(connection)
            if given and given <= discussed:
                raise AnnotatorError("The group has discussed that already; unmark it to nominate it again.")
            if not given:
                return Changed()
            is_started = votes.term_ids(gesture.view) or self._context.round
            view = shortlist_view(self._context, connection, gesture.view) if is_started else None
            round_ = view.round if view else _start(gesture, first_term, given - discussed)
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


def _term_called(connection: Connection, view: Viewpoint, name: str) -> Named:
    named, terms = names.by_name(connection, ROUND, name), votes.term_ids(view)
    if named is None or named.id not in terms:
        remedy = f"choose from {', '.join(view.rounds[id_].name for id_ in terms)}" if terms else "start one"
        raise AnnotatorError(f"There is no term called {quoted(name)}; {remedy}.")
    return named


def _checked(name: str) -> str:
    """The usual refusal would speak of a round."""
    try:
        return checked_name(ROUND, name)
    except AnnotatorError as error:
        raise AnnotatorError(str(error).replace(ROUND.name, "term")) from error


def _start(gesture: Gesture, name: str | None, papers: Collection[int] = ()) -> Named:
    """Whoever is choosing papers stays in the round that holds their own ratings."""
    connection, started = gesture.connection, votes.term_ids(gesture.view)
    name = _checked(name or _unused_name(connection, len(started) + 1))
    if (taken := names.by_name(connection, ROUND, name)) and taken.listed:
        raise AnnotatorError(f"The name {quoted(taken.name)} is in use; choose another.")
    if started and (ending := names.by_id(connection, started[-1])):
        votes.store_as_ballots(gesture, replace(gesture.view, round=ending))
    settings = {"scale": str(Scale()), "shortlist": True}
    round_ = rounds.start_round(gesture, name, settings, papers)
    local.put(connection, "round", round_.id if gesture.view.round.id in started else gesture.view.round.id)
    return round_


def _unused_name(connection: Connection, number: int) -> str:
    while (taken := names.by_name(connection, ROUND, f"Shortlist {number}")) and taken.listed:
        number += 1
    return f"Shortlist {number}"
