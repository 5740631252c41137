"""The passes of reviewing. Which one is current is local to a copy."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import name_id
from annotator.core.rounds import Round, read_deadline
from annotator.core.stages import fills_a_stage
from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import count, quoted
from annotator.project.authority import why_round_is_fixed
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs, existing
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.exchange import sent_files
from annotator.store.facts import Change
from annotator.store.kinds.membership import MEMBERSHIP, PASSED_ON
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND, SETTINGS
from annotator.store.reads import decisions, discussions, library, names, ratings, rounds
from annotator.store.viewpoint import Named, Viewpoint

FIRST_ROUND = "Round 1"
# As `papers`: every paper, also those that are imported later.
ALL = "*"
_NO_STAGE = "Only a stage reads full texts, and {} is none; give it exactly the papers that were included before it."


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


def start_round(gesture: Gesture, name: str, settings: Mapping[str, object], papers: Collection[int] | None) -> Named:
    """Creates a round that comes after all the others. Without `papers` it has them all.

    A round of this name that was undone has left its settings behind, so every one of them is written.
    """
    round_, view = gesture.find_or_create(ROUND, name), gesture.view
    if round_.listed:
        raise AnnotatorError(f"There is already a round called {quoted(round_.name)}; choose another name.")
    rank = max(named.rank for named in names.every(gesture.connection, ROUND)) + 1
    # Or anyone could see the authors by starting a round of their own.
    hides_authors = not view.is_chair and any(other.hides_authors for other in view.rounds.values())
    values = {**dict.fromkeys(SETTINGS), "rank": rank, "hides_authors": hides_authors or None, **settings}
    values |= _set_papers(gesture, round_, papers, [] if settings.get("shortlist") else list(view.rounds))
    if values["full_text"] and not values["stage"]:
        raise AnnotatorError(_NO_STAGE.format(quoted(name)))
    gesture.set_each(ROUND, [(round_.id, key, value) for key, value in values.items()])
    return round_


class Rounds(Subject):
    def all(self) -> list[Round]:
        """The oldest comes first."""
        with self._context.reading() as (_, view):
            return list(view.rounds.values())

    def current(self) -> Round:
        with self._context.reading() as (_, view):
            return view.settings

    def screening(self) -> Round:
        """The round for records that are new: the last before any stage that has all papers, or else the first."""
        passes = [round_ for round_ in self.all() if not round_.is_shortlist] or self.all()
        early = list(takewhile(lambda round_: not round_.follows_inclusions, passes))
        return next((round_ for round_ in reversed(early) if round_.whole), passes[0])

    def exists(self, name: str) -> bool:
        with self._context.database.single() as connection:
            named = names.by_name(connection, ROUND, name)
        return named is not None and named.listed

    def add(
        self,
        name: str,
        scale: str = "1-5",
        papers: PaperRefs = ALL,
        *,
        blind: bool = False,
        like: Round | None = None,
        full_text: bool = False,
    ) -> Changed:
        """Starts a round, and makes it the current one. Its criteria, reasons and hidden authors are as in `like`.

        A round that is given the papers that are included so far is a stage, and goes on following the inclusions.
        Only a stage can read the `full_text`.
        """
        points = Scale.parse_new(scale)
        settings: dict[str, object] = {"scale": str(points), "blind": blind or None, "full_text": full_text or None}
        if like is not None:
            texts = _texts(like.labels if like.scale == points else {}, like.criteria, like.reasons)
            settings |= {key: value for key, value in (texts | {"hides_authors": like.hides_authors}).items() if value}
        with self._context.gesture() as gesture:
            round_ = start_round(gesture, name, settings, _chosen(gesture, papers))
            local.put(gesture.connection, "round", round_.id)
            changed = gesture.commit(f"Started {quoted(name)}")
        self._context.round = None
        return changed

    def has_paper(self, number: int) -> bool:
        """Whether the current round has it."""
        with self._context.reading() as (connection, view):
            return discussions.is_in_round(connection, view, number)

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
        full_text: bool | None = None,
        deadline: str | None = None,
    ) -> Changed:
        """Changes what is given, in the current round. An empty `deadline` clears it."""
        with self._context.gesture() as gesture:
            round_, before = gesture.view.round, gesture.view.settings
            points = _checked_scale(gesture, scale)
            if labels and (stray := set(labels) - set(points.points)):
                raise AnnotatorError(f"{min(stray)} is not on the scale {points}; label only its points.")
            if labels is None and points != before.scale:
                labels = {}
            values: dict[str, object] = {
                "scale": None if scale is None else str(points),
                **_texts(labels, criteria, reasons),
                "blind": blind,
                "discussion": False if blind else None,  # or opening the round would resume it unasked
                "hides_authors": hides_authors,
                "full_text": full_text,
                "deadline": None if deadline is None else read_deadline(deadline),
            }
            for key, value in values.items():
                if value is not None:
                    gesture.set_property(ROUND, round_, key, value or None)
            is_stage = before.is_stage
            if papers is not None:
                earlier = [] if before.is_shortlist else _rounds_before(gesture.view, round_.id)
                settings = _set_papers(gesture, round_, _chosen(gesture, papers), earlier)
                is_stage = bool(settings["stage"]) and before.asks_rating
                for key, value in settings.items():
                    gesture.set_property(ROUND, round_, key, value)
            if full_text and not is_stage:
                raise AnnotatorError(_NO_STAGE.format(quoted(round_.name)))
            verb = "Blinded" if blind else "Opened"
            if blind is None or blind == before.blind:
                verb = "Changed"
            return gesture.commit(f"{verb} {quoted(round_.name)}")

    def open_blinding(self) -> Changed:
        """Opens the current round, or if that is open already, a blind round that has some of its papers."""
        with self._context.gesture() as gesture:
            view = gesture.view
            name = view.round.name if view.settings.blind else blind_round_sharing_papers(gesture.connection, view)
            if name:
                gesture.set_property(ROUND, existing(gesture.connection, ROUND, name), "blind", None)
            return gesture.commit(f"Opened {quoted(name)}")

    def add_papers(self, papers: PaperRefs) -> Changed:
        """Adds papers to the current round, unless it has them all."""
        with self._context.gesture() as gesture:
            put_into_round(gesture, gesture.numbers(papers))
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
            round_ = existing(connection, ROUND, name)
        if not round_.listed:
            raise AnnotatorError(f"Starting {quoted(round_.name)} was undone; redo that, or choose another round.")
        is_stored = remember and not database.read_only
        if is_stored:
            with database.write() as connection:
                local.put(connection, "round", round_.id)
        self._context.round = None if is_stored else round_.id

    def included(self, before: str | None = None) -> list[int]:
        """The papers that a new stage would have; with `before`, one in the place of that round."""
        with self._context.reading() as (connection, view):
            earlier = _rounds_before(view, existing(connection, ROUND, before).id) if before else list(view.rounds)
            decided = _decided_so_far(connection, view, earlier)
        return sorted(paper for paper, word in decided.items() if word is Decision.INCLUDE)

    def files_out(self) -> str:
        """Warns of the reviewers' files that this copy has sent on another scale than the round has now, if any."""
        with self._context.reading() as (connection, view):
            scales = sent_files.scales(connection, view.round.id)
            people = (names.by_id(connection, id_) for id_, scale in scales.items() if scale != str(view.scale))
            behind = sorted({person.name for person in people if person})
        if not behind:
            return ""
        return (
            f"The files that were sent to {', '.join(behind)} have another scale, so ratings in them will not count. "
            "Send new ones, or change the scale back."
        )

    def why_fixed(self) -> str:
        """Why you cannot change the current round. It is empty if you can."""
        with self._context.reading() as (connection, view):
            return why_round_is_fixed(connection, view)

    def blinding(self) -> str:
        """Says which blind round hides other people's work on papers of the current one, if any does."""
        with self._context.reading() as (connection, view):
            blind = blind_round_sharing_papers(connection, view)
        if not blind:
            return ""
        hidden = (
            "the round is blind"
            if view.settings.blind
            else f"{quoted(blind)}, which shares papers with this round, is blind"
        )
        return (
            f"Other people’s ratings are hidden while {hidden}. The chair opens it by unticking Blind, under Criteria."
        )

    @staticmethod
    def sample(papers: Sequence[int], size: int) -> list[int]:
        if not 0 < size <= len(papers):
            raise AnnotatorError(f"{size:,} cannot be drawn from {count(len(papers), 'paper')}; give another number.")
        return random.sample(list(papers), size)


