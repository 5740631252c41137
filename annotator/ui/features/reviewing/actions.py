"""The actions of rating, deciding and running a review."""

from collections.abc import Iterator
from functools import partial

from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing import places
from annotator.ui.features.reviewing.panel.bid import BID_KEYS
from annotator.ui.features.reviewing.panel.verdict import VerdictSection
from annotator.ui.features.reviewing.rounds.starting import ask_new_round
from annotator.ui.features.reviewing.team.choosing import ask_assignees, ask_conflicts_of_interest
from annotator.ui.features.reviewing.team.identity import ask_who
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.verdict_marks import KEYS

_MOST_POINTS = 12
_BID_TITLES = {2: "Bid: I want this paper", 1: "Bid: I am willing", -2: "Bid: I would rather not"}


def round_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    """These are made again when the scale or the reasons change."""
    round_, on_paper = services.session.overview.round, services.navigation.is_on_paper
    for point in () if round_.scale.three_way else round_.scale.points[:_MOST_POINTS]:
        title = f"Rate {point}: {round_.labels[point]}" if point in round_.labels else f"Rate {point}"
        keys = (str(point),) if 0 < point < 10 else ()
        yield Action(f"rate-{point}", title, "Paper/0", partial(verdicts.rate, point), keys, on_paper, series="Rate")
    for number, reason in enumerate(round_.reasons, 1):
        exclude = partial(verdicts.give_verdict, Decision.EXCLUDE, reason)
        keys = (f"Alt+{number}",) if number < 10 else ()
        yield Action(
            f"exclude-{number}", f"Exclude: {reason}", "Paper/2 reasons", exclude, keys, verdicts.can_give_verdict
        )


def verdict_actions(services: Services, verdicts: Verdicts, section: VerdictSection) -> Iterator[Action]:
    on_paper, can_decide = services.navigation.is_on_paper, verdicts.can_decide

    def in_queue() -> bool:
        return on_paper() and services.listing.scope.is_queue

    def can_overrule() -> bool:
        return on_paper() and verdicts.is_vote and can_decide()

    yield Action("unrate", "Clear your rating", "Paper/1", partial(verdicts.rate, None), ("0",), on_paper)
    yield Action("skip", "Skip for now", "Paper/1", verdicts.skip, ("S",), in_queue)
    yield Action("comment", "Comment on your rating", "Paper/1", section.begin_comment, ("Shift+C",), on_paper)
    for decision in Decision:
        give, keys = partial(verdicts.give_verdict, decision), (KEYS[decision],)
        yield Action(
            decision.value, decision.capitalize(), "Paper/2", give, keys, verdicts.can_give_verdict, list_menu_order=10
        )
    title = "Decide for the team…"
    yield Action(
        "decide", title, "Paper/2", section.ask_decision, ("Shift+I",), can_overrule, hides=True, list_menu_order=30
    )
    clear = partial(verdicts.give_verdict, None)
    yield Action("undecide", "Clear the decision", "Paper/2", clear, ("U",), can_decide, list_menu_order=40)
    yield Action("reason", "Give a reason", "Paper/2", section.begin_reason, ("R",), on_paper)


def organising_actions(services: Services) -> Iterator[Action]:
    session = services.session

    def has_rounds() -> bool:
        return len(session.overview.rounds) > 1

    def ask_round() -> None:
        lines = [Line(round_.name, partial(session.use_round, round_.name)) for round_ in session.overview.rounds]
        services.dialogs.pick("Rounds", "Which round", lines)

    def can_add() -> bool:
        return services.navigation.is_on_paper() and not session.overview.round.whole

    add = partial(services.selection.edit, services.project.rounds.add_papers)
    show_team = partial(services.navigation.show_screen, places.TEAM)
    yield Action("new-round", "New round or pilot…", "Review/1", partial(ask_new_round, services))
    yield Action("switch-round", "Switch round…", "Review/1", ask_round, enabled=has_rounds, hides=True)
    yield Action("to-round", "Add the selected papers to this round", "Review/1", add, enabled=can_add, hides=True)
    yield Action("team", "Add reviewers and assign papers…", "Review/2", show_team, ("Ctrl+R",))


def team_actions(services: Services, verdicts: Verdicts) -> Iterator[Action]:
    """These are hidden from someone who works alone."""

    def is_team() -> bool:
        return services.session.overview.is_team

    def has_declined() -> bool:
        paper = services.selection.current
        return paper is not None and services.session.overview.you.name in paper.declined

    def toggle_declined() -> None:
        verdicts.decline(not has_declined())

    action = partial(Action, enabled=lambda: is_team() and services.navigation.is_on_paper(), hides=True)
    yield action("assign", "Assign the selected papers by hand…", "Review/2", partial(ask_assignees, services), ("A",))
    # Settings store this id for a key that was changed, so it keeps its old name.
    title = "Conflicts of interest with the selected papers…"
    yield action("interests", title, "Review/2", partial(ask_conflicts_of_interest, services), ("Shift+A",))
    yield action("switch", "Switch reviewer…", "Review/2", partial(ask_who, services), ("W",), enabled=is_team)
    for bid, title in _BID_TITLES.items():
        yield action(f"bid{bid}", title, "Review/3", partial(verdicts.bid, bid), (BID_KEYS[bid],))
    yield action("unbid", "Clear your bid", "Review/3", partial(verdicts.bid, None))
    yield action("decline", "Decline to review it", "Review/3", toggle_declined, ("Shift+X",), checked=has_declined)


def going_actions(services: Services) -> Iterator[Action]:
    navigation = services.navigation
    yield Action("queue", "My queue", "Go/2", partial(navigation.show_scope, scopes.QUEUE), ("Q",))
    for scope in (places.RATED, *places.DECIDED.values()):
        yield Action(f"go-{scope.key}", scope.title, "Go/2", partial(navigation.show_scope, scope))
    for key, title, place in (
        (places.ROUND, "Set up the round: criteria, scale and blinding", "Review/1"),
        (places.DISPUTES, "Settle disputes", "Review/4"),
        (places.RANKING, "Decide by rank or rule", "Review/4"),
        (places.OVERVIEW, "Overview: progress and agreement", "Review/4"),
        (places.FLOW, "Flow diagram (PRISMA)", "Review/4"),
    ):
        yield Action(f"go-{key}", title, place, partial(navigation.show_screen, key))
