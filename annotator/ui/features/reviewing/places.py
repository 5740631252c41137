"""The lists and screens of a review, and which of them the sidebar shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from annotator.core.fields.definitions import ValueType
from annotator.core.outcomes import Outcome
from annotator.core.purposes import Purpose
from annotator.core.query import field_query
from annotator.core.rounds import Round
from annotator.core.verdicts import THREE_WAY, Decision, Scale
from annotator.ui.services import scopes
from annotator.ui.services.overview import Overview
from annotator.ui.services.scopes import Scope
from annotator.ui.widgets.verdict_marks import ICONS, KEYS, VOTE_ICONS, WORDS
from annotator.ui.workspace.sidebar.entries import LIBRARY, TO_CHECK, Entry, purpose_section, scope_entry

DISPUTES = "disputes"
ROUND = "round"
TEAM = "team"
RANKING = "ranking"
OVERVIEW = "overview"

RATED = Scope("Rated by me", "is:rated", "star", "Papers you rate appear here, where you can change your answer.")
DECIDED = {
    decision: Scope(WORDS[decision], f"decision:{decision}", ICONS[decision], "Papers with this decision appear here.")
    for decision in Decision
}
AWAITING = Scope("Awaiting", "is:awaiting", "hourglass", "Papers that a later stage has yet to decide appear here.")
NOT_RETRIEVED = Scope(
    "Not retrieved", "is:unavailable", "file-x", "Papers whose full text could not be had appear here."
)
_VOTED = {
    vote: Scope(
        f"Voted {vote}",
        f"rating:{Scale.parse(THREE_WAY).read(vote)}",
        VOTE_ICONS[vote],
        f"Press {KEYS[vote]} on a paper to give it this vote.",
    )
    for vote in Decision
}
_BID_ON = Scope("My bids", "bid:>0 OR bid:<0", "hand", "The papers that you have bid on appear here.")


def decided_scope(decision: Decision, purpose: Purpose) -> Scope:
    return replace(DECIDED[decision], title=purpose.words.decided[decision])


def without_pdf(stage: Round) -> Scope:
    """A paper that is decided, or that cannot be had, needs none."""
    query = f"{field_query('round', stage.name)} -has:pdf -is:unavailable decision:none"
    return Scope("Without a PDF", query, "file-dotted", "Every paper that is still to be read has its PDF.")


def list_entries(overview: Overview, listed: Scope, *, is_bidding: bool) -> Iterator[Entry]:
    """A list that is empty is left out, unless it is the one that is `listed`, or the counts have yet to come."""
    for entry in _lists(overview, is_bidding):
        if entry.count or entry.aside or entry.key == listed.key or entry.scope == scopes.QUEUE or not overview.counted:
            yield entry


def screen_entries(overview: Overview, screen_key: str) -> Iterator[Entry]:
    """Those that the project's purpose needs, and the one that is open."""
    purpose, round_ = overview.purpose, overview.round
    runs_a_review = purpose.has_reviewers and not overview.made_for
    if purpose is Purpose.GROUP and not overview.made_for:
        yield Entry(purpose_section(purpose), purpose.words.people, TEAM, "users", order=20)
    section = purpose_section(purpose if purpose.has_reviewers else Purpose.COMMITTEE)
    title = round_.name if len(overview.rounds) > 1 else "Criteria"
    can_rank = not round_.scale.three_way or any(own.type is ValueType.SCALE for own in overview.fields.form)
    for entry, is_needed in (
        (Entry(section, title, ROUND, "eye-slash" if round_.blind else "flag", order=10), True),
        (Entry(section, purpose.words.people, TEAM, "users", order=20), True),
        (Entry(section, "Overview", OVERVIEW, "chart-bar", order=30), True),
        (Entry(section, "Disputes", DISPUTES, "scales", overview.disputes, order=40), True),
        (Entry(section, "Decide", RANKING, "list-numbers", order=50), can_rank),
    ):
        if runs_a_review and (is_needed or entry.key == screen_key):
            yield entry
        elif entry.key == screen_key and (screen_key, purpose) != (TEAM, Purpose.GROUP):
            yield replace(entry, section=TO_CHECK if entry.key == DISPUTES else LIBRARY, order=75)


def _decided_lists(overview: Overview, decision: Decision) -> Iterator[Entry]:
    """A decision's outcomes stand under it. One that has all its papers gives its quota to the decision's own line."""
    totals, scope = overview.totals, decided_scope(decision, overview.purpose)
    outcomes = [outcome for outcome in overview.round.outcomes if outcome.counts_as is decision]
    entry, plain = partial(scope_entry, LIBRARY, order=60, colour=decision), totals.without_outcome.get(decision, 0)
    whole = entry(scope, totals.decided[decision])
    if len(outcomes) == 1 and totals.outcomes.get(outcomes[0].name, 0) == whole.count:
        yield _with_quota(replace(whole, title=outcomes[0].name), outcomes[0])
        return
    yield whole
    for outcome in outcomes:
        own = Scope(
            outcome.name, field_query("outcome", outcome.name), scope.icon, "Papers with this outcome appear here."
        )
        yield _with_quota(replace(entry(own, totals.outcomes.get(outcome.name, 0)), is_indented=True), outcome)
    if outcomes:
        rest = Scope("No outcome yet", f"{scope.query} outcome:none", "circle-dashed", "Each of these has its outcome.")
        yield replace(entry(rest, plain), is_indented=True)


def _with_quota(entry: Entry, outcome: Outcome) -> Entry:
    if outcome.quota is None or entry.count is None:
        return entry
    limited = replace(entry, count=None, aside=f"{entry.count:,} of {outcome.quota:,}")
    return replace(limited, icon="warning", colour="orange") if entry.count > outcome.quota else limited


def _lists(overview: Overview, is_bidding: bool) -> Iterator[Entry]:
    totals, round_ = overview.totals, overview.round
    if not (round_.whole or round_.is_shortlist or overview.made_for):
        purpose = "This round’s papers are all in the trash."
        scope = Scope("This round", field_query("round", round_.name), "funnel", purpose)
        yield scope_entry(LIBRARY, scope, totals.in_round, order=20)
    if round_.full_text:
        yield scope_entry(LIBRARY, without_pdf(round_), totals.without_pdf, order=35)
    if is_bidding:
        yield scope_entry(LIBRARY, _BID_ON, totals.bids, order=30)
        return
    yield scope_entry(LIBRARY, scopes.QUEUE, totals.waiting, order=30)
    if overview.made_for and round_.scale.three_way:
        for vote, scope in _VOTED.items():
            yield scope_entry(LIBRARY, scope, totals.votes[vote], order=50, colour=vote)
    else:
        yield scope_entry(LIBRARY, RATED, totals.rated, order=50)
    if not overview.made_for:
        for decision in Decision:
            yield from _decided_lists(overview, decision)
        yield scope_entry(LIBRARY, AWAITING, totals.awaiting, order=61)
    yield scope_entry(LIBRARY, NOT_RETRIEVED, totals.not_retrieved, order=62)
