"""What somebody gets and can do who takes their login to psql."""

import json
import secrets

from annotator.store import lent
from annotator.store.declaring.values import encode
from tests.postgres import run_sql

_READABLE = """SELECT oid::regclass::text FROM pg_class
    WHERE relnamespace = 'annotator'::regnamespace AND relkind IN ('r', 'v') AND has_table_privilege(oid, 'SELECT')"""
_ADD_FACT = """INSERT INTO annotator.fact (id, change, author, time, mark, kind, subject, key, owner, value, replaces)
    VALUES (%(id)s, %(change)s, %(author)s, %(time)s, '',
        %(kind)s, %(subject)s, %(key)s, %(owner)s, %(value)s, %(replaces)s)"""


def url_in(invitation):
    return json.loads(invitation.read_bytes())["url"]


def own_id(url):
    return run_sql(url, "SELECT reviewer FROM annotator.me")[0][0]


def everything_readable(url):
    """Every row of every table and view, as one text."""
    every = " UNION ALL ".join(f"SELECT to_json(own)::text FROM {name} own" for (name,) in run_sql(url, _READABLE))
    return "\n".join(row for (row,) in run_sql(url, every))


def readable_facts(url):
    """As a file has them, without the names that a copy lends itself from the same rows."""
    own, said = (
        run_sql(url, f"SELECT id, kind, subject, key, owner, value FROM annotator.{name}") for name in ("fact", "lent")
    )
    return {*own, *((lent.id_for(id_), *rest) for id_, *rest in said)}


def add_fact(connection, author, kind, subject, key, owner, value, **others):
    """Returns its id. `others` replace any column, as it is stored."""
    row = {"id": secrets.token_hex(16), "change": secrets.token_hex(16), "author": author, "replaces": []}
    row |= {"time": "2027-03-04T12:00:00Z", "kind": kind, "subject": subject, "key": key, "owner": owner}
    row |= {"value": others.pop("stored", encode(value))} | others
    if "change" not in others:
        connection.execute("INSERT INTO annotator.change VALUES (%(change)s, %(author)s, 'By hand')", row)
    connection.execute(_ADD_FACT, row)
    return row["id"]


def is_taken(url, *fact, **others):
    """Whether the server would take a fact. Nothing stays there."""
    import psycopg

    with psycopg.connect(url) as connection, connection.transaction(force_rollback=True):
        try:
            with connection.transaction():
                return bool(add_fact(connection, *fact, **others))
        except psycopg.errors.InsufficientPrivilege:
            return False


def write(url, *fact, **others):
    import psycopg

    with psycopg.connect(url) as connection:
        return add_fact(connection, *fact, **others)
