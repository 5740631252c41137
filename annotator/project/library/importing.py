"""One import: stage each file in batches, find duplicates, then bring it all in as one change."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from annotator.core.errors import AnnotatorError
from annotator.core.progress import Progress, part_of
from annotator.core.records import Entry, Record, Work
from annotator.core.wording import count, quoted
from annotator.formats import named_files
from annotator.formats.reading import UnreadableError
from annotator.formats.recognition import Reading
from annotator.project.context import Context
from annotator.project.gestures import Gesture
from annotator.project.library import earlier_readings, imported_work
from annotator.project.library.batches import reading_ahead
from annotator.project.library.duplicate_detection import find_matches
from annotator.project.library.earlier_readings import Replacement
from annotator.project.library.import_report import ImportReport
from annotator.project.library.inputs import Input, ReadOptions
from annotator.project.library.pdfs import storing
from annotator.project.library.pdfs.examining import Examined
from annotator.project.library.pdfs.named import NamedPdfs
from annotator.store import local, staging
from annotator.store.connections import Connection
from annotator.store.kinds.match import MATCH
from annotator.store.kinds.source import SOURCE, import_value
from annotator.store.reads import duplicates, library, short_ids, sources, totals

# The shares of an import's time, for showing progress.
_READING = 0.85
_LOOKING_FOR_DUPLICATES = 0.1


@dataclass(slots=True)
class _Staged:
    id: str
    name: str
    options: dict[str, str]
    has_choices: bool
    sightings: int = 0
    replaces: Replacement | None = None


@dataclass(frozen=True, slots=True)
class _Detection:
    """The match facts for the new records. They hold for as long as the project's papers have this `shape`."""

    shape: str
    new_records: set[int]
    matches: list[tuple[str, str, object]]


