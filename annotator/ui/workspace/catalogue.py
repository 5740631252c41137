"""The actions of an open project."""

from functools import partial

from annotator.core.order import Order
from annotator.core.verdicts import Decision
from annotator.ui.actions import PAIR, Action
from annotator.ui.listing.pane import ORDER_TITLES
from annotator.ui.parts.verdict_marks import KEYS
from annotator.ui.sidebar import scopes
from annotator.ui.workspace import prompts
from annotator.ui.workspace.review_actions import review_actions
from annotator.ui.workspace.screen import Workspace

READER_TOOLS = ("smaller", "larger", "highlight", "original", "history", "correct", "trash")
LIST_MENU = (
    "include",
    "maybe",
    "exclude",
    "undecide",
    "tag",
    "note",
    "like",
    "nominate",
    "withdraw",
    "correct",
    "merge",
    "trash",
    "restore",
    "cite",
    "markdown",
)


def workspace_actions(w: Workspace) -> list[Action]:
    do, table, reader, panel, browser = w.gestures, w.table, w.reader, w.panel, w.browser

    def paper() -> bool:
        return w.has_paper

    def in_trash() -> bool:
        return table.current is not None and table.current.trashed

    def step(rows: int, extend: bool = False) -> None:
        if w.page:
            w.page.step(rows)
        else:
            table.go_to(table.row + rows, extend=extend)

    def step_back() -> None:
        (partial(step, -1) if w.page else do.step_back)()

    def pair() -> bool:
        return w.comparing is not None

    def answer(*, same: bool) -> None:
        if w.comparing:
            w.comparing.answer(same=same)

    def copy(*, markdown: bool) -> None:
        w.transfers.copy(table.selected(), markdown=markdown)

    def manage() -> None:
        if entry := w.navigation.active_entry():
            w.navigation.show_menu(entry)

    def manageable() -> bool:
        entry = w.navigation.active_entry()
        return entry is not None and entry.subject is not None

    def decidable() -> bool:
        return w.can_decide

    def sorted_by(order: Order) -> bool:
        return browser.order is order

    return [
        Action("export", "Export…", "File/2", w.export, ("Ctrl+E",)),
        Action("copy", "Save a copy…", "File/3", partial(w.keeping.save_copy, clean=False)),
        Action("clean-copy", "Save a clean copy, without history…", "File/3", partial(w.keeping.save_copy, clean=True)),
        Action("backups", "Backups…", "File/3", w.keeping.show_backups),
        Action("check", "Check this project", "File/3", w.transfers.check),
        Action("undo", "Undo", "Edit/1", do.undo, ("Ctrl+Z",)),
        Action("redo", "Redo", "Edit/1", do.redo, ("Ctrl+Shift+Z", "Ctrl+Y")),
        Action("select-all", "Select all papers", "Edit/2", table.selectAll, ("Ctrl+A",), paper),
        Action("select-next", "Extend the selection down", "Edit/2", partial(step, 1, True), ("Shift+J",), paper),
        Action("select-previous", "Extend the selection up", "Edit/2", partial(step, -1, True), ("Shift+K",), paper),
        Action("cite", "Copy as citations", "Edit/2", partial(copy, markdown=False), ("Ctrl+Shift+C",), paper),
        Action("markdown", "Copy as Markdown", "Edit/2", partial(copy, markdown=True), ("Ctrl+Shift+M",), paper),
        Action("search", "Search", "Edit/3", w.focus_search, ("/", "Ctrl+F")),
        Action("save-search", "Save this search…", "Edit/3", w.list.save_wanted.emit, (), lambda: browser.can_be_saved),
        Action("manage", "Rename or edit this tag, saved search or source…", "Edit/4", manage, (), manageable),
        Action("unrate", "Clear your rating", "Paper/1", partial(do.rate, None), ("0",), paper),
        Action("skip", "Skip for now", "Paper/1", do.skip, ("S",), lambda: paper() and browser.scope.is_queue),
        *(
            Action(d.value, d.capitalize(), "Paper/2", partial(w.give_verdict, d), (KEYS[d],), decidable)
            for d in Decision
        ),
        Action("undecide", "Clear the decision", "Paper/2", partial(w.give_verdict, None), ("U",), decidable),
        Action("reason", "Give a reason", "Paper/2", partial(prompts.give_reason, w), ("R",), paper),
        Action("tag", "Add a tag", "Paper/3", panel.tag_field.setFocus, ("T",), paper),
        Action("untag", "Remove a tag…", "Paper/3", partial(prompts.remove_tag, w), ("Shift+T",), paper),
        Action(
            "correct",
            "Correct the title or other fields",
            "Paper/4",
            reader.toggle_correcting,
            ("E", "F2"),
            paper,
            lambda: reader.is_correcting,
            "pencil-simple",
        ),
        Action(
            "merge",
            "Merge the selected papers",
            "Paper/4",
            do.merge,
            (),
            lambda: paper() and 1 < table.selected_count <= 20,
        ),
        Action(
            "trash",
            "Move to trash",
            "Paper/4",
            do.trash,
            ("Del", "Ctrl+Backspace"),
            lambda: paper() and not in_trash(),
            icon="trash",
        ),
        Action("restore", "Restore from trash", "Paper/4", do.restore, (), lambda: paper() and in_trash(), hides=True),
        Action("copies", "Compare this paper’s copies…", "Paper/4", w.show_copies, ("C",), paper),
        Action("same", "Duplicates: same paper", PAIR, partial(answer, same=True), ("Y",), pair, hides=True),
        Action(
            "different", "Duplicates: different papers", PAIR, partial(answer, same=False), ("N",), pair, hides=True
        ),
        Action("skip-pair", "Duplicates: skip the pair", PAIR, partial(step, 1), ("S",), pair, hides=True),
        Action("next", "Next paper", "Go/1", partial(step, 1), ("J", "Down"), lambda: w.has_rows),
        Action(
            "previous",
            "Previous paper",
            "Go/1",
            step_back,
            ("K", "Up"),
            lambda: w.has_rows or (not w.page and do.can_return),
        ),
        Action("page-down", "Read on", "Go/1", partial(reader.scroll_page, 1), ("Space",), paper),
        Action("page-up", "Read back", "Go/1", partial(reader.scroll_page, -1), ("Shift+Space",), paper),
        Action("escape", "Back to the list", "Go/1", w.escape, ("Esc",)),
        Action("all", "All papers", "Go/2", partial(w.show_scope, scopes.ALL), ("L",)),
        Action("duplicates", "Duplicates", "Go/2", w.show_duplicates, ("D",)),
        Action("queue", "My queue", "Go/2", partial(w.show_scope, scopes.QUEUE), ("Q",)),
        *(
            Action(f"go-{s.key}", s.title, "Go/2", partial(w.show_scope, s))
            for s in (scopes.RATED, *scopes.DECIDED.values(), scopes.TRASH)
        ),
        Action(
            "original",
            "Show the original text",
            "View/1",
            reader.toggle_original,
            ("O",),
            paper,
            lambda: reader.shows_original,
            "code",
        ),
        Action(
            "history",
            "Show the paper’s history",
            "View/1",
            reader.toggle_history,
            ("Y",),
            paper,
            lambda: reader.shows_history,
            "clock-counter-clockwise",
        ),
        Action(
            "larger",
            "Larger text",
            "View/2",
            partial(reader.zoom, 1),
            ("Ctrl++", "Ctrl+="),
            icon="magnifying-glass-plus",
        ),
        Action(
            "smaller", "Smaller text", "View/2", partial(reader.zoom, -1), ("Ctrl+-",), icon="magnifying-glass-minus"
        ),
        Action("usual-size", "Usual text size", "View/2", partial(reader.zoom, 0), ("Ctrl+0",)),
        *(
            Action(f"sort-{o}", f"Sort: {title}", "View/3", partial(browser.sort, o), checked=partial(sorted_by, o))
            for o, title in ORDER_TITLES.items()
        ),
        *w.notes.actions(),
        *w.learning.actions(),
        *w.group.actions(),
        *review_actions(w),
    ]
