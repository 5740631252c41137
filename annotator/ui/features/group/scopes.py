"""The lists of papers that a reading group has."""

from collections.abc import Sequence

from annotator.core.query import field_query
from annotator.ui.services.scopes import Scope

DISCUSSED = Scope("Discussed", "is:discussed", "chats", "Papers that the group has discussed appear here.")


def term_scope(name: str) -> Scope:
    purpose = "Choose a paper from all papers, and click Nominate beside it."
    return Scope(name, field_query("round", name), "list-bullets", purpose)


def to_vote_scope(papers: Sequence[int]) -> Scope:
    return Scope(
        "To vote on",
        "",
        "check-square",
        "No paper of this term is waiting for your vote.",
        papers=papers,
        order_title="As imported",
        moves_on=True,
    )
