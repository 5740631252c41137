"""The marks on a row of the list. What one person said is outlined, and the final word is solid."""

from collections import Counter
from collections.abc import Iterator

from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing.panel.bid import bid_chip
from annotator.ui.features.reviewing.places import AWAITING, NOT_RETRIEVED
from annotator.ui.services.overview import Overview
from annotator.ui.widgets.chips import Chip, Look
from annotator.ui.widgets.verdict_marks import ICONS, VOTE_ICONS


def chips(paper: Paper, overview: Overview) -> Iterator[Chip]:
    if paper.decision:
        word = paper.outcome or overview.purpose.words.decided[paper.decision]
        yield Chip(10, word, paper.decision, ICONS[paper.decision], Look.SOLID)
    elif paper.awaiting:
        yield Chip(10, "Awaiting", "grey", AWAITING.icon)
    elif paper.not_retrieved_by:
        yield Chip(10, NOT_RETRIEVED.title, "orange", NOT_RETRIEVED.icon)
    yield from _votes(paper) if overview.round.scale.three_way else _ratings(paper, overview.purpose)
    if overview.you.name in paper.conflicts_of_interest:
        yield Chip(10, "Conflict of interest", "orange", "warning", Look.OUTLINED)
    elif paper.your_bid and not overview.has_assignments:
        yield bid_chip(paper)


def _others_have_rated(paper: Paper) -> bool:
    return any(rating.counts and not rating.yours for rating in paper.ratings)


def _ratings(paper: Paper, purpose: Purpose) -> Iterator[Chip]:
    """A mean would leave out a reading group's ballots, so its tally stands under Votes alone."""
    if rating := paper.your_rating:
        yield Chip(10, str(rating.value), "accent", "star-fill", Look.OUTLINED)
    if _others_have_rated(paper) and purpose is not Purpose.GROUP:
        yield Chip(10, f"{paper.mean:.1f}", "grey", "users", Look.OUTLINED)


def _votes(paper: Paper) -> Iterator[Chip]:
    """Your own vote is named. Once others' can be seen, all are counted."""
    given = Counter(str(rating.value) for rating in paper.ratings if rating.counts)
    for vote in Decision:
        if given[vote]:
            text = str(given[vote]) if _others_have_rated(paper) else vote.value
            yield Chip(10, text, vote, VOTE_ICONS[vote], Look.OUTLINED)
