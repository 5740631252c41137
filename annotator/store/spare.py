"""A copy of a small project in memory, which survives if another program writes other bytes into its file."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from annotator.store import connections, stamps
from annotator.store.connections import Mode
from annotator.store.files import replacing

# Files that are sent by mail are smaller.
_LARGEST = 32_000_000


@dataclass(frozen=True, slots=True)
class Spare:
    stamp: int
    content: bytes

    @contextmanager
    def opened(self) -> Iterator[Connection]:
        with tempfile.TemporaryDirectory() as folder:
            with replacing(path := Path(folder, "spare.annot"), durable=False) as temporary:
                temporary.write_bytes(self.content)
            with connections.opened(path, "mode=rw", Mode.SINGLE) as connection:
                yield connection


def renewed(connection: Connection, earlier: Spare | None) -> Spare | None:
    """It is None if the file is too large."""
    stamp = stamps.stamp_of(connection)
    if earlier is not None and earlier.stamp == stamp:
        return earlier
    return Spare(stamp, connections.content_of(connection)) if is_small(connection) else None


def is_small(connection: Connection) -> bool:
    """Whether the project can be copied in a moment."""
    size = connection.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return bool(size.scalar_one() <= _LARGEST)
