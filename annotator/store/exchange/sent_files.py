"""Remembers what this copy last sent each reviewer: which sort of file, and for each round on which scale."""

from sqlalchemy import Connection

from annotator.store import local
from annotator.store.viewpoint import Viewpoint


def scales(connection: Connection, round_id: str) -> dict[str, str]:
    """By the id of the reviewer."""
    return dict(local.get(connection, f"sent {round_id}", {}))


def media(connection: Connection) -> dict[str, str]:
    """The ending of each one's last file, by the id of the reviewer."""
    return dict(local.get(connection, "sent as", {}))


def note(connection: Connection, theirs: Viewpoint, ending: str) -> None:
    local.put(connection, "sent as", media(connection) | dict.fromkeys(theirs.you.ids, ending))
    sent = scales(connection, theirs.round.id) | dict.fromkeys(theirs.you.ids, str(theirs.scale))
    local.put(connection, f"sent {theirs.round.id}", sent)
