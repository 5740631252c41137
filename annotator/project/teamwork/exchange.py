"""Teamwork by file: sending a copy, and merging the copies that come back."""

import re
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.ids import fold_name
from annotator.core.pdfs.attachments import folder_of
from annotator.core.progress import Progress, silent
from annotator.core.wording import count
from annotator.project.context import Context, Subject
from annotator.project.gestures import Gesture
from annotator.project.library.pdfs.files import PdfFiles
from annotator.project.references import existing
from annotator.project.teamwork import travelling_pdfs
from annotator.project.teamwork.backups import Backups, require_new
from annotator.project.teamwork.deliveries import (
    ExchangeReport,
    count_off_scale,
    describe_arrival,
    finish_merge,
    late_ratings,
    warnings_after,
)
from annotator.project.teamwork.travelling_pdfs import Packed
from annotator.store import drafts, local, new_files, stages, undo
from annotator.store.connections import Connection
from annotator.store.exchange import foreign, merging, policy, portions, receipts, selecting, sent_files
from annotator.store.exchange.bundle import Bundle, Fact, standing
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.facts import Change
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.reads import names, rounds, totals
from annotator.store.reads import pdfs as attached
from annotator.store.viewpoint import Named, Viewpoint

SUFFIX = ".annot"
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
_LONGEST_STEM = 80


class _OnlyLookingError(Exception):
    """Rolls a trial back."""


@dataclass(frozen=True, slots=True)
class Sent:
    path: Path
    records: int
    packed: Packed


