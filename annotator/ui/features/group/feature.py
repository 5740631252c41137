"""What a reading group adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.project.group.shortlists import Term
from annotator.ui.features.group import documents, places, terms, voting
from annotator.ui.features.group.nominate_section import NominateSection
from annotator.ui.features.group.scopes import to_vote_scope
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.sidebar.entries import Entry


class GroupFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._add_term_screens()
        services.session.overview_changed.connect(self._add_term_screens)
        services.session.overview_changed.connect(self._follow_papers_to_vote_on)

    def actions(self) -> Iterator[Action]:
        services, show = self.services, self.services.navigation.show_screen
        if services.session.overview.made_for and not self._is_a_group:
            return
        yield from self._shortlist_actions()
        yield Action("members", "Add members…", "Group/2", partial(voting.ask_members, services))
        for id_, title, run in (
            ("vote", "Vote here", voting.vote_here),
            ("ballot", "Save a ballot…", documents.ask_ballot),
            ("ballots", "Count returned ballots…", voting.ask_returned_ballots),
        ):
            yield Action(id_, title, "Group/2", partial(run, services), enabled=self._has_shortlist)
        yield Action("go-votes", "Votes: tally and pick a programme", "Group/3", partial(show, places.VOTES))
        yield Action("go-meetings", "Meetings: schedule and minutes", "Group/3", partial(show, places.MEETINGS))
        yield Action("agenda", "Export the agenda or calendar…", "Group/3", partial(documents.ask_agenda, services))

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def votes() -> Screen:
            from annotator.ui.features.group.votes_screen import VotesScreen

            return VotesScreen(self.services)

        def meetings() -> Screen:
            from annotator.ui.features.group.meetings_screen import MeetingsScreen

            return MeetingsScreen(self.services)

        return {places.VOTES: votes, places.MEETINGS: meetings}

    def panel_sections(self) -> list[PanelSection]:
        return [NominateSection(self.services)]

    def sidebar_entries(self) -> Iterator[Entry]:
        return places.sidebar_entries(self.services)

    def chips(self, paper: Paper) -> list[Chip]:
        if not self._is_a_group:
            return []
        if paper.discussed:
            return [Chip(20, "Discussed", "grey", "chats")]
        shortlist = self.services.session.overview.shortlist
        return (
            [Chip(20, "Nominated", "teal", "bookmark-simple")] if shortlist and paper.number in shortlist.papers else []
        )

    def _follow_papers_to_vote_on(self) -> None:
        """A paper stays listed once it has been voted on, but not once its term is over."""
        listing, shortlist = self.services.listing, self.services.session.overview.shortlist
        if shortlist and listing.scope == (scope := to_vote_scope(shortlist.to_vote_on)):
            listed = set(listing.scope.papers or ())
            if not set(shortlist.to_vote_on) <= listed <= shortlist.papers:
                listing.show(scope)

    def _add_term_screens(self) -> None:
        def create(term: Term) -> Screen:
            from annotator.ui.features.group.past_term_screen import PastTermScreen

            return PastTermScreen(self.services, term)

        past = places.past_terms(self.services)
        self.services.navigation.add_screens({places.term_screen_key(term): partial(create, term) for term in past})

    @property
    def _is_a_group(self) -> bool:
        return self.services.session.overview.purpose is Purpose.GROUP

    def _has_shortlist(self) -> bool:
        return self.services.session.overview.shortlist is not None

    def _shortlist_actions(self) -> Iterator[Action]:
        selection, shortlists = self.services.selection, self.services.project.shortlists
        on_paper = self.services.navigation.is_on_paper

        def is_discussed() -> bool:
            return selection.current is not None and selection.current.discussed

        def toggle() -> None:
            selection.edit(partial(shortlists.mark_discussed, discussed=not is_discussed()))

        nominate, withdraw = partial(terms.nominate, self.services), partial(selection.edit, shortlists.withdraw)
        yield Action(
            "nominate", "Nominate for the shortlist", "Group/1", nominate, ("Shift+S",), on_paper, list_menu_order=80
        )
        yield Action("withdraw", "Take off the shortlist", "Group/1", withdraw, enabled=on_paper, list_menu_order=90)
        yield Action("discussed", "Discussed by the group", "Group/1", toggle, ("Shift+D",), on_paper, is_discussed)
        yield Action("shortlist", "Start a new term…", "Group/1", partial(terms.ask_new_term, self.services))
