"""Writes new project files, whole or not at all: empty ones, copies, and those that are built from bundles."""

import os
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import Connection

from annotator.store import connections, local, migration, recognition, stamps
from annotator.store.connections import Mode
from annotator.store.exchange import carried_pdfs
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.merging import Merge
from annotator.store.files import replacing


@contextmanager
def creating(path: Path, *, overwrite: bool) -> Iterator[Connection]:
    """Gives an empty project to fill. It appears at `path` once the block has ended well."""
    with _new_file(path, Mode.WRITE, overwrite=overwrite, content=_empty_project()) as new:
        local.put(new, "project", uuid.uuid4().hex)
        yield new


@cache
def _empty_project() -> bytes:
    """Making the tables is half of the time that a reviewer's file takes, and a chair writes many of those."""
    with closing(connections.connect(connections.Address(Path("new project"), "mode=memory"))) as empty:
        with connections.transaction(empty, Mode.WRITE):
            migration.initialise(empty)
        return connections.content_of(empty)


def fill(connection: Connection, bundles: Sequence[Bundle], local_values: Mapping[str, object]) -> None:
    """Makes a new file a copy of the bundles' project. Its bytes hold nothing else, since nothing else was written."""
    for key, value in {"project": bundles[0].project, "for": bundles[0].reviewer, **local_values}.items():
        if value:
            local.put(connection, key, value)
    merge = Merge(connection)
    for bundle in bundles:
        merge.add(bundle)
    merge.finish("", "Made this copy")


def build(path: Path, bundles: Sequence[Bundle], local_values: Mapping[str, object], *, overwrite: bool) -> None:
    with creating(path, overwrite=overwrite) as connection:
        fill(connection, bundles, local_values)


def copy(connection: Connection, path: Path, *, with_pdfs: bool = True) -> None:
    """Copies everything, with undo steps and private notes. A damaged project gives no copy.

    `with_pdfs` is about those inside a sent file.
    """
    with _new_file(path, Mode.SINGLE, overwrite=False) as new:
        connections.copy_file(connection, new)
        new.exec_driver_sql("PRAGMA journal_mode = delete").close()
        recognition.require_sound(new, connections.path_of(connection))
        if not with_pdfs:
            carried_pdfs.drop(new)


@contextmanager
def _new_file(path: Path, mode: Mode, *, overwrite: bool, content: bytes = b"") -> Iterator[Connection]:
    if not os.path.lexists(path):
        stamps.discard_logs(path)
    with replacing(path, overwrite=overwrite) as temporary:
        temporary.write_bytes(content)
        with connections.opened(temporary, "mode=rw", mode) as new:
            yield new
            stamps.stamp_new_file(new)
