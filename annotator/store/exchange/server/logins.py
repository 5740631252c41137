"""Admits people to a server and dismisses them. Each invitation is a role of PostgreSQL's own."""

import secrets
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, text
from sqlalchemy.dialects.postgresql import insert

from annotator.store.exchange.server import connecting, rules
from annotator.store.exchange.server.tables import login

_MAY_LOG_IN = text("SELECT rolname, rolcanlogin FROM pg_roles WHERE starts_with(rolname, :roles)")


class Login(NamedTuple):
    name: str
    reviewer: str
    is_chair: bool
    is_revoked: bool = False


def every(server: Connection) -> list[Login]:
    return [Login(*row) for row in server.execute(select(login).order_by(login.c.name)).all()]


def of_reviewer(server: Connection, ids: Collection[str]) -> list[Login]:
    """Those that have not been revoked."""
    theirs = select(login).where(login.c.reviewer.in_(ids), ~login.c.is_revoked).order_by(login.c.name)
    return [Login(*row) for row in server.execute(theirs).all()]


def is_invitation(own: Login, roles: str) -> bool:
    """The other logins own the tables, or once did."""
    return own.name.startswith(f"{roles}_")


def admit(server: Connection, roles: str, reviewer: str, *, is_chair: bool) -> tuple[Login, str]:
    """Returns a new login and its password, of which the server only gets a hash, so that no log can show it.

    Anybody on a server can list its roles, so their names say nothing of whose they are.
    """
    new, password = Login(f"{roles}_{secrets.token_hex(6)}", reviewer, is_chair), secrets.token_urlsafe(24)
    verifier = connecting.driver_of(server).pgconn.encrypt_password(
        password.encode(), new.name.encode(), b"scram-sha-256"
    )
    _store(server, roles, new, verifier.decode())
    return new, password


def dismiss(server: Connection, roles: str, logins: Iterable[Login]) -> None:
    """A session that is open loses its rights too. The role stays, so that its owner is told why they are refused."""
    for own in logins:
        _store(server, roles, own._replace(is_revoked=True))


def restore(server: Connection, roles: str, remembered: Collection[Login]) -> list[Login]:
    """Makes a server that was restored from a backup know what this copy does. A revoked login never comes back.

    Returns the logins whose roles are gone. They are forgotten, as if those people had never been invited.
    """
    there = {own.name: own for own in every(server)}
    may_log_in: dict[str, bool] = dict(server.execute(_MAY_LOG_IN, {"roles": roles}).all())
    revoked = {own.name for own in (*remembered, *there.values()) if own.is_revoked}
    revoked.update(name for name, may in may_log_in.items() if not may)
    lost = []
    for own in ({own.name: own for own in remembered} | there).values():
        if not is_invitation(own, roles):
            continue
        wanted = own._replace(is_revoked=own.name in revoked)
        if not (wanted.is_revoked or own.name in may_log_in):
            lost.append(own)
        elif wanted != there.get(own.name) or (wanted.is_revoked and may_log_in.get(own.name)):
            _store(server, roles, wanted)
    server.execute(delete(login).where(login.c.name.in_([own.name for own in lost])))
    return lost


def _store(server: Connection, roles: str, own: Login, verifier: str | None = None) -> None:
    team = None if own.is_revoked else rules.team(roles, is_chair=own.is_chair)
    server.execute(select(func.annotator.set_role(own.name, verifier, team)))
    adding = insert(login).values(own._asdict())
    server.execute(adding.on_conflict_do_update(index_elements=[login.c.name], set_={"is_revoked": own.is_revoked}))
