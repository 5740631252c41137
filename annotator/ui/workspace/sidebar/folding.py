"""Keeps long sections of the sidebar short, so that those below them stay in sight."""

from collections.abc import Iterator, Set

from annotator.ui.workspace.sidebar.entries import Entry

# The key of a line that folds or unfolds a section is this, followed by the section's title.
FOLD = "fold "
_KEPT_WHEN_FOLDED = 12
_LONGEST_UNFOLDED = 15


def fold(entries: list[Entry], active: str, unfolded: Set[str]) -> Iterator[Entry]:
    """A long section shows only its largest entries and the active one, and a line that unfolds it."""
    starts = [at for at, entry in enumerate(entries) if entry.key is None]
    for start, end in zip(starts, [*starts[1:], len(entries)], strict=True):
        heading, *lines = entries[start:end]
        yield heading
        if len(lines) <= _LONGEST_UNFOLDED:
            yield from lines
        elif heading.title in unfolded:
            yield Entry(heading.section, "Show fewer", FOLD + heading.title, "caret-up")
            yield from lines
        else:
            uncounted_then_largest = sorted(lines, key=lambda entry: (entry.count is not None, -(entry.count or 0)))
            kept = {active, *(entry.key for entry in uncounted_then_largest[:_KEPT_WHEN_FOLDED])}
            yield from (entry for entry in lines if entry.key in kept)
            yield Entry(heading.section, f"Show all {len(lines):,}", FOLD + heading.title, "caret-down")
