"""The imported files and pastes in the sidebar."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from annotator.core.purposes import Purpose
from annotator.core.query import field_query
from annotator.project.library.sources import Source
from annotator.ui.services.actions import Action
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, Subject

# The key of the report's screen, which any project can open from the palette.
_REPORT = "flow"
_SOURCES = SidebarSection(80, "Sources")


def source_scope(name: str) -> Scope:
    return Scope(name, field_query("source", name), "file-text", "This source’s papers are all in the trash.")


def actions(services: Services) -> Iterator[Action]:
    def can_describe() -> bool:
        return bool(_searches(services)) and (_is_review(services) or services.navigation.screen_key == _REPORT)

    choose = partial(_choose_search, services)
    yield Action("describe-search", "Describe a search…", "Review/4", choose, enabled=can_describe, hides=True, order=1)


def sidebar_entries(services: Services) -> Iterator[Entry]:
    for source in services.session.overview.sources:
        subject = Subject("source", source.name, partial(_fill_menu, services, source), source.trashed, is_file=True)
        if source.trashed:
            yield Entry(_SOURCES, source.short_name, f"trashed {source.id}", "trash", subject=subject)
        else:
            scope = source_scope(source.name)
            yield Entry(
                _SOURCES, source.short_name, scope.key, scope.icon, source.records, scope=scope, subject=subject
            )


def _fill_menu(services: Services, source: Source, menu: QMenu) -> None:
    sources = services.project.sources
    if _is_review(services) and not source.trashed:
        menu.addAction("Describe the search…", partial(_describe, services, source))
    title, change = ("Restore", sources.restore) if source.trashed else ("Move to trash", sources.trash)
    menu.addAction(title, lambda: services.session.edit(partial(change, source)))


def _is_review(services: Services) -> bool:
    return services.session.overview.purpose is Purpose.REVIEW


def _searches(services: Services) -> list[Source]:
    return [source for source in services.session.overview.sources if not source.trashed]


def _choose_search(services: Services) -> None:
    lines = [
        Line(own.short_name, partial(_describe, services, own), own.description.label or "No label", own.title)
        for own in _searches(services)
    ]
    if len(lines) == 1:
        lines[0].run()
    else:
        services.dialogs.pick("Searches", "Which search to describe", lines)


def _describe(services: Services, source: Source) -> None:
    from annotator.ui.features.library.source_sheet import ask_description

    ask_description(services, source)
