"""When a committee's member is asked for bids, and the words for them."""

from annotator.core.purposes import Purpose
from annotator.core.rounds import Round

# The words on the buttons of a bid, by its value.
BID_NAMES = {2: "Want", 1: "Willing", -2: "Rather not"}


def nearest_bid(bid: float) -> int:
    """Of those that have a name. An imported bid may be any number."""
    return -2 if bid < 0 else max(1, min(round(bid), 2))


def asks_for_bids(purpose: Purpose, round_: Round, *, is_under_way: bool) -> bool:
    """A round `is_under_way` once it has assignments or ratings."""
    has_begun = is_under_way or round_.per_paper or round_.in_discussion
    return purpose is Purpose.COMMITTEE and round_.whole and not (has_begun or round_.scale.three_way)
