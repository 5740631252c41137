"""The passes of reviewing. Which one is current is local to a copy."""

import random
from collections.abc import Iterable, Mapping, Sequence

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.rounds import Round
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Gesture, PaperRefs, Subject, existing, resolve
from annotator.store import facts, local
from annotator.store.derived.tables import State
from annotator.store.facts import Change
from annotator.store.kinds import Kind
from annotator.store.reads import names
from annotator.store.reads.field_search import IN_ROUND
from annotator.store.reads.names import Named

__all__ = ["FIRST_ROUND", "Round", "Rounds", "describe"]

FIRST_ROUND = "Round 1"
# As `papers`: every paper, also those that are imported later.
ALL = "*"


def describe(change: Change, round_id: str, rank: int, scale: Scale) -> None:
    change.set_each(Kind.ROUND, [(round_id, "rank", rank), (round_id, "scale", str(scale))])


class Rounds(Subject):
    def all(self) -> list[Round]:
        """Oldest first."""
        with self._context.reading() as (sql, view):
            listed = {named.id for named in names.every(sql, Kind.ROUND) if named.listed}
            return [round_ for id_, round_ in view.rounds.items() if id_ in listed]

    def current(self) -> Round:
        with self._context.reading() as (_, view):
            return view.settings

    def exists(self, name: str) -> bool:
        found = names.by_name(self._context.database.sql, Kind.ROUND, name)
        return found is not None and found.listed

    def add(
        self, name: str, scale: str = "1-5", papers: PaperRefs = ALL, *, blind: bool = False, like: Round | None = None
    ) -> Changed:
        """Starts a round, and makes it the current one. It takes its criteria and reasons from `like`."""
        with self._context.gesture() as gesture:
            round_ = gesture.named(Kind.ROUND, name)
            if round_.listed:
                raise AnnotatorError(f"There is already a round called {quoted(round_.name)}; choose another name.")
            last = max(named.rank for named in names.every(gesture.sql, Kind.ROUND))
            describe(gesture, round_.id, last + 1, Scale.parse(scale))
            gesture.set_property(Kind.ROUND, round_, "blind", blind or None)
            if like is not None:
                labels = {str(n): text for n, text in like.labels.items() if like.scale == Scale.parse(scale)}
                for key, value in (("criteria", like.criteria), ("reasons", like.reasons), ("labels", labels)):
                    gesture.set_property(Kind.ROUND, round_, key, value or None)
            _set_papers(gesture, round_, papers)
            local.put(gesture.sql, "round", round_.id)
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
                    gesture.set_property(Kind.ROUND, round_, key, value or None)
            if papers is not None:
                _set_papers(gesture, round_, papers)
            verb = "Changed" if blind in (None, before.blind) else "Blinded" if blind else "Opened"
            return gesture.commit(f"{verb} {quoted(round_.name)}")

    def add_papers(self, papers: PaperRefs) -> Changed:
        """To a current round that does not have them all."""
        with self._context.gesture() as gesture:
            if not gesture.view.settings.whole:
                gesture.set_on_papers(Kind.MEMBERSHIP, resolve(gesture.sql, papers), True, keys=gesture.view.round.ids)
            return gesture.commit(lambda some: f"Added {some} to {quoted(gesture.view.round.name)}")

    def rename(self, new: str) -> Changed:
        with self._context.gesture() as gesture:
            if (taken := names.by_name(gesture.sql, Kind.ROUND, new)) and taken.id != gesture.view.round.id:
                raise AnnotatorError(f"There is or was a round called {quoted(taken.name)}; choose another name.")
            return gesture.rename(Kind.ROUND, gesture.view.round.name, new)

    def use(self, name: str, *, remember: bool = False) -> None:
        """Works in another round until the project is closed, or with `remember` until further notice."""
        database = self._context.database
        self._context.round = existing(database.sql, Kind.ROUND, name).id
        if remember and not database.read_only:
            with database.write() as sql:
                local.put(sql, "round", self._context.round)
            self._context.round = None

    def included(self, before: str | None = None) -> list[int]:
        """The papers that the last round with decisions included; with `before`, the last ahead of that one."""
        with self._context.reading() as (sql, view):
            order = list(view.rounds)
            earlier = order[: order.index(existing(sql, Kind.ROUND, before).id)] if before else order
            deciding = set(sql.column("SELECT DISTINCT round FROM decision"))
            return sql.column(
                f"""SELECT paper FROM decision CROSS JOIN paper p ON p.n = paper AND p.state = {State.LIBRARY}
                WHERE round = :round AND value = 'include' AND NOT conflict""",
                round=next((id_ for id_ in reversed(earlier) if id_ in deciding), ""),
            )

    def blinding(self) -> str:
        """Says which blind round hides other people's work on papers of the current one, if any does."""
        with self._context.reading() as (sql, view):
            shared = set(
                sql.column(
                    f"SELECT DISTINCT round FROM membership m WHERE {IN_ROUND.format('m.paper')}", **view.parameters
                )
                if view.is_blinded
                else ()
            )
            blind = [r.name for id_, r in view.rounds.items() if r.blind and (r.whole or id_ in shared)]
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
    if scale != view.scale and gesture.sql.value("SELECT 1 FROM rating WHERE round = :round", round=view.round.id):
        raise AnnotatorError(f"{quoted(view.round.name)} has ratings, so its scale cannot change; start a new round.")
    return scale


def _require_chair(gesture: Gesture) -> None:
    chairs = [names.by_id(gesture.sql, str(id_)) for id_ in facts.values(gesture.sql, Kind.PROJECT, "", "chair")]
    if all(chair and chair.id != gesture.view.you.id for chair in chairs):
        who = " or ".join(chair.name for chair in chairs if chair)
        raise AnnotatorError(f"Only the chair, {who}, can open a blind round or change its papers; ask them.")


def _set_papers(gesture: Gesture, round_: Named, papers: PaperRefs) -> None:
    whole = isinstance(papers, str) and papers == ALL
    wanted = set() if whole else set(resolve(gesture.sql, papers))
    if not wanted and not whole:
        raise AnnotatorError("That would be a round without papers; choose some.")
    present = gesture.sql.column("SELECT paper FROM membership WHERE round = :round", round=round_.id)
    gesture.set_property(Kind.ROUND, round_, "limited", None if whole else True)
    gesture.set_on_papers(Kind.MEMBERSHIP, set(present) - wanted, None, keys=round_.ids)
    gesture.set_on_papers(Kind.MEMBERSHIP, wanted, True, keys=round_.ids)
