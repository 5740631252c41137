"""Reads a file's entries in batches, on a thread that prepares the next ones while SQLite stores the last."""

import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from annotator.core.records import Entry
from annotator.formats.reading import Skipped
from annotator.store import staging

# Each batch rewrites most pages of the indexes of ids, so batches grow with the file. The largest still keeps an edit
# waiting for only a few seconds.
_FIRST_BATCH, _LARGEST_BATCH = 1000, 10_000
_SHARE_OF_READ = 16
_PART = 250
# Storing a batch takes longer now and then, when the full-text indexes are merged.
_AHEAD = 2
# The storing thread needs the GIL for a moment between its statements, and would wait 5 ms for it each time.
_SWITCH_INTERVAL = 0.0002


@dataclass(frozen=True, slots=True)
class Batch:
    entries: list[staging.Prepared]
    skipped: list[Skipped]


@contextmanager
def reading_ahead(items: Iterator[Entry | Skipped]) -> Iterator[Iterator[Batch]]:
    usual_interval, reader = sys.getswitchinterval(), ThreadPoolExecutor(1, "reading")
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        yield _taken_ahead(_batches(items), reader)
    finally:
        reader.shutdown(cancel_futures=True)
        sys.setswitchinterval(usual_interval)


def _taken_ahead(batches: Iterator[Batch], reader: Executor) -> Iterator[Batch]:
    def take() -> Batch | None:
        return next(batches, None)

    coming = deque(reader.submit(take) for _ in range(_AHEAD))
    while batch := coming.popleft().result():
        coming.append(reader.submit(take))
        yield batch


def _batches(items: Iterator[Entry | Skipped]) -> Iterator[Batch]:
    """Each is prepared in small parts, which stay in the processor's cache."""
    read, batch = 0, Batch([], [])
    while part := list(islice(items, _PART)):
        entries = [item for item in part if isinstance(item, Entry)]
        batch.entries.extend(staging.prepare(entries, read + len(batch.entries) + 1))
        batch.skipped.extend(item for item in part if isinstance(item, Skipped))
        if len(batch.entries) + len(batch.skipped) >= min(_FIRST_BATCH + read // _SHARE_OF_READ, _LARGEST_BATCH):
            yield batch
            read, batch = read + len(batch.entries), Batch([], [])
    if batch.entries or batch.skipped:
        yield batch