def blind_round_sharing_papers(connection: Connection, view: Viewpoint) -> str:
    """The name of a blind round that has papers of the current one, which may be that round itself; or nothing."""
    shared = rounds.sharing_papers(connection, view) if view.is_blinded else set()
    return next((own.name for id_, own in view.rounds.items() if own.blind and (own.whole or id_ in shared)), "")


def put_into_round(gesture: Gesture, papers: Iterable[int]) -> None:
    """Adds papers to the current round, unless it has them."""
    if not gesture.view.settings.whole:
        gesture.set_on_papers(MEMBERSHIP, outside_round(gesture, papers), True, keys=gesture.view.round.ids)


def outside_round(gesture: Gesture, papers: Iterable[int]) -> set[int]:
    """Those that are not in the current round, which must be one that does not have them all."""
    listed = rounds.listed_papers(gesture.connection, gesture.view.round.id)
    return set(library.papers_of(gesture.connection, papers)).difference(listed)


def _texts(labels: Mapping[int, str] | None, criteria: str | None, reasons: Iterable[str] | None) -> dict[str, object]:
    """These settings as they are stored. What is not given stays None."""
    return {
        "labels": None if labels is None else {str(n): text.strip() for n, text in labels.items() if text.strip()},
        "criteria": None if criteria is None else criteria.replace("\0", "").strip(),
        "reasons": None if reasons is None else list(dict.fromkeys(filter(None, map(str.strip, reasons)))),
    }


