"""Keeps the sidebar in step with what is shown, and goes where it is clicked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu

from annotator.core.fields.definitions import TableLayout
from annotator.core.order import Order
from annotator.ui.services import scopes
from annotator.ui.services.panes import Pane
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.picker import Line
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.sidebar.entries import LIBRARY, Entry, arrange, scope_entry
from annotator.ui.workspace.sidebar.view import Sidebar


class Places(QObject):
    def __init__(self, services: Services, features: Sequence[Feature], sidebar: Sidebar) -> None:
        super().__init__(sidebar)
        self._services = services
        self._features = features
        self._sidebar = sidebar
        navigation = services.navigation
        for signal in (
            services.listing.listed,
            navigation.screen_shown,
            navigation.papers_shown,
            navigation.places_changed,
            services.panes.changed,
        ):
            signal.connect(self._show_entries)
        services.session.overview_changed.connect(self._on_overview)
        sidebar.picked.connect(self._go_to)
        sidebar.menu_wanted.connect(self._show_menu)

    def known_scopes(self) -> list[Scope]:
        return [entry.scope for entry in self._collect_entries() if entry.scope]

    def palette_lines(self) -> list[Line]:
        """A line for each list and each subject in the sidebar, except the list of all papers."""
        return [
            Line(f"Show {entry.title}", partial(self._go_to, entry), entry.subject.kind if entry.subject else "")
            for entry in self._sidebar.entries
            if entry.subject is not None or entry.scope not in (None, scopes.ALL)
        ]

    def active_has_menu(self) -> bool:
        entry = self._active_entry()
        return entry is not None and entry.subject is not None

    def show_active_menu(self) -> None:
        if entry := self._active_entry():
            self._show_menu(entry)

    def _active_entry(self) -> Entry | None:
        return next((entry for entry in self._sidebar.lines if entry.key == self._sidebar.active), None)

    def _collect_entries(self) -> list[Entry]:
        entries = [entry for feature in self._features for entry in feature.sidebar_entries()]
        scope = self._services.listing.scope
        if scope.papers is not None and all(entry.key != scope.key for entry in entries):
            entries.append(scope_entry(LIBRARY, scope, len(scope.papers), order=80))  # only while it is listed
        return arrange(entries)

    def _show_entries(self) -> None:
        entries, listing = self._collect_entries(), self._services.listing
        searches = (e.key for e in entries if self._is_listed_search(e))
        active = self._services.navigation.screen_key or next(searches, None) or listing.scope.key
        self._sidebar.show_entries(entries, active)

    def _is_listed_search(self, entry: Entry) -> bool:
        listing = self._services.listing
        has_its_table = (
            entry.table is not None and entry.table.columns == listing.columns and self._services.panes.has_table
        )
        return (bool(entry.search) or has_its_table) and (entry.search, entry.scope) == (listing.search, listing.scope)

    def _on_overview(self) -> None:
        self._show_entries()
        listing = self._services.listing
        is_gone = all(entry.key != listing.scope.key for entry in self._sidebar.entries)
        if is_gone and self._services.session.overview.counted:
            listing.show(scopes.ALL)

    def _show_menu(self, entry: Entry) -> None:
        if entry.subject is not None and entry in self._sidebar.lines:
            menu = QMenu(self._sidebar.window())
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            entry.subject.fill_menu(menu)
            menu.popup(self._sidebar.menu_position(entry))

    def _go_to(self, entry: Entry) -> None:
        navigation = self._services.navigation
        if entry.scope is not None:
            navigation.show_scope(entry.scope, entry.search)
            if entry.table is not None:
                self._show_table(entry.table)
            self._services.panes.reveal(Pane.LIST)
        elif entry.key is not None and entry.key in navigation.screen_keys:
            navigation.show_screen(entry.key)
        elif entry.action:
            self._services.actions.run(entry.action)
        elif entry.step is not None:
            entry.step()
        else:
            self._show_menu(entry)

    def _show_table(self, table: TableLayout) -> None:
        listing = self._services.listing
        listing.choose_columns(table.columns)
        listing.sort(table.order or Order.ADDED)
        self._services.panes.show_table(True)
