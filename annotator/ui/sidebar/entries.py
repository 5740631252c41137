"""What the sidebar lists for a project. Sections appear when they have something in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotator.core.order import QueueOrder
from annotator.project.annotating.tags import Tag
from annotator.project.learning.findings import Topic
from annotator.project.library.searches import SavedSearch
from annotator.project.library.sources import Source
from annotator.ui.figures import Overview
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.scopes import Scope

# The keys of the screens other than the papers.
PAGES = DUPLICATES, DISPUTES, ROUND, TEAM, RANKING, OVERVIEW, FLOW, STOPPING, TOPICS, NOTEBOOK, VOTES, MEETINGS = (
    "duplicates",
    "disputes",
    "round",
    "team",
    "ranking",
    "overview",
    "flow",
    "stopping",
    "topics",
    "notebook",
    "votes",
    "meetings",
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the sidebar. One without a `key` is a section's title."""

    title: str
    key: str | None = None
    icon: str = ""
    count: int | None = None
    colour: str = "muted"
    scope: Scope | None = None
    subject: Tag | SavedSearch | Source | None = None


def _of(scope: Scope, count: int, colour: str = "muted", subject: Tag | Source | None = None) -> Entry:
    return Entry(scope.title, scope.key, scope.icon, count, colour, scope, subject)


def entries(overview: Overview, current: Scope, page: str = "", topics: Sequence[Topic] = ()) -> list[Entry]:
    totals = overview.totals
    library = [
        _of(scopes.ALL, totals.papers),
        *(
            []
            if overview.round.whole or overview.round.is_shortlist
            else [_of(scopes.of_round(overview.round.name), totals.in_round)]
        ),
        _of(scopes.QUEUE, totals.waiting),
        _of(scopes.RATED, totals.rated),
        *(_of(scope, totals.decided[decision], decision) for decision, scope in scopes.DECIDED.items()),
        Entry("Notebook", NOTEBOOK, "notebook"),
    ]
    to_check = [
        (Entry("Duplicates", DUPLICATES, "copy", totals.duplicates), totals.duplicates or totals.has_merges),
        (Entry("Disputed", DISPUTES, "scales", totals.disputed), totals.disputed),
        (_of(scopes.CONFLICTS, totals.conflicts), totals.conflicts or current == scopes.CONFLICTS),
    ]
    review = [
        Entry(overview.round.name, ROUND, "eye-slash" if overview.round.blind else "flag"),
        Entry("Reviewers", TEAM, "users"),
        Entry("Decide", RANKING, "list-numbers"),
        Entry("Overview", OVERVIEW, "chart-bar"),
        Entry("Flow diagram", FLOW, "tree-structure"),
    ]
    # A reading group has members and rounds too, without being a review.
    rounds = sum(not round_.is_shortlist for round_ in overview.rounds)
    is_team = overview.is_team and (not overview.shortlist or any(person.assigned for person in overview.reviewers))
    is_set_up = is_team or rounds > 1 or overview.round.criteria
    is_review = (is_set_up and not overview.made_for) or page in (DISPUTES, ROUND, TEAM, RANKING, OVERVIEW, FLOW)
    grouped = [_of(scopes.of_topic(topic), len(topic.papers)) for topic in topics]
    if current.papers is not None and current.key not in (entry.key for entry in grouped):
        library.append(_of(current, len(current.papers)))
    if page == STOPPING or overview.queue.order is QueueOrder.RELEVANT:
        library.insert(library.index(_of(scopes.RATED, totals.rated)), Entry("When to stop", STOPPING, "chart-line"))
    sections = {
        "Library": library + ([_of(scopes.TRASH, totals.trashed)] if totals.trashed or current == scopes.TRASH else []),
        "To check": [entry for entry, is_due in to_check if is_due or entry.key == page],
        "Review": review if is_review else [],
        "Reading group": list(_group(overview, current, page)),
        "Tags": [_of(scopes.of_tag(tag.name), tag.papers, tag.colour, tag) for tag in overview.tags],
        "Saved": [Entry(s.name, f"saved {s.name}", "magnifying-glass", subject=s) for s in overview.searches],
        "Topics": [Entry("Topic map", TOPICS, "map-trifold"), *grouped] if totals.papers > 9 or page == TOPICS else [],
        "Sources": list(_sources(overview)),
    }
    return [entry for title, section in sections.items() if section for entry in (Entry(title), *section)]


def _group(overview: Overview, current: Scope, page: str) -> Iterator[Entry]:
    if overview.shortlist:
        name, size = overview.shortlist
        yield _of(scopes.of_shortlist(name), size)
    if overview.shortlist or page in (VOTES, MEETINGS):
        yield from (Entry("Votes", VOTES, "list-numbers"), Entry("Meetings", MEETINGS, "calendar"))
    if overview.totals.discussed or current == scopes.DISCUSSED:
        yield _of(scopes.DISCUSSED, overview.totals.discussed)


def _sources(overview: Overview) -> Iterator[Entry]:
    for source in overview.sources:
        if source.trashed:
            yield Entry(source.short_name, f"trashed {source.id}", "trash", subject=source)
        else:
            scope = scopes.of_source(source.name)
            yield Entry(source.short_name, scope.key, scope.icon, source.records, scope=scope, subject=source)
