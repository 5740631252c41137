"""Reads where a server stands: whose it is, who is logged in, and how far its facts go."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Connection, column, select, table, text

from annotator.store import edition
from annotator.store.exchange.offers import Opening
from annotator.store.exchange.server import tables
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.cursor import Cursor
from annotator.store.exchange.server.problems import KEPT, LoginError, ServerError
from annotator.store.exchange.server.setting_up import Database

_REVISION = text("SELECT version_num FROM annotator.alembic_version")
# The `era` changes with a restart, a crash, and a restore of any sort. Then no cursor can be relied on.
_STANDING = text(
    """SELECT project.*, me.reviewer, me.is_chair, ARRAY(SELECT id FROM annotator.my_id ORDER BY id) AS ids,
        pg_current_snapshot()::text AS snapshot,
        md5(concat_ws(' ', current_user, extract(epoch FROM pg_postmaster_start_time()),
            (SELECT extract(epoch FROM stats_reset) FROM pg_stat_archiver), pg_relation_filenode('annotator.fact'),
            (SELECT oid FROM pg_database WHERE datname = current_database()))) AS era,
        md5(concat_ws(' ', project.round, project.to_everyone, project.hides_authors, me.reviewer, (
            SELECT string_agg(digest, ' ' ORDER BY reviewer, name) FROM annotator.my_digest))) AS share
    FROM annotator.project, annotator.me"""
)
_ACTIVITY = table("activity", column("xid", BigInteger), schema=tables.SCHEMA)


@dataclass(frozen=True, slots=True)
class Standing:
    """`ids` are all those of the `reviewer` who is logged in. `share` changes with what they are offered."""

    project: str
    roles: str
    oldest_reader: str
    opening: Opening
    hides_authors: bool
    masked: bool
    publication: int
    reviewer: str
    ids: tuple[str, ...]
    is_chair: bool
    cursor: Cursor
    era: str
    share: str


def revision(server: Connection, found: Database, address: Address) -> str:
    """Raises unless this login may come in, and this version of the program can use the tables."""
    if not found.may_enter:
        raise LoginError(
            f"This login has no access to the project in {address}. If that was just restored, it has again once a "
            f"chair has exchanged. {KEPT}; try later, or ask the chair."
        )
    stored = str(server.scalar(_REVISION))
    if stored > tables.REVISION:
        raise ServerError(
            f"The server {address} was updated by a newer version of Annotator. {KEPT}; update Annotator."
        )
    if stored < tables.REVISION and not found.is_owner:
        raise ServerError(f"The server {address} awaits an update. {KEPT}; ask the chair who set it up to exchange.")
    return stored


def read(server: Connection, address: Address) -> Standing:
    row = server.execute(_STANDING).first()
    if row is None:
        raise _not_a_member()
    edition.require_readable(row.oldest_reader, f"The project in {address}")
    return Standing(
        project=row.id,
        roles=row.roles,
        oldest_reader=row.oldest_reader,
        opening=Opening(row.round, row.to_everyone),
        hides_authors=row.hides_authors,
        masked=row.masked,
        publication=row.publication,
        reviewer=row.reviewer,
        ids=tuple(row.ids),
        is_chair=row.is_chair,
        cursor=Cursor.from_snapshot(row.snapshot),
        era=row.era,
        share=row.share,
    )


def project_id(server: Connection) -> str:
    return str(server.scalar(select(tables.project.c.id)))


def has_new_facts(server: Connection, since: Cursor, now: Cursor, *, but: int = 0) -> bool:
    """Whether anybody has written any, whoever may read them. `but` is a transaction that does not count."""
    is_new = since.is_passed_by(_ACTIVITY.c.xid, now), _ACTIVITY.c.xid != but
    return server.scalar(select(_ACTIVITY.c.xid).where(*is_new).limit(1)) is not None


def own_transaction(server: Connection) -> int:
    return int(server.execute(text("SELECT pg_current_xact_id()::text")).scalar_one())


def wait_for_other_chairs(server: Connection) -> None:
    """A chair publishes who may see what, so none may do it while another adds the facts that it follows from."""
    server.execute(select(tables.project.c.id).with_for_update())


def _not_a_member() -> LoginError:
    return LoginError(
        f"The server does not know this invitation: it was revoked, or the server was restored from an older backup. "
        f"{KEPT}; try again once the chair has exchanged, or ask for a new invitation."
    )
