"""Remembers on which scale this copy last sent each reviewer their file for a round."""

from sqlalchemy import Connection

from annotator.store import local
from annotator.store.viewpoint import Viewpoint


def scales(connection: Connection, round_id: str) -> dict[str, str]:
    """By the id of the reviewer."""
    return dict(local.get(connection, f"sent {round_id}", {}))


def note(connection: Connection, theirs: Viewpoint) -> None:
    sent = scales(connection, theirs.round.id) | dict.fromkeys(theirs.you.ids, str(theirs.scale))
    local.put(connection, f"sent {theirs.round.id}", sent)
