"""Replays known labels through the learning queue, and scores the order that results."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from annotator.core.learning.prediction import Predictor
from annotator.core.learning.stopping import Stopping
from annotator.core.learning.vectors import Vectors
from annotator.core.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Replay:
    """`order` has every row as it was shown, the starting ones first; the advice to stop came after `stop_at` of them.

    As in a project, the starting rows were not offered by the queue, so they count for no score and not for stopping.
    """

    order: Sequence[int]
    found: Sequence[bool]
    stop_at: int

    @property
    def loss(self) -> float | None:
        """ASReview's: 0 for a perfect order, about 0.5 for a random one."""
        rows, relevant = len(self.found), sum(self.found)
        best = relevant * (rows - (relevant - 1) / 2)
        return (best - sum(accumulate(self.found))) / (relevant * (rows - relevant)) if 0 < relevant < rows else None

    @property
    def wss95(self) -> float | None:
        """The share of the reading that is saved over a random order, at 95% recall."""
        if not any(self.found):
            return None
        places = [place for place, relevant in enumerate(self.found, 1) if relevant]
        return 0.95 - places[math.ceil(0.95 * len(places)) - 1] / len(self.found)

    @property
    def recall_at_stop(self) -> float | None:
        read = self.stop_at - (len(self.order) - len(self.found))
        return sum(self.found[:read]) / sum(self.found) if any(self.found) else None


def replay(
    papers: Vectors, starting: Sequence[int], reveal: Callable[[int], bool], progress: Progress = silent
) -> Replay:
    """`reveal` is asked for a row's label once, when that row has been shown."""
    predictor, likings = Predictor(papers), {row: 1.0 if reveal(row) else -1.0 for row in starting}
    found: list[bool] = []
    unread, stop_at = np.ones(len(papers), bool), len(papers)
    unread[list(starting)] = False
    while len(likings) < len(papers):
        progress("Replaying", len(likings) / len(papers))
        prediction = predictor.predict(likings)
        order = prediction.order if prediction else np.arange(len(papers))
        row = int(order[unread[order]][0])
        found.append(reveal(row))
        unread[row], likings[row] = False, 1.0 if found[-1] else -1.0
        if stop_at == len(papers) and Stopping(found, len(papers) - len(likings)).may_stop:
            stop_at = len(likings)
    return Replay(list(likings), found, stop_at)
