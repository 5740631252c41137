"""What reviewing adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.papers import Paper
from annotator.ui.features.reviewing import actions, places
from annotator.ui.features.reviewing.panel.bid import BidSection
from annotator.ui.features.reviewing.panel.criteria import CriteriaSection
from annotator.ui.features.reviewing.panel.reviewers import ReviewersSection
from annotator.ui.features.reviewing.panel.verdict import VerdictSection
from annotator.ui.features.reviewing.progress import Progress
from annotator.ui.features.reviewing.team.identity import ask_who, warn_of_namesake
from annotator.ui.features.reviewing.team.own_conflict import OwnConflictNotice
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.screen import Screen
from annotator.ui.widgets.verdict_marks import ICONS, WORDS
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry


class ReviewingFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._verdicts = Verdicts(services)
        self._verdict_section = VerdictSection(services, self._verdicts)
        self._round = services.session.overview.round
        self._round_actions = list(actions.round_actions(services, self._verdicts))
        services.session.overview_changed.connect(self._follow_round)

    def actions(self) -> Iterator[Action]:
        yield from self._round_actions
        yield from actions.verdict_actions(self.services, self._verdicts, self._verdict_section)
        yield from actions.organising_actions(self.services)
        yield from actions.team_actions(self.services, self._verdicts)
        yield from actions.going_actions(self.services)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def round_() -> Screen:
            from annotator.ui.features.reviewing.rounds.screen import RoundScreen

            return RoundScreen(self.services)

        def team() -> Screen:
            from annotator.ui.features.reviewing.team.screen import TeamScreen

            return TeamScreen(self.services)

        def disputes() -> Screen:
            from annotator.ui.features.reviewing.deciding.disputes import DisputesScreen

            return DisputesScreen(self.services)

        def ranking() -> Screen:
            from annotator.ui.features.reviewing.deciding.ranking import RankingScreen

            return RankingScreen(self.services)

        def overview() -> Screen:
            from annotator.ui.features.reviewing.reports.overview_screen import OverviewScreen

            return OverviewScreen(self.services)

        def flow() -> Screen:
            from annotator.ui.features.reviewing.reports.flow_screen import FlowScreen

            return FlowScreen(self.services)

        return {
            places.ROUND: round_,
            places.TEAM: team,
            places.DISPUTES: disputes,
            places.RANKING: ranking,
            places.OVERVIEW: overview,
            places.FLOW: flow,
        }

    def panel_sections(self) -> Iterator[PanelSection]:
        yield self._verdict_section
        yield CriteriaSection(self.services)
        yield ReviewersSection(self.services)
        yield BidSection(self.services, self._verdicts)

    def reader_parts(self) -> list[ReaderPart]:
        return [OwnConflictNotice(self.services)]

    def status_items(self) -> list[StatusItem]:
        return [StatusItem(20, Progress(self.services))]

    def sidebar_entries(self) -> Iterator[Entry]:
        return places.sidebar_entries(self.services.session.overview, self.services.navigation.screen_key)

    def chips(self, paper: Paper) -> Iterator[Chip]:
        rating = paper.your_rating
        if rating:
            yield Chip(10, str(rating.value), str(rating.value) if rating.value in WORDS else "accent", "star-fill")
        others_rated = len(paper.points) > (1 if rating else 0)
        if others_rated and not self._round.scale.three_way:
            yield Chip(10, f"{paper.mean:.1f}", "grey", "users")
        if paper.decision:
            yield Chip(10, WORDS[paper.decision], paper.decision, ICONS[paper.decision])
        elif paper.awaiting:
            yield Chip(10, "Awaiting", "grey", places.AWAITING.icon)

    def advice_for_empty_list(self) -> Advice | None:
        listing, overview = self.services.listing, self.services.session.overview
        if listing.scope.is_queue and overview.totals.asked:
            text = "You have rated everything you were asked to. To change an answer, see your ratings."
            show_rated = partial(listing.show, places.RATED)
            return Advice("check-circle", "Your queue is done", text, "See your ratings", show_rated)
        if listing.scope.is_queue and overview.is_team:
            text = "No papers are waiting for you. Papers are handed out under Review, Reviewers."
            show_all = partial(listing.show, scopes.ALL)
            return Advice(scopes.QUEUE.icon, "Nothing to rate", text, "Show all papers", show_all)
        return None

    def start(self) -> None:
        project = self.services.project
        if project.read_only or project.reviewers.you_are_known:
            return
        if project.reviewers.you_are_doubtful:
            warn_of_namesake(self.services)
        if self.services.session.overview.is_team:
            ask_who(self.services)

    def _follow_round(self) -> None:
        if (round_ := self.services.session.overview.round) != self._round:
            outdated, self._round = self._round_actions, round_
            self._round_actions = list(actions.round_actions(self.services, self._verdicts))
            self.services.actions.replace(outdated, self._round_actions)
