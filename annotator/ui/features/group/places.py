"""The lists and screens of a reading group that the sidebar shows."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from annotator.core.purposes import Purpose
from annotator.project.group.shortlists import Term
from annotator.ui.features.group import terms
from annotator.ui.features.group.scopes import DISCUSSED, term_scope, to_vote_scope
from annotator.ui.services.services import Services
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, Subject, purpose_section, scope_entry

VOTES = "votes"
MEETINGS = "meetings"

GROUP = purpose_section(Purpose.GROUP)
_PAST = SidebarSection(41, "Past terms")


def past_terms(services: Services) -> list[Term]:
    """The latest comes first."""
    return [term for term in reversed(services.session.overview.terms) if term.name != terms.current_name(services)]


def term_screen_key(term: Term) -> str:
    return f"term {term.id}"


def sidebar_entries(services: Services) -> Iterator[Entry]:
    overview, listed = services.session.overview, services.listing.scope
    if overview.purpose is not Purpose.GROUP and services.navigation.screen_key not in (VOTES, MEETINGS):
        return
    if shortlist := overview.shortlist:
        yield scope_entry(GROUP, term_scope(shortlist.name), shortlist.size, subject=_subject(services, shortlist.name))
        to_vote = to_vote_scope(shortlist.to_vote_on)
        if shortlist.to_vote_on or listed == to_vote:
            yield scope_entry(GROUP, to_vote, len(shortlist.to_vote_on))
    if shortlist or services.navigation.screen_key in (VOTES, MEETINGS):
        yield Entry(GROUP, "Votes", VOTES, "list-numbers")
        yield Entry(GROUP, "Meetings", MEETINGS, "calendar")
    if overview.totals.discussed or listed == DISCUSSED:
        yield scope_entry(GROUP, DISCUSSED, overview.totals.discussed)
    for term in past_terms(services):
        yield from _past_term_entries(services, term)


def _past_term_entries(services: Services, term: Term) -> Iterator[Entry]:
    """Its papers have a line of their own only while they are listed."""
    yield Entry(_PAST, term.name, term_screen_key(term), "archive", term.size, subject=_subject(services, term.name))
    if (scope := term_scope(term.name)) == services.listing.scope:
        yield Entry(_PAST, "Its papers", scope.key, "arrow-elbow-down-right", scope=scope)


def _subject(services: Services, name: str) -> Subject:
    def fill_menu(menu: QMenu) -> None:
        menu.addAction("Rename…", partial(terms.ask_other_name, services, name))
        menu.addAction("Start a new term…", partial(terms.ask_new_term, services))

    return Subject("term", name, fill_menu)
