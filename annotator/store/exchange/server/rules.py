"""Installs the views, policies, roles and rights. They follow from the program, and are replaced when it changes."""

import hashlib
from collections.abc import Iterator
from functools import cache

from psycopg.sql import SQL, Composable, Identifier, Literal
from sqlalchemy import ClauseElement, Connection, Table, text, update
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from annotator.store.declaring.sharing import Writer
from annotator.store.exchange.server import policies, tables, views
from annotator.store.exchange.server.tables import SCHEMA
from annotator.store.kinds import names_where
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.version import VERSION

_STAMPED = ("login", "xid", "n")
_OLD_RULES = text(
    """SELECT format('DROP POLICY %I ON annotator.%I', policyname, tablename) FROM pg_policies
    WHERE schemaname = 'annotator'
    UNION ALL SELECT format('DROP VIEW IF EXISTS annotator.%I CASCADE', viewname) FROM pg_views
    WHERE schemaname = 'annotator'
    UNION ALL SELECT format('DROP FUNCTION %s CASCADE', oid::regprocedure) FROM pg_proc
    WHERE pronamespace = 'annotator'::regnamespace"""
)
_HAS_ROLE = text("SELECT EXISTS (SELECT FROM pg_roles WHERE rolname = :name)")
# A policy cannot look at the rows that it hides, and this tells of them no more than yes or no.
_IS_KNOWN_ONLY_TO = SQL(
    """CREATE FUNCTION annotator.is_known_only_to(name text, logins text[]) RETURNS boolean
    LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
    RETURN NOT EXISTS (SELECT FROM annotator.fact WHERE (subject = name OR key = name) AND login <> ALL (logins))"""
)
# With this a co-chair admits people without being able to create or alter any other role. An existing role keeps its
# password, and one that is missing is made only if it is given one. Returns whether the role exists.
_SET_ROLE = SQL(
    """CREATE FUNCTION annotator.set_role(name text, verifier text, team text) RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    DECLARE
        groups text[] := ARRAY[{reviewers}, {chairs}];
        old text;
    BEGIN
        IF NOT EXISTS (SELECT FROM annotator.login WHERE login.name = session_user AND is_chair AND NOT is_revoked)
        OR NOT starts_with(name, {roles}) OR name = ANY (groups) OR team <> ALL (groups) THEN
            RAISE insufficient_privilege;
        END IF;
        IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = name) THEN
            IF verifier IS NULL THEN
                RETURN false;
            END IF;
            EXECUTE format('CREATE ROLE %I CONNECTION LIMIT 8 PASSWORD %L', name, verifier);
        END IF;
        FOREACH old IN ARRAY groups LOOP
            IF EXISTS (SELECT FROM pg_auth_members WHERE roleid = old::regrole AND member = name::regrole) THEN
                EXECUTE format('REVOKE %I FROM %I', old, name);
            END IF;
        END LOOP;
        EXECUTE format('ALTER ROLE %I %s', name, CASE WHEN team IS NULL THEN 'NOLOGIN' ELSE 'LOGIN' END);
        IF team IS NOT NULL THEN
            EXECUTE format('GRANT %I TO %I', team, name);
        END IF;
        RETURN true;
    END $$"""
)


def team(roles: str, *, is_chair: bool) -> str:
    """The name of the role that has the rights of a project's chairs, or of its reviewers."""
    return f"{roles}_chairs" if is_chair else f"{roles}_reviewers"


@cache
def digest() -> str:
    return hashlib.sha256("\n".join(statement.as_string() for statement in _statements("", "")).encode()).hexdigest()


def install(server: Connection, roles: str, database: str) -> None:
    """Only the owner of the tables can."""
    for is_chair in (False, True):
        if not server.scalar(_HAS_ROLE, {"name": (name := team(roles, is_chair=is_chair))}):
            _run(server, SQL("CREATE ROLE {}").format(Identifier(name)))
    dropping = [SQL(statement) for statement in server.scalars(_OLD_RULES).all()]
    _run(server, SQL(";\n").join([*dropping, *_statements(roles, database)]))
    server.execute(update(tables.project).values(rules=digest(), rules_version=VERSION))


