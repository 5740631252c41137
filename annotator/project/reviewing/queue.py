"""The order of your queue in the current round, and when you can stop reading it."""

from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.order import QueueChoice, QueueOrder
from annotator.core.wording import quoted
from annotator.project.context import Subject
from annotator.store.connections import Connection
from annotator.store.kinds.queue import QUEUE
from annotator.store.reads import queue, ratings, totals
from annotator.store.viewpoint import Viewpoint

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
        with self._context.reading() as (connection, view):
            return queue.choice(connection, view)

    def choose(self, order: QueueOrder | str | None = None, interest: str | None = None) -> Changed:
        """Changes what is given. A sentence of interest alone also chooses the order that uses it."""
        if order is not None and order not in tuple(QueueOrder):
            raise AnnotatorError(f"{quoted(order)} is not a queue order; choose from {', '.join(QueueOrder)}.")
        interest = interest and " ".join(interest.replace("\0", "").split())
        order = order or (QueueOrder.RELEVANT if interest else None)
        with self._context.gesture() as gesture:
            view = gesture.view
            for key, value in (("order", order), ("interest", interest)):
                if value is not None:
                    gesture.set(QUEUE, view.round.id, key, value or None)
            if interest is None and order is not None:
                return gesture.commit(f"Ordered your queue: {ORDER_TITLES[QueueOrder(order)].lower()}")
            return gesture.commit("Described your interest" if interest else "Cleared your interest")

    def stopping(self, recall: float = 0.95) -> "Stopping":
        """A rating above the middle of the scale is relevant, and so is a three-way maybe."""
        with self._context.reading() as (connection, view):
            return stopping_of(connection, view, recall)


def stopping_of(connection: Connection, view: Viewpoint, recall: float) -> "Stopping":
    from annotator.core.learning.stopping import Stopping  # loads NumPy

    points, counts = ratings.your_points_in_turn(connection, view), totals.totals(connection, view)
    least_relevant = 1 if view.scale.three_way else (view.scale.low + view.scale.high) // 2 + 1
    rated_out_of_turn = counts.rated - len(points)
    return Stopping([point >= least_relevant for point in points], counts.waiting, rated_out_of_turn, recall)
