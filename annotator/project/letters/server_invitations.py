"""Gives the drafts to reviewers their invitations to the project's server.

Only a hash of a password is on the server, so an invitation cannot be written twice, and a new one ends the old. They
are therefore kept beside the drafts: writing those again must not lock out somebody who has been sent theirs.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress
from annotator.core.serving import Access
from annotator.core.wording import first_few
from annotator.project.context import Context
from annotator.project.teamwork.server import invitations
from annotator.project.teamwork.server.server import Server
from annotator.store.exchange import positions
from annotator.store.exchange.server import addresses
from annotator.store.reads import names

_KEPT_IN = "Invitations to the server"
_MOST_NAMED = 12


def provide(
    context: Context, folder: Path, people: Sequence[str], progress: Progress, warnings: list[str]
) -> dict[str, Path | None]:
    """The file to attach for each person who has access. It is None for those who were invited in another way.

    Like sending files, this opens the current round.
    """
    server, kept_in = Server(context), folder / _KEPT_IN
    if server.state() is None:
        raise AnnotatorError("This project has no server; connect it to one, or attach another sort of file.")
    with suppress(OSError):  # writing a file then names the cause
        folder.mkdir(parents=True, exist_ok=True)
    server.invite_each(kept_in, [], progress)  # another chair may have invited some
    access = {member.name: member.access for member in server.members()}
    new = [name for name in people if access.get(name, Access.NONE) is Access.NONE]
    warnings += server.invite_each(kept_in, new, progress).warnings
    if revoked := [name for name in people if access.get(name) is Access.REVOKED]:
        warnings.append(f"No draft for those whose access was revoked: {first_few(revoked, _MOST_NAMED)}.")
    working = _working_invitations(context, kept_in)
    return {name: working.get(name) for name in people if name not in revoked}


def _working_invitations(context: Context, folder: Path) -> dict[str, Path]:
    """By the present name of whoever each is for."""
    with context.database.single() as connection:
        spelled = names.spellings(connection)
        owners = {
            login: spelled.get(id_) for login, id_, _, is_revoked in positions.logins(connection) if not is_revoked
        }
    working = {}
    for path in folder.glob(f"*{invitations.SUFFIX}"):
        with suppress(AnnotatorError):
            if name := owners.get(addresses.parse(invitations.read(path).url).user):
                working[name] = path
    return working
