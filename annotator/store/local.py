"""Named values that belong to this copy of a project and are no facts."""

import json
import secrets
from typing import Any

from annotator.store.sql import Sql


def get(sql: Sql, key: str, default: Any = None) -> Any:
    stored = sql.value("SELECT value FROM local WHERE key = :key", key=key)
    return default if stored is None else json.loads(stored)


def renew(sql: Sql, key: str) -> None:
    """Tells every reader, in any process, that what it keeps under this key is out of date."""
    put(sql, key, secrets.token_hex(8))


def forget(sql: Sql, key: str) -> None:
    sql.run("DELETE FROM local WHERE key = :key", key=key)


def put(sql: Sql, key: str, value: object) -> None:
    sql.run("INSERT OR REPLACE INTO local VALUES (:key, :value)", key=key, value=json.dumps(value))
