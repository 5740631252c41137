"""A chair's copy remembers the server's logins, to show them offline and to mend a server that was restored."""

from annotator.core.wording import first_few
from annotator.project.context import Context
from annotator.project.remote.sessions import Session
from annotator.store.exchange import positions
from annotator.store.exchange.server import logins
from annotator.store.exchange.server.logins import Login
from annotator.store.reads import names

_MOST_NAMED = 8


def mend(context: Context, session: Session) -> list[str]:
    """Returns warnings."""
    with context.database.single() as connection:
        remembered, spellings = [Login(*own) for own in positions.logins(connection)], names.spellings(connection)
    lost = logins.restore(session.server, session.now.roles, remembered)
    people = sorted({spellings.get(own.reviewer, "somebody") for own in lost})
    return [f"The server has lost the logins of {first_few(people, _MOST_NAMED)}; invite them again."] if lost else []


def keep(context: Context, every: list[Login]) -> None:
    with context.database.single() as connection:
        is_known = positions.logins(connection) == [list(own) for own in every]
    if not is_known:
        with context.database.write() as connection:
            positions.keep_logins(connection, every)
