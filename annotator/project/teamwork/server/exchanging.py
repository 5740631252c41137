"""One exchange with a server, from logging in to noting how far it got."""

from dataclasses import replace

from annotator.core.errors import StorageError
from annotator.core.progress import Progress
from annotator.core.serving import Opens
from annotator.project.context import Context
from annotator.project.remote import passwords, sessions
from annotator.project.remote.sessions import Session
from annotator.project.teamwork.deliveries import Delivery, ExchangeReport
from annotator.project.teamwork.server import opening, pdfs, position, roster
from annotator.project.teamwork.server.position import Position
from annotator.project.teamwork.server.sides import ChairsSide, ReviewersSide
from annotator.project.teamwork.transport import report_nothing_new
from annotator.store import facts
from annotator.store.exchange import positions
from annotator.store.exchange.server import connecting, logins, standing
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.problems import ServerError


def exchange(context: Context, given: Address | None, opens: Opens, progress: Progress) -> ExchangeReport:
    """Without an address it uses the remembered one.

    The position is kept last, and a server passes over what it has. So wherever this is cut off, the next one does
    the rest.
    """
    address = sessions.with_password(given) if given else sessions.remembered(context)
    with context.database.single() as connection:
        before, token = position.read(connection, address.public_url)
    progress("Connecting", 0)
    with connecting.connected(address) as server:
        side: ChairsSide | ReviewersSide | None = None
        with connecting.transaction(server, at_one_moment=True):
            session = sessions.enter(server, address, context)
            warnings = _remember(context, address) if given else []
            has_work = _has_work(context, session, before, opens)
            if has_work and not session.now.is_chair:
                side = ReviewersSide(context, session, before, progress)
                report = side.exchange()
        if has_work and session.now.is_chair:
            side, report = _as_chair(context, session, before, opens, progress)
        if side is None:
            after, report = before, report_nothing_new(context)
        else:
            after, report = side.position, _with_what_was_left_out(report, side)
            _keep(context, after, token)
        if after.owes_pdfs and _has_given_pdfs(context, session, after, warnings, progress):
            _keep(context, replace(after, owes_pdfs=False), token)
    return replace(report, warnings=[*report.warnings, *warnings])


def _remember(context: Context, address: Address) -> list[str]:
    """Returns warnings."""
    passwords.save(address)
    with context.database.single() as connection:
        folder, is_known = positions.folder(connection), positions.server(connection) == address.public_url
    if not is_known:
        with context.database.write() as connection:
            positions.use_server(connection, address.public_url)
    return [f"From now on this copy exchanges through the server, and not through {folder}."] if folder else []


def _has_work(context: Context, session: Session, before: Position, opens: Opens) -> bool:
    """What it costs does not depend on the size of the project."""
    now = session.now
    with context.reading() as (connection, view):
        has_changed_here = facts.last_change(connection) != before.change
        reopens = now.is_chair and opening.wanted(connection, view, now.opening, opens) != now.opening
    if has_changed_here or reopens or (before.era, before.publication) != (now.era, now.publication):
        return True
    return standing.has_new_facts(session.server, before.cursor, now.cursor, but=before.own_transaction)


def _as_chair(
    context: Context, session: Session, before: Position, opens: Opens, progress: Progress
) -> tuple[ChairsSide, ExchangeReport]:
    with session.as_the_only_chair() as alone:
        side = ChairsSide(context, alone, before, progress, opens)
        if before.era != alone.now.era:
            side.warnings += roster.mend(context, alone)
        report, every = side.exchange(), logins.every(alone.server)
    roster.keep(context, every)
    return side, report


def _has_given_pdfs(
    context: Context, session: Session, after: Position, warnings: list[str], progress: Progress
) -> bool:
    """The facts have been exchanged by now, so a failure is only a warning, and the next exchange tries again."""
    try:
        with connecting.reporting_failures(session.address):
            return pdfs.hand_over(context, session, warnings, progress, hides_authors=after.hides_authors)
    except (ServerError, StorageError, OSError) as error:
        warnings.append(f"The PDFs were not all sent. {error}")
        return False


def _with_what_was_left_out(report: ExchangeReport, side: ChairsSide | ReviewersSide) -> ExchangeReport:
    """Nothing of it can be asked for, as what a file brings can."""
    left_out = [Delivery("the server", "", {}, 0, side.left_out, side.left_out.total())] if side.left_out else []
    return replace(report, deliveries=[*report.deliveries, *left_out])


def _keep(context: Context, after: Position, token: str) -> None:
    with context.database.write() as connection:
        position.keep(connection, after, token)
