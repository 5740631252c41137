"""Ranks a shortlist by its votes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from annotator.core.verdicts import Scale

# Each paper starts with this many votes at the middle of the scale. The group's own mean would not do:
# where everyone votes high, it would let a single 5 beat six votes that average 4.5.
_PRIOR_VOTES = 2


@dataclass(frozen=True, slots=True)
class Place:
    """`votes` has each voter's points. Tied papers share a `rank`, counted from 1."""

    paper: int
    votes: Mapping[str, int]
    score: float
    rank: int
    tied: bool


def rescaled(point: int, given_on: Scale, scale: Scale) -> int:
    """The point of `scale` that is nearest to the same share of the way up. Halfway between two, it is the higher."""
    span = given_on.high - given_on.low
    return scale.low + (2 * (point - given_on.low) * (scale.high - scale.low) + span) // (2 * span)


def tallied(votes: Mapping[int, Mapping[str, int]], scale: Scale) -> list[Place]:
    """By Bayesian average, the best first. Ties keep the order they are given in."""
    middle = Fraction(scale.low + scale.high, 2)
    scores = {p: (_PRIOR_VOTES * middle + sum(own.values())) / (_PRIOR_VOTES + len(own)) for p, own in votes.items()}
    sharing, ranks = Counter(scores.values()), dict[Fraction, int]()
    return [
        Place(
            paper, votes[paper], float(scores[paper]), ranks.setdefault(scores[paper], at), sharing[scores[paper]] > 1
        )
        for at, paper in enumerate(sorted(scores, key=lambda paper: -scores[paper]), 1)
    ]


def wishes(places: Sequence[Place], scale: Scale) -> dict[str, set[int]]:
    """What each member wanted: the papers that they gave their own best vote, if that was above the middle."""
    best: dict[str, int] = {}
    for place in places:
        best |= {name: max(point, best.get(name, point)) for name, point in place.votes.items()}
    return {
        name: {place.paper for place in places if place.votes.get(name) == point}
        for name, point in best.items()
        if 2 * point > scale.low + scale.high
    }
