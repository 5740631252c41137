"""Keeps the sidebar short enough for the window: sections fold, and long ones show only their largest entries."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from annotator.ui.workspace.sidebar.entries import Entry

# The key of a line that shows all of a long section, or fewer, is this, followed by the section's title.
MORE = "more "
_KEPT_OF_MANY = 6
_MOST_SHOWN_WHOLE = 8
_HEIGHT_OF_A_TITLE = 1.3  # in lines


def fold(entries: list[Entry], active: str, chosen: Mapping[str, bool], whole: Set[str], room: float) -> list[Entry]:
    """The lines to show. The title of a folded section has the number of its entries as its `count`.

    `chosen` says whether a section is open, for those that somebody has clicked. Others that may fold do so, from the
    last upward, until the rest fits into `room` lines. The `whole` ones show all of their entries.
    """
    starts = [at for at, entry in enumerate(entries) if entry.key is None]
    sections = [entries[start:end] for start, end in zip(starts, [*starts[1:], len(entries)], strict=False)]
    shown = [
        _shortened(section, active, whole) if chosen.get(section[0].title, True) else _folded(section, active)
        for section in sections
    ]
    for at, section in reversed(list(enumerate(sections))):
        height = sum(len(lines) - 1 + _HEIGHT_OF_A_TITLE for lines in shown)
        is_in_use = section[0].title in chosen or any(entry.key == active for entry in section)
        if height > room and section[0].section.may_fold and not is_in_use:
            shown[at] = _folded(section, active)
    return [line for lines in shown for line in lines]


def _folded(section: list[Entry], active: str) -> list[Entry]:
    title, *lines = section
    return [replace(title, count=len(lines)), *(entry for entry in lines if entry.key == active)]


def _shortened(section: list[Entry], active: str, whole: Set[str]) -> list[Entry]:
    title, *lines = section
    if len(lines) <= _MOST_SHOWN_WHOLE or not title.section.may_fold or title.section.keeps_itself_short:
        return section
    if title.title in whole:
        return [title, Entry(title.section, "Show fewer", MORE + title.title, "caret-up"), *lines]
    more = Entry(title.section, f"Show all {len(lines):,}", MORE + title.title, "caret-down")
    return [title, *_largest(lines, active), more]


def _largest(lines: list[Entry], active: str) -> Iterator[Entry]:
    uncounted_then_largest = sorted(lines, key=lambda entry: (entry.count is not None, -(entry.count or 0)))
    kept = {active, *(entry.key for entry in uncounted_then_largest[:_KEPT_OF_MANY])}
    return (entry for entry in lines if entry.key in kept)
