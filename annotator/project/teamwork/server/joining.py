"""Makes a new copy from a server alone: a whole one for a chair, and for a reviewer their part."""

from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress
from annotator.project.remote import passwords, sessions
from annotator.project.teamwork.server import collecting, position
from annotator.project.teamwork.server.position import Position
from annotator.store import facts, local, new_files
from annotator.store.exchange import positions
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.exchange.server import connecting, logins
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.problems import with_no_work_at_stake
from annotator.store.reads import rounds


@with_no_work_at_stake()
def join(path: Path, given: Address, progress: Progress) -> int:
    """Returns how many facts it has. The file appears whole or not at all."""
    address = sessions.with_password(given)
    progress("Connecting", 0)
    with new_files.creating(path, overwrite=False) as connection:
        with connecting.connected(address) as server, connecting.transaction(server, at_one_moment=True):
            session = sessions.enter(server, address, None)
            now = session.now
            local.put(connection, "project", now.project)
            if now.is_chair:
                local.put(connection, "you", now.reviewer)
                positions.keep_logins(connection, logins.every(server))
            else:
                for key, value in {
                    "for": now.reviewer,
                    "round": now.opening.round,
                    "place": {"scope": "queue"},
                }.items():
                    local.put(connection, key, value)
            progress("Fetching from the server", 0.1)
            collected = collecting.collect(session, connection, Position())
        progress("Making your copy", 0.5)
        merge = Merge(connection)
        try:
            merge.add(collected.completed(connection))
        except AlteredError as error:
            raise AnnotatorError(f"The server {error}, so no copy was made; tell the chair.") from error
        if not merge.finish("", "Made this copy") or not rounds.settings_by_id(connection):
            raise AnnotatorError(f"The project has not arrived in {address} yet; wait until a chair has exchanged.")
        passwords.save(address)
        positions.use_server(connection, address.public_url)
        reached = Position(
            # Rows that were set aside are told of by the first exchange, if it has to look at everything.
            era="" if collected.set_aside else now.era,
            cursor=now.cursor,
            # A chair's first exchange sees to it that the offers follow from all that has arrived.
            publication=0 if now.is_chair else now.publication,
            share=now.share,
            opening=now.opening,
            hides_authors=now.hides_authors,
            fact=facts.last_fact(connection),
            change=facts.last_change(connection),
            owes_pdfs=False,
        )
        position.keep(connection, reached, "")
    return len(collected.bundle.facts)
