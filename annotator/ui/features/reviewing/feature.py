"""What reviewing adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.papers import Paper
from annotator.core.query.suggestions import ProjectValues
from annotator.ui.features.reviewing import actions, marks, places
from annotator.ui.features.reviewing.panel.bid import BiddingSection, RecusalSection
from annotator.ui.features.reviewing.panel.comment import CommentSection
from annotator.ui.features.reviewing.panel.criteria import CriteriaSection
from annotator.ui.features.reviewing.panel.decision import DecisionSection
from annotator.ui.features.reviewing.panel.rating import RatingSection
from annotator.ui.features.reviewing.panel.reasons import ReasonsSection
from annotator.ui.features.reviewing.panel.retrieval import RetrievalSection
from annotator.ui.features.reviewing.panel.reviewers import ReviewersSection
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
from annotator.ui.workspace.feature import Feature, StatusItem
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry


class ReviewingFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._verdicts = Verdicts(services)
        self._comment = CommentSection(services, self._verdicts)
        self._decision = DecisionSection(services, self._verdicts)
        self._reviewers = ReviewersSection(services)
        self._setting = services.session.overview.round, services.session.overview.purpose
        self._round_actions = list(actions.round_actions(services, self._verdicts))
        services.session.overview_changed.connect(self._follow_round)

    def actions(self) -> Iterator[Action]:
        services, verdicts = self.services, self._verdicts
        yield from self._round_actions
        yield from actions.rating_actions(services, verdicts, self._comment, self._decision)
        yield from actions.reviewers_actions(services, verdicts)
        yield from actions.full_text_actions(services, verdicts)
        if not services.session.overview.made_for:
            yield from actions.organising_actions(services, verdicts, self._decision, self._reviewers)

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
            from annotator.ui.features.reviewing.overview_screen import OverviewScreen

            return OverviewScreen(self.services)

        return {
            places.ROUND: round_,
            places.TEAM: team,
            places.DISPUTES: disputes,
            places.RANKING: ranking,
            places.OVERVIEW: overview,
        }

    def panel_sections(self) -> Iterator[PanelSection]:
        yield from (self._decision, self._comment, self._reviewers)
        yield RatingSection(self.services, self._verdicts, self._comment)
        for section in (BiddingSection, CriteriaSection, RecusalSection, RetrievalSection):
            yield section(self.services, self._verdicts)
        for for_votes in (True, False):
            yield ReasonsSection(self.services, self._verdicts, for_votes=for_votes)

    def reader_parts(self) -> list[ReaderPart]:
        return [OwnConflictNotice(self.services)]

    def status_items(self) -> list[StatusItem]:
        return [StatusItem(20, Progress(self.services, self._verdicts))]

    def sidebar_entries(self) -> Iterator[Entry]:
        services, overview = self.services, self.services.session.overview
        yield from places.list_entries(overview, services.listing.scope, is_bidding=self._verdicts.is_bidding)
        yield from places.screen_entries(overview, services.navigation.screen_key)

    def chips(self, paper: Paper) -> Iterator[Chip]:
        return marks.chips(paper, self.services.session.overview)

    def filter_values(self) -> ProjectValues:
        outcomes = self.services.session.overview.round.outcomes
        return {"outcome": {outcome.name: outcome.counts_as.value for outcome in outcomes}}

    def advice_for_empty_list(self) -> Advice | None:
        listing, overview, run = self.services.listing, self.services.session.overview, self.services.actions.run
        if not listing.scope.is_queue:
            return None
        done = partial(Advice, "check-circle", "Your queue is done")
        leader = overview.purpose.words.leader
        if overview.made_for and overview.has_server:
            if not overview.totals.asked:
                text = f"They appear here by themselves, once the {leader} has given you some."
                return Advice(
                    scopes.QUEUE.icon, "No papers for you yet", text, "Exchange now", partial(run, "exchange")
                )
            text = f"Your work goes to the {leader} by itself, and the status line says when it last did."
            return done(text, "See your ratings", partial(listing.show, places.RATED))
        if overview.totals.asked and overview.made_for:
            text = f"Your work reaches the {leader} in the file that you send back. Send it again after any change."
            return done(text, "Send back…", partial(run, "send"))
        if overview.totals.asked and overview.round.scale.three_way and overview.you.is_chair:
            text = "A vote is not yet a decision. Decide the papers whose votes are all in."
            return done(text, "Go on to decide", partial(run, f"go-{places.DISPUTES}"))
        if overview.totals.asked:
            text = "You have rated everything you were asked to. To change an answer, see your ratings."
            return done(text, "See your ratings", partial(listing.show, places.RATED))
        if overview.is_team:
            text = "No papers are waiting for you."
            return Advice(
                scopes.QUEUE.icon, "Nothing to rate", text, "Show all papers", partial(listing.show, scopes.ALL)
            )
        return None

    def unsaved_texts(self) -> list[str]:
        return self._comment.unsaved

    def start(self) -> None:
        project = self.services.project
        if project.read_only or project.reviewers.you_are_known:
            return
        if project.reviewers.you_are_doubtful:
            warn_of_namesake(self.services)
        if self.services.session.overview.is_team:
            ask_who(self.services)

    def _follow_round(self) -> None:
        overview = self.services.session.overview
        if (overview.round, overview.purpose) != self._setting:
            outdated, self._setting = self._round_actions, (overview.round, overview.purpose)
            self._round_actions = list(actions.round_actions(self.services, self._verdicts))
            self.services.actions.replace(outdated, self._round_actions)
