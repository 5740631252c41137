"""Keeps long sections of the sidebar short, so that those below them stay in sight."""

from collections.abc import Iterator, Set

from annotator.ui.sidebar.entries import Entry

FOLD = "fold "
_MOST = 12


def folded(entries: list[Entry], active: str, unfolded: Set[str]) -> Iterator[Entry]:
    """Of a long section only its largest entries and the active one, then a line whose key is FOLD and its title."""
    starts = [at for at, entry in enumerate(entries) if entry.key is None]
    for start, end in zip(starts, [*starts[1:], len(entries)], strict=True):
        title, *lines = entries[start:end]
        yield title
        if len(lines) <= _MOST + 3:
            yield from lines
        elif title.title in unfolded:
            yield Entry("Show fewer", FOLD + title.title, "caret-up")
            yield from lines
        else:
            largest = sorted(lines, key=lambda entry: (entry.count is not None, -(entry.count or 0)))[:_MOST]
            kept = {active, *(entry.key for entry in largest)}
            yield from (entry for entry in lines if entry.key in kept)
            yield Entry(f"Show all {len(lines):,}", FOLD + title.title, "caret-down")
