"""The lists and screens of a review, and which of them the sidebar shows."""

from collections.abc import Iterator

from annotator.core.query import field_query
from annotator.core.verdicts import Decision
from annotator.ui.services import scopes
from annotator.ui.services.overview import Overview
from annotator.ui.services.scopes import Scope
from annotator.ui.widgets.verdict_marks import ICONS, KEYS, WORDS
from annotator.ui.workspace.sidebar.entries import LIBRARY, TO_CHECK, Entry, SidebarSection, scope_entry

DISPUTES = "disputes"
ROUND = "round"
TEAM = "team"
RANKING = "ranking"
OVERVIEW = "overview"
FLOW = "flow"

RATED = Scope("Rated by me", "is:rated", "star", "Papers you rate appear here, where you can change your answer.")
DECIDED = {
    decision: Scope(
        WORDS[decision], f"decision:{decision}", ICONS[decision], f"Press {KEYS[decision]} on a paper to put it here."
    )
    for decision in Decision
}
AWAITING = Scope("Awaiting", "is:awaiting", "hourglass", "Papers that a later stage has yet to decide appear here.")
_REVIEW = SidebarSection(30, "Review")


def sidebar_entries(overview: Overview, screen_key: str) -> Iterator[Entry]:
    totals, round_ = overview.totals, overview.round
    if not (round_.whole or round_.is_shortlist):
        purpose = "This round’s papers are all in the trash."
        scope = Scope("This round", field_query("round", round_.name), "funnel", purpose)
        yield scope_entry(LIBRARY, scope, totals.in_round, order=20)
    yield scope_entry(LIBRARY, scopes.QUEUE, totals.waiting, order=30)
    yield scope_entry(LIBRARY, RATED, totals.rated, order=50)
    for decision, scope in DECIDED.items():
        yield scope_entry(LIBRARY, scope, totals.decided[decision], order=60, colour=decision)
    if totals.awaiting:
        yield scope_entry(LIBRARY, AWAITING, totals.awaiting, order=61)
    if totals.disputed or screen_key == DISPUTES:
        yield Entry(TO_CHECK, "Disputed", DISPUTES, "scales", totals.disputed, order=20)
    if _runs_a_review(overview) or screen_key in (DISPUTES, ROUND, TEAM, RANKING, OVERVIEW, FLOW):
        yield Entry(_REVIEW, round_.name, ROUND, "eye-slash" if round_.blind else "flag")
        yield Entry(_REVIEW, "Reviewers", TEAM, "users")
        yield Entry(_REVIEW, "Decide", RANKING, "list-numbers")
        yield Entry(_REVIEW, "Overview", OVERVIEW, "chart-bar")
        yield Entry(_REVIEW, "Flow diagram", FLOW, "tree-structure")


def _runs_a_review(overview: Overview) -> bool:
    """A reading group has members and rounds too, without being a review. A reviewer's copy runs nothing."""
    rounds = [round_ for round_ in overview.rounds if not round_.is_shortlist]
    has_assignments = any(person.assigned for person in overview.reviewers)
    has_reviewers = overview.is_team and (has_assignments or not overview.shortlist)
    is_set_up = has_reviewers or len(rounds) > 1 or bool(overview.round.criteria)
    return is_set_up and not overview.made_for
