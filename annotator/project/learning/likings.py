"""What there is to learn from: how much the reader may be taken to like each paper that has a verdict."""

from annotator.core.verdicts import Decision
from annotator.store.connections import Connection
from annotator.store.reads import decisions, ratings
from annotator.store.viewpoint import Viewpoint

_OF_A_DECISION = {Decision.INCLUDE: 1.0, Decision.MAYBE: 0.0, Decision.EXCLUDE: -1.0}
# Other people's taste is not quite yours.
_WEIGHT_OF_OTHERS = 0.6


def read_likings(connection: Connection, view: Viewpoint) -> dict[int, float]:
    """From -1 to 1, by paper: your rating, or else this round's decision, or else the others' mean.

    In a blind round there are only your ratings.
    """
    middle, half = (view.scale.low + view.scale.high) / 2, (view.scale.high - view.scale.low) / 2
    likings: dict[int, float] = {}
    if not view.settings.blind:
        for paper, mean in ratings.means_of_others(connection, view).items():
            likings[paper] = _WEIGHT_OF_OTHERS * (mean - middle) / half
        for paper, decision in decisions.on_open_papers(connection, view).items():
            likings[paper] = _OF_A_DECISION[decision]
    for paper, point in ratings.your_points(connection, view).items():
        likings[paper] = (point - middle) / half
    return likings
