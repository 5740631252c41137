"""The actions of rating, deciding and running a review."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing import places
from annotator.ui.features.reviewing.outcome_buttons import outcome_key
from annotator.ui.features.reviewing.panel.bid import BID_KEYS
from annotator.ui.features.reviewing.panel.comment import CommentSection
from annotator.ui.features.reviewing.panel.decision import DecisionSection
from annotator.ui.features.reviewing.panel.reviewers import ReviewersSection
from annotator.ui.features.reviewing.rounds.starting import ask_full_text_stage, ask_new_round
from annotator.ui.features.reviewing.team.choosing import ask_assignees, ask_conflicts_of_interest
from annotator.ui.features.reviewing.team.identity import ask_who
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.verdict_marks import KEYS

if TYPE_CHECKING:
    from annotator.ui.features.reviewing.deciding.disputes import DisputesScreen
    from annotator.ui.features.reviewing.deciding.ranking import RankingScreen

_MOST_POINTS = 12
_BID_TITLES = {2: "Bid: I want this paper", 1: "Bid: I am willing", -2: "Bid: I would rather not"}
_RATE, _DECIDE = "Paper/0/Rate", "Paper/2/Decide"


def round_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    """These are made again when the round or the project's purpose changes."""
    overview, on_paper = services.session.overview, services.navigation.is_on_paper
    round_, purpose = overview.round, overview.purpose
    for point in () if round_.scale.three_way else round_.scale.points[:_MOST_POINTS]:
        title = f"Rate {point}: {round_.labels[point]}" if point in round_.labels else f"Rate {point}"
        keys = (str(point),) if 0 < point < 10 else ()
        yield Action(f"rate-{point}", title, _RATE, partial(verdicts.rate, point), keys, on_paper, series="Rate")
    if overview.made_for and not verdicts.is_vote:
        return
    action = partial(Action, place=_RATE if verdicts.is_vote else _DECIDE, enabled=verdicts.can_give_verdict)
    words = {decision: decision.capitalize() for decision in Decision} if verdicts.is_vote else purpose.words.to_decide
    for decision in Decision:
        give = partial(verdicts.give_verdict, decision)
        yield action(decision.value, words[decision], run=give, keys=(KEYS[decision],), list_menu_order=10)
    for number, reason in enumerate(round_.reasons, 1):
        exclude, keys = (
            partial(verdicts.give_verdict, Decision.EXCLUDE, reason),
            (f"Alt+{number}",) if number < 10 else (),
        )
        yield action(f"exclude-{number}", f"{words[Decision.EXCLUDE]}: {reason}", run=exclude, keys=keys)
    yield from _outcome_actions(services, verdicts)
    for decision in () if overview.made_for else Decision:
        scope = places.decided_scope(decision, purpose)
        yield Action(f"go-{scope.key}", scope.title, "Go/3", partial(services.navigation.show_scope, scope), order=1)


def _outcome_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    """On Decide, where nothing is rated, the plain digits give outcomes too."""
    round_, navigation = services.session.overview.round, services.navigation

    def is_ranking() -> bool:
        return navigation.screen_key == places.RANKING and verdicts.can_decide()

    def can_give() -> bool:
        return (
            not navigation.screen_key or navigation.screen_key in (places.RANKING, places.DISPUTES)
        ) and verdicts.can_decide()

    def give(name: str) -> None:
        if navigation.screen_key:
            cast("RankingScreen | DisputesScreen", navigation.screen).give(name)
        else:
            verdicts.decide(name)

    for number, outcome in enumerate(round_.outcomes, 1):
        action, key = partial(Action, place=_DECIDE, run=partial(give, outcome.name)), outcome_key(round_, outcome)
        title = f"Give the outcome {outcome.name}"
        yield action(f"outcome-{number}", title, keys=(key,) if key else (), enabled=can_give, list_menu_order=35)
        if number < 10:
            on_decide = partial(
                action, enabled=is_ranking, hides=True, screen=places.RANKING, series="On Decide: outcomes"
            )
            yield on_decide(f"ranked-outcome-{number}", f"On Decide: {outcome.name}", keys=(str(number),))


def rating_actions(
    services: Services, verdicts: Verdicts, comment: CommentSection, decision: DecisionSection
) -> Iterator[Action]:
    navigation = services.navigation
    on_paper = navigation.is_on_paper

    def in_queue() -> bool:
        return on_paper() and services.listing.scope.is_queue

    def has_form() -> bool:
        return on_paper() and verdicts.has_form

    def can_comment() -> bool:
        return on_paper() or (not navigation.screen_key and verdicts.just_rated is not None)

    def begin_reason() -> None:
        """Where the decision is not shown, the reason belongs to your rating."""
        (comment.begin if decision.isHidden() else decision.begin_reason)()

    typing = partial(Action, place="Paper/1", enabled=can_comment, writes_in=Pane.PANEL)
    yield Action("unrate", "Clear your rating", _RATE, partial(verdicts.rate, None), ("0",), on_paper, order=1)
    yield Action("skip", "Skip for now", "Paper/1", verdicts.skip, ("S",), in_queue, hides=True)
    yield Action("move-on", "Go on without finishing the review", "Paper/1", verdicts.move_on, (), has_form, hides=True)
    yield typing("comment", "Comment on your rating", run=comment.begin, keys=("Shift+C",))
    yield typing("reason", "Give a reason", run=begin_reason, keys=("R",))
    yield Action("queue", "My queue", "Go/2", partial(navigation.show_scope, scopes.QUEUE), ("Q",))
    yield Action(f"go-{places.RATED.key}", places.RATED.title, "Go/3", partial(navigation.show_scope, places.RATED))


