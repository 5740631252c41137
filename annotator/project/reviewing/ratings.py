"""Your ratings in the current round."""

from collections import defaultdict

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.reasons import with_reason
from annotator.core.rounds import Round
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRefs
from annotator.project.reviewing.comments import early_comments, joined
from annotator.project.reviewing.rounds import outside_round
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.kinds.turn import TURN
from annotator.store.kinds.unavailable import UNAVAILABLE
from annotator.store.reads import ratings


class Ratings(Subject):
    def set(
        self,
        papers: PaperRefs,
        value: int | str | None,
        comment: str | None = None,
        *,
        in_turn: bool = False,
        reason: str | None = None,
    ) -> Changed:
        """None clears the rating. Without a `comment`, each paper keeps the one it has, after the `reason` if given.

        `in_turn` says that the paper was the first of your queue. Only such ratings count toward stopping.
        """
        with self._context.gesture() as gesture:
            view = gesture.view
            point = None if value is None else view.scale.read(value)
            numbers = gesture.numbers(papers)
            if point is None:
                return _clear(gesture, numbers)
            _require_in_stage(gesture, numbers)
            earlier, by_comment = ratings.yours(gesture.connection, view, numbers), defaultdict(list)
            early = early_comments(gesture.connection, view)
            versions = ratings.yours_in_conflict(gesture.connection, view, set(numbers) - earlier.keys())
            for number in numbers:
                given = [earlier[number]] if number in earlier else versions.get(number, [])
                kept = (
                    [_kept_comment(view.settings, own, point) for own in given]
                    if comment is None
                    else [comment.strip()]
                )
                text = joined((*kept, early.get(number)))
                if reason is not None:
                    text = with_reason(text, reason, view.settings.reasons)
                if earlier.get(number) != (point, text):
                    by_comment[text].append(number)
            for text, alike in by_comment.items():
                _write(gesture, alike, point, text)
            if taken_over := early.keys() & numbers:
                gesture.set_on_papers(EARLY_COMMENT, taken_over, None, keys=view.round.ids)
            if view.settings.is_stage:  # you have the full text after all
                gesture.set_on_papers(UNAVAILABLE, numbers, None, keys=view.round.ids)
            if in_turn:
                gesture.set_on_papers(TURN, numbers, True, keys=view.round.ids)
            spelled = view.scale.spell(point)
            return gesture.commit(lambda some: f"Rated {spelled}" if some == "1 paper" else f"Rated {some} {spelled}")

    def withdraw(self, papers: PaperRefs) -> Changed:
        """Clears your rating, and keeps your own words in its comment for the next one."""
        with self._context.gesture() as gesture:
            view, numbers = gesture.view, gesture.numbers(papers)
            early = early_comments(gesture.connection, view)
            for number, rating in ratings.yours(gesture.connection, view, numbers).items():
                if text := joined((with_reason(rating.comment, "", view.settings.reasons), early.get(number))):
                    gesture.set_on_papers(EARLY_COMMENT, [number], text, keys=view.round.ids)
            return _clear(gesture, numbers)

    def comment(self, papers: PaperRefs, text: str) -> Changed:
        """Gives the comment to those of the papers that you have rated."""
        with self._context.gesture() as gesture:
            by_point = defaultdict(list)
            for number, rating in ratings.yours(gesture.connection, gesture.view, gesture.numbers(papers)).items():
                if rating.comment != text.strip():
                    by_point[rating.point].append(number)
            for point, alike in by_point.items():
                _write(gesture, alike, point, text)
            return gesture.commit(lambda some: f"Commented on {some}")


def _require_in_stage(gesture: Gesture, papers: list[int]) -> None:
    """A vote on the full text of a paper that screening has not passed on would count nowhere."""
    view = gesture.view
    if view.settings.full_text and (outside := outside_round(gesture, papers)):
        raise AnnotatorError(
            f"{count(len(outside), 'paper')} {'has' if len(outside) == 1 else 'have'} not reached "
            f"{quoted(view.round.name)}; switch to the screening round to vote there."
        )


def _kept_comment(round_: Round, earlier: ratings.YourRating, point: int) -> str:
    """A comment outlives a change of mind, unless it is the reason for an exclusion that no longer stands."""
    stops_excluding = earlier.point < round_.scale.middle <= point
    return with_reason(earlier.comment, "", round_.reasons) if stops_excluding else earlier.comment


def _clear(gesture: Gesture, papers: list[int]) -> Changed:
    for kind in (RATING, TURN):
        gesture.set_on_papers(kind, papers, None, keys=gesture.view.round.ids)
    return gesture.commit(lambda some: f"Cleared your rating of {some}")


def _write(gesture: Gesture, papers: list[int], point: int, comment: str) -> None:
    value = rating_value(point, gesture.view.scale, comment)
    gesture.set_on_papers(RATING, papers, value, keys=gesture.view.round.ids)
