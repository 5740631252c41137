"""An assignment problem. Papers and reviewers are the rows and columns of its arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Problem:
    """`needs` are the reviews that each paper lacks. `loads` are what reviewers have, and count toward `capacities`."""

    scores: NDArray[np.float64]
    allowed: NDArray[np.bool_]
    needs: NDArray[np.int64]
    loads: NDArray[np.int64]
    capacities: NDArray[np.int64]

    @property
    def room(self) -> NDArray[np.int64]:
        """How many more papers each reviewer could take."""
        return np.asarray(np.clip(self.capacities - self.loads, 0, self.allowed[self.needs > 0].sum(axis=0)))

    def level(self) -> int:
        """The load that everyone with room would reach if reviews were poured in evenly."""
        room, wanted = self.room, np.minimum(self.needs, self.allowed.sum(axis=1)).sum()
        low, high = 0, int((self.loads + room).max())
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if np.clip(middle - self.loads, 0, room).sum() <= wanted else (low, middle - 1)
        return low
