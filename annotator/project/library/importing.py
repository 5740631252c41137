"""One import: stage each file in batches, find duplicates, then bring it all in as one change."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.ids import content_id
from annotator.core.progress import Progress
from annotator.core.records import Entry, Work
from annotator.core.wording import count
from annotator.formats.reading import Skipped, UnreadableError
from annotator.formats.recognition import Reading
from annotator.project.context import Context, Gesture
from annotator.project.library import imported_work
from annotator.project.library.duplicate_detection import matches
from annotator.project.library.inputs import Input
from annotator.store import local, staging
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind, encode
from annotator.store.reads import totals
from annotator.store.reads.pairs import questions
from annotator.store.sql import Sql, array

_BATCH = 3000
# The share of an import's time that goes to reading; the rest is finding duplicates.
_READING = 0.85
_IN_SOURCES = "IN (SELECT value FROM json_each(:sources))"
_OTHER_NAMES = f"SELECT name FROM source_state WHERE state != {State.ABSENT} AND source NOT {_IN_SOURCES}"


@dataclass(frozen=True, slots=True)
class ImportReport:
    """`read = added + duplicates`. `problems` has a line for each skipped entry, and `sources` names the new ones.

    `warnings` say what was ambiguous or left out. `brought` is the step that added tags, notes and decisions.
    """

    read: int
    added: int
    duplicates: int
    to_check: int
    papers: int
    problems: tuple[str, ...]
    sources: tuple[str, ...]
    changed: Changed
    warnings: tuple[str, ...] = ()
    brought: Changed = field(default_factory=Changed)

    @property
    def skipped(self) -> int:
        return len(self.problems)

    def __str__(self) -> str:
        """As in "57 read, 8 duplicates, 49 papers"."""
        parts = [f"{self.read:,} read", count(self.duplicates, "duplicate"), count(self.papers, "paper")]
        more = [
            f"{number:,} {what}" for number, what in ((self.skipped, "skipped"), (self.to_check, "to check")) if number
        ]
        return ", ".join(parts) + (f" ({', '.join(more)})" if more else "")


@dataclass(slots=True)
class _Staged:
    id: str
    name: str
    sightings: int = 0


@dataclass(frozen=True, slots=True)
class _Batch:
    entries: list[staging.Prepared]
    skipped: list[Skipped]


def _next_batch(items: Iterator[Entry | Skipped], first: int) -> _Batch:
    batch = list(islice(items, _BATCH))
    entries = staging.prepared([entry for entry in batch if isinstance(entry, Entry)], first)
    return _Batch(entries, [item for item in batch if isinstance(item, Skipped)])


@dataclass(slots=True)
class Import:
    context: Context
    progress: Progress
    _read: int = 0
    _problems: list[str] = field(default_factory=list)
    _warnings: list[str] = field(default_factory=list)
    _work: list[tuple[str, Work]] = field(default_factory=list)
    _staged: dict[int, _Staged] = field(default_factory=dict)

    def run(self, inputs: Sequence[Input]) -> ImportReport:
        """All of the inputs or none, except for optional ones that cannot be read."""
        try:
            total, done = sum(item.size for item in inputs) or 1, 0
            for item in inputs:
                self._stage(item, _READING * done / total, _READING * item.size / total)
                done += item.size
            if inputs and not self._read:
                raise AnnotatorError(f"None of the files can be imported. {self._warnings[0]}.")
            return self._complete()
        finally:
            # What this cannot remove stays out of sight, and the next import sweeps it away.
            with suppress(AnnotatorError), self.context.database.write() as sql:
                staging.sweep(sql, [*self._staged, *staging.abandoned(sql)])

    def _stage(self, item: Input, start: float, share: float) -> None:
        stage = f"Reading {item.name}"
        self.progress(stage, start)
        try:
            data = item.load()
        except AnnotatorError as error:
            self._refuse(item, str(error).removesuffix("."))
            return
        source, read, problems, work = None, 0, [], []
        try:
            reading = Reading(data, item.name, item.options)
            source, items = self._begin(item.name, reading, data), reading.items()
            with ThreadPoolExecutor(1, "reading") as reader:
                batch = _next_batch(items, 1)
                while batch.entries or batch.skipped:
                    problems += [f"{item.name}, line {s.line:,}: {s.cause}" for s in batch.skipped]
                    read += len(batch.entries)
                    done, batch = self._add(source, batch.entries, partial(reader.submit, _next_batch, items, read + 1))
                    work += done
                    self.progress(stage, start + share * reading.share_read)
        except UnreadableError as error:
            if source is not None:
                self._staged[source].sightings = 0
            self._refuse(item, f"{item.name} {error}")
            return
        self._read += read
        self._problems += problems
        self._work += work
        self._warnings += [f"{item.name}: {doubt}" for doubt in reading.doubts]

    def _refuse(self, item: Input, why: str) -> None:
        if not item.optional:
            raise AnnotatorError(f"{why}.")
        self._warnings.append(f"Left out: {why}")

    def _begin(self, name: str, reading: Reading, data: bytes) -> int | None:
        """The source's number, or None if the library has it already."""
        options = {**reading.choices, "sha256": hashlib.sha256(data).hexdigest()}
        id_ = content_id("s", f"{reading.format}\n{encode(options)}".encode())
        with self.context.database.write() as sql:
            source = staging.begin(sql, id_, reading.format, options, reading.heading)
            state = sql.value("SELECT state FROM source_state WHERE source = :source", source=source)
        if state == State.LIBRARY or source in self._staged:
            return None
        self._staged[source] = _Staged(id_, f"{reading.heading} ({name})" if reading.heading else name)
        return source

    def _add(
        self, source: int | None, entries: list[staging.Prepared], read_on: Callable[[], Future[_Batch]]
    ) -> tuple[list[tuple[str, Work]], _Batch]:
        """Returns the work that the entries bring, each with the id of its record, and the next batch."""
        # A row of our own export names its paper, and is no new copy of it.
        ours = set(
            self.context.database.sql.column(
                "SELECT id FROM member WHERE live AND id IN (SELECT value FROM json_each(:ids))",
                ids=array(own.entry.source_id for own in entries if own.entry.source_id),
            )
        )
        if source is None:
            following = read_on()
        else:
            new = [own for own in entries if own.entry.source_id not in ours]
            with self.context.database.write() as sql:
                staging.add(sql, source, new)
                # Only now: SQLite lets go of the GIL for each row that it adds, and would wait to get it back.
                following = read_on()
                staging.index(sql)
            self._staged[source].sightings += len(new)
        work = [(e.source_id if e.source_id in ours else id_, e.work) for _, id_, e, _ in entries if e.work]
        return work, following.result()

    def _complete(self) -> ImportReport:
        sources = {number: staged for number, staged in self._staged.items() if staged.sightings}

        def detect(sql: Sql) -> tuple[str, set[int], list[tuple[str, str, object]]]:
            statement = (
                f"SELECT record FROM sighting JOIN member USING (record) WHERE source {_IN_SOURCES} AND NOT live"
            )
            new = set(sql.column(statement, sources=array(sources)))
            found = matches(sql, new, lambda stage, done: self.progress(stage, _READING + done * 0.1))
            return local.get(sql, "shape"), new, found

        with self.context.database.read() as sql:
            shape, new, found = detect(sql)
        self.progress("Finishing", 0.95)
        with self.context.gesture() as gesture:
            sql = gesture.sql
            present = sql.value(f"SELECT count(*) FROM sighting WHERE source {_IN_SOURCES}", sources=array(sources))
            if present < sum(staged.sightings for staged in sources.values()):
                raise AnnotatorError("Another program cancelled an import of the same file; import it again.")
            if local.get(sql, "shape") != shape:  # another program has changed the papers meanwhile
                _, new, found = detect(sql)
            last = sql.value("SELECT coalesce(max(rank), 0) FROM source_state")
            taken = set(sql.column(_OTHER_NAMES, sources=array(sources)))
            for rank, staged in enumerate(sources.values(), last + 1):
                staged.name = _unique(staged.name, taken)
                gesture.set(Kind.SOURCE, staged.id, "import", {"name": staged.name, "rank": rank})
                gesture.set(Kind.SOURCE, staged.id, "trash", None)
            gesture.set_each(Kind.MATCH, found)
            names = [staged.name for staged in sources.values()]
            changed = gesture.commit(f"Imported {names[0] if len(names) == 1 else count(len(names), 'file')}")
            staging.finish(sql, list(sources))
            added = sql.value(
                """WITH new(record) AS MATERIALIZED (SELECT value FROM json_each(:new))
                SELECT count(DISTINCT m.paper) FROM new CROSS JOIN member m USING (record) WHERE NOT EXISTS (
                    SELECT 1 FROM member old WHERE old.paper = m.paper AND old.live AND +old.record NOT IN new)""",
                new=array(new),
            )
            to_check = sql.value(f"SELECT count(*) FROM ({questions()})")
            counts = self._read, added, self._read - added, to_check, totals.papers(sql)
            report = ImportReport(*counts, tuple(self._problems), tuple(names), changed, tuple(self._warnings))
            if not self._work:
                return report
            # A step of its own, because only now are the records papers.
            brought, warnings = imported_work.bring(Gesture(sql, gesture.view), self._work)
            return replace(report, brought=brought, warnings=(*report.warnings, *warnings))


def _unique(name: str, taken: set[str]) -> str:
    """The second "Pasted text" is "Pasted text (2)". The result is added to `taken`."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    unique = next(candidate for candidate in (name, *numbered) if candidate not in taken)
    taken.add(unique)
    return unique