@dataclass(slots=True)
class Import:
    context: Context
    progress: Progress
    _read: int = 0
    _problems: list[str] = field(default_factory=list)
    _warnings: list[str] = field(default_factory=list)
    _work: list[tuple[str, Work]] = field(default_factory=list)
    _staged: dict[int, _Staged] = field(default_factory=dict)
    _named: NamedPdfs = field(default_factory=NamedPdfs)
    _pdfs_of_records: list[tuple[str, Examined]] = field(default_factory=list)
    _pdfs_of_papers: Sequence[tuple[int, Examined]] = ()

    @property
    def named_pdfs(self) -> set[str]:
        """The digests of the PDFs that came with their entries."""
        return {file.digest for _, file in self._pdfs_of_records}

    def run(self, inputs: Sequence[Input], *, may_be_empty: bool = False) -> ImportReport:
        """Imports all of the inputs or none, except for optional ones that cannot be read."""
        with self._sweeping():
            total, done = sum(item.size for item in inputs) or 1, 0
            for item in inputs:
                self._stage(item, _READING * done / total, _READING * item.size / total)
                done += item.size
            if inputs and not (self._read or may_be_empty):
                raise AnnotatorError(f"None of the files can be imported. {self._warnings[0]}.")
            self._pdfs_of_records, warnings = self._named.keep(self.context, part_of(self.progress, _READING, _READING))
            self._warnings += warnings
            return self._complete()

    def run_with_pdfs(
        self, new: Sequence[tuple[Record, Examined]], known: Sequence[tuple[int, Examined]]
    ) -> ImportReport:
        """Makes one source of the records that were read from PDFs, and gives other PDFs to the `known` papers."""
        storing.keep_files(self.context, (file for _, file in (*new, *known)))
        self._pdfs_of_records, self._pdfs_of_papers = [(record.id, file) for record, file in new], known
        self._read = len(new) + len(known)
        with self._sweeping():
            if new:
                digests = " ".join(file.digest for _, file in new)
                options = {"sha256": hashlib.sha256(digests.encode()).hexdigest(), "edition": earlier_readings.EDITION}
                name = new[0][1].file_name if len(new) == 1 else count(len(new), "PDF")
                with self.context.database.write() as connection:
                    source = staging.begin(connection, "pdf", options, "")
                    staging.add(connection, source, staging.prepare([Entry(record) for record, _ in new], 1))
                    if not sources.is_in_library(connection, source):
                        self._staged[source] = _Staged(
                            staging.source_id("pdf", options), name, options, False, len(new)
                        )
            return self._complete()

    @contextmanager
    def _sweeping(self) -> Iterator[None]:
        try:
            yield
        finally:
            # What this cannot remove stays out of sight, and the next import sweeps it away.
            with suppress(AnnotatorError), self.context.database.write() as connection:
                staging.sweep(connection, [*self._staged, *staging.abandoned(connection)])

    def _stage(self, item: Input, start: float, share: float) -> None:
        stage = f"Reading {item.name}"
        self.progress(stage, start)
        try:
            data = item.load()
        except AnnotatorError as error:
            self._refuse(item, str(error).removesuffix("."))
            return
        source, read, problems, work, with_pdfs = None, 0, [], [], []
        try:
            reading = Reading(data, item.name, item.options)
            source, items = self._begin(item, reading, data), reading.items()
            with reading_ahead(items) as batches:
                for batch in batches:
                    problems += [f"{item.name}, line {skipped.line:,}: {skipped.cause}" for skipped in batch.skipped]
                    read += len(batch.entries)
                    with_pdfs += [(own.id, own.entry) for own in batch.entries if named_files.names_in(own.entry.extra)]
                    work += self._add(source, batch.entries)
                    self.progress(stage, start + share * reading.share_read)
        except UnreadableError as error:
            if source is not None:
                self._staged[source].sightings = 0
            self._refuse(item, f"{item.name} {error}")
            return
        self._read += read
        self._problems += problems
        self._work += work
        self._named.collect(item, with_pdfs)
        self._warnings += [f"{item.name}: {doubt}" for doubt in reading.doubts]

    def _refuse(self, item: Input, why: str) -> None:
        if not item.optional:
            raise AnnotatorError(f"{why}.")
        self._warnings.append(f"Left out: {why}")

    def _begin(self, item: Input, reading: Reading, data: bytes) -> int | None:
        """The source's number, or None if the library has it already."""
        options = {**reading.choices, "sha256": hashlib.sha256(data).hexdigest(), "edition": earlier_readings.EDITION}
        with self.context.database.write() as connection:
            source = staging.begin(connection, reading.format, options, reading.heading)
            is_in_library = sources.is_in_library(connection, source)
        if is_in_library or source in self._staged:
            return None
        shown_name = f"{reading.heading} ({item.name})" if reading.heading else item.name
        has_choices = replace(item.options, bring=frozenset()) != ReadOptions()
        self._staged[source] = _Staged(staging.source_id(reading.format, options), shown_name, options, has_choices)
        return source

    def _add(self, source: int | None, entries: list[staging.Prepared]) -> list[tuple[str, Work]]:
        """Returns the work that the entries bring, each with the id of its record."""
        # A row of our own export names its paper, and is no new copy of it.
        with self.context.database.single() as connection:
            given_ids = (own.entry.source_id for own in entries if own.entry.source_id)
            ours = library.papers_by_record_id(connection, given_ids, live_only=True)
        if source is not None:
            new = [own for own in entries if own.entry.source_id not in ours]
            with self.context.database.write() as connection:
                staging.add(connection, source, new)
            self._staged[source].sightings += len(new)
        return [
            (entry.source_id if entry.source_id in ours else id_, entry.work)
            for _, id_, entry, _ in entries
            if entry.work
        ]

    def _complete(self) -> ImportReport:
        """Looks for duplicates without holding the write lock, and then brings everything in."""
        with self.context.database.read() as connection:
            staged = {number: own for number, own in self._staged.items() if self._is_new(connection, number, own)}
            detection = self._detect(connection, staged)
        self.progress("Finishing", _READING + _LOOKING_FOR_DUPLICATES)
        with self.context.gesture() as gesture:
            connection = gesture.connection
            if sources.count_sightings(connection, staged) < sum(own.sightings for own in staged.values()):
                raise AnnotatorError("Another program cancelled an import of the same file; import it again.")
            if local.get(connection, "shape") != detection.shape:  # another program has changed the papers meanwhile
                detection = self._detect(connection, staged)
            names = _write_sources(gesture, staged)
            replaced = [own.replaces for own in staged.values() if own.replaces]
            matches = {(a, b): finding for a, b, finding in detection.matches}
            matches |= {pair: finding for own in replaced for pair, finding in own.matches.items()}
            gesture.set_each(MATCH, [(a, b, finding) for (a, b), finding in matches.items()])
            attached = storing.write_on_records(gesture, self._pdfs_of_records)
            attached += storing.write_on_papers(gesture, self._pdfs_of_papers)
            what = names[0] if len(names) == 1 else count(len(names), "file")
            changed = gesture.commit(f"Imported {what}" if names else f"Attached {count(attached, 'PDF')}")
            staging.finish(connection, staged)
            read_again = {record for own in replaced for record in own.pairs.values()}
            added = sources.count_papers_made_of(connection, detection.new_records - read_again)
            report = ImportReport(
                read=self._read,
                added=added,
                duplicates=self._read - added,
                to_check=duplicates.count_questions(connection),
                papers=totals.papers(connection),
                problems=tuple(self._problems),
                sources=tuple(names),
                changed=changed,
                warnings=tuple(self._warnings),
                pdfs=attached,
            )
            if not self._work:
                return report
            # This is a step of its own, because only now are the records papers.
            brought, warnings = imported_work.adopt(Gesture(connection, gesture.view), self._work)
            return replace(report, brought=brought, warnings=(*report.warnings, *warnings))

    def _is_new(self, connection: Connection, number: int, staged: _Staged) -> bool:
        """Whether the source brings anything. Also notes what it replaces, where its file was read before."""
        if not staged.sightings:
            return False
        others = earlier_readings.of_same_file(connection, staged.options)
        if any(own.is_in_library and earlier_readings.reads_the_same(connection, own, number) for own in others):
            return False
        earlier = list(filter(earlier_readings.is_earlier, others))
        corrected = [own for own in earlier if own.is_in_library and earlier_readings.was_corrected(own)]
        if corrected and not staged.has_choices:
            said = f"it was imported before with choices that were made by hand, as {quoted(corrected[0].name)}"
            self._warnings.append(f"{staged.name}: {said}. That stays; remove that source to read the file afresh")
            return False
        if earlier:
            staged.replaces = earlier_readings.replacement(connection, earlier, number, staged.options.get("encoding"))
        for other in (own for own in others if own.is_in_library):
            if other in earlier:
                said = "it is read differently than by the version that first imported it, whose reading is now in the "
                said += 'trash. All work stays; scraps that have any are found by the search source:"as first read"'
            else:
                said = f"it was imported before in another way; remove the source {quoted(other.name)} or keep both"
            self._warnings.append(f"{staged.name}: {said}")
        return True

    def _detect(self, connection: Connection, staged: dict[int, _Staged]) -> _Detection:
        def progress(stage: str, done: float) -> None:
            self.progress(stage, _READING + done * _LOOKING_FOR_DUPLICATES)

        new_records = sources.unseen_records(connection, staged)
        return _Detection(local.get(connection, "shape"), new_records, find_matches(connection, new_records, progress))