class Exchange(Subject):
    def __init__(self, context: Context, backups: Backups) -> None:
        super().__init__(context)
        self._backups = backups

    @property
    def made_for(self) -> str:
        """The reviewer whom this copy was made for, if it holds only their part."""
        person = self._sole_reviewer()
        return person.name if person else ""

    def is_copy(self, path: Path, *, alike: bool = False) -> bool:
        """Whether this is another file of the same project; with `alike`, made for the same reviewer."""
        keys = ("project", "for") if alike else ("project",)
        with suppress(AnnotatorError, OSError):
            if not self._context.database.is_at(path):
                with foreign.opened(path) as theirs:
                    identity = [local.get(theirs, key) for key in keys]
                with self._context.database.single() as ours:
                    return identity == [local.get(ours, key) for key in keys]
        return False

    def is_ahead(self, path: Path) -> bool:
        """Whether another copy holds anything that this one lacks."""
        with foreign.opened(path) as theirs:
            ids = selecting.travelling_facts(theirs).values()
        with self._context.database.single() as ours:
            return not merging.has_every_fact(ours, ids)

    def send(self, path: str | Path, reviewer: str | None = None, *, pdfs: bool = False) -> int:
        """Writes a copy without private notes, or one with only a reviewer's part. Returns how many records it has.

        With `pdfs` it carries the PDFs of its papers. A reviewer's copy always sends those that they attached.
        """
        return self.write(Path(path), reviewer, pdfs=pdfs).records

    def write(self, path: Path, reviewer: str | None, *, pdfs: bool) -> Sent:
        """Like `send`, and also says what became of the PDFs."""
        self._require_replaceable(path)
        if reviewer is not None:
            self._state_what_is_derived()
        with self._context.reading() as (connection, view):
            if reviewer is None:
                bundle = selecting.everything(connection)
                digests = (
                    set(attached.papers_by_digest(connection)) if pdfs else _attached_by_reviewer(connection, view)
                )
            else:
                person = existing(connection, REVIEWER, reviewer)
                theirs = replace(view, you=person)
                bundle = selecting.for_reviewer(connection, theirs)
                # A file without papers still tells an earlier one that they were taken back.
                if not (bundle.records or selecting.records_ever_for(connection, theirs)):
                    raise AnnotatorError(f"{person.name} has no papers in {view.round.name}; assign them some first.")
                digests = attached.of_papers_asked(connection, theirs) if pdfs else set()
        first_place = {"scope": "queue"} if bundle.reviewer else None
        files, hides_authors = PdfFiles(self._context), reviewer is not None and bundle.masked
        if digests:
            files.fetch_missing()
        with new_files.creating(path, overwrite=True) as sent:
            new_files.fill(sent, [bundle], {"round": view.round.id, "place": first_place})
            packed = (
                travelling_pdfs.pack(sent, digests, files.folder, hides_authors=hides_authors) if digests else Packed()
            )
        if reviewer is not None:
            with suppress(StorageError), self._context.database.write() as connection:  # it only serves a warning
                sent_files.note(connection, theirs)
        return Sent(path, len(bundle.records), packed)

    def send_each(self, folder: str | Path, reviewers: Sequence[str], progress: Progress = silent) -> list[Path]:
        """Writes a file for each reviewer, named after the project and them."""
        return [sent.path for sent in self.write_each(Path(folder), reviewers, progress, pdfs=False)]

    def write_each(self, folder: Path, reviewers: Sequence[str], progress: Progress, *, pdfs: bool) -> list[Sent]:
        paths: dict[str, Path] = {}
        for name in reviewers:
            stem = f"{self._context.database.path.stem} for {_UNFIT_FOR_A_NAME.sub('_', name)}"[:_LONGEST_STEM]
            if stem.casefold() in paths:
                stem += f" ({len(paths) + 1})"
            paths[stem.casefold()] = Path(folder, stem + SUFFIX)
            self._require_replaceable(paths[stem.casefold()])
        written: list[Sent] = []
        for name, path in zip(reviewers, paths.values(), strict=True):
            progress(f"Writing for {name}", len(written) / len(paths))
            written.append(self.write(path, name, pdfs=pdfs))
        return written

    def save_clean_copy(self, path: str | Path) -> None:
        """Writes a new project with the current values only. It cannot exchange with this one."""
        require_new(Path(path))
        with self._context.reading() as (connection, view):
            bundle = selecting.current_values(connection, uuid.uuid4().hex)
        new_files.build(Path(path), [bundle], {"round": view.round.id}, overwrite=False)
        PdfFiles(self._context).copy_to(folder_of(Path(path)))

    def receive(
        self, paths: Iterable[str | Path], progress: Progress = silent, *, everything: bool = False, trial: bool = False
    ) -> ExchangeReport:
        """Merges other copies in, as one step: all of them or none. A `trial` only reports what that would bring.

        From a copy that was made for a reviewer, only their own work is taken, unless `everything` is.
        """
        files, arrived, warnings = list(map(Path, paths)), [], []
        for done, path in enumerate(files):
            progress(f"Reading {path.name}", done / len(files) / 2)
            arrived.append((path.name, self._read(path)))
        try:
            if not trial:
                self._backups.make("before receiving")
        except StorageError as error:
            warnings.append(f"No backup was made: {error}")
        with suppress(_OnlyLookingError), self._context.gesture() as gesture:
            known = attached.papers_by_digest(gesture.connection).keys()
            report = self._merge(gesture, arrived, progress, everything=everything)
            carried = travelling_pdfs.arriving(gesture.connection, files, folder_of(gesture.view.file))
            if absent := PdfFiles(self._context).missing() - known - carried:
                warnings.append(
                    f"Not inside: {count(len(absent), 'new PDF')}. Ask for a copy that is sent with its PDFs."
                )
            if trial:
                raise _OnlyLookingError
        pdfs = travelling_pdfs.unpack(self._context, files, carried) if carried and not trial else len(carried)
        if pdfs < len(carried):
            warnings.append(f"Left out {count(len(carried) - pdfs, 'PDF')} that arrived altered or damaged.")
        return replace(report, warnings=[*warnings, *report.warnings], pdfs=pdfs)

    def _state_what_is_derived(self) -> None:
        """A reviewer's file has no decisions and no work of others, so facts must tell it what follows from those."""
        database = self._context.database
        with database.read() as connection:
            is_needed = stages.stale_marks(connection) or rounds.kept_by_work(connection)
        if is_needed and not database.read_only:
            with database.write() as connection:
                _name_rounds_again(connection)
                stages.renew_marks(connection)

    def _merge(
        self, gesture: Gesture, arrived: list[tuple[str, Bundle]], progress: Progress, *, everything: bool
    ) -> ExchangeReport:
        connection, you = gesture.connection, gesture.view.you
        merge, deliveries, portions_before = Merge(connection), [], portions.state(connection)
        off_scale = count_off_scale(connection)
        for file_name, bundle in arrived:
            try:
                arrival = merge.add(bundle, None if everything else _acceptance_test(connection, bundle))
            except AlteredError as error:
                raise AnnotatorError(f"{file_name} {error}, so nothing was received; ask for it again.") from error
            deliveries.append(describe_arrival(connection, file_name, bundle, arrival))
        progress("Merging", 0.7)
        what = deliveries[0].name if len(deliveries) == 1 else count(len(deliveries), "file")
        changed = finish_merge(connection, you, merge, f"Received {what}")
        warnings = self._follow_round(connection, [bundle for _, bundle in arrived])
        warnings += warnings_after(connection, gesture.view, self._context.view(connection), deliveries, off_scale)
        warnings += late_ratings(connection, gesture.view, merge)
        if changed:
            receipts.keep(connection, changed.change, merge.base, portions_before)
            undo.push(connection, you.ids, changed)
        conflicts = totals.papers_in_conflict(connection, self._context.view(connection))
        return ExchangeReport(deliveries, conflicts, changed, warnings)

    def _read(self, path: Path) -> Bundle:
        if self._context.database.is_at(path):
            raise AnnotatorError(f"{path.name} is this project itself; choose a file that came back.")
        bundle = foreign.read(path)
        if bundle.project != self._context.id:
            raise AnnotatorError(
                f"{path.name} is another project; to bring its papers in, export them and import that."
            )
        ours = self._sole_reviewer()
        if ours and bundle.reviewer and bundle.reviewer not in ours.ids and not _are_merged(bundle, ours):
            raise AnnotatorError(f"{path.name} was made for another reviewer; pass it on to the chair.")
        return bundle

    def _sole_reviewer(self) -> Named | None:
        with self._context.database.single() as connection:
            return names.by_id(connection, local.get(connection, "for", ""))

    def _follow_round(self, connection: Connection, bundles: list[Bundle]) -> list[str]:
        """A reviewer's copy goes on to a later round that a file was sent for, or they would rate in the old one."""
        view = self._context.view(connection)
        order = list(view.rounds)
        later_rounds = order[order.index(view.round.id) + 1 :]
        sent_for = [bundle.round for bundle in bundles if bundle.round in later_rounds]
        if not sent_for or not local.get(connection, "for"):
            return []
        latest = max(sent_for, key=order.index)
        local.put(connection, "round", latest)
        return [f"This was sent for {view.rounds[latest].name}, and takes you on to that round."]

    def _require_replaceable(self, path: Path) -> None:
        """An earlier file is replaced only if nothing would be lost."""
        if path.suffix.lower() != SUFFIX or not self.is_copy(path):
            require_new(path)
            return
        with foreign.opened(path) as theirs:
            has_private_work = drafts.unsaved(theirs) or selecting.has_private_facts(theirs)
        if has_private_work or Path(f"{path}-wal").exists() or self.is_ahead(path):
            raise AnnotatorError(
                f"{path.name} is in use or holds work that is not here; receive it first, or write elsewhere."
            )


