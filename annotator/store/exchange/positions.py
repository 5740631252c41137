"""Remembers how far a copy has exchanged through its shared folder."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from annotator.store import local

_POSITION = "exchanged"
_RESET = "exchange reset"


def read(connection: Connection) -> tuple[dict[str, Any], str]:
    """The position, and the token that `keep` asks for."""
    return local.get(connection, _POSITION, {}), local.get(connection, _RESET, "")


def keep(connection: Connection, position: Mapping[str, Any], token: str) -> None:
    """An exchange takes a while. If the position was reset meanwhile, the one that it arrived at is out of date."""
    if local.get(connection, _RESET, "") == token:
        local.put(connection, _POSITION, position)


def reset(connection: Connection) -> None:
    """Makes the next exchange read the whole folder, and add whatever it lacks."""
    local.forget(connection, _POSITION)
    local.renew(connection, _RESET)
