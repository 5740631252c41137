"""Finds, among the copies on this computer, the one that an invitation is for."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, silent
from annotator.core.serving import CopyIdentity
from annotator.project.remote.extra import require_extra
from annotator.project.remote.waiting import wait_for
from annotator.project.teamwork.server import invitations
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.exchange import foreign, positions
from annotator.store.exchange.server import addresses
from annotator.store.exchange.server.problems import ServerError, with_no_work_at_stake
from annotator.store.reads import names


@with_no_work_at_stake()
def copy_for(invitation: Path, copies: Sequence[CopyIdentity | Path], progress: Progress = silent) -> Path | None:
    """The first of the copies that an invitation is for. A project that is open must be given by its `identity`.

    Unless a copy has used this very login, the server is asked whose it is. Failing that, the place and name decide.
    """
    require_extra()
    from annotator.project.remote import sessions
    from annotator.store.exchange.server import connecting

    known = _known(copies)
    given, address = invitations.read(invitation), invitations.address_in(invitation)
    if same := next((own for own in known if own.url == address.public_url), None):
        return same.path

    def ask_whose() -> tuple[str, Sequence[str]]:
        with connecting.connected(sessions.with_password(address)) as server, connecting.transaction(server):
            now = sessions.enter(server, address, None, may_write=False).now
        return now.project, ("",) if now.is_chair else now.ids

    try:
        project, reviewers = wait_for(ask_whose, progress)
    except ServerError:
        name = "" if given.chair else given.name
        for own in known:
            if own.url and (str(addresses.parse(own.url)), own.name) == (str(address), name):
                return own.path
        raise
    return next((own.path for own in known if own.project == project and own.reviewer in reviewers), None)


def other_reviewer(invitation: Path, copies: Sequence[CopyIdentity | Path]) -> str:
    """The name of somebody who reviews through the same server on this computer, if there is anybody."""
    place = invitations.read(invitation).place
    return next(
        (own.name for own in _known(copies) if own.name and own.url and str(addresses.parse(own.url)) == place), ""
    )


def _known(copies: Sequence[CopyIdentity | Path]) -> list[CopyIdentity]:
    return [found for own in copies if (found := own if isinstance(own, CopyIdentity) else _identity_of_file(own))]


def identity_of(connection: Connection, path: Path) -> CopyIdentity:
    project, reviewer = local.get(connection, "project"), local.get(connection, "for", "")
    person = names.by_id(connection, reviewer) if reviewer else None
    return CopyIdentity(path, project, reviewer, person.name if person else "", positions.server(connection))


def _identity_of_file(path: Path) -> CopyIdentity | None:
    with suppress(AnnotatorError, OSError), foreign.opened(path) as connection:
        return identity_of(connection, path)
    return None
