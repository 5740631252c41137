"""Carries the files of PDFs to a server and back."""

import hashlib
from collections.abc import Collection

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.postgresql import insert

from annotator.store.exchange.server import rows, views
from annotator.store.exchange.server.tables import offer, pdf


def readable(server: Connection, *, masked: bool) -> set[str]:
    return set(server.scalars(select(pdf.c.digest).where(pdf.c.masked == masked)).all())


def attached_by_you(server: Connection, digests: Collection[str]) -> set[str]:
    """Those whose attachment has arrived, without which a reviewer cannot add the file."""
    own = views.my_attachment.c.digest
    return set(server.scalars(select(own).where(rows.is_any_of(own, digests))).all())


def offered(server: Connection) -> set[str]:
    """Those that any reviewer is offered. Only a chair may ask."""
    return set(server.scalars(select(func.unnest(offer.c.pdfs)).distinct()).all())


def upload(server: Connection, digest: str, data: bytes, *, masked: bool) -> None:
    """Leaves out one that is not what its digest says, as when it came in a file that hid the authors."""
    if masked or hashlib.sha256(data).hexdigest() == digest:
        server.execute(insert(pdf).values(digest=digest, masked=masked, data=data).on_conflict_do_nothing())


def download(server: Connection, digest: str, *, takes_masked: bool) -> bytes | None:
    """The original if this login may read it. The server has checked its digest."""
    wanted = select(pdf.c.data).where(pdf.c.digest == digest, pdf.c.masked.in_({False, takes_masked}))
    data: bytes | None = server.scalar(wanted.order_by(pdf.c.masked).limit(1))
    return data
