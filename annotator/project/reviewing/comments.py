"""Your comment on a paper in the current round, whether or not you have rated it yet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.reasons import listed_reason, with_reason
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.project import left_drafts
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.reads import ratings, slots
from annotator.store.viewpoint import Viewpoint

_DRAFT = "comment draft"


class Comments(Subject):
    def read(self, paper: Paper) -> str:
        """Your own words, before or after rating. The reason of a vote to exclude is no part of them."""
        with self._context.reading() as (connection, view):
            early = slots.yours_on_paper(connection, view, EARLY_COMMENT, paper.number)
        rating = paper.your_rating
        _, words = _divided(view.settings, rating.point, rating.comment) if rating else ("", "")
        return joined([words, *(fact.value for fact in early if fact.key in view.round.ids)])

    def write(self, paper: PaperRef, text: str) -> Changed:
        """Replaces your own words. Until you rate the paper, nobody else is shown it."""
        with self._context.gesture() as gesture:
            local.forget(gesture.connection, _DRAFT)
            return gesture.commit(_write(gesture, gesture.numbers(paper), text))

    def keep_draft(self, paper_id: str, text: str) -> None:
        """Keeps what is being typed safe in this copy, so that half-written comments never enter the history."""
        with self._context.database.write() as connection:
            view = self._context.view(connection)
            local.put(connection, _DRAFT, {"paper": paper_id, "by": view.you.id, "round": view.round.id, "text": text})

    def recover_draft(self) -> bool:
        """Saves the draft that a crash left, in its author's name, and says whether it differed."""

        def save(gesture: Gesture, papers: Sequence[int], draft: Mapping[str, Any]) -> str:
            return _write(gesture, papers, draft["text"])

        return left_drafts.recover(self._context, _DRAFT, save)


def early_comments(connection: Connection, view: Viewpoint) -> dict[int, str]:
    """Yours in the current round, by paper."""
    written = defaultdict(list)
    for fact in slots.on_all_papers(connection, view, EARLY_COMMENT, view.round.id):
        written[fact.paper].append(fact.value)
    return {paper: joined(texts) for paper, texts in written.items()}


def joined(comments: Iterable[str | None]) -> str:
    """Comments that were written in different copies, or on papers that were merged, are all kept."""
    return "\n\n".join(dict.fromkeys(filter(None, comments)))


def _divided(round_: Round, point: int, comment: str) -> tuple[str, str]:
    """The listed reason that the comment on a vote to exclude starts with, if any, and the words after it."""
    words = with_reason(comment, "", round_.reasons) if round_.scale.spell(point) == Decision.EXCLUDE else comment
    return listed_reason(comment, round_.reasons) if words != comment else "", words


def _write(gesture: Gesture, papers: Sequence[int], text: str) -> str:
    """Returns the label for the change."""
    view, text = gesture.view, text.replace("\0", "").strip()
    rated = ratings.yours(gesture.connection, view, papers)
    for paper in papers:
        if rating := rated.get(paper):
            reason, words = _divided(view.settings, *rating)
            if words != text:
                value = rating_value(rating.point, view.scale, ": ".join(filter(None, (reason, text))))
                gesture.set_on_papers(RATING, [paper], value, keys=view.round.ids)
        early = None if paper in rated else text or None
        gesture.set_on_papers(EARLY_COMMENT, [paper], early, keys=view.round.ids)
    return "Saved the comment" if text else "Deleted the comment"