def reviewers_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    """What somebody who is given papers does besides rating them."""
    session = services.session

    def has_declined() -> bool:
        paper = services.selection.current
        return paper is not None and session.overview.you.name in paper.declined

    def has_conflict() -> bool:
        return verdicts.have_conflict([paper] if (paper := services.selection.current) else [])

    def is_reviewing() -> bool:
        has_team = session.overview.is_team and session.overview.purpose.has_reviewers
        return has_team and services.navigation.is_on_paper()

    def ask_round() -> None:
        lines = [Line(round_.name, partial(session.use_round, round_.name)) for round_ in session.overview.rounds]
        services.dialogs.pick("Rounds", "Which round", lines)

    def has_rounds() -> bool:
        return len(session.overview.rounds) > 1

    action = partial(Action, enabled=is_reviewing, hides=True)
    yield action("switch-round", "Switch round…", "Review/1", ask_round, enabled=has_rounds)
    for bid, title in _BID_TITLES.items():
        yield action(f"bid{bid}", title, "Review/3/Bid", partial(verdicts.bid, bid), (BID_KEYS[bid],), hides=False)
    yield action("unbid", "Clear your bid", "Review/3/Bid", partial(verdicts.bid, None), hides=False)
    title, toggle = "Decline to review it", lambda: verdicts.decline(not has_declined())
    yield action("decline", title, "Review/3", toggle, ("Shift+X",), checked=has_declined)
    title = "I have a conflict of interest with it"
    yield action("own-conflict", title, "Review/3", verdicts.toggle_conflict, checked=has_conflict)


def full_text_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    session, navigation = services.session, services.navigation

    def is_review() -> bool:
        return session.overview.purpose is Purpose.REVIEW and not session.overview.made_for

    def reads_full_texts() -> bool:
        return session.overview.round.full_text

    def is_marked() -> bool:
        return (paper := services.selection.current) is not None and bool(paper.not_retrieved_by)

    def can_mark() -> bool:
        return navigation.is_on_paper() and (reads_full_texts() or is_marked())

    def toggle() -> None:
        verdicts.mark_unavailable(not is_marked())

    def list_without_pdf() -> None:
        navigation.show_scope(places.without_pdf(session.overview.round))

    action = partial(Action, hides=True)
    title = "Not retrieved: the full text cannot be had"
    yield action("unavailable", title, "Review/3", toggle, ("Shift+U",), can_mark, is_marked, list_menu_order=45)
    yield action("without-pdf", "Papers without a PDF", "Go/3", list_without_pdf, enabled=reads_full_texts, order=1)
    start = partial(ask_full_text_stage, services)
    yield action("full-text", "Start the full-text stage…", "Review/1", start, enabled=is_review, order=1)


def organising_actions(
    services: Services, verdicts: Verdicts, decision: DecisionSection, reviewers: ReviewersSection
) -> Iterator[Action]:
    """A reviewer's copy has none of these."""
    session, navigation = services.session, services.navigation

    def can_overrule() -> bool:
        return navigation.is_on_paper() and verdicts.is_vote

    def can_add() -> bool:
        return navigation.is_on_paper() and not session.overview.round.whole

    def is_team() -> bool:
        return session.overview.is_team

    def can_assign() -> bool:
        return is_team() and session.overview.purpose.has_reviewers and navigation.is_on_paper()

    def may_have_outcomes() -> bool:
        return session.overview.purpose is Purpose.COMMITTEE or bool(session.overview.round.outcomes)

    def ask_outcomes() -> None:
        from annotator.ui.features.reviewing.rounds import outcomes_sheet

        outcomes_sheet.ask_outcomes(services)

    hiding, clear = partial(Action, hides=True), partial(verdicts.give_verdict, None)
    yield hiding(
        "decide", "Decide for the team…", _DECIDE, decision.ask_decision, ("Shift+I",), can_overrule, list_menu_order=30
    )
    yield Action(
        "undecide", "Clear the decision", _DECIDE, clear, ("U",), verdicts.can_decide, order=1, list_menu_order=40
    )
    add = partial(services.selection.edit, services.project.rounds.add_papers)
    yield Action("new-round", "New round or pilot…", "Review/1", partial(ask_new_round, services), order=1)
    yield hiding("to-round", "Add the selected papers to this round", "Review/1", add, enabled=can_add, order=1)
    yield hiding(
        "outcomes", "Name the outcomes and their quotas…", "Review/1", ask_outcomes, enabled=may_have_outcomes, order=1
    )
    show_team = partial(navigation.show_screen, places.TEAM)
    yield Action("team", "Add reviewers and assign papers…", "Review/2", show_team, ("Ctrl+R",))
    assign, note = partial(ask_assignees, services, reviewers), partial(ask_conflicts_of_interest, services, reviewers)
    yield hiding("assign", "Assign the selected papers by hand…", "Review/2", assign, ("A",), can_assign)
    # Settings store this id for a key that was changed, so it keeps its old name.
    yield hiding(
        "interests", "Conflicts of interest with the selected papers…", "Review/2", note, ("Shift+A",), can_assign
    )
    yield hiding("switch", "Work as somebody else…", "File/3/Share", partial(ask_who, services), ("W",), is_team)
    for key, title, place in (
        (places.ROUND, "Set up the round: criteria, scale and blinding", "Review/1"),
        (places.DISPUTES, "Settle disputes", "Review/4"),
        (places.RANKING, "Decide by rank or rule", "Review/4"),
        (places.OVERVIEW, "Overview: progress and agreement", "Review/4"),
    ):
        yield Action(f"go-{key}", title, place, partial(navigation.show_screen, key))
