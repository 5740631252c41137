"""Keeps the answers that change only when papers come, go, merge or are corrected."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from sqlalchemy import Connection

from annotator.store import local

T = TypeVar("T")


def until_reshaped(read: Callable[[Connection], T]) -> Callable[[Connection], T]:
    """For a slow read that is repeated after every edit. Callers must not change its result."""

    @wraps(read)
    def kept_or_read(connection: Connection) -> T:
        shape = local.get(connection, "shape")
        kept: dict[object, tuple[str, T]] = connection.info.setdefault("steady", {})
        if read not in kept or kept[read][0] != shape:
            kept[read] = shape, read(connection)
        return kept[read][1]

    return kept_or_read
