"""Runs duplicate detection for the records that an import brings."""

from collections.abc import Collection, Set
from operator import itemgetter

import numpy as np

from annotator.core.duplicates.detection import detect
from annotator.core.duplicates.sketch import WIDTH
from annotator.core.progress import Progress
from annotator.core.records import Record
from annotator.store import records
from annotator.store.connections import Connection
from annotator.store.reads import duplicates


def find_matches(connection: Connection, new: Set[int], progress: Progress) -> list[tuple[str, str, object]]:
    """The subject, key and value of each match fact that the new records lead to.

    Records whose source is in the trash take part, so that they are linked when they come back.
    """
    if not new:
        return []
    # The detector's rows are in the order of the ids, so that the order of the files cannot matter.
    numbers, ids, sketches = zip(*sorted(duplicates.sketches(connection, new), key=itemgetter(1)), strict=True)
    row_of = {number: row for row, number in enumerate(numbers)}

    def load(rows: Collection[int]) -> dict[int, Record]:
        loaded = records.load(connection, (numbers[row] for row in rows))
        return {row_of[number]: record for number, record in loaded.items()}

    is_new = np.zeros(len(numbers), bool)
    is_new[[row_of[number] for number in new]] = True
    merged = duplicates.merged_by_detector(connection)
    linked = [(row_of[a], row_of[b]) for a, b in merged if a in row_of and b in row_of]
    matches = detect(np.frombuffer(b"".join(sketches), "<u4").reshape(-1, WIDTH), is_new, load, linked, progress)
    return [
        (ids[a], ids[b], {"verdict": match.verdict, "score": match.score, "reason": match.reason})
        for (a, b), match in sorted(matches.items())
    ]
