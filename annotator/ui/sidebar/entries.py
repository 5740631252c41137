"""What the sidebar lists for a project. Sections appear when they have something in them."""

from collections.abc import Iterator
from dataclasses import dataclass

from annotator.project.searches import SavedSearch
from annotator.project.sources import Source
from annotator.project.tags import Tag
from annotator.ui.session import Overview
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.scopes import Scope

TEAM, DUPLICATES = "team", "duplicates"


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


def entries(overview: Overview, current: Scope) -> list[Entry]:
    totals = overview.totals
    library = [
        _of(scopes.ALL, totals.papers),
        _of(scopes.QUEUE, totals.waiting),
        _of(scopes.RATED, totals.rated),
        *(_of(scope, totals.decided[decision], decision) for decision, scope in scopes.DECIDED.items()),
    ]
    to_check = [
        _of(scopes.DISPUTED, totals.disputed),
        _of(scopes.CONFLICTS, totals.conflicts),
    ]
    has_pairs = totals.duplicates or totals.has_merges
    duplicates = [Entry("Duplicates", DUPLICATES, "copy", totals.duplicates)] if has_pairs else []
    sections = {
        "Library": library + ([_of(scopes.TRASH, totals.trashed)] if totals.trashed or current == scopes.TRASH else []),
        "To check": duplicates + [entry for entry in to_check if entry.count or entry.scope == current],
        "Team": [Entry("Reviewers", TEAM, "users")] if overview.is_team else [],
        "Tags": [_of(scopes.of_tag(tag.name), tag.papers, tag.colour, tag) for tag in overview.tags],
        "Saved": [Entry(s.name, f"saved {s.name}", "magnifying-glass", subject=s) for s in overview.searches],
        "Sources": list(_sources(overview)),
    }
    return [entry for title, section in sections.items() if section for entry in (Entry(title), *section)]


def _sources(overview: Overview) -> Iterator[Entry]:
    for source in overview.sources:
        if source.trashed:
            yield Entry(source.short_name, f"trashed {source.id}", "trash", subject=source)
        else:
            scope = scopes.of_source(source.name)
            yield Entry(source.short_name, scope.key, scope.icon, source.records, scope=scope, subject=source)
