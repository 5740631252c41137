"""Lays out an open project, and keeps the reader and the panel on the selected papers."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.services.stray_typing import takes_typing
from annotator.ui.services.waiting_banner import WaitingBanner
from annotator.ui.widgets.controls import column
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.actions import editing_actions, listing_actions, moving_actions, reader_actions
from annotator.ui.workspace.columns import Columns
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.folding import create_unfold_button, folding_actions
from annotator.ui.workspace.listing.pane import ListPane
from annotator.ui.workspace.panel import Panel
from annotator.ui.workspace.paper_strip import PaperStrip
from annotator.ui.workspace.places import Places
from annotator.ui.workspace.reader.pane import ReaderPane
from annotator.ui.workspace.sidebar.view import Sidebar
from annotator.ui.workspace.status import StatusLine

_SAVE_PLACE_DELAY_MS = 1000
_SHOW_PAPER_DELAY_MS = 60
_LARGE_SELECTION = 10_000


class Workspace(QFrame):
    def __init__(self, services: Services, feature_types: Iterable[Callable[[Services], Feature]]) -> None:
        super().__init__()
        services.setParent(self)
        self.services = services
        self.features = features = [create(services) for create in feature_types]
        self.sidebar = Sidebar(services.theme)
        self.places = Places(services, features, self.sidebar)
        self.list = ListPane(services, features)
        self.reader = ReaderPane(services, [part for feature in features for part in feature.reader_parts()])
        self._strip = PaperStrip(services)
        self.panel = Panel([self._strip, *(section for feature in features for section in feature.panel_sections())])
        self.status = StatusLine(services, [item for feature in features for item in feature.status_items()])
        self._columns = Columns(services.panes, self.sidebar, self.list, self.reader, self.panel)
        banners = [banner for feature in features for banner in feature.banners()]
        layout = column(
            self._columns, *banners, WaitingBanner(services.gate), services.notices.strip, self.status, spacing=0
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for feature in features:
            services.navigation.add_screens(feature.screens())
        self._add_actions()
        self._shown_panes = list(Pane)
        self._saved_place = services.project.place()
        self._paper_style = services.session.overview.paper_style
        self._place_timer = QTimer(self, singleShot=True, interval=_SAVE_PLACE_DELAY_MS)
        self._show_timer = QTimer(self, singleShot=True, interval=_SHOW_PAPER_DELAY_MS)
        self._connect()

    @property
    def idle(self) -> bool:
        """Whether nothing is under way, and nothing waits to be shown."""
        is_busy = self.services.jobs.busy or any(feature.is_busy() for feature in self.features)
        return self.services.session.idle and not is_busy and not self._show_timer.isActive()

    @property
    def may_be_pictured(self) -> bool:
        """Whether it shows what the next start restores, and no private note. An open field would invite typing."""
        services, paper = self.services, self.services.selection.current
        if takes_typing(self.window().focusWidget()) or (paper and any(note.private for note in paper.notes)):
            return False
        return services.listing.scope.papers is None and not services.navigation.screen_key

    def start(self, *, where_left: bool) -> None:
        self.services.listing.restore(self._saved_place if where_left else {}, self.places.known_scopes())
        self.services.panes.show_table(where_left and bool(self._saved_place.get("table")))
        self._focus_papers()
        if self.services.project.read_only:
            text = "This project or its folder is read-only. You can read and export; to edit, open a copy."
            if self.services.project.is_on_full_disk:
                text = "The disk is full. You can read, and export to another; to edit, make room and open it again."
            self.services.notices.warn(text)
        for feature in self.features:
            feature.start()

    def unsaved_texts(self) -> "list[str]":
        return [text for feature in self.features for text in feature.unsaved_texts()]

    def stop(self) -> None:
        """Starts the last work on the project. Call `close_project` once that has ended."""
        self._place_timer.stop()
        self._show_timer.stop()
        self._save_place()
        self._columns.save_widths()
        self.services.session.writer.abandon_backlog()
        self.services.session.stop_reading()
        self.services.jobs.abandon()
        for feature in self.features:
            feature.stop()

    def close_project(self) -> None:
        self.services.selection.blockSignals(True)
        self.services.selection.show_papers([], 0)  # so that no row is left to be painted from the closed file
        self.services.session.close()

    def _add_actions(self) -> None:
        services, actions = self.services, self.services.actions
        actions.add(
            [
                *editing_actions(services, self.places),
                *moving_actions(services, self.list, self.reader),
                *folding_actions(services),
                *listing_actions(services, self.list, self.reader),
                *reader_actions(services, self.reader),
                *(action for feature in self.features for action in feature.actions()),
            ]
        )
        on_toolbar = sorted((action for action in actions if action.toolbar_order), key=lambda a: a.toolbar_order)
        self.reader.add_buttons(actions.button(action.id) for action in on_toolbar)
        self._strip.add_buttons([actions.button("previous"), actions.button("next")])
        self._stepping = [actions.button("previous"), actions.button("next")]
        self.reader.add_leading_buttons([create_unfold_button(services), *self._stepping])

    def _connect(self) -> None:
        services, navigation = self.services, self.services.navigation
        self._place_timer.timeout.connect(self._save_place)
        self._show_timer.timeout.connect(self._show_selection)
        services.session.changed.connect(self._on_papers_changed)
        services.session.overview_changed.connect(self._on_overview)
        services.selection.moved.connect(self._on_moved)
        services.theme.changed.connect(self._show_selection)
        navigation.screen_shown.connect(self._bring_screen_forward)
        navigation.screen_changed.connect(services.actions.refresh)
        navigation.papers_shown.connect(self._bring_papers_forward)
        services.actions.pane_wanted.connect(self._reveal)
        services.listing.listed.connect(self._follow_list)
        services.panes.arranged.connect(self._on_arranged)
        services.panes.changed.connect(self._place_timer.start)
        services.listing.columns_chosen.connect(self._place_timer.start)

    def _reveal(self, pane: Pane) -> None:
        self.services.panes.reveal(pane)

    def _follow_list(self) -> None:
        self.services.panes.follow_list(is_empty=not self.services.selection.listed)

    def _on_arranged(self) -> None:
        shown = self.services.panes.shown()
        for button in self._stepping:
            button.setVisible(Pane.LIST not in shown)
        if shown != self._shown_panes:
            self._shown_panes = shown
            if self.window().focusWidget() is self._columns and not self.services.navigation.screen_key:
                self._focus_papers()
            self.services.actions.refresh()

    def _focus_papers(self) -> None:
        if self.services.dialogs.sheet is not None:
            return
        if self.reader.stand_in is not None and self.services.panes.is_shown(Pane.READER):
            self.reader.stand_in.take_focus()
        elif self.services.panes.is_shown(Pane.LIST):
            self.list.focus_list()
        elif self.services.panes.reader_has_room and self.services.panes.is_shown(Pane.READER):
            self.reader.setFocus()  # from which the next paper's PDF takes it
        else:
            self._columns.setFocus()

    def _bring_screen_forward(self, screen: Screen) -> None:
        if not screen.has_leading_button:
            screen.add_leading_button(create_unfold_button(self.services))
        self._columns.show_screen(screen)
        self.services.panes.arranged.emit()

    def _bring_papers_forward(self) -> None:
        if self._show_timer.isActive():
            self._show_selection()
        self._columns.show_papers()
        self._focus_papers()
        self.services.actions.refresh()

    def _on_papers_changed(self, touched: tuple[int, ...] | None) -> None:
        """Showing a large selection takes a frame or two, and so does not share one with the list."""
        if self.services.selection.count > _LARGE_SELECTION:
            self._show_timer.start()
        elif touched is None or not set(touched).isdisjoint(self.services.selection.numbers()):
            self._show_selection()

    def _on_overview(self) -> None:
        style = self.services.session.overview.paper_style
        if style != self._paper_style:
            self._paper_style = style
            self.list.table.viewport().update()
            self._show_selection()

    def _on_moved(self) -> None:
        """While a search is typed, its rows come first and the paper a moment later."""
        self._place_timer.start()
        if self.list.search.hasFocus() or self.services.selection.count > _LARGE_SELECTION:
            self._show_timer.start()
        else:
            self._show_selection()

    def _show_selection(self) -> None:
        self._show_timer.stop()
        selection = self.services.selection
        selected = selection.numbers()
        position = f"{selection.row + 1:,} of {len(selection.listed):,}" if selected else ""
        if len(selected) > 1:
            position += f" · {len(selected):,} selected"
        with self.services.project.at_one_moment():
            self.reader.show_paper(selection.current, position)
            self.panel.show_papers(selected, selection.papers())
        selection.shown.emit()
        self.services.actions.refresh()

    def _save_place(self) -> None:
        place, writer = self.services.listing.place(), self.services.session.writer
        place |= {"table": True} if self.services.panes.has_table else {}
        if place != self._saved_place and not writer.backlog_size:
            self._saved_place = place
            writer.run(partial(self.services.project.keep_place, place))
