"""The order of your queue in the current round, and when you can stop reading it."""

from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.order import QueueChoice, QueueOrder
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.store.kinds import Kind
from annotator.store.reads import evidence, totals

if TYPE_CHECKING:
    from annotator.core.learning.stopping import Stopping

ORDER_TITLES = {
    QueueOrder.IMPORTED: "As imported",
    QueueOrder.RANDOM: "Random",
    QueueOrder.RELEVANT: "Most likely relevant first",
    QueueOrder.FEWEST: "Fewest ratings first",
}


class Queue(Subject):
    def choice(self) -> QueueChoice:
        with self._context.reading() as (sql, view):
            return evidence.queue_choice(sql, view)

    def choose(self, order: QueueOrder | str | None = None, interest: str | None = None) -> Changed:
        """Changes what is given. A sentence of interest alone also chooses the order that uses it."""
        if order is not None and order not in tuple(QueueOrder):
            raise AnnotatorError(f"{quoted(order)} is not a queue order; choose from {', '.join(QueueOrder)}.")
        interest = interest and " ".join(interest.replace("\0", "").split())
        order = order or (QueueOrder.RELEVANT if interest else None)
        with self._context.gesture() as gesture:
            view = gesture.view
            for key, value in (("order", order), ("interest", interest)):
                for you in view.you.ids if value is not None else ():
                    gesture.set(Kind.QUEUE, view.round.id, key, value or None, you)
            if interest is None and order is not None:
                return gesture.commit(f"Ordered your queue: {ORDER_TITLES[QueueOrder(order)].lower()}")
            return gesture.commit("Described your interest" if interest else "Cleared your interest")

    def stopping(self, recall: float = 0.95) -> "Stopping":
        """A rating above the middle of the scale is relevant, and so is a three-way maybe."""
        from annotator.core.learning.stopping import Stopping  # loads NumPy

        with self._context.reading() as (sql, view):
            points, counts, scale = evidence.rated_in_turn(sql, view), totals.totals(sql, view), view.scale
        least = 1 if scale.three_way else (scale.low + scale.high) // 2 + 1
        return Stopping([point >= least for point in points], counts.waiting, counts.rated - len(points), recall)
