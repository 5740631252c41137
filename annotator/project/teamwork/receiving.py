"""The transport of files: merges what has come back into the project, as one step."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.pdfs.attachments import folder_of
from annotator.core.progress import Progress
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs.files import PdfFiles
from annotator.project.teamwork import arrivals, travelling_pdfs
from annotator.project.teamwork.arrivals import Arrived
from annotator.project.teamwork.backups import Backups
from annotator.project.teamwork.deliveries import Delivery, ExchangeReport, hidden_conflicts
from annotator.project.teamwork.transport import Taken, Transport, merge_in
from annotator.store import local, undo
from annotator.store.connections import Connection
from annotator.store.exchange import policy, portions, receipts
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.merging import AlteredError
from annotator.store.reads import names
from annotator.store.reads import pdfs as attached


class _OnlyLookingError(Exception):
    """Rolls a trial back."""


class Files(Transport):
    """All of them are taken or none. From a reviewer's, only their own work is, unless `everything` is."""

    def __init__(
        self, context: Context, given: Sequence[str | Path | Input], progress: Progress, *, everything: bool
    ) -> None:
        super().__init__(context)
        self._given, self._progress, self._takes_everything = given, progress, everything
        self._portions_before: dict[str, Any] = {}

    def collect(self) -> list[Arrived]:
        arrived = []
        for done, item in enumerate(self._given):
            name = item.name if isinstance(item, Input) else Path(item).name
            self._progress(f"Reading {name}", done / len(self._given) / 2)
            arrived += arrivals.read(self._context, item, self.warnings)
        if self._given and not arrived:
            raise AnnotatorError("None of those files is a reply or a reviewer’s workbook; choose what came back.")
        return arrived

    def take(self, connection: Connection, arrived: Sequence[Arrived]) -> ExchangeReport:
        self._portions_before = portions.state(connection)
        self._progress("Merging", 0.7)
        report, _ = merge_in(self._context, connection, self, arrived)
        return report

    def label(self, deliveries: Sequence[Delivery]) -> str:
        return f"Received {deliveries[0].name if len(deliveries) == 1 else count(len(deliveries), 'file')}"

    def refuse(self, name: str, error: AlteredError) -> None:
        raise AnnotatorError(f"{name} {error}, so nothing was received; ask for it again.") from error

    def acceptance_test(self, connection: Connection, bundle: Bundle) -> Callable[[Fact], bool] | None:
        """A reviewer's copy reads no other reviewer's file, so a file that was sent for a round is an update."""
        if self._takes_everything or not bundle.reviewer or (bundle.round and local.get(connection, "for")):
            return None
        sender = names.by_id(connection, bundle.reviewer)
        return policy.may_write(connection, sender.ids if sender else (bundle.reviewer,))

    def follow_up(self, connection: Connection, taken: Taken) -> None:
        self._follow_round(connection, taken.bundles)
        if taken.changed:
            view = self._context.view(connection)
            self.warnings += hidden_conflicts(connection, view, taken.bundles)
            receipts.keep(connection, taken.changed.change, taken.base, self._portions_before)
            undo.push(connection, view.you.ids, taken.changed)

    def _follow_round(self, connection: Connection, bundles: Sequence[Bundle]) -> None:
        """A reviewer's copy goes on to a later round that a file was sent for, or they would rate in the old one."""
        view = self._context.view(connection)
        order = list(view.rounds)
        later_rounds = order[order.index(view.round.id) + 1 :]
        sent_for = [bundle.round for bundle in bundles if bundle.round in later_rounds]
        if sent_for and local.get(connection, "for"):
            latest = max(sent_for, key=order.index)
            local.put(connection, "round", latest)
            self.warnings.append(f"This was sent for {view.rounds[latest].name}, and takes you on to that round.")


def receive(
    context: Context,
    backups: Backups,
    paths: Iterable[str | Path | Input],
    progress: Progress,
    *,
    everything: bool,
    trial: bool,
) -> ExchangeReport:
    transport = Files(context, list(paths), progress, everything=everything)
    arrived, warnings = transport.collect(), transport.warnings
    files = [own.path for own in arrived if own.path]
    try:
        if not trial:
            backups.make_before_receiving()
    except StorageError as error:
        warnings.append(f"No backup was made: {error}")
    with suppress(_OnlyLookingError), context.gesture() as gesture:
        known = attached.papers_by_digest(gesture.connection).keys()
        report = transport.take(gesture.connection, arrived)
        carried = travelling_pdfs.arriving(gesture.connection, files, folder_of(gesture.view.file))
        if absent := PdfFiles(context).missing() - known - carried:
            warnings.append(f"Not inside: {count(len(absent), 'new PDF')}. Ask for a copy that is sent with its PDFs.")
        if trial:
            raise _OnlyLookingError
    pdfs = travelling_pdfs.unpack(context, files, carried) if carried and not trial else len(carried)
    if pdfs < len(carried):
        warnings.append(f"Left out {count(len(carried) - pdfs, 'PDF')} that arrived altered or damaged.")
    return replace(report, warnings=warnings, pdfs=pdfs)
