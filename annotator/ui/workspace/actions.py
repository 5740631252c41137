"""The actions of the list, the reader and the sidebar, which every open project has."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication

from annotator.core.order import Order
from annotator.ui.services.actions import Action
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services
from annotator.ui.workspace import undoing
from annotator.ui.workspace.columns import Columns
from annotator.ui.workspace.listing.pane import ORDER_TITLES, ListPane
from annotator.ui.workspace.places import Places
from annotator.ui.workspace.reader.pane import ReaderPane
from annotator.ui.workspace.table.columns import ask_columns


def editing_actions(services: Services, places: Places) -> Iterator[Action]:
    yield Action("undo", "Undo", "Edit/1", partial(undoing.undo, services), ("Ctrl+Z",))
    yield Action("redo", "Redo", "Edit/1", partial(undoing.redo, services), ("Ctrl+Shift+Z", "Ctrl+Y"))
    title = "Rename or edit this tag, saved search or source…"
    yield Action("manage", title, "Edit/4", places.show_active_menu, enabled=places.active_has_menu)


def moving_actions(services: Services, pane: ListPane, reader: ReaderPane) -> Iterator[Action]:
    navigation, selection, listing = services.navigation, services.selection, services.listing
    on_paper = navigation.is_on_paper

    def has_rows() -> bool:
        return navigation.screen.has_rows if navigation.screen else on_paper()

    def can_reopen_queue() -> bool:
        return navigation.screen is None and listing.can_reopen_queue

    def can_go_back() -> bool:
        return has_rows() or can_reopen_queue()

    def step(rows: int) -> None:
        if navigation.screen:
            navigation.screen.step(rows)
        elif can_reopen_queue():
            listing.reopen_queue()
        else:
            selection.go_to(selection.row + rows)

    def extend(rows: int) -> None:
        selection.go_to(selection.row + rows, extend=True)

    def escape() -> None:
        """Goes back to the list. There already, it puts away the notice, a PDF, the selection, and the search."""
        is_at_rest = pane.list_has_focus or isinstance(QApplication.focusWidget(), Columns | ReaderPane)
        is_at_rest |= reader.stand_in is not None and reader.stand_in.is_at_rest()
        if not is_at_rest or reader.is_correcting:
            navigation.back_to_list()
        elif services.notices.strip.text:
            services.notices.dismiss()
        elif reader.stand_in is not None and services.panes.is_shown(Pane.READER):
            reader.stand_in.escape()
        elif selection.count > 1:
            selection.go_to(selection.row)
        elif services.panes.is_narrow and services.panes.is_shown(Pane.LIST) and selection.listed:
            services.panes.stop_browsing()
        elif services.panes.reader_has_room:
            services.panes.give_reader_room(False)
        else:
            pane.search.clear()

    yield Action("select-all", "Select all papers", "Edit/2", pane.table.selectAll, ("Ctrl+A",), on_paper)
    yield Action("select-next", "Extend the selection down", "Edit/2", partial(extend, 1), ("Shift+J",), on_paper)
    yield Action("select-previous", "Extend the selection up", "Edit/2", partial(extend, -1), ("Shift+K",), on_paper)
    yield Action("next", "Next paper", "Go/1", partial(step, 1), ("J", "Down"), has_rows, icon="caret-down")
    yield Action("previous", "Previous paper", "Go/1", partial(step, -1), ("K", "Up"), can_go_back, icon="caret-up")
    yield Action("page-down", "Read on", "Go/1", partial(reader.scroll_page, 1), ("Space",), on_paper)
    yield Action("page-up", "Read back", "Go/1", partial(reader.scroll_page, -1), ("Shift+Space",), on_paper)
    yield Action("escape", "Back to the list", "Go/1", escape, ("Esc",))


def listing_actions(services: Services, pane: ListPane, reader: ReaderPane) -> Iterator[Action]:
    navigation, listing = services.navigation, services.listing

    def begin_search() -> None:
        in_front = navigation.screen or (reader.stand_in if services.panes.is_shown(Pane.READER) else None)
        if in_front and in_front.begin_search():
            return
        navigation.back_to_list()
        services.panes.reveal(Pane.LIST)
        pane.search.setFocus()
        pane.search.selectAll()

    def is_sorted_by(order: Order) -> bool:
        return listing.order is order

    def toggle_table() -> None:
        is_in_sight = services.panes.has_table and not navigation.screen_key
        navigation.back_to_list()
        services.panes.show_table(not is_in_sight)
        services.panes.reveal(Pane.LIST)
        pane.focus_list()

    def shows_table() -> bool:
        return services.panes.has_table and navigation.is_on_paper()

    def copy_cells() -> None:
        if pane.cells is not None:
            pane.cells.copy()

    yield Action("search", "Search", "Edit/3", begin_search, ("/", "Ctrl+F"))
    yield Action(
        "table", "Show as a table", "View/3", toggle_table, ("Ctrl+T",), checked=lambda: services.panes.has_table
    )
    in_table = partial(Action, enabled=shows_table, hides=True)
    yield in_table("columns", "Choose the table’s columns…", "View/3", partial(ask_columns, services))
    yield in_table("copy-cells", "Copy the selected cells", "Edit/2", copy_cells, list_menu_order=139)
    for order, title in ORDER_TITLES.items():
        sort = partial(listing.sort, order)
        yield Action(
            f"sort-{order}", f"Sort: {title}", "View/3/Sort the list", sort, checked=partial(is_sorted_by, order)
        )


def reader_actions(services: Services, reader: ReaderPane) -> Iterator[Action]:
    on_paper = services.navigation.is_on_paper
    yield Action(
        "correct",
        "Correct the title or other fields",
        "Paper/6",
        reader.toggle_correcting,
        ("E", "F2"),
        on_paper,
        checked=lambda: reader.is_correcting,
        icon="pencil-simple",
        toolbar_order=60,
        list_menu_order=100,
        writes_in=Pane.READER,
    )
    yield Action(
        "original",
        "Show the original text",
        "View/1",
        reader.toggle_original,
        ("O",),
        on_paper,
        checked=lambda: reader.shows_original,
        icon="code",
        toolbar_order=40,
    )
    yield Action(
        "history",
        "Show the paper’s history",
        "View/1",
        reader.toggle_history,
        ("Y",),
        on_paper,
        checked=lambda: reader.shows_history,
        icon="clock-counter-clockwise",
        toolbar_order=50,
    )
    larger, smaller = partial(reader.zoom, 1), partial(reader.zoom, -1)
    yield Action("larger", "Larger text", "View/2", larger, ("Ctrl++", "Ctrl+="))
    yield Action("smaller", "Smaller text", "View/2", smaller, ("Ctrl+-",))
    yield Action("usual-size", "Usual text size", "View/2", partial(reader.zoom, 0), ("Ctrl+0",))
