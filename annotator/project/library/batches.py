"""Reads a file's entries in batches, on a thread that prepares the next batch while SQLite stores the last."""

import sys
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
_SHARE_OF_READ = 8
_PART = 250
# The storing thread needs the GIL for a moment between its statements, and would wait 5 ms for it each time.
_SWITCH_INTERVAL = 0.0002


@dataclass(frozen=True, slots=True)
class Batch:
    entries: list[staging.Prepared]
    skipped: list[Skipped]


@contextmanager
def reading_ahead(items: Iterator[Entry | Skipped]) -> Iterator[Iterator[Batch]]:
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        with ThreadPoolExecutor(1, "reading") as reader:
            yield _batches(items, reader)
    finally:
        sys.setswitchinterval(usual_interval)


def _batches(items: Iterator[Entry | Skipped], reader: Executor) -> Iterator[Batch]:
    read, batch = 0, _next_batch(items, 0)
    while batch.entries or batch.skipped:
        read += len(batch.entries)
        following = reader.submit(_next_batch, items, read)
        yield batch
        batch = following.result()


def _next_batch(items: Iterator[Entry | Skipped], read: int) -> Batch:
    """It is prepared in small parts, which stay in the processor's cache."""
    batch = Batch([], [])
    for _ in range(min(_FIRST_BATCH + read // _SHARE_OF_READ, _LARGEST_BATCH) // _PART):
        part = list(islice(items, _PART))
        entries = [item for item in part if isinstance(item, Entry)]
        batch.entries.extend(staging.prepare(entries, read + len(batch.entries) + 1))
        batch.skipped.extend(item for item in part if isinstance(item, Skipped))
        if len(part) < _PART:
            break
    return batch
