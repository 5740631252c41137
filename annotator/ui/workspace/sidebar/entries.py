"""Describes the lines of the sidebar, and puts them in their order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from PySide6.QtWidgets import QMenu

from annotator.core.fields.definitions import TableLayout
from annotator.core.purposes import Purpose
from annotator.ui.services.scopes import Scope


@dataclass(frozen=True, slots=True, order=True)
class SidebarSection:
    """Sections stand from the lowest `order` on. One without entries is not shown.

    One that `may_fold` gives way when the sidebar is too long for the window. Unless it `keeps_itself_short`, it also
    shows only the largest of many entries.
    """

    order: int
    title: str
    may_fold: bool = True
    keeps_itself_short: bool = False


# The sections that several features add to.
LIBRARY = SidebarSection(10, "Library", may_fold=False)
TO_CHECK = SidebarSection(20, "To check", may_fold=False)


def purpose_section(purpose: Purpose) -> SidebarSection:
    return SidebarSection(30, purpose.words.title, may_fold=False)


@dataclass(frozen=True, slots=True)
class Subject:
    """A named thing of the user's own that an entry stands for. `kind` is the word for it, such as "tag"."""

    kind: str
    name: str
    fill_menu: Callable[[QMenu], object] = field(compare=False)
    is_trashed: bool = False
    # The end of a file's name tells it from others, so such a name is shortened in the middle.
    is_file: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the sidebar. One without a `key` is its section's title.

    Picking it lists its `scope` with its `search` and its `table`, or else shows the screen that has its key, or else
    runs its `action` or its `step`, or else opens the menu of its `subject`. An `aside` stands where a count would.
    Entries with the same `order` stay in the order in which they were given.
    """

    section: SidebarSection
    title: str
    key: str | None = None
    icon: str = ""
    count: int | None = None
    order: int = 0
    colour: str = "muted"
    scope: Scope | None = None
    search: str = ""
    subject: Subject | None = None
    action: str = ""
    aside: str = ""
    table: TableLayout | None = None
    step: Callable[[], object] | None = field(default=None, compare=False)
    is_indented: bool = False


def scope_entry(
    section: SidebarSection,
    scope: Scope,
    count: int,
    *,
    order: int = 0,
    colour: str = "muted",
    subject: Subject | None = None,
) -> Entry:
    return Entry(section, scope.title, scope.key, scope.icon, count, order, colour, scope, subject=subject)


def arrange(entries: Iterable[Entry]) -> list[Entry]:
    """Sorts the entries, and puts each section's title above them."""
    arranged = []
    in_order = sorted(entries, key=lambda entry: (entry.section.order, entry.section.title, entry.order))
    for section, members in groupby(in_order, key=lambda entry: entry.section):
        arranged += [Entry(section, section.title), *members]
    return arranged
