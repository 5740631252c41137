"""What the project is used for: reading and notes, a reading group, a literature review or a committee."""

from collections.abc import Mapping
from itertools import chain, count

from annotator.core.changes import Changed
from annotator.core.purposes import Purpose
from annotator.core.verdicts import THREE_WAY, Scale
from annotator.project.authority import require_chair
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.reviewing.rounds import FIRST_ROUND, start_round
from annotator.store import local
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.round import ROUND
from annotator.store.reads import assignments, names, ratings
from annotator.store.reads.purpose import purpose_of

_REASONS = ["Off topic", "Wrong population", "Wrong study design", "Not a primary study"]
_SCORES = {"1": "Reject", "2": "Weak reject", "3": "Borderline", "4": "Weak accept", "5": "Accept"}
# The name and the settings of the round that each purpose starts with.
_FIRST_ROUNDS: Mapping[Purpose, tuple[str, Mapping[str, object]]] = {
    Purpose.REVIEW: ("Title and abstract", {"scale": THREE_WAY, "blind": True, "reasons": _REASONS}),
    Purpose.COMMITTEE: ("Reviews", {"scale": str(Scale()), "blind": True, "labels": _SCORES}),
}
_LABELS = {
    Purpose.READING: "Went back to reading and notes",
    Purpose.GROUP: "Started a reading group",
    Purpose.REVIEW: "Started a literature review",
    Purpose.COMMITTEE: "Started a committee",
}


class Purposes(Subject):
    def current(self) -> Purpose:
        """The one that was chosen, or else the one that fits what the project holds."""
        with self._context.reading() as (connection, view):
            return purpose_of(connection, view)

    def start(self, purpose: Purpose) -> Changed:
        """Gives the project this purpose and its defaults. Nothing that anybody has done or set up is changed."""
        with self._context.gesture() as gesture:
            require_chair(gesture.connection, gesture.view, "change what this project is for")
            gesture.set(PROJECT, "", "purpose", purpose.value)
            round_id = _round_for(gesture, purpose)
            local.put(gesture.connection, "round", round_id)
            changed = gesture.commit(_LABELS[purpose])
        self._context.round = None
        return changed


def _round_for(gesture: Gesture, purpose: Purpose) -> str:
    """Finds or makes the round to work in, and returns its id. Earlier ratings keep their round and their scale."""
    connection, view = gesture.connection, gesture.view
    passes = {id_: round_ for id_, round_ in view.rounds.items() if not round_.is_shortlist}
    if purpose not in _FIRST_ROUNDS:
        return next(iter(passes), view.round.id)
    name, settings = _FIRST_ROUNDS[purpose]
    has_assignments = assignments.exist(connection)
    for id_, round_ in passes.items():
        is_unused = not (ratings.has_any(connection, id_) or has_assignments)
        is_as_created = round_.name == FIRST_ROUND and round_.scale == Scale() and not round_.labels
        if len(passes) == 1 and is_unused and is_as_created and not names.by_name(connection, ROUND, name):
            own = {"reasons": list(round_.reasons)} if round_.reasons else {}
            gesture.set_each(ROUND, [(id_, key, value) for key, value in {"name": name, **settings, **own}.items()])
            return id_
    suited = [
        id_
        for id_, round_ in passes.items()
        if round_.scale.three_way == (purpose is Purpose.REVIEW)
        and (round_.name != FIRST_ROUND or round_.scale.three_way or has_assignments)
    ]
    if suited:
        return view.round.id if view.round.id in suited else suited[-1]
    taken = {round_.name.casefold() for round_ in view.rounds.values()}
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    return start_round(gesture, next(free for free in numbered if free.casefold() not in taken), settings, None).id