def _attached_by_reviewer(connection: Connection, view: Viewpoint) -> set[str]:
    return attached.attached_by_you(connection, view) if local.get(connection, "for") else set()


def _acceptance_test(connection: Connection, bundle: Bundle) -> Callable[[Fact], bool] | None:
    """What may be taken from a reviewer's copy. None is everything, as when it updates that reviewer's own copy."""
    if not bundle.reviewer or local.get(connection, "for"):  # such a copy reads no other reviewer's file
        return None
    sender = names.by_id(connection, bundle.reviewer)
    return policy.may_write(connection, sender.ids if sender else (bundle.reviewer,))


def _are_merged(bundle: Bundle, ours: Named) -> bool:
    """Whether the file says that its reviewer and ours are one person, which this copy has yet to learn."""
    given = [fact for fact in standing(bundle.facts) if (fact.kind, fact.key) == (REVIEWER.name, "name") and fact.value]
    theirs = {fold_name(str(fact.value)) for fact in given if fact.subject == bundle.reviewer}
    return any(fact.subject in ours.ids and fold_name(str(fact.value)) in theirs for fact in given)


def _name_rounds_again(connection: Connection) -> None:
    every, change = rounds.settings_by_id(connection), Change(connection, [""])
    change.set_each(ROUND, [(id_, "name", every[id_].name) for id_ in rounds.kept_by_work(connection)])
    change.record("Kept a round that has work in it")
