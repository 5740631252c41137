"""Teamwork by file: sending a copy, and merging the copies that come back."""

import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.progress import Progress, silent
from annotator.core.wording import count
from annotator.project.context import Context, Gesture, Subject, existing
from annotator.project.teamwork import copies
from annotator.project.teamwork.backups import Backups, require_new
from annotator.store import local, undo
from annotator.store.exchange import foreign, receipts, selecting
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.merging import AlteredError, Arrival, Merge
from annotator.store.facts import Change
from annotator.store.kinds import Kind
from annotator.store.reads import names, totals
from annotator.store.sql import Sql, array

SUFFIX = ".annot"
_NOUNS = {Kind.RATING: "rating", Kind.NOTE: "note", Kind.TAGGING: "tag", Kind.DECISION: "decision"}
_NOUNS |= {Kind.ASSIGNMENT: "assignment", Kind.BID: "bid", Kind.DECLINE: "refusal"}
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one file brings: `values` counts them by kind, and `held` describes the rest.

    `reviewer` is whom the file was made for.
    """

    name: str
    reviewer: str
    values: Mapping[str, int]
    records: int
    held: Mapping[str, int]

    @property
    def held_back(self) -> int:
        return sum(self.held.values())

    @property
    def held_in_words(self) -> str:
        return ", ".join(f"{what} ({number:,})" for what, number in self.held.items())

    def __str__(self) -> str:
        parts = [count(self.values[kind], noun) for kind, noun in _NOUNS.items() if self.values.get(kind)]
        other = sum(number for kind, number in self.values.items() if kind not in (*_NOUNS, Kind.TURN))
        parts += [count(n, noun) for n, noun in ((self.records, "record"), (other, "other value")) if n]
        return ", ".join(parts) or "nothing new"


@dataclass(frozen=True, slots=True)
class ExchangeReport:
    """`conflicts` counts the papers on which you can see one afterwards."""

    deliveries: Sequence[Delivery]
    conflicts: int
    changed: Changed
    warnings: Sequence[str] = ()
    sent: int = 0

    @property
    def changes(self) -> int:
        return sum(sum(delivery.values.values()) for delivery in self.deliveries)

    @property
    def held_back(self) -> int:
        return sum(delivery.held_back for delivery in self.deliveries)

    def __str__(self) -> str:
        extras = (
            (self.conflicts, f"{count(self.conflicts, 'paper')} in conflict"),
            (self.held_back, f"{self.held_back:,} held back"),
        )
        return ", ".join([f"Received {count(self.changes, 'change')}", *(text for number, text in extras if number)])


class _OnlyLookingError(Exception):
    """Rolls a trial back."""


class Exchange(Subject):
    def __init__(self, context: Context, backups: Backups) -> None:
        super().__init__(context)
        self._backups = backups

    @property
    def made_for(self) -> str:
        """The reviewer whom this copy was made for, if it holds only their part."""
        person = _made_for(self._context.database.sql)
        return person.name if person else ""

    def is_copy(self, path: Path, *, alike: bool = False) -> bool:
        """Whether this is another file of the same project; with `alike`, made for the same reviewer."""
        keys = ("project", "for") if alike else ("project",)
        with suppress(AnnotatorError, OSError):
            if not self._context.database.is_at(path):
                with foreign.opened(path) as sql:
                    return all(local.get(sql, key) == local.get(self._context.database.sql, key) for key in keys)
        return False

    def send(self, path: str | Path, reviewer: str | None = None) -> int:
        """Writes a copy without private notes, or one with only a reviewer's part. Counts its records."""
        path = Path(path)
        self._check_target(path)
        with self._context.reading() as (sql, view):
            person = None if reviewer is None else existing(sql, Kind.REVIEWER, reviewer)
            bundle = selecting.for_reviewer(sql, replace(view, you=person)) if person else selecting.everything(sql)
        if person and not bundle.records:
            raise AnnotatorError(f"{person.name} has no papers in {view.round.name}; assign them some first.")
        copies.build(
            path, [bundle], {"round": view.round.id, "place": bundle.reviewer and {"scope": "queue"}}, overwrite=True
        )
        return len(bundle.records)

    def send_each(self, folder: str | Path, reviewers: Sequence[str], progress: Progress = silent) -> list[Path]:
        """A file for each, named after the project and the reviewer."""
        paths: dict[str, Path] = {}
        for name in reviewers:
            stem = f"{self._context.database.path.stem} for {_UNFIT_FOR_A_NAME.sub('_', name)}"[:80]
            stem += f" ({len(paths) + 1})" * (stem.casefold() in paths)
            paths[stem.casefold()] = Path(folder, stem + SUFFIX)
            self._check_target(paths[stem.casefold()])
        for done, (name, path) in enumerate(zip(reviewers, paths.values(), strict=True)):
            progress(f"Writing for {name}", done / len(paths))
            self.send(path, name)
        return list(paths.values())

    def save_clean_copy(self, path: str | Path) -> None:
        """A new project with the current values only. It cannot exchange with this one."""
        require_new(Path(path))
        with self._context.reading() as (sql, view):
            bundle = selecting.current_values(sql, uuid.uuid4().hex)
        copies.build(Path(path), [bundle], {"round": view.round.id}, overwrite=False)

    def receive(
        self, paths: Iterable[str | Path], progress: Progress = silent, *, everything: bool = False, trial: bool = False
    ) -> ExchangeReport:
        """Merges other copies in, as one step: all of them or none. A `trial` only reports what that would bring.

        From a copy that was made for a reviewer, only their own work is taken, unless `everything` is.
        """
        files, bundles, warnings = list(map(Path, paths)), [], []
        for done, path in enumerate(files):
            progress(f"Reading {path.name}", done / len(files) / 2)
            bundles.append(self._read(path))
        try:
            if not trial:
                self._backups.make("before receiving")
        except StorageError as error:
            warnings.append(f"No backup was made: {error}")
        with suppress(_OnlyLookingError), self._context.gesture() as gesture:
            sql, merge, deliveries = gesture.sql, Merge(gesture.sql), []
            for path, bundle in zip(files, bundles, strict=True):
                try:
                    arrival = merge.add(bundle, None if everything else _own_work(sql, bundle))
                except AlteredError as error:
                    raise AnnotatorError(f"{path.name} {error}, so nothing was received; ask for it again.") from error
                deliveries.append(delivered(sql, path.name, bundle, arrival))
            progress("Merging", 0.7)
            changed = conclude(
                gesture, merge, f"Received {files[0].name if len(files) == 1 else count(len(files), 'file')}"
            )
            warnings += self._follow_round(sql, bundles)
            if changed:
                receipts.keep(sql, changed.change, merge.base)
                undo.push(sql, gesture.view.you.ids, changed)
            report = ExchangeReport(deliveries, totals.conflicts(sql, self._context.view(sql)), changed, warnings)
            if trial:
                raise _OnlyLookingError
        return report

    def _read(self, path: Path) -> Bundle:
        if self._context.database.is_at(path):
            raise AnnotatorError(f"{path.name} is this project itself; choose a file that came back.")
        bundle = foreign.read(path)
        if bundle.project != self._context.id:
            raise AnnotatorError(
                f"{path.name} is another project; to bring its papers in, export them and import that."
            )
        ours = _made_for(self._context.database.sql)
        if ours and bundle.reviewer and bundle.reviewer not in ours.ids:
            raise AnnotatorError(f"{path.name} was made for another reviewer; pass it on to the chair.")
        return bundle

    def _follow_round(self, sql: Sql, bundles: list[Bundle]) -> list[str]:
        """A reviewer's copy goes on to a later round that a file was sent for, or they would rate in the old one."""
        view = self._context.view(sql)
        order = list(view.rounds)
        later = [bundle.round for bundle in bundles if bundle.round in order[order.index(view.round.id) + 1 :]]
        if not later or not local.get(sql, "for"):
            return []
        local.put(sql, "round", latest := max(later, key=order.index))
        return [f"You are now in {view.rounds[latest].name}, which this was sent for."]

    def is_ahead(self, path: Path) -> bool:
        """Whether another copy holds anything that this one lacks."""
        with foreign.opened(path) as theirs:
            ids = theirs.column(f"SELECT lower(hex(id)) FROM fact WHERE {selecting.PUBLIC}")
        statement = "SELECT count(*) FROM json_each(:ids) j CROSS JOIN fact f ON f.id = unhexed(j.value)"
        return bool(self._context.database.sql.value(statement, ids=array(ids)) < len(ids))

    def _check_target(self, path: Path) -> None:
        """An earlier file is replaced only if nothing would be lost."""
        if path.suffix.lower() != SUFFIX or not self.is_copy(path):
            require_new(path)
            return
        with foreign.opened(path) as theirs:
            own = theirs.value(
                f"SELECT 1 FROM draft WHERE text NOTNULL UNION SELECT 1 FROM fact WHERE NOT {selecting.PUBLIC}"
            )
        if own or Path(f"{path}-wal").exists() or self.is_ahead(path):
            raise AnnotatorError(f"{path.name} is in use or holds work that is not here; choose another name.")


