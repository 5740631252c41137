"""Merges what has come back into the project, as one step."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.pdfs.attachments import folder_of
from annotator.core.progress import Progress
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.gestures import Gesture
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs.files import PdfFiles
from annotator.project.teamwork import arrivals, travelling_pdfs
from annotator.project.teamwork.arrivals import Arrived
from annotator.project.teamwork.backups import Backups
from annotator.project.teamwork.deliveries import (
    ExchangeReport,
    assigned_pairs,
    count_off_scale,
    describe_arrival,
    finish_merge,
    hidden_conflicts,
    late_ratings,
    lost_assignments,
    warnings_after,
)
from annotator.store import local, undo
from annotator.store.connections import Connection
from annotator.store.exchange import policy, portions, receipts
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.reads import names, totals
from annotator.store.reads import pdfs as attached


class _OnlyLookingError(Exception):
    """Rolls a trial back."""


def receive(
    context: Context,
    backups: Backups,
    paths: Iterable[str | Path | Input],
    progress: Progress,
    *,
    everything: bool,
    trial: bool,
) -> ExchangeReport:
    given, arrived, warnings = list(paths), list[Arrived](), list[str]()
    for done, item in enumerate(given):
        progress(f"Reading {item.name if isinstance(item, Input) else Path(item).name}", done / len(given) / 2)
        arrived += arrivals.read(context, item, warnings)
    if given and not arrived:
        raise AnnotatorError("None of those files is a reply or a reviewer’s workbook; choose what came back.")
    files = [own.path for own in arrived if own.path]
    try:
        if not trial:
            backups.make("before receiving")
    except StorageError as error:
        warnings.append(f"No backup was made: {error}")
    with suppress(_OnlyLookingError), context.gesture() as gesture:
        known = attached.papers_by_digest(gesture.connection).keys()
        report = _merge(context, gesture, arrived, progress, everything=everything)
        carried = travelling_pdfs.arriving(gesture.connection, files, folder_of(gesture.view.file))
        if absent := PdfFiles(context).missing() - known - carried:
            warnings.append(f"Not inside: {count(len(absent), 'new PDF')}. Ask for a copy that is sent with its PDFs.")
        if trial:
            raise _OnlyLookingError
    pdfs = travelling_pdfs.unpack(context, files, carried) if carried and not trial else len(carried)
    if pdfs < len(carried):
        warnings.append(f"Left out {count(len(carried) - pdfs, 'PDF')} that arrived altered or damaged.")
    return replace(report, warnings=[*warnings, *report.warnings], pdfs=pdfs)


def _merge(
    context: Context, gesture: Gesture, arrived: list[Arrived], progress: Progress, *, everything: bool
) -> ExchangeReport:
    connection, you = gesture.connection, gesture.view.you
    merge, deliveries, portions_before = Merge(connection), [], portions.state(connection)
    off_scale, assigned, bundles = count_off_scale(connection), assigned_pairs(connection, gesture.view), []
    for own in arrived:
        file_name, bundle = own.name, own.bundle(connection)
        bundles.append(bundle)
        try:
            arrival = merge.add(bundle, None if everything else _acceptance_test(connection, bundle))
        except AlteredError as error:
            raise AnnotatorError(f"{file_name} {error}, so nothing was received; ask for it again.") from error
        deliveries.append(describe_arrival(connection, file_name, bundle, arrival, own.unread))
    progress("Merging", 0.7)
    what = deliveries[0].name if len(deliveries) == 1 else count(len(deliveries), "file")
    changed = finish_merge(connection, you, merge, f"Received {what}")
    warnings = _follow_round(context, connection, bundles)
    warnings += warnings_after(connection, gesture.view, context.view(connection), deliveries, off_scale)
    warnings += late_ratings(connection, gesture.view, merge)
    if changed:
        warnings += hidden_conflicts(connection, context.view(connection), bundles)
        receipts.keep(connection, changed.change, merge.base, portions_before)
        undo.push(connection, you.ids, changed)
    conflicts = totals.papers_in_conflict(connection, context.view(connection))
    return ExchangeReport(deliveries, conflicts, changed, warnings, advice=lost_assignments(connection, assigned))


def _follow_round(context: Context, connection: Connection, bundles: list[Bundle]) -> list[str]:
    """A reviewer's copy goes on to a later round that a file was sent for, or they would rate in the old one."""
    view = context.view(connection)
    order = list(view.rounds)
    later_rounds = order[order.index(view.round.id) + 1 :]
    sent_for = [bundle.round for bundle in bundles if bundle.round in later_rounds]
    if not sent_for or not local.get(connection, "for"):
        return []
    latest = max(sent_for, key=order.index)
    local.put(connection, "round", latest)
    return [f"This was sent for {view.rounds[latest].name}, and takes you on to that round."]


def _acceptance_test(connection: Connection, bundle: Bundle) -> Callable[[Fact], bool] | None:
    """What may be taken from a reviewer's copy. None is everything, as when it updates that reviewer's own copy."""
    if not bundle.reviewer or (bundle.round and local.get(connection, "for")):  # it reads no other reviewer's file
        return None
    sender = names.by_id(connection, bundle.reviewer)
    return policy.may_write(connection, sender.ids if sender else (bundle.reviewer,))
