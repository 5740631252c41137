"""Saving a search, and the saved searches in the sidebar."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from annotator.core.fields.definitions import TableLayout
from annotator.core.wording import quoted
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, Subject

_SAVED = SidebarSection(60, "Saved")


def actions(services: Services) -> Iterator[Action]:
    def can_be_saved() -> bool:
        return (services.listing.is_narrowed or services.panes.has_table) and services.listing.scope.papers is None

    yield Action("save-search", "Save this search…", "Edit/3", partial(_ask_name, services), enabled=can_be_saved)


def create_save_button(services: Services) -> QPushButton:
    listing = services.listing
    save = button("", partial(_ask_name, services), "link", name="Save this search")
    save.setToolTip("Keep it in the sidebar")
    save.hide()

    def describe() -> None:
        save.setText("Save table" if services.panes.has_table else "Save")  # the list has little room
        save.setVisible((bool(listing.search) or services.panes.has_table) and listing.scope.papers is None)

    listing.listed.connect(describe)
    services.panes.changed.connect(describe)
    return save


def sidebar_entries(services: Services) -> Iterator[Entry]:
    for search in services.session.overview.searches:
        subject = Subject("saved search", search.name, partial(_fill_menu, services, search.name))
        key = f"saved {search.name}"
        icon = "table" if search.table else "magnifying-glass"
        yield Entry(
            _SAVED, search.name, key, icon, scope=scopes.ALL, search=search.query, subject=subject, table=search.table
        )


def _ask_name(services: Services) -> None:
    query, table = services.listing.as_query(), None
    if services.panes.has_table:
        table = TableLayout(tuple(field.id for field in services.listing.table_fields()), services.listing.field_order)
        services.listing.choose_columns(table.columns)

    def save(name: str) -> None:
        services.session.edit(partial(services.project.searches.save, name, query, table))

    services.dialogs.ask(
        f"Save this {'table' if table else 'search'} as",
        query[:40],
        "Save",
        save,
        "It will be in the sidebar, under Saved.",
    )


def _fill_menu(services: Services, name: str, menu: QMenu) -> None:
    session, searches = services.session, services.project.searches

    def rename(new_name: str) -> None:
        session.edit(partial(searches.rename, name, new_name))

    menu.addAction("Rename…", lambda: services.dialogs.ask(f"Rename {quoted(name)}", name, "Rename", rename))
    menu.addAction("Delete", lambda: session.edit(partial(searches.delete, name)))
