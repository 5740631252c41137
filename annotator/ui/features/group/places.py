"""The lists and screens of a reading group, and which of them the sidebar shows."""

from collections.abc import Iterator

from annotator.core.query import field_query
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, scope_entry

VOTES = "votes"
MEETINGS = "meetings"

_GROUP = SidebarSection(40, "Reading group")
_DISCUSSED = Scope("Discussed", "is:discussed", "chats", "Press Shift+D on a paper that the group has discussed.")


def sidebar_entries(services: Services) -> Iterator[Entry]:
    overview = services.session.overview
    if shortlist := overview.shortlist:
        purpose = "Press Shift+S on a paper to nominate it."
        scope = Scope(shortlist.name, field_query("round", shortlist.name), "list-bullets", purpose)
        yield scope_entry(_GROUP, scope, shortlist.size)
    if shortlist or services.navigation.screen_key in (VOTES, MEETINGS):
        yield Entry(_GROUP, "Votes", VOTES, "list-numbers")
        yield Entry(_GROUP, "Meetings", MEETINGS, "calendar")
    if overview.totals.discussed or services.listing.scope == _DISCUSSED:
        yield scope_entry(_GROUP, _DISCUSSED, overview.totals.discussed)
