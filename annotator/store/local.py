"""Named values that belong to this copy of a project and are no facts."""

import json
import secrets
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select

from annotator.store.tables.lasting import local

_GET = select(local.c.value).where(local.c.key == bindparam("key"))
_PUT = insert(local).prefix_with("OR REPLACE")


def get(connection: Connection, key: str, default: Any = None) -> Any:
    stored = connection.scalar(_GET, {"key": key})
    return default if stored is None else json.loads(stored)


def put(connection: Connection, key: str, value: object) -> None:
    connection.execute(_PUT, {"key": key, "value": json.dumps(value)})


def renew(connection: Connection, key: str) -> None:
    """Tells every reader, in any process, that what it keeps under this key is out of date."""
    put(connection, key, secrets.token_hex(8))


def forget(connection: Connection, key: str) -> None:
    connection.execute(delete(local).where(local.c.key == key))
