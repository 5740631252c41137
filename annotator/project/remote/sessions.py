"""Logs in to a server, and makes sure that it is this project's and the login this copy's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from annotator.core.errors import AnnotatorError
from annotator.project.authority import require_chair
from annotator.project.context import Context
from annotator.project.remote import passwords
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.exchange import positions
from annotator.store.exchange.server import addresses, connecting, setting_up, standing, tables
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.problems import KEPT, LoginError, ServerError
from annotator.store.exchange.server.setting_up import Database
from annotator.store.exchange.server.standing import Standing
from annotator.store.reads import names


@dataclass(frozen=True, slots=True)
class Session:
    """`now` is how the server stood when the present transaction began, or got its lock."""

    server: Connection
    address: Address
    found: Database
    now: Standing

    @contextmanager
    def as_the_only_chair(self) -> Iterator["Session"]:
        """A transaction, in which no other chair writes."""
        with connecting.transaction(self.server):
            standing.wait_for_other_chairs(self.server)
            yield replace(self, now=standing.read(self.server, self.address))


def remembered(context: Context) -> Address:
    with context.database.single() as connection:
        url = positions.server(connection)
    if not url:
        raise AnnotatorError("This copy has no server yet; connect it to one first, as with “sync”.")
    address = addresses.parse(url)
    if known := passwords.saved(address):
        return known
    raise LoginError(
        f"This computer has no password for {address}. {KEPT}; open your invitation, or give the address, again."
    )


def with_password(address: Address) -> Address:
    """One that is given without its password gets the saved one, if there is any."""
    return address if address.password else passwords.saved(address) or address


def enter(server: Connection, address: Address, context: Context | None, *, may_write: bool = True) -> Session:
    """Needs a transaction. Without a `context`, a new copy is about to be made."""
    found = setting_up.look(server)
    if not found.is_set_up:
        if context is None:
            raise ServerError(f"The database {address} holds no project yet; a chair must connect theirs to it first.")
        setting_up.set_up(server, address, context.id, chair_who_sets_up(context))
        found = setting_up.look(server)
    if standing.revision(server, found, address) != tables.REVISION and may_write:
        setting_up.migrate(server)
    if found.is_owner and may_write and (context is None or standing.project_id(server) == context.id):
        setting_up.keep_in_order(server, address, found.login, _first_chair(context) if context else "")
    now = standing.read(server, address)
    if context is not None:
        _require_fitting_copy(context, now, address)
    return Session(server, address, found, now)


def chair_who_sets_up(context: Context) -> str:
    with context.reading() as (connection, view):
        if local.get(connection, "for"):
            raise ServerError(f"That database holds no project. {KEPT}; it goes out once the chair has exchanged.")
        require_chair(connection, view, "set up a server")
        return view.you.id


def _first_chair(context: Context) -> str:
    with context.reading() as (_, view):
        return view.you.id if view.is_chair else min(view.chairs)


def _require_fitting_copy(context: Context, now: Standing, address: Address) -> None:
    """A whole copy would send what a reviewer may not write, and a reviewer's would publish from a part."""
    if now.project != context.id:
        raise ServerError(
            f"The database {address} belongs to another project. Give each project a database of its own, or join "
            "that one as a new file."
        )
    with context.database.single() as connection:
        made_for = local.get(connection, "for", "")
        person = names.by_id(connection, made_for)
    if now.is_chair and made_for:
        raise LoginError("That is a chair’s login, and this copy holds one reviewer’s part; join as a new file.")
    if not (now.is_chair or made_for):
        raise LoginError("That is a reviewer’s invitation, and this is a whole copy; join as a new file.")
    if made_for and made_for not in now.ids:
        whose = f"{person.name}’s" if person else "another reviewer’s"
        raise LoginError(f"That invitation is somebody else’s, and this copy is {whose}; join as a new file.")
