"""Adds what arrives to a copy. It is a union of sets, so order and repetition do no harm."""

import json
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, bindparam, delete, insert, select, text, update

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.records import FIELDS
from annotator.store import facts, kinds, lent, local, records, stages
from annotator.store.connections import expect_rows
from annotator.store.declaring.values import encode
from annotator.store.derived import columns, new_records, rebuilding, refreshing
from annotator.store.exchange import lending, portions, validating
from annotator.store.exchange.bundle import AUTHORS_AT, Bundle, Fact, standing
from annotator.store.exchange.scales import ScaleKeeper
from annotator.store.exchange.selecting import with_ids
from annotator.store.expressions import CrossJoin, among, count_rows, insert_tuples
from annotator.store.kinds.round import ROUND
from annotator.store.tables.lasting import change, fact, record, replaces, sighting, source, staging

_BATCH = 1000
_NO_AUTHORS = "[]"
# A sighting that came without its id or some of its columns, in a reviewer's file, gains them when they arrive.
_ADD_SIGHTING = text(
    """INSERT INTO sighting SELECT source.n, :position, record.n, :source_id, :extra FROM source, record
    WHERE source.id = :source AND record.id = :record
    ON CONFLICT DO UPDATE SET
        extra = excluded.extra, source_id = CASE source_id WHEN '' THEN excluded.source_id ELSE source_id END
    WHERE record = excluded.record AND (extra != excluded.extra OR (source_id = '' AND excluded.source_id != ''))"""
)


class AlteredError(AnnotatorError):
    """The message continues a sentence that starts with the file's name."""


@dataclass(slots=True)
class Arrival:
    """What one bundle brought: `values` counts new facts by kind, and `held` are those that were not taken.

    `latest` counts them without those that were changed again. The `unfit` facts are never taken,
    because their values cannot be read as their kinds'.
    """

    values: Counter[str] = field(default_factory=Counter)
    records: int = 0
    held: list[Fact] = field(default_factory=list)
    unfit: list[Fact] = field(default_factory=list)
    latest: Counter[str] = field(default_factory=Counter)


