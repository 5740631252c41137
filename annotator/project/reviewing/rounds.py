"""The passes of reviewing. Which one is current is local to a copy."""

import random
from collections.abc import Iterable, Mapping, Sequence

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import name_id
from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs, existing
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.facts import Change
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.reads import decisions, names, ratings, rounds, slots
from annotator.store.viewpoint import Named

FIRST_ROUND = "Round 1"
# As `papers`: every paper, also those that are imported later.
ALL = "*"


def start_first_round(connection: Connection, chair_name: str) -> None:
    """Gives a project a chair and a first round, unless it has a round."""
    if any(named.listed for named in names.every(connection, ROUND)):
        return
    chair, round_id = name_id(REVIEWER.name, chair_name), name_id(ROUND.name, FIRST_ROUND)
    change = Change(connection, [chair])
    change.set(REVIEWER, chair, "name", chair_name)
    change.set(PROJECT, "", "chair", chair)
    change.set_each(ROUND, [(round_id, "name", FIRST_ROUND), (round_id, "rank", 1), (round_id, "scale", str(Scale()))])
    change.record("Created the project")


def start_round(gesture: Gesture, name: str, scale: str) -> Named:
    """Creates a round that comes after all the others."""
    round_ = gesture.find_or_create(ROUND, name)
    if round_.listed:
        raise AnnotatorError(f"There is already a round called {quoted(round_.name)}; choose another name.")
    rank = max(named.rank for named in names.every(gesture.connection, ROUND)) + 1
    gesture.set_each(ROUND, [(round_.id, "rank", rank), (round_.id, "scale", str(Scale.parse(scale)))])
    return round_


