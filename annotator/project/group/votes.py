"""Which ratings are votes.

A ballot is a rating in the term's own round. Where a person has none for a paper, the latest term counts their
ordinary rating instead. That is worked out on reading, so it does not matter whether the paper was nominated first, or
in which copy. Starting another term stores those ratings as ballots, which is why a past tally stays as it was.
"""

from collections import Counter, defaultdict
from dataclasses import replace

from annotator.core.group.tally import rescaled
from annotator.project.gestures import Gesture
from annotator.store.connections import Connection
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import group, names
from annotator.store.reads.group import GivenRating
from annotator.store.viewpoint import Viewpoint


def term_ids(view: Viewpoint) -> list[str]:
    """The oldest comes first."""
    return [id_ for id_, round_ in view.rounds.items() if round_.is_shortlist]


def by_paper(connection: Connection, view: Viewpoint) -> dict[int, dict[str, int]]:
    """For each paper of the reader's term, the votes that they may see, by voter's name."""
    spellings, votes = names.spellings(connection), defaultdict[int, dict[str, int]](dict)
    for vote in _votes(connection, view):
        votes[vote.paper][spellings[vote.reviewer]] = vote.point
    return dict(votes)


def cast(connection: Connection, view: Viewpoint) -> Counter[str]:
    """How many votes the person with each id has cast, also under blinding."""
    return Counter(reviewer for _, reviewer in _voted(connection, view))


def papers_you_voted_on(connection: Connection, view: Viewpoint) -> set[int]:
    return {paper for paper, reviewer in _voted(connection, view) if reviewer == view.you.id}


def store_as_ballots(gesture: Gesture, view: Viewpoint) -> None:
    """Keeps the ordinary ratings that are votes in the term of `view`, which is about to become a past one."""
    voters = cast(gesture.connection, view)
    for voter in (person for person in names.every(gesture.connection, REVIEWER) if person.id in voters):
        # Each voter's own viewpoint, or blinding would lose the votes that it hides from whoever starts the term.
        by_point = defaultdict(list)
        for vote in _votes(gesture.connection, replace(view, you=voter)):
            if vote.reviewer == voter.id and vote.round != view.round.id:
                by_point[vote.point].append(vote.paper)
        for point, papers in by_point.items():
            gesture.set_on_papers(
                RATING, papers, rating_value(point, view.scale), keys=view.round.ids, owners=voter.ids
            )


def _counted_rounds(view: Viewpoint) -> list[str]:
    """The rounds whose ratings are votes in the reader's term. Each overrules those before it."""
    is_latest = term_ids(view)[-1:] == [view.round.id]
    ordinary = [id_ for id_, round_ in view.rounds.items() if is_latest and not round_.is_shortlist]
    return [*ordinary, view.round.id]


def _voted(connection: Connection, view: Viewpoint) -> set[tuple[int, str]]:
    return group.who_rated(connection, view.round.id, _counted_rounds(view))


def _votes(connection: Connection, view: Viewpoint) -> list[GivenRating]:
    """One rating for each paper and person, with its point on the term's scale."""
    counted = _counted_rounds(view)
    ratings = sorted(group.ratings(connection, view, counted), key=lambda rating: counted.index(rating.round))
    last = {(rating.paper, rating.reviewer): rating for rating in ratings}
    return [own._replace(point=rescaled(own.point, view.scale_of(own.round), view.scale)) for own in last.values()]