def _write_sources(gesture: Gesture, staged: dict[int, _Staged]) -> list[str]:
    """Puts the sources into the library after the others, and returns the names that they got.

    One that replaces an earlier reading takes its place in the order.
    """
    leaving = [earlier.number for own in staged.values() if own.replaces for earlier in own.replaces.earlier]
    taken, names = sources.names_of_others(gesture.connection, [*staged, *leaving]), []
    numbers = short_ids.for_import(gesture.connection, list(staged))
    for last, (number, source) in enumerate(staged.items(), sources.last_rank(gesture.connection) + 1):
        name, replaced = _take_unused_name(source.name, taken), source.replaces
        rank = replaced.earlier[0].rank if replaced else last
        gesture.set(SOURCE, source.id, "import", import_value(name, rank, numbers[number]))
        gesture.set(SOURCE, source.id, "trash", None)
        names.append(name)
        if replaced:
            renamed = [_take_unused_name(f"{name}, as first read", taken) for _ in replaced.earlier]
            earlier_readings.write(gesture, replaced, renamed)
    return names


def _take_unused_name(name: str, taken: set[str]) -> str:
    """The second "Pasted text" is "Pasted text (2)". The result is added to `taken`."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    unique = next(candidate for candidate in (name, *numbered) if candidate not in taken)
    taken.add(unique)
    return unique