class Merge:
    """Takes bundles inside one write transaction; `finish` then brings the derived tables up to date."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.base = facts.last_fact(connection)
        self.placed: set[int] = set()  # the records that have a new sighting, or more columns in one
        self._kinds: set[str] = set()
        self._has_gained_authors = False
        self._scales = ScaleKeeper(connection, self.base)
        self._whole_bundles: list[Bundle] = []

    def add(self, bundle: Bundle, accepts: Callable[[Fact], bool] | None = None) -> Arrival:
        """An altered bundle is refused before any write.

        With `accepts`, no records are taken, and only the slots all of whose new standing facts it accepts.
        """
        if fault := validating.fault(bundle):
            raise AlteredError(f"has {fault} that was altered or damaged")
        if not local.get(self._connection, "for"):
            bundle = lending.without_lent(bundle)
        expect_rows(self._connection, len(bundle.facts) + len(bundle.records))
        numbers = self._numbers_of_known_facts(bundle)
        known_authors = self._authors_of_known_records(bundle)
        known_sightings = self._known_sightings(bundle)
        new, unfit = without_unfit([arriving for arriving in bundle.facts if arriving.id not in numbers])
        refused = {own.slot for own in standing(new) if not accepts(own)} if accepts else set()
        taken = [own for own in new if own.slot not in refused]
        arrival = Arrival(Counter(own.kind for own in taken), 0, [own for own in new if own.slot in refused], unfit)
        arrival.latest.update(own.kind for own in standing(taken))
        if accepts is None:
            arrival.records = self._add_records(bundle, known_authors)
            self._add_sightings(bundle, known_sightings)
            self._whole_bundles.append(bundle)
        if any(lent.is_lent_id(own.id) for own in taken):  # they may be of an earlier file, and then must not stand
            self.placed.update(self._connection.scalars(select(record.c.n)).all())
        self._scales.note(bundle, self._add_facts(bundle, taken, numbers))
        return arrival

    def finish(self, reviewer: str, label: str) -> Changed:
        """Notes the arrival as a change without facts, which never travels."""
        connection, arrived = self._connection, frozenset(self._kinds)
        moved = self.placed | portions.follow(connection, self._whole_bundles)
        if not (arrived or moved or self._has_gained_authors):
            return Changed()
        if self._has_gained_authors:
            rebuilding.rebuild(connection)
        else:
            refreshing.refresh(connection, self.base, arrived, moved)
        self._scales.restate(reviewer)
        if ROUND.name in arrived:
            stages.recognise_unmarked(connection)
        return note_exchange(connection, reviewer, label, arrived)

    def _numbers_of_known_facts(self, bundle: Bundle) -> dict[str, int]:
        """Also checks that those have not been altered, and that the bundle's history holds together."""
        known = with_ids(fact, (arriving.id for arriving in bundle.facts))
        content = fact.c.kind, fact.c.subject, fact.c.key, fact.c.owner, fact.c.value
        rows = self._connection.execute(known.add_columns(*content)).all()
        here = {id_: tuple(stored) for id_, _, *stored in rows}
        change_ids = {id_ for id_, *_ in bundle.changes}
        slots: dict[str, object] = {}
        for arriving in bundle.facts:
            slot = arriving.slot
            if arriving.id in here and here[arriving.id] != (*slot, arriving.value):
                raise AlteredError("has a value that was altered after it was written")
            replaces_in_own_slot = all(slots.get(old) == slot for old in arriving.replaces)
            if arriving.id in slots or arriving.change not in change_ids or not replaces_in_own_slot:
                raise AlteredError("has a history that was altered or damaged")
            slots[arriving.id] = slot
        return {id_: number for id_, number, *_ in rows}

    def _authors_of_known_records(self, bundle: Bundle) -> dict[str, str]:
        """The ids of a masked bundle cannot prove their content, so its records are compared with ours."""
        known = select(record.c.id, *records.FIELD_COLUMNS).where(among(record.c.id, bundle.record_ids))
        here = {row[0]: list(row) for row in self._connection.execute(known).all()}
        if bundle.masked:
            for id_, row in zip(bundle.record_ids, bundle.records, strict=True):
                if id_ in here and _id_without_authors(row) != _id_without_authors(here[id_]):
                    raise AlteredError("has a record that was altered")
        return {id_: row[AUTHORS_AT] for id_, row in here.items()}

    def _known_sightings(self, bundle: Bundle) -> dict[tuple[str, int], str]:
        """The columns of each. They may differ from the bundle's, since two versions may read one file differently."""
        source_ids, record_ids = set(bundle.source_ids), set(bundle.record_ids)
        if any(seen_in not in source_ids or seen not in record_ids for seen_in, _, seen, *_ in bundle.sightings):
            raise AlteredError("has a source that was altered or damaged")
        positions = {position for _, position, *_ in bundle.sightings}
        known = (
            select(source.c.id, sighting.c.position, sighting.c.extra)
            .select_from(CrossJoin(source, sighting, sighting.c.source == source.c.n))
            .where(among(source.c.id, source_ids), among(sighting.c.position, positions))
        )
        return {(source_id, position): extra for source_id, position, extra in self._connection.execute(known).all()}

    def _add_records(self, bundle: Bundle, known_authors: dict[str, str]) -> int:
        """Returns how many were new. A record that came masked before gains its authors."""
        connection = self._connection
        arriving = dict(zip(bundle.record_ids, bundle.records, strict=True))
        new = [row for id_, row in arriving.items() if id_ not in known_authors]
        first_number = records.last_number(connection) + 1
        for start in range(0, len(new), _BATCH):
            batch = dict(enumerate(new[start : start + _BATCH], first_number + start))
            rows = [dict(zip(("n", "id", *FIELDS), (number, *row), strict=True)) for number, row in batch.items()]
            connection.execute(insert(record), rows)
            new_records.add(connection, {number: records.from_row(fields) for number, (_, *fields) in batch.items()})
        if bundle.masked and new:
            local.put(connection, "masked", True)
        gained = [
            {"record_id": id_, "authors": row[AUTHORS_AT]}
            for id_, row in arriving.items()
            if known_authors.get(id_) == _NO_AUTHORS and row[AUTHORS_AT] != _NO_AUTHORS
        ]
        if gained:
            connection.execute(update(record).where(record.c.id == bindparam("record_id")), gained)
            self._has_gained_authors = True
        return len(new)

    def _add_sightings(self, bundle: Bundle, known: dict[tuple[str, int], str]) -> None:
        connection = self._connection
        if bundle.sources:
            sources = [dict(zip(("id", "format", "options", "heading"), row, strict=True)) for row in bundle.sources]
            connection.execute(insert(source).prefix_with("OR IGNORE"), sources)
        rows, changed = [], []
        for seen_in, position, seen, own_id, extra in bundle.sightings:
            here = known.get((seen_in, position))
            extra = extra if here is None else _with_gained_columns(here, extra, is_partial=bool(bundle.reviewer))
            rows.append({"source": seen_in, "position": position, "record": seen, "source_id": own_id, "extra": extra})
            if extra != here:
                changed.append((seen_in, seen))
        if rows:
            connection.execute(_ADD_SIGHTING, rows)
        columns.forget(connection, {seen_in for seen_in, _ in changed})
        placed = {seen for _, seen in changed}
        self.placed.update(connection.scalars(select(record.c.n).where(among(record.c.id, placed))).all())
        finished = select(source.c.n).where(among(source.c.id, bundle.source_ids))
        connection.execute(delete(staging).where(staging.c.source.in_(finished)))

    def _add_facts(self, bundle: Bundle, new: list[Fact], known_numbers: dict[str, int]) -> dict[int, Fact]:
        """Returns the new facts by their numbers."""
        connection, needed = self._connection, {arriving.change for arriving in new}
        changes = [(None, bytes.fromhex(id_), *rest) for id_, *rest in bundle.changes if id_ in needed]
        insert_tuples(connection, insert(change).prefix_with("OR IGNORE"), changes)
        change_numbers: dict[str, int] = dict(connection.execute(with_ids(change, needed)).all())
        numbers = known_numbers | {own.id: number for number, own in enumerate(new, facts.last_fact(connection) + 1)}
        rows = [
            (numbers[own.id], bytes.fromhex(own.id), change_numbers[own.change], *own.slot, own.value) for own in new
        ]
        insert_tuples(connection, insert(fact), rows)
        replacements = [(numbers[own.id], numbers[old]) for own in new for old in own.replaces]
        insert_tuples(connection, insert(replaces).prefix_with("OR IGNORE"), replacements)
        self._kinds.update(own.kind for own in new)
        return {numbers[own.id]: own for own in new}