def _made_for(sql: Sql) -> names.Named | None:
    return names.by_id(sql, local.get(sql, "for", ""))


def delivered(sql: Sql, name: str, bundle: Bundle, arrival: Arrival) -> Delivery:
    person = names.by_id(sql, bundle.reviewer)
    return Delivery(
        name,
        person.name if person else "",
        arrival.values,
        arrival.records,
        Counter(_described(sql, fact) for fact in arrival.held),
    )


def _described(sql: Sql, fact: Fact) -> str:
    noun = _NOUNS[Kind(fact.kind)] if fact.kind in _NOUNS else fact.kind
    owner = names.by_id(sql, fact.owner) if fact.owner else None
    return f"{noun} in the name of {owner.name if owner else 'someone else'}" if fact.owner else noun


def conclude(gesture: Gesture, merge: Merge, label: str) -> Changed:
    """Ends a merge, and looks for duplicates among the records that were imported elsewhere."""
    sql, you = gesture.sql, gesture.view.you.id
    changed = merge.finish(you, label)
    if merge.placed and not local.get(sql, "for"):
        from annotator.project.library.duplicate_detection import matches  # loads NumPy and rapidfuzz

        judged = {
            (a, b) for a, b in sql.rows("SELECT subject, key FROM head WHERE kind = 'match' AND value IS NOT NULL")
        }
        found = Change(sql, you)
        found.set_each(Kind.MATCH, [match for match in matches(sql, merge.placed, silent) if match[:2] not in judged])
        found.record("Looked for duplicates")
    return changed


def _own_work(sql: Sql, bundle: Bundle) -> Callable[[Fact], bool] | None:
    """What may be taken from a reviewer's copy. None is everything, as when it updates that reviewer's own copy."""
    person = names.by_id(sql, bundle.reviewer)
    theirs = person.ids if person else (bundle.reviewer,)
    if not bundle.reviewer or local.get(sql, "for") in theirs:
        return None
    known = set(sql.column("SELECT DISTINCT subject FROM head WHERE kind = 'tag'"))
    return lambda fact: fact.owner in theirs or (fact.kind == Kind.TAG and fact.subject not in known)