def _checked_scale(gesture: Gesture, text: str | None) -> Scale:
    view = gesture.view
    if text is None or Scale.parse(text) == view.scale:
        return view.scale
    if ratings.has_any(gesture.connection, view.round.id):
        raise AnnotatorError(f"{quoted(view.round.name)} has ratings, so its scale cannot change; start a new round.")
    return Scale.parse_new(text)


def _rounds_before(view: Viewpoint, round_id: str) -> list[str]:
    return list(takewhile(lambda id_: id_ != round_id, view.rounds))


def _decided_so_far(connection: Connection, view: Viewpoint, earlier: Sequence[str]) -> dict[int, Decision]:
    """The last word of these rounds on each paper. A stage among them must have had its say."""
    last_stage = max((at for at, id_ in enumerate(earlier) if view.rounds[id_].is_stage), default=0)
    return decisions.last_words(connection, earlier[last_stage:])


def _chosen(gesture: Gesture, papers: PaperRefs) -> set[int] | None:
    """None stands for all papers."""
    if isinstance(papers, str) and papers == ALL:
        return None
    if not (numbers := set(library.papers_of(gesture.connection, gesture.numbers(papers)))):
        raise AnnotatorError("That would be a round without papers; choose some.")
    return numbers


def _set_papers(
    gesture: Gesture, round_: Named, papers: Collection[int] | None, earlier: Sequence[str]
) -> dict[str, object]:
    """Writes which papers a round has, and returns the settings that go with that. It may follow `earlier` ones."""
    connection, wanted = gesture.connection, set(papers or ())
    decided = _decided_so_far(connection, gesture.view, earlier) if wanted else {}
    is_stage = fills_a_stage(wanted, decided)
    passed_on = {paper for paper in wanted if is_stage and decided[paper] is Decision.INCLUDE}
    gesture.set_on_papers(
        MEMBERSHIP, rounds.marked_papers(connection, round_.id).keys() - wanted, None, keys=round_.ids
    )
    gesture.set_on_papers(MEMBERSHIP, passed_on, PASSED_ON, keys=round_.ids)
    gesture.set_on_papers(MEMBERSHIP, wanted - passed_on, True, keys=round_.ids)
    return {"limited": None, "stage": None} if papers is None else {"limited": True, "stage": is_stage}
