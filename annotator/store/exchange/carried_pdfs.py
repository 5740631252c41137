"""The PDFs inside a file that is sent. Only such a file has their table, and a version that knows none passes it by."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import BLOB, Column, Connection, MetaData, Table, Text, insert, inspect, select

from annotator.core.pdfs.attachments import is_digest
from annotator.store import pdf_folder

# `digest` is that of the attachment. A PDF that was sent without its metadata has other bytes than that says.
_carried = Table("carried_pdf", MetaData(), Column("digest", Text, primary_key=True), Column("data", BLOB))


def digests(connection: Connection) -> set[str]:
    if not inspect(connection).has_table(_carried.name):
        return set()
    return {digest for digest in connection.scalars(select(_carried.c.digest)).all() if is_digest(str(digest))}


def add(connection: Connection, digest: str, path: Path) -> None:
    _carried.create(connection, checkfirst=True)
    connection.execute(insert(_carried).prefix_with("OR IGNORE"), {"digest": digest, "data": path.read_bytes()})


def unpack(connection: Connection, wanted: Iterable[str], folder: Path, *, may_differ: bool) -> int:
    """Puts those that a folder lacks into it, and counts them. Unless they `may_differ`, altered ones are left out."""
    unpacked = 0
    for digest in sorted(digests(connection).intersection(wanted) - pdf_folder.digests_in(folder)):
        data = connection.scalar(select(_carried.c.data).where(_carried.c.digest == digest))
        if isinstance(data, bytes) and (may_differ or hashlib.sha256(data).hexdigest() == digest):
            with pdf_folder.adding(folder, digest) as temporary:
                temporary.write_bytes(data)
            unpacked += 1
    return unpacked


def drop(connection: Connection) -> None:
    """Gives their room back too, so it cannot be part of a transaction."""
    if inspect(connection).has_table(_carried.name):
        _carried.drop(connection)
        connection.exec_driver_sql("VACUUM")
