"""Remembers the one place that a copy exchanges through, a shared folder or a server, and how far it has got."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from annotator.store import local

_POSITION = "exchanged"
_RESET = "exchange reset"
_LOGINS = "server logins"


def folder(connection: Connection) -> Path | None:
    stored = local.get(connection, "folder")
    return Path(stored) if stored else None


def server(connection: Connection) -> str:
    """Its address, without the password. A version that knows no servers may have chosen a folder since."""
    return "" if folder(connection) else str(local.get(connection, "server", ""))


def use_folder(connection: Connection, path: Path) -> None:
    local.put(connection, "folder", str(path))
    local.forget(connection, "server")


def use_server(connection: Connection, url: str) -> None:
    leave(connection)
    local.put(connection, "server", url)


def leave(connection: Connection) -> None:
    for key in ("folder", "server", _POSITION):
        local.forget(connection, key)


def logins(connection: Connection) -> list[list[Any]]:
    """Those of the server, as a chair's copy last saw them."""
    return list(local.get(connection, _LOGINS, []))


def ids_with_access(connection: Connection) -> set[str]:
    """Of the reviewers who have a login that is not revoked, if this copy still has its server."""
    return {id_ for _, id_, _, is_revoked in logins(connection) if not is_revoked} if server(connection) else set()


def keep_logins(connection: Connection, every: Sequence[Sequence[object]]) -> None:
    local.put(connection, _LOGINS, every)


def read(connection: Connection) -> tuple[dict[str, Any], str]:
    """The position, and the token that `keep` asks for."""
    return local.get(connection, _POSITION, {}), local.get(connection, _RESET, "")


def keep(connection: Connection, position: Mapping[str, Any], token: str) -> None:
    """An exchange takes a while. If the position was reset meanwhile, the one that it arrived at is out of date."""
    if local.get(connection, _RESET, "") == token:
        local.put(connection, _POSITION, position)


def reset(connection: Connection) -> None:
    """Makes the next exchange read all that is there, and add whatever it lacks."""
    local.forget(connection, _POSITION)
    local.renew(connection, _RESET)