def _with_gained_columns(here: str, arriving: str, *, is_partial: bool) -> str:
    """What is here stays. Columns are added if all that is here arrives too, or if only a choice of them does."""
    if arriving in (here, "[]"):
        return here
    ours, theirs = dict(json.loads(here)), dict(json.loads(arriving))
    if ours.items() <= theirs.items():
        return arriving
    gained = [pair for pair in theirs.items() if pair[0] not in ours]
    return str(encode([*ours.items(), *gained])) if is_partial and gained else here


def without_unfit(
    new: list[Fact], fits: Callable[[Fact], bool] = validating.fits_its_kind
) -> tuple[list[Fact], list[Fact]]:
    """Parts the facts that fit their kinds from the others. What replaced one of those replaces what that did."""
    fit: list[Fact] = []
    unfit: dict[str, Fact] = {}
    for arriving in new:
        if not unfit.keys().isdisjoint(arriving.replaces):
            replaced = [id_ for old in arriving.replaces for id_ in (unfit[old].replaces if old in unfit else [old])]
            arriving = arriving._replace(replaces=list(dict.fromkeys(replaced)))
        if fits(arriving):
            fit.append(arriving)
        else:
            unfit[arriving.id] = arriving
    return fit, list(unfit.values())


def note_exchange(connection: Connection, reviewer: str, label: str, kind_names: frozenset[str]) -> Changed:
    """Adds the change that stands for facts having arrived, or having been sent away again."""
    number = facts.add_change(connection, reviewer, label)
    return Changed(label, kind_names, reshaped=True, change=number, effects=kinds.effects_of(kind_names, reshaped=True))


def has_every_fact(connection: Connection, ids: Collection[str]) -> bool:
    return bool(connection.scalar(count_rows(with_ids(fact, ids))) == len(ids))


def _id_without_authors(row: list[object]) -> str:
    _, *fields = row
    return replace(records.from_row(fields), authors=()).id
