"""Fetches PDFs from a server, each in a transaction of its own."""

from collections.abc import Collection
from pathlib import Path

from annotator.core.pdfs.attachments import folder_of
from annotator.core.progress import Progress
from annotator.project.context import Context
from annotator.project.remote import sessions
from annotator.project.remote.sessions import Session
from annotator.store import pdf_folder
from annotator.store.exchange.server import connecting, pdfs
from annotator.store.exchange.server.problems import ServerError, with_no_work_at_stake


def fetch(context: Context, digests: Collection[str], progress: Progress) -> None:
    """Leaves out those that the server does not have for this login."""
    try:
        with with_no_work_at_stake(), connecting.connected(address := sessions.remembered(context)) as server:
            with connecting.transaction(server):
                session = sessions.enter(server, address, context, may_write=False)
            download(session, digests, folder_of(context.database.path), progress)
    except ServerError as error:
        raise type(error)(
            f"{'The PDF is' if len(digests) == 1 else 'Some PDFs are'} not on this computer. {error}"
        ) from None


def download(session: Session, digests: Collection[str], folder: Path, progress: Progress) -> None:
    for done, digest in enumerate(sorted(digests)):
        progress("Fetching PDFs", done / len(digests))
        with connecting.transaction(session.server):
            data = pdfs.download(session.server, digest, takes_masked=not session.now.is_chair)
        if data is not None:
            with pdf_folder.adding(folder, digest) as temporary:
                temporary.write_bytes(data)
