"""Looks whether a database is fit to be a project's server, and makes it one."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, text, update
from sqlalchemy.schema import CreateSchema

from annotator.store import edition, revisions
from annotator.store.exchange.server import connecting, rules, tables
from annotator.store.exchange.server.addresses import OUR_ROLES, Address
from annotator.store.exchange.server.problems import ServerError

_OLDEST_POSTGRESQL = 15
# It reads only the catalogue, which anybody may.
_LOOK = text(
    """SELECT current_user AS login, current_setting('server_version_num')::int / 10000 AS version,
        current_setting('server_encoding') AS encoding,
        has_database_privilege(current_database(), 'CREATE') AS may_create_tables,
        (SELECT rolcreaterole OR rolsuper FROM pg_roles WHERE rolname = current_user) AS may_create_roles,
        own.oid IS NOT NULL AS is_set_up, coalesce(has_schema_privilege(own.oid, 'USAGE'), false) AS may_enter,
        coalesce(pg_has_role(own.nspowner, 'USAGE'), false) AS is_owner
    FROM (SELECT) AS one LEFT JOIN pg_namespace own ON own.nspname = 'annotator'"""
)
_ONE_AT_A_TIME = text("SELECT pg_advisory_xact_lock(:key)").bindparams(key=edition.APPLICATION_ID)
_TEAMS_HAVE_RIGHTS = text(
    """SELECT count(*) = 2 FROM pg_roles
    WHERE rolname IN (:reviewers, :chairs) AND has_table_privilege(oid, 'annotator.fact', 'SELECT')"""
)
_ANALYSE = text("ANALYZE annotator.fact, annotator.offer, annotator.record, annotator.sighting, annotator.person")


@dataclass(frozen=True, slots=True)
class Database:
    """What a login finds there. `is_owner` is about Annotator's tables."""

    login: str
    version: int
    encoding: str
    may_create_tables: bool
    may_create_roles: bool
    is_set_up: bool
    may_enter: bool
    is_owner: bool


def look(server: Connection) -> Database:
    return Database(*server.execute(_LOOK).one())


def require_fit(found: Database, address: Address) -> None:
    """Raises unless this login could set the database up."""
    if found.version < _OLDEST_POSTGRESQL:
        raise ServerError(f"{address.server} runs PostgreSQL {found.version}; it needs {_OLDEST_POSTGRESQL} or later.")
    if found.encoding != "UTF8":
        raise ServerError(f"The database {address} is in {found.encoding}; create one with the encoding UTF8.")
    if not found.may_create_tables:
        raise ServerError(
            f"The database {address} holds no project, and this login does not own it. A chair sets it up, with the "
            "login that does."
        )
    if not found.may_create_roles:
        raise ServerError(
            f"This login may not create roles, and each reviewer gets one; ask the keeper of {address.server} for "
            f'ALTER ROLE "{found.login}" CREATEROLE.'
        )


def set_up(server: Connection, address: Address, project_id: str, chair_id: str) -> None:
    """Does nothing if somebody else has just done it."""
    server.execute(_ONE_AT_A_TIME)
    if (found := look(server)).is_set_up:
        return
    require_fit(found, address)
    server.execute(CreateSchema(tables.SCHEMA))
    migrate(server)
    # Roles belong to the whole server. A database that was lost and is set up again finds its own.
    mark = hashlib.sha256(f"{project_id} {address.database} {found.login}".encode()).hexdigest()[:10]
    blank = dict.fromkeys(("rules", "rules_version", "round"), "") | dict.fromkeys(("to_everyone", "masked"), False)
    given = {"id": project_id, "roles": OUR_ROLES + mark, "oldest_reader": edition.OLDEST_READER, "publication": 0}
    server.execute(insert(tables.project).values(**blank, **given, hides_authors=True))
    keep_in_order(server, address, found.login, chair_id)


def migrate(server: Connection) -> None:
    revisions.upgrade(server, tables.REVISION, versions="server_versions", schema=tables.SCHEMA)


def keep_in_order(server: Connection, address: Address, owner: str, chair_id: str) -> None:
    """Renews the rules after an update of the program, and the owner's login and the teams after a move or restore."""
    project, login = server.execute(select(tables.project)).one(), tables.login
    teams = {"reviewers": rules.team(project.roles, is_chair=False), "chairs": rules.team(project.roles, is_chair=True)}
    are_outdated = project.rules != rules.digest() and not edition.is_later(project.rules_version)
    if are_outdated or not server.scalar(_TEAMS_HAVE_RIGHTS, teams):
        rules.install(server, project.roles, address.database)
    known = server.execute(select(login).where(login.c.name == owner)).first()
    if known is None:
        server.execute(insert(login).values(name=owner, reviewer=chair_id, is_chair=True, is_revoked=False))
    elif known.is_revoked or not known.is_chair:
        server.execute(update(login).where(login.c.name == owner).values(is_chair=True, is_revoked=False))


def analyse(server: Connection) -> None:
    """The planner otherwise goes by empty tables until the server gets round to it, which may take a minute."""
    server.execute(_ANALYSE)


def asked_for_password(server: Connection) -> bool:
    return bool(connecting.driver_of(server).pgconn.used_password)


def is_encrypted(server: Connection) -> bool:
    return bool(connecting.driver_of(server).pgconn.ssl_in_use)
