"""Runs duplicate detection for the records that an import brings."""

from collections.abc import Set

from annotator.core.duplicates.compare import compare
from annotator.core.duplicates.profile import Profile
from annotator.core.duplicates.sketch import candidates
from annotator.core.progress import Progress
from annotator.store import records
from annotator.store.sql import Sql

_BATCH = 2000


def matches(sql: Sql, new: Set[int], progress: Progress) -> list[tuple[str, str, object]]:
    """The (subject, key, value) of a match fact for each alike pair that has a new record in it.

    Records whose source is in the trash take part, so that they are linked when they come back.
    """
    if not new:
        return []
    rows = sql.rows(
        "SELECT m.record, m.id, m.position, s.keys FROM member m JOIN sketch s USING (record) ORDER BY m.id"
    )
    known = [row for row in rows if row.position or row.record in new]
    pairs = candidates([row.keys for row in known], [row.record in new for row in known])
    found: list[tuple[str, str, object]] = []
    for start in range(0, len(pairs), _BATCH):
        progress("Looking for duplicates", start / len(pairs))
        batch = [(known[a], known[b]) for a, b in pairs[start : start + _BATCH]]
        loaded = records.load(sql, {row.record for pair in batch for row in pair})
        profiles = {number: Profile.of(record) for number, record in loaded.items()}
        for a, b in batch:
            if match := compare(profiles[a.record], profiles[b.record]):
                found.append((a.id, b.id, {"same": match.same, "score": match.score, "reason": match.reason}))
    return found
