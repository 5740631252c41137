"""Adds what arrives to a copy. It is a union of sets, so order and repetition do no harm."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.records import FIELDS
from annotator.store import facts, local, records
from annotator.store.derived import papers, rebuilding, refreshing
from annotator.store.exchange import validating
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.sql import Sql, array

_AUTHORS = 1 + FIELDS.index("authors")
_BATCH = 1000
_WANTED = "IN (SELECT value FROM json_each(:ids))"


class AlteredError(AnnotatorError):
    """The message continues a sentence that starts with the file's name."""


@dataclass(slots=True)
class Arrival:
    """What one bundle brought: `values` counts new facts by kind."""

    values: Counter[str] = field(default_factory=Counter)
    records: int = 0
    held: list[Fact] = field(default_factory=list)


class Merge:
    """Takes bundles inside one write transaction; `finish` then brings the derived tables up to date."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self.base: int = sql.value("SELECT coalesce(max(n), 0) FROM fact")
        self._kinds: set[str] = set()
        self.placed: set[int] = set()  # the records that have a new sighting
        self._unmasked = False

    def add(self, bundle: Bundle, accepts: Callable[[Fact], bool] | None = None) -> Arrival:
        """With `accepts`, takes only those facts and no records. An altered bundle is refused before any write."""
        if fault := validating.fault(bundle):
            raise AlteredError(f"has {fault} that was altered or damaged")
        self._sql.expect(len(bundle.facts) + len(bundle.records))
        numbers, new = self._sorted_facts(bundle)
        known = self._known_records(bundle)
        present = self._known_sightings(bundle)
        taken = new if accepts is None else list(filter(accepts, new))
        arrival = Arrival(
            Counter(fact.kind for fact in taken), held=[fact for fact in new if accepts and not accepts(fact)]
        )
        if accepts is None:
            arrival.records = self._add_records(bundle, known, present)
        self._add_facts(bundle, taken, numbers)
        return arrival

    def finish(self, reviewer: str, label: str) -> Changed:
        """Notes the arrival as a change without facts, which never travels."""
        if not (self._kinds or self.placed or self._unmasked):
            return Changed()
        if self._unmasked:
            rebuilding.rebuild(self._sql)
        else:
            refreshing.refresh(self._sql, self.base, frozenset(self._kinds), self.placed)
        return Changed(label, frozenset(self._kinds), reshaped=True, change=facts.begin(self._sql, reviewer, label))

    def _sorted_facts(self, bundle: Bundle) -> tuple[dict[str, int], list[Fact]]:
        """The numbers of the facts that are here already, and the others."""
        rows = self._sql.rows(
            """SELECT j.value, f.n, f.kind, f.subject, f.key, f.owner, f.value FROM json_each(:ids) j
            CROSS JOIN fact f ON f.id = unhexed(j.value)""",
            ids=array(fact.id for fact in bundle.facts),
        )
        here = {row[0]: row[2:] for row in rows}
        changes, new = {change[0] for change in bundle.changes}, []
        slots: dict[str, object] = {}
        for fact in bundle.facts:
            if fact.id in here and here[fact.id] != fact[2:7]:
                raise AlteredError("has a value that was altered after it was written")
            if (
                fact.id in slots
                or fact.change not in changes
                or any(slots.get(old) != fact[2:6] for old in fact.replaces)
            ):
                raise AlteredError("has a history that was altered or damaged")
            slots[fact.id] = fact[2:6]
            if fact.id not in here:
                new.append(fact)
        return {row[0]: row[1] for row in rows}, new

    def _known_records(self, bundle: Bundle) -> dict[str, str]:
        """The authors of those that are here already."""
        statement = f"SELECT id, {records.COLUMNS} FROM record WHERE id {_WANTED}"
        here = {row[0]: list(row) for row in self._sql.rows(statement, ids=array(row[0] for row in bundle.records))}
        for row in bundle.records if bundle.masked else ():  # otherwise the ids have proved the content
            if row[0] in here and _without_authors(row) != _without_authors(here[row[0]]):
                raise AlteredError("has a record that was altered")
        return {id_: row[_AUTHORS] for id_, row in here.items()}

    def _known_sightings(self, bundle: Bundle) -> set[tuple[str, int]]:
        """Their content is not compared: two versions may read one file differently, and what is here stays."""
        sources, ids = {row[0] for row in bundle.sources}, {row[0] for row in bundle.records}
        rows = self._sql.rows(
            f"""SELECT source.id, s.position FROM source CROSS JOIN sighting s ON s.source = source.n
            WHERE source.id {_WANTED} AND s.position IN (SELECT value FROM json_each(:positions))""",
            ids=array(sources),
            positions=array({row[1] for row in bundle.sightings}),
        )
        if any(row[0] not in sources or row[2] not in ids for row in bundle.sightings):
            raise AlteredError("has a source that was altered or damaged")
        return {(source, position) for source, position in rows}

    def _add_records(self, bundle: Bundle, known: dict[str, str], present: set[tuple[str, int]]) -> int:
        sql = self._sql
        new = list({row[0]: row for row in bundle.records if row[0] not in known}.values())
        last = sql.value("SELECT coalesce(max(n), 0) FROM record")
        for start in range(0, len(new), _BATCH):
            batch = dict(enumerate(new[start : start + _BATCH], last + start + 1))
            sql.insert("record", [dict(zip(("n", "id", *FIELDS), (n, *row), strict=True)) for n, row in batch.items()])
            papers.add_records(sql, {n: records.from_row(row[1:]) for n, row in batch.items()})
        if bundle.masked and new:
            local.put(sql, "masked", True)
        named = [
            {"id": row[0], "authors": row[_AUTHORS]}
            for row in bundle.records
            if known.get(row[0]) == "[]" != row[_AUTHORS]
        ]
        sql.many("UPDATE record SET authors = :authors WHERE id = :id", named)
        self._unmasked |= bool(named)
        sql.insert(
            "source",
            [dict(zip(("id", "format", "options", "heading"), row, strict=True)) for row in bundle.sources],
        )
        sql.many(
            """INSERT INTO sighting SELECT source.n, :position, record.n, :source_id, :extra FROM source, record
            WHERE source.id = :source AND record.id = :record
            ON CONFLICT DO UPDATE SET extra = excluded.extra WHERE extra = '[]' AND record = excluded.record""",
            [
                dict(zip(("source", "position", "record", "source_id", "extra"), row, strict=True))
                for row in bundle.sightings
            ],
        )
        placed = array({row[2] for row in bundle.sightings if (row[0], row[1]) not in present})
        self.placed.update(sql.column(f"SELECT n FROM record WHERE id {_WANTED}", ids=placed))
        sql.run(
            f"DELETE FROM staging WHERE source IN (SELECT n FROM source WHERE id {_WANTED})",
            ids=array(s[0] for s in bundle.sources),
        )
        return len(new)

    def _add_facts(self, bundle: Bundle, new: list[Fact], numbers: dict[str, int]) -> None:
        sql, needed = self._sql, {fact.change for fact in new}
        sql.many(
            "INSERT OR IGNORE INTO change (id, reviewer, label, time) VALUES (?, ?, ?, ?)",
            [(bytes.fromhex(id_), *rest) for id_, *rest in bundle.changes if id_ in needed],
        )
        statement = "SELECT j.value, c.n FROM json_each(:ids) j CROSS JOIN change c ON c.id = unhexed(j.value)"
        changes = {row[0]: row[1] for row in sql.rows(statement, ids=array(needed))}
        numbers |= {fact.id: n for n, fact in enumerate(new, sql.value("SELECT coalesce(max(n), 0) + 1 FROM fact"))}
        sql.many(
            "INSERT INTO fact VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(numbers[fact.id], bytes.fromhex(fact.id), changes[fact.change], *fact[2:7]) for fact in new],
        )
        edges = [(numbers[fact.id], numbers[old]) for fact in new for old in fact.replaces]
        sql.many("INSERT OR IGNORE INTO replaces VALUES (?, ?)", edges)
        self._kinds.update(fact.kind for fact in new)


def _without_authors(row: list[object]) -> str:
    return replace(records.from_row(row[1:]), authors=()).id
