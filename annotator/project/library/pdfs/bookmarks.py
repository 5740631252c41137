"""Where each PDF was left. That is this copy's, and nobody's work."""

from contextlib import suppress

from annotator.core.errors import StorageError
from annotator.project.context import Subject
from annotator.store import local

_KEY = "pdf places"
_MOST_KEPT = 1000
# Enough of a digest to tell a project's files apart.
_START = 16


class Bookmarks(Subject):
    def of(self, digest: str) -> float:
        """In pages from the start, so that 2.5 is the middle of the third."""
        with self._context.database.single() as connection:
            return float(local.get(connection, _KEY, {}).get(digest[:_START], 0))

    def keep(self, digest: str, place: float) -> None:
        database, place = self._context.database, round(place, 3)
        if not (database.read_only or database.damaged) and place != self.of(digest):
            with suppress(StorageError), database.write() as connection:
                others = [pair for pair in local.get(connection, _KEY, {}).items() if pair[0] != digest[:_START]]
                local.put(connection, _KEY, dict([*others, (digest[:_START], place)][-_MOST_KEPT:]))