def _statements(roles: str, database: str) -> Iterator[Composable]:
    reviewers, chairs = (team(roles, is_chair=is_chair) for is_chair in (False, True))
    yield _IS_KNOWN_ONLY_TO
    yield _SET_ROLE.format(reviewers=Literal(reviewers), chairs=Literal(chairs), roles=Literal(f"{roles}_"))
    named = names_where(lambda kind: kind.writer is Writer.NAMED_REVIEWER)
    words = {
        "conflict": Literal(CONFLICT_OF_INTEREST.name),
        "attachment": Literal(ATTACHMENT.name),
        "columns": Literal(tables.COLUMNS),
        "named": SQL(", ").join(map(Literal, named)),
    }
    queries: dict[str, Composable] = {name: SQL(query).format(**words) for name, query in views.DEFINITIONS.items()}
    queries[views.lent.name] = _compiled(policies.lent())
    for name, query in queries.items():
        # Without the barrier, a function in somebody's WHERE would be shown the rows that the view leaves out.
        barrier = SQL("" if name in views.PRIVATE else "WITH (security_barrier)")
        yield SQL("CREATE VIEW {} {} AS {}").format(Identifier(SCHEMA, name), barrier, query)
    for table in tables.metadata.sorted_tables:
        yield SQL("ALTER TABLE {} ENABLE ROW LEVEL SECURITY").format(_name_of(table))
    both = SQL("{}, {}").format(Identifier(reviewers), Identifier(chairs))
    # A host may give everybody rights on new tables by default.
    yield SQL("REVOKE ALL ON ALL TABLES IN SCHEMA annotator FROM PUBLIC, {}").format(both)
    yield SQL("REVOKE ALL ON ALL FUNCTIONS IN SCHEMA annotator FROM PUBLIC")
    yield SQL("GRANT CONNECT ON DATABASE {} TO {}").format(Identifier(database or "-"), both)
    yield SQL("GRANT USAGE ON SCHEMA annotator TO {}").format(both)
    yield SQL("GRANT EXECUTE ON FUNCTION annotator.is_known_only_to TO {}").format(both)
    yield SQL("GRANT EXECUTE ON FUNCTION annotator.set_role TO {}").format(Identifier(chairs))
    for name in ("alembic_version", *(name for name in queries if name not in views.PRIVATE)):
        yield SQL("GRANT SELECT ON {} TO {}").format(Identifier(SCHEMA, name), both)
    for table, command, name, condition in policies.every():
        test = SQL("WITH CHECK" if command == "INSERT" else "USING")
        yield SQL("CREATE POLICY {} ON {} FOR {} {} ({})").format(
            Identifier(name), _name_of(table), SQL(command), test, _compiled(condition)
        )
        holder = Identifier(chairs if name.startswith("chairs") else reviewers)
        yield SQL("GRANT {} {} ON {} TO {}").format(SQL(command), _columns(table, command), _name_of(table), holder)


def _columns(table: Table, command: str) -> Composable:
    """What the server stamps cannot be given, and what says whose server it is cannot be changed."""
    fixed = {"INSERT": _STAMPED, "UPDATE": ("id", "name", "roles", "rules", "rules_version")}.get(command)
    if fixed is None:
        return SQL("")
    return SQL("({})").format(SQL(", ").join(Identifier(own.name) for own in table.c if own.name not in fixed))


def _name_of(table: Table) -> Identifier:
    return Identifier(SCHEMA, table.name)


def _compiled(element: ClauseElement) -> SQL:
    dialect = PGDialect_psycopg(paramstyle="named")  # type: ignore[no-untyped-call]
    return SQL(str(element.compile(dialect=dialect, compile_kwargs={"literal_binds": True})))


def _run(server: Connection, statement: Composable) -> None:
    server.exec_driver_sql(statement.as_string(), execution_options={"no_parameters": True})
