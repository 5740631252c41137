"""Runs duplicate detection for the records that an import brings."""

from collections.abc import Collection, Set

import numpy as np

from annotator.core.duplicates.detection import detect
from annotator.core.duplicates.sketch import WIDTH
from annotator.core.progress import Progress
from annotator.core.records import Record
from annotator.store import records
from annotator.store.sql import Sql, array


def matches(sql: Sql, new: Set[int], progress: Progress) -> list[tuple[str, str, object]]:
    """The (subject, key, value) of each match fact that the new records lead to.

    Records whose source is in the trash take part, so that they are linked when they come back.
    """
    if not new:
        return []
    known = sql.rows(
        """SELECT m.record, m.id, s.keys FROM member m CROSS JOIN sketch s USING (record)
        WHERE m.position OR +m.record IN (SELECT value FROM json_each(:new))""",
        new=array(new),
    )
    numbers, ids, keys = zip(*known, strict=True)
    order = np.argsort(np.array(ids)).tolist()  # by id, so that the order of the files cannot matter
    rows = {numbers[at]: row for row, at in enumerate(order)}

    def load(wanted: Collection[int]) -> dict[int, Record]:
        return {rows[n]: record for n, record in records.load(sql, (numbers[order[row]] for row in wanted)).items()}

    is_new = np.zeros(len(rows), bool)
    is_new[[rows[number] for number in new]] = True
    links = sql.rows("SELECT a, b FROM link WHERE verdict = 'same' AND NOT by_person")
    linked = [(rows[a], rows[b]) for a, b in links if a in rows and b in rows]
    found = detect(np.frombuffer(b"".join(keys), "<u4").reshape(-1, WIDTH)[order], is_new, load, linked, progress)
    return [
        (ids[order[a]], ids[order[b]], {"verdict": match.verdict, "score": match.score, "reason": match.reason})
        for (a, b), match in sorted(found.items())
    ]
