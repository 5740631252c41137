"""Your ratings in the current round."""

from annotator.core.changes import Changed
from annotator.project.context import PaperRefs, Subject, resolve
from annotator.store.kinds import Kind
from annotator.store.reads.field_search import YOUR_RATINGS
from annotator.store.sql import array


class Ratings(Subject):
    def set(
        self, papers: PaperRefs, value: int | str | None, comment: str | None = None, *, in_turn: bool = False
    ) -> Changed:
        """None clears the rating. Without a `comment`, each paper keeps the one it has.

        `in_turn` says that the paper was the first of your queue. Only such ratings count toward stopping.
        """
        with self._context.gesture() as gesture:
            view = gesture.view
            point = None if value is None else view.scale.read(value)
            wanted = resolve(gesture.sql, papers)
            kept: dict[int, str] = {}
            if comment is None and point is not None:
                rows = gesture.sql.rows(
                    """SELECT paper, comment FROM json_each(:papers) j CROSS JOIN rating ON paper = j.value
                    WHERE round = :round AND reviewer = :you AND NOT conflict AND comment != ''""",
                    papers=array(wanted),
                    **view.parameters,
                )
                kept = {row.paper: row.comment for row in rows}
            by_comment: dict[str, list[int]] = {}
            for number in wanted:
                by_comment.setdefault(kept.get(number, comment or "").strip(), []).append(number)
            for text, numbers in by_comment.items():
                rating = None if point is None else {"value": point, **({"comment": text} if text else {})}
                gesture.set_on_papers(Kind.RATING, numbers, rating, keys=view.round.ids, owners=view.you.ids)
                if in_turn or point is None:
                    turn = None if point is None else True
                    gesture.set_on_papers(Kind.TURN, numbers, turn, keys=view.round.ids, owners=view.you.ids)
            if point is None:
                return gesture.commit(lambda some: f"Cleared your rating of {some}")
            spelled = view.scale.spell(point)
            return gesture.commit(lambda some: f"Rated {spelled}" if some == "1 paper" else f"Rated {some} {spelled}")

    def comment(self, papers: PaperRefs, text: str) -> Changed:
        """Gives the comment to those of the papers that you have rated."""
        with self._context.gesture() as gesture:
            view, wanted = gesture.view, {*resolve(gesture.sql, papers)}
            rows = gesture.sql.rows(f"SELECT paper, value {YOUR_RATINGS}", **view.parameters)
            for point in {row.value for row in rows if row.paper in wanted}:
                rating = {"value": point, **({"comment": text.strip()} if text.strip() else {})}
                numbers = [row.paper for row in rows if row.paper in wanted and row.value == point]
                gesture.set_on_papers(Kind.RATING, numbers, rating, keys=view.round.ids, owners=view.you.ids)
            return gesture.commit(lambda some: f"Commented on {some}")
