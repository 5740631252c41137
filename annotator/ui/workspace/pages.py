"""The screens that can take the place of the papers. Each is made when it is first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from annotator.ui.parts.page import Page
from annotator.ui.sidebar import entries

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace


def made(key: str, w: "Workspace") -> Page:
    session, theme, sheets = w.session, w.theme, w.sheets
    if key == entries.DUPLICATES:
        from annotator.ui.duplicates.screen import DuplicatesScreen

        return DuplicatesScreen(session, theme)
    if key == entries.ROUND:
        from annotator.ui.rounds.screen import RoundScreen

        round_ = RoundScreen(session)
        round_.start_wanted.connect(w.start_round)
        return round_
    if key == entries.TEAM:
        from annotator.ui.team.screen import TeamScreen

        team = TeamScreen(session, sheets)
        team.work_as_wanted.connect(w.open_queue_of)
        team.plan_wanted.connect(w.transfers.plan)
        team.send_wanted.connect(w.files.ask_reviewers)
        team.receive_wanted.connect(w.files.ask_returns)
        return team
    if key == entries.DISPUTES:
        from annotator.ui.deciding.disputes import DisputesScreen

        disputes = DisputesScreen(session, theme)
        disputes.tie_break_wanted.connect(w.transfers.plan_tie_breaks)
        return disputes
    if key == entries.RANKING:
        from annotator.ui.deciding.ranking import RankingScreen

        return RankingScreen(session)
    if key == entries.FLOW:
        from annotator.ui.overview.flow_screen import FlowScreen

        return FlowScreen(session, theme)
    if key == entries.NOTEBOOK:
        from annotator.ui.notes.notebook_screen import NotebookScreen

        return NotebookScreen(session, theme)
    if key in (entries.VOTES, entries.MEETINGS):
        return _of_the_group(key, w)
    if key == entries.STOPPING:
        from annotator.ui.learning.stopping_screen import StoppingScreen

        return StoppingScreen(session, theme)
    if key == entries.TOPICS:
        from annotator.ui.learning.topics_screen import TopicsScreen

        topics = TopicsScreen(session, w.assistant, theme)
        topics.scope_wanted.connect(w.show_scope)
        return topics
    from annotator.ui.overview.screen import OverviewScreen

    return OverviewScreen(session)


def _of_the_group(key: str, w: "Workspace") -> Page:
    from annotator.ui.group.meetings_screen import MeetingsScreen
    from annotator.ui.group.schedule_sheet import ask_series
    from annotator.ui.group.votes_screen import VotesScreen

    page = (VotesScreen if key == entries.VOTES else MeetingsScreen)(w.session, w.sheets, w.group, w.theme)
    page.schedule_wanted.connect(partial(ask_series, w.session, w.sheets, partial(w.show_page, entries.MEETINGS)))
    if isinstance(page, MeetingsScreen):
        page.votes_wanted.connect(partial(w.show_page, entries.VOTES))
    return page
