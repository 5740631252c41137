"""The actions of running a review, and those that depend on the round."""

from functools import partial

from annotator.core.verdicts import Decision
from annotator.ui.actions import Action
from annotator.ui.parts.picker import Line, Picker
from annotator.ui.sidebar import entries
from annotator.ui.team.choosing import ask_conflicts
from annotator.ui.workspace import prompts
from annotator.ui.workspace.screen import Workspace

_MOST_POINTS = 12
_BIDS = {"Bid: I want this paper": (2, "+"), "Bid: I am willing": (1, "="), "Bid: I would rather not": (-2, "-")}


def round_actions(w: Workspace) -> list[Action]:
    """To be made again when the scale or the reasons change."""
    round_ = w.session.overview.round
    points = () if round_.scale.three_way else round_.scale.points[:_MOST_POINTS]
    return [
        *(
            Action(
                f"rate-{n}",
                f"Rate {n}" + (f": {round_.labels[n]}" if n in round_.labels else ""),
                "Paper/0",
                partial(w.gestures.rate, n),
                (str(n),) if 0 < n < 10 else (),
                lambda: w.has_paper,
            )
            for n in points
        ),
        *(
            Action(
                f"exclude-{n}",
                f"Exclude: {reason}",
                "Paper/2 reasons",
                partial(w.give_verdict, Decision.EXCLUDE, reason),
                (f"Alt+{n}",) if n < 10 else (),
                lambda: w.can_decide,
            )
            for n, reason in enumerate(round_.reasons, 1)
        ),
    ]


def review_actions(w: Workspace) -> list[Action]:
    do, project = w.gestures, w.session.project
    is_part = bool(project.exchange.made_for)

    def team() -> bool:
        return w.session.overview.is_team

    def in_team() -> bool:
        return w.has_paper and team()

    def declined() -> bool:
        return w.table.current is not None and w.session.overview.you.name in w.table.current.declined

    def conflicts() -> None:
        ask_conflicts(w.session, w.sheets, w.table.selected(), do.selected_papers())

    def can_add() -> bool:
        return w.has_paper and not w.session.overview.round.whole

    def has_rounds() -> bool:
        return len(w.session.overview.rounds) > 1

    def switch_round() -> None:
        lines = [Line(own.name, partial(w.session.use_round, own.name)) for own in w.session.overview.rounds]
        Picker(w.sheets, "Rounds", "Which round", lines)

    pages = {
        entries.ROUND: "Set up the round: criteria, scale and blinding",
        entries.DISPUTES: "Settle disputes",
        entries.RANKING: "Decide by rank or rule",
        entries.OVERVIEW: "Overview: progress and agreement",
        entries.FLOW: "Flow diagram (PRISMA)",
    }
    return [
        Action(
            "comment",
            "Comment on your rating",
            "Paper/1",
            partial(prompts.comment, w),
            ("Shift+C",),
            lambda: w.has_paper,
        ),
        Action("new-round", "New round or pilot…", "Review/1", w.start_round),
        Action("switch-round", "Switch round…", "Review/1", switch_round, (), has_rounds, hides=True),
        Action(
            "to-round",
            "Add the selected papers to this round",
            "Review/1",
            partial(do.apply, project.rounds.add_papers),
            (),
            can_add,
            hides=True,
        ),
        Action("team", "Add reviewers and assign papers…", "Review/2", partial(w.show_page, entries.TEAM), ("Ctrl+R",)),
        Action(
            "assign", "Assign the selected papers by hand…", "Review/2", w.assign_by_hand, ("A",), in_team, hides=True
        ),
        Action(
            "interests",
            "Conflicts of interest with the selected papers…",
            "Review/2",
            conflicts,
            ("Shift+A",),
            in_team,
            hides=True,
        ),
        Action("switch", "Switch reviewer…", "Review/2", w.switch_reviewer, ("W",), team, hides=True),
        *(
            Action(f"bid{bid}", title, "Review/3", partial(do.bid, bid), (key,), in_team, hides=True)
            for title, (bid, key) in _BIDS.items()
        ),
        Action("unbid", "Clear your bid", "Review/3", partial(do.bid, None), (), in_team, hides=True),
        Action(
            "decline",
            "Decline to review it",
            "Review/3",
            lambda: do.decline(not declined()),
            ("Shift+X",),
            in_team,
            declined,
            hides=True,
        ),
        Action("send-each", "Send to reviewers…", "Review/5", w.files.ask_reviewers, (), lambda: not is_part),
        Action("send", "Send back…" if is_part else "Send a whole copy…", "Review/5", w.files.send_back),
        Action("receive", "Receive copies…", "Review/5", w.files.ask_returns),
        Action("folder", "Shared folder…", "Review/5", w.folder.show, (), lambda: not is_part),
        *(
            Action(f"go-{key}", title, "Review/1" if key == entries.ROUND else "Review/4", partial(w.show_page, key))
            for key, title in pages.items()
        ),
    ]
