"""Invites people to a server, and revokes their access."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, part_of, silent
from annotator.core.serving import InvitationReport, Invited, Opens
from annotator.project.authority import require_chair
from annotator.project.context import Context
from annotator.project.references import existing
from annotator.project.remote import sessions
from annotator.project.remote.sessions import Session
from annotator.project.teamwork.server import chairs, exchanging, invitations, roster, trying
from annotator.store import local
from annotator.store.exchange.server import connecting, logins, publishing
from annotator.store.exchange.server.logins import Login
from annotator.store.files import replacing_private
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, rounds
from annotator.store.viewpoint import Named


def invite(
    context: Context, paths: Mapping[str, Path], progress: Progress, *, as_chairs: bool, opens: Opens
) -> InvitationReport:
    """`paths` has the file to write for each name. A chair stays one, and an earlier invitation stops working."""
    _require_chair(context, "invite people")
    for path in paths.values():
        invitations.require_room_at(path)
    with context.reading() as (connection, view):
        look_up = chairs.person_called if as_chairs else lambda own, name: existing(own, REVIEWER, name)
        people = {look_up(connection, name): path for name, path in paths.items()}
        event = rounds.event(connection, view)
    warnings = list(exchanging.exchange(context, None, opens, part_of(progress, 0, 0.3)).warnings)
    with context.reading() as (_, view):
        present_chairs = view.chairs
    invited: list[Invited] = []
    with _logged_in(context) as session:
        warnings += trying.warnings_about(session.server, session.address)
        for person, path in people.items():
            progress(f"Inviting {person.name}", 0.3 + 0.7 * len(invited) / len(people))
            is_chair = as_chairs or not present_chairs.isdisjoint(person.ids)
            invited.append(_invite_one(session, person, path, event, is_chair=is_chair))
            if as_chairs:
                chairs.appoint(context, person)
    if as_chairs:
        exchanging.exchange(context, None, Opens.NEVER, silent)
    return InvitationReport(invited, warnings)


def revoke(context: Context, name: str) -> bool:
    """Returns whether they had any access. A co-chair is no longer one."""
    _require_chair(context, "revoke access")
    with context.reading() as (connection, _):
        # Adding them may have been undone since they were invited.
        person = names.by_name(connection, REVIEWER, name) or existing(connection, REVIEWER, name)
    exchanging.exchange(context, None, Opens.NEVER, silent)  # a restored server must first learn all its logins
    with _logged_in(context) as session, session.as_the_only_chair():
        theirs = logins.of_reviewer(session.server, person.ids)
        dismissed = _dismiss(session, person, theirs)
        if theirs and not dismissed:
            raise AnnotatorError(f"{person.name} uses the login that owns the database, which cannot be revoked here.")
    if dismissed == theirs and any(own.is_chair for own in dismissed):
        chairs.remove(context, person)
        exchanging.exchange(context, None, Opens.NEVER, silent)
    return bool(dismissed)


def _require_chair(context: Context, to: str) -> None:
    with context.reading() as (connection, view):
        require_chair(connection, view, to)
        if local.get(connection, "for"):
            raise AnnotatorError(f"This file has only one reviewer’s papers; {to} in the project itself.")


@contextmanager
def _logged_in(context: Context) -> Iterator[Session]:
    """Afterwards this copy knows the server's logins. If it is cut off first, the next exchange learns them."""
    address = sessions.remembered(context)
    with connecting.connected(address) as server:
        with connecting.transaction(server):
            session = sessions.enter(server, address, context)
        yield session
        with connecting.transaction(server):
            every = logins.every(server)
        roster.keep(context, every)


def _invite_one(session: Session, person: Named, path: Path, event: str, *, is_chair: bool) -> Invited:
    """The file is written before the server commits, so that one that cannot be written ends nobody's access."""
    with replacing_private(path) as temporary, session.as_the_only_chair():
        earlier = _dismiss(session, person, logins.of_reviewer(session.server, person.ids))
        login, password = logins.admit(session.server, session.now.roles, person.id, is_chair=is_chair)
        theirs = replace(session.address, user=login.name, password=password)
        temporary.write_text(invitations.text_of(theirs, person.name, event, is_chair=is_chair), encoding="utf-8")
    return Invited(person.name, path, is_chair, replaces=bool(earlier))


def _dismiss(session: Session, person: Named, theirs: list[Login]) -> list[Login]:
    """Returns those of the logins that were invitations."""
    invited = [own for own in theirs if logins.is_invitation(own, session.now.roles)]
    if any(own.name == session.found.login for own in invited):
        raise AnnotatorError(f"This copy is logged in with the invitation of {person.name}; ask another chair.")
    logins.dismiss(session.server, session.now.roles, invited)
    publishing.announce(session.server)
    return invited
