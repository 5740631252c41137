"""Opens a connection to a server for one exchange, and turns its failures into messages.

No connection is kept: a server has room for about a hundred, and a committee may be ten times as large.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import certifi
import psycopg
from sqlalchemy import Connection, Engine, NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError

from annotator.core.wording import printable
from annotator.store.exchange.server import problems
from annotator.store.exchange.server.addresses import OUR_ROLES, Address
from annotator.store.exchange.server.problems import KEPT, LATER, LoginError, ServerError, UnreachableError

_PATIENCE = {
    "connect_timeout": 8,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
# They are set for each transaction, since a pooler may hand the session to somebody else. Compiling a policy takes
# longer than running it, and its lists must fit in memory. A chair who falls asleep must not keep the others waiting.
_SETTINGS = text(
    """SELECT set_config('jit', 'off', true), set_config('work_mem', '64MB', true),
    set_config('synchronous_commit', 'on', true), set_config('lock_timeout', '60s', true),
    set_config('idle_in_transaction_session_timeout', '10min', true)"""
)


@contextmanager
def connected(address: Address) -> Iterator[Connection]:
    try:
        connection = _engine(address, address.password).connect()
    except DBAPIError as error:
        raise _refusal(address, str(error.orig)) from None
    with reporting_failures(address), connection:
        yield connection


@contextmanager
def reporting_failures(address: Address) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise _failure(address, error) from None


@contextmanager
def transaction(server: Connection, *, at_one_moment: bool = False) -> Iterator[None]:
    """With `at_one_moment`, all its reads see one state of the server."""
    server.execution_options(isolation_level="REPEATABLE READ" if at_one_moment else "READ COMMITTED")
    with server.begin():
        server.execute(_SETTINGS)
        yield


def driver_of(server: Connection) -> psycopg.Connection[object]:
    driver = server.connection.driver_connection
    assert isinstance(driver, psycopg.Connection)
    return driver


def parameters(address: Address) -> dict[str, str | int]:
    """A certificate is checked against the one that the address names, or else against the public authorities."""
    given: dict[str, str | int] = {
        "host": address.host,
        "port": address.port,
        "dbname": address.database,
        "user": address.user,
        "password": address.password,
        **dict(address.options),
    }
    if address.option("sslmode").startswith("verify") and address.option("sslrootcert") in ("", "system"):
        given["sslrootcert"] = certifi.where()
    fixed = {"application_name": "Annotator", "client_encoding": "UTF8", "gssencmode": "disable", **_PATIENCE}
    return {name: value for name, value in given.items() if value or name == "host"} | fixed  # type: ignore[return-value]


@lru_cache(maxsize=8)
def _engine(address: Address, _password: str) -> Engine:
    return create_engine(
        "postgresql+psycopg://",
        connect_args={**parameters(address), "prepare_threshold": None},
        poolclass=NullPool,
        hide_parameters=True,
        use_native_hstore=False,
    )


def _refusal(address: Address, said: str) -> ServerError:
    """A failed login has no code, so this goes by the server's English. What it says in another language is quoted."""

    def says(*phrases: str) -> bool:
        return any(phrase in said for phrase in phrases)

    if says("not permitted to log in"):
        return problems.revoked()
    if says("password authentication failed", "no password supplied") or (says('role "') and says("does not exist")):
        is_invited = address.user.startswith(OUR_ROLES)
        remedy = "ask the chair for a new invitation" if is_invited else "check the name and password in the address"
        return LoginError(f"{address.server} refused the password, or does not know this login. {KEPT}; {remedy}.")
    if says('database "') and says("does not exist"):
        return ServerError(f"There is no database {address}. {KEPT}; check its name, or create it.")
    if says("does not support SSL"):
        return ServerError(f"{address.server} offers no encryption, which is required; ask its keeper to turn TLS on.")
    if says("certificate"):
        return ServerError(
            f"The certificate of {address.server} cannot be verified ({_gist(said)}), so nothing was sent. If it has "
            "an authority of its own, add ?sslrootcert=FILE to the address."
        )
    if says("too many c", "connection slots", "is starting up", "is shutting down", "in recovery mode"):
        return UnreachableError(f"{address.server} is busy or restarting. {LATER}")
    if says("FATAL") and not says("terminating connection"):
        return ServerError(f"{address.server} refused the connection ({_gist(said)}). {KEPT}.")
    return UnreachableError(f"{address.server} cannot be reached ({_gist(said)}). {LATER}")


def _failure(address: Address, error: DBAPIError) -> ServerError:
    state = getattr(error.orig, "sqlstate", None) or ""
    if error.connection_invalidated or not state or state.startswith(("08", "57P")):
        return UnreachableError(f"The connection to {address.server} was lost. {LATER}")
    if state.startswith(("40", "55P03")):
        return UnreachableError(f"{address.server} is busy with another exchange. {LATER}")
    return ServerError(f"{address.server} refused the exchange ({_gist(str(error.orig))}). {KEPT}.")


def _gist(said: str) -> str:
    first_line = said.strip().partition("\n")[0]
    return printable(first_line.rpartition("failed: ")[2].removeprefix("FATAL:").strip().rstrip("."))
