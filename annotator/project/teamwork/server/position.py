"""What a copy notes of its server between exchanges."""

from dataclasses import dataclass, field

import msgspec

from annotator.store.connections import Connection
from annotator.store.exchange import positions
from annotator.store.exchange.offers import Opening
from annotator.store.exchange.server.cursor import Cursor


@dataclass(frozen=True, slots=True)
class Position:
    """It holds for one `era` of the server. In another, all that is there is compared with all that is here."""

    era: str = ""
    # What has been read there. The facts of `own_transaction` came from here.
    cursor: Cursor = field(default_factory=Cursor)
    own_transaction: int = 0
    publication: int = 0
    share: str = ""
    opening: Opening = field(default_factory=Opening)
    hides_authors: bool = False
    # The numbers of the last fact and change of this copy that the server was given, or had.
    fact: int = 0
    change: int = 0
    owes_pdfs: bool = True
    # What is said of each row that cannot be taken, by its id, and how many facts the server has refused.
    set_aside: dict[str, str] = field(default_factory=dict)
    held_back: int = 0


def read(connection: Connection, url: str) -> tuple[Position, str]:
    """Also returns the token that `keep` asks for. For another server than the remembered one, it is the start."""
    stored, token = positions.read(connection)
    try:
        return msgspec.convert(stored if positions.server(connection) == url else {}, Position), token
    except ValueError:
        return Position(), token


def keep(connection: Connection, position: Position, token: str) -> None:
    positions.keep(connection, msgspec.to_builtins(position), token)
