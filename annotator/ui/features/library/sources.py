"""The imported files and pastes in the sidebar."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from annotator.core.query import field_query
from annotator.project.library.sources import Source
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, Subject

_SOURCES = SidebarSection(80, "Sources")


def source_scope(name: str) -> Scope:
    return Scope(name, field_query("source", name), "file-text", "This source’s papers are all in the trash.")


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
    title, change = ("Restore", sources.restore) if source.trashed else ("Move to trash", sources.trash)
    menu.addAction(title, lambda: services.session.edit(partial(change, source)))