class Rounds(Subject):
    def all(self) -> list[Round]:
        """The oldest comes first."""
        with self._context.reading() as (connection, view):
            listed = {named.id for named in names.every(connection, ROUND) if named.listed}
            return [round_ for id_, round_ in view.rounds.items() if id_ in listed]

    def current(self) -> Round:
        with self._context.reading() as (_, view):
            return view.settings

    def exists(self, name: str) -> bool:
        with self._context.database.single() as connection:
            named = names.by_name(connection, ROUND, name)
        return named is not None and named.listed

    def add(
        self, name: str, scale: str = "1-5", papers: PaperRefs = ALL, *, blind: bool = False, like: Round | None = None
    ) -> Changed:
        """Starts a round, and makes it the current one. It takes its criteria and reasons from `like`."""
        with self._context.gesture() as gesture:
            round_ = start_round(gesture, name, scale)
            gesture.set_property(ROUND, round_, "blind", blind or None)
            if like is not None:
                labels = {str(n): text for n, text in like.labels.items() if like.scale == Scale.parse(scale)}
                for key, value in (("criteria", like.criteria), ("reasons", like.reasons), ("labels", labels)):
                    gesture.set_property(ROUND, round_, key, value or None)
            _set_papers(gesture, round_, papers)
            local.put(gesture.connection, "round", round_.id)
            changed = gesture.commit(f"Started {quoted(name)}")
        self._context.round = None
        return changed

    def change(
        self,
        *,
        papers: PaperRefs | None = None,
        scale: str | None = None,
        labels: Mapping[int, str] | None = None,
        criteria: str | None = None,
        reasons: Iterable[str] | None = None,
        blind: bool | None = None,
        hides_authors: bool | None = None,
    ) -> Changed:
        """Changes what is given, in the current round."""
        with self._context.gesture() as gesture:
            round_, before = gesture.view.round, gesture.view.settings
            points = _checked_scale(gesture, scale)
            if labels and (stray := set(labels) - set(points.points)):
                raise AnnotatorError(f"{min(stray)} is not on the scale {points}; label only its points.")
            if before.blind and (blind is False or papers is not None):
                _require_chair(gesture)
            if labels is None and points != before.scale:
                labels = {}
            values = {
                "scale": None if scale is None else str(points),
                "labels": None if labels is None else {str(n): t.strip() for n, t in labels.items() if t.strip()},
                "criteria": None if criteria is None else criteria.replace("\0", "").strip(),
                "reasons": None if reasons is None else list(dict.fromkeys(filter(None, map(str.strip, reasons)))),
                "blind": blind,
                "hides_authors": hides_authors,
            }
            for key, value in values.items():
                if value is not None:
                    gesture.set_property(ROUND, round_, key, value or None)
            if papers is not None:
                _set_papers(gesture, round_, papers)
            verb = "Blinded" if blind else "Opened"
            if blind is None or blind == before.blind:
                verb = "Changed"
            return gesture.commit(f"{verb} {quoted(round_.name)}")

    def add_papers(self, papers: PaperRefs) -> Changed:
        """Adds papers to the current round, unless it has them all."""
        with self._context.gesture() as gesture:
            if not gesture.view.settings.whole:
                gesture.set_on_papers(MEMBERSHIP, gesture.numbers(papers), True, keys=gesture.view.round.ids)
            return gesture.commit(lambda some: f"Added {some} to {quoted(gesture.view.round.name)}")

    def rename(self, new: str) -> Changed:
        with self._context.gesture() as gesture:
            if (taken := names.by_name(gesture.connection, ROUND, new)) and taken.id != gesture.view.round.id:
                raise AnnotatorError(f"There is or was a round called {quoted(taken.name)}; choose another name.")
            return gesture.rename(ROUND, gesture.view.round.name, new)

    def use(self, name: str, *, remember: bool = False) -> None:
        """Works in another round until the project is closed, or with `remember` until further notice."""
        database = self._context.database
        with database.single() as connection:
            self._context.round = existing(connection, ROUND, name).id
        if remember and not database.read_only:
            with database.write() as connection:
                local.put(connection, "round", self._context.round)
            self._context.round = None

    def included(self, before: str | None = None) -> list[int]:
        """The papers that the last round with decisions included; with `before`, the last ahead of that one."""
        with self._context.reading() as (connection, view):
            order = list(view.rounds)
            earlier = order[: order.index(existing(connection, ROUND, before).id)] if before else order
            deciding = decisions.rounds_with_any(connection)
            last = next((id_ for id_ in reversed(earlier) if id_ in deciding), None)
            return [] if last is None else decisions.included_in(connection, last)

    def blinding(self) -> str:
        """Says which blind round hides other people's work on papers of the current one, if any does."""
        with self._context.reading() as (connection, view):
            shared = rounds.sharing_papers(connection, view) if view.is_blinded else set()
        blind = [own.name for id_, own in view.rounds.items() if own.blind and (own.whole or id_ in shared)]
        if not blind:
            return ""
        hidden = (
            "the round is blind"
            if view.settings.blind
            else f"{quoted(blind[0])}, which shares papers with this round, is blind"
        )
        return f"Other people’s ratings are hidden while {hidden}. The chair opens it by unticking Blind."

    @staticmethod
    def sample(papers: Sequence[int], size: int) -> list[int]:
        if not 0 < size <= len(papers):
            raise AnnotatorError(f"{size:,} cannot be drawn from {count(len(papers), 'paper')}; give another number.")
        return random.sample(list(papers), size)


def _checked_scale(gesture: Gesture, text: str | None) -> Scale:
    view = gesture.view
    scale = view.scale if text is None else Scale.parse(text)
    if scale != view.scale and ratings.has_any(gesture.connection, view):
        raise AnnotatorError(f"{quoted(view.round.name)} has ratings, so its scale cannot change; start a new round.")
    return scale


def _require_chair(gesture: Gesture) -> None:
    chair_ids = slots.values(gesture.connection, gesture.view, PROJECT, "chair")
    chairs = [names.by_id(gesture.connection, id_) for id_ in chair_ids]
    if all(chair and chair.id != gesture.view.you.id for chair in chairs):
        who = " or ".join(chair.name for chair in chairs if chair)
        raise AnnotatorError(f"Only the chair, {who}, can open a blind round or change its papers; ask them.")


def _set_papers(gesture: Gesture, round_: Named, papers: PaperRefs) -> None:
    whole = isinstance(papers, str) and papers == ALL
    wanted = set() if whole else set(gesture.numbers(papers))
    if not wanted and not whole:
        raise AnnotatorError("That would be a round without papers; choose some.")
    present = rounds.listed_papers(gesture.connection, round_.id)
    gesture.set_property(ROUND, round_, "limited", None if whole else True)
    gesture.set_on_papers(MEMBERSHIP, set(present) - wanted, None, keys=round_.ids)
    gesture.set_on_papers(MEMBERSHIP, wanted, True, keys=round_.ids)
