"""The one way a project changes: a gesture's writes become facts, and the derived tables follow."""

import builtins
import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, select, text

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.wording import count, quoted
from annotator.store import kinds, local
from annotator.store.connections import expect_rows
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import Kind
from annotator.store.declaring.values import Shape, encode
from annotator.store.derived import refreshing
from annotator.store.expressions import insert_tuples, json_list, json_part
from annotator.store.tables import lasting
from annotator.store.tables.lasting import change, fact
from annotator.store.tables.scratch import intent, stale

# A label, or a function that makes one from the papers that changed, given as in "3 papers".
Label = str | Callable[[str], str]

_MOST_TOUCHED = 100

_LAST_CHANGE = select(func.coalesce(func.max(change.c.n), 0))
# Exchange positions and drafts rest on the numbers of facts, so those of removed facts are not used again.
_LAST_REMOVED = "last removed fact"
_LAST_FACT = select(
    func.max(
        select(func.coalesce(func.max(fact.c.n), 0)).scalar_subquery(),
        func.coalesce(
            select(json_part(lasting.local.c.value)).where(lasting.local.c.key == _LAST_REMOVED).scalar_subquery(), 0
        ),
    )
)
_ADD_CHANGE = insert(change).values(id=func.randomblob(16))
_CLEAR_INTENT = delete(intent)
_STALE_PAPERS = select(stale)
_SUMMARY = select(
    func.group_concat(intent.c.kind.distinct()), func.count(intent.c.paper.distinct()), _LAST_FACT.scalar_subquery()
)
# A number that was a paper's before a merge still finds that paper. Null owners mean anyone's slots.
_INTEND_ON_HOLDERS = text(
    """INSERT INTO intent SELECT DISTINCT h.kind, h.subject, h.key, h.owner, :value, :seen, m.paper
    FROM member m CROSS JOIN head h ON h.kind = :kind AND h.subject = m.id
    WHERE m.paper IN (SELECT paper FROM json_each(:papers) j CROSS JOIN member ON record = j.value)
    AND h.value IS NOT NULL AND +h.key IN (SELECT value FROM json_each(:keys))
    AND (:owners IS NULL OR +h.owner IN (SELECT value FROM json_each(:owners)))
    AND (:seen IS NULL OR h.fact IN (SELECT value FROM json_each(:seen)))
    ORDER BY h.subject"""
)
# Work goes on the record whose abstract was read, so that it stays with that text if a merge is undone. The rows are in
# the order of the indexes that they are about to enter.
_INTEND_ON_ONE_RECORD = text(
    """INSERT INTO intent SELECT :kind, coalesce(CASE WHEN :is_work AND p.records > 1 THEN (
        SELECT m.id FROM member m CROSS JOIN record r ON r.n = m.record CROSS JOIN paper_text t ON t.n = m.paper
        CROSS JOIN record first ON first.n = m.paper
        WHERE m.paper = p.n AND m.live AND r.abstract = coalesce(t.abstract, first.abstract)
        ORDER BY m.record != m.paper, m.id LIMIT 1) END, p.id), :key, :owner, :value, :seen, p.n FROM paper p
    WHERE p.n IN (SELECT paper FROM json_each(:papers) j CROSS JOIN member ON record = j.value)
    AND p.n NOT IN (
        SELECT paper FROM intent WHERE kind = :kind AND value = :value AND paper IS NOT NULL
        AND key IN (SELECT value FROM json_each(:keys)) AND owner IN (SELECT value FROM json_each(:owners)))
    ORDER BY p.id"""
)
# A write is idle if it replaces no other value that its author saw, and it deletes or its value stands already.
_DROP_IDLE_WRITES = text(
    """DELETE FROM intent WHERE NOT EXISTS (
        SELECT 1 FROM head h
        WHERE (h.kind, h.subject, h.key, h.owner) = (intent.kind, intent.subject, intent.key, intent.owner)
        AND (intent.seen IS NULL OR h.fact IN (SELECT value FROM json_each(intent.seen)))
        AND h.value IS NOT NULL AND h.value IS NOT intent.value)
    AND (value IS NULL OR EXISTS (
        SELECT 1 FROM head h
        WHERE (h.kind, h.subject, h.key, h.owner) = (intent.kind, intent.subject, intent.key, intent.owner)
        AND h.value = intent.value))"""
)
# The ids of one change share a random start, so that they enter their index side by side.
_ADD_FACTS = text(
    """INSERT INTO fact (n, id, change, kind, subject, key, owner, value)
    SELECT :base + rowid, CAST(:prefix || printf('%06x', rowid) AS BLOB), :change, kind, subject, key, owner, value
    FROM intent"""
)
_ADD_REPLACEMENTS = text(
    """INSERT INTO replaces SELECT :base + intent.rowid, h.fact FROM intent CROSS JOIN head h
    ON (h.kind, h.subject, h.key, h.owner) = (intent.kind, intent.subject, intent.key, intent.owner)
    AND (intent.seen IS NULL OR h.fact IN (SELECT value FROM json_each(intent.seen)))"""
)
_FACTS_OF_CHANGE = select(fact.c.n).where(fact.c.change == bindparam("change"))


def last_change(connection: Connection) -> int:
    return int(connection.execute(_LAST_CHANGE).scalar_one())


def last_fact(connection: Connection) -> int:
    return int(connection.execute(_LAST_FACT).scalar_one())


def retire_numbers(connection: Connection) -> None:
    """Call it before facts are removed."""
    local.put(connection, _LAST_REMOVED, last_fact(connection))


def facts_of(connection: Connection, change_number: int) -> Sequence[int]:
    return connection.scalars(_FACTS_OF_CHANGE, {"change": change_number}).all()


def add_change(connection: Connection, reviewer: str, label: str) -> int:
    """Returns the number of the new change."""
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return connection.execute(_ADD_CHANGE, {"reviewer": reviewer, "label": label, "time": now}).lastrowid


class Change:
    """Collects the writes of one gesture inside a write transaction. A value of None deletes.

    `author` has the ids of one reviewer, the present one first. A kind that has owners is written in the author's
    slots, unless `owners` names somebody else's.
    """

    def __init__(self, connection: Connection, author: Sequence[str]) -> None:
        self.connection = connection
        self.author = author
        # The kinds that it has been asked to write.
        self.kinds: builtins.set[Kind] = set()
        connection.execute(_CLEAR_INTENT)

    def set(self, kind: Kind, subject: str, key: str, value: object) -> None:
        self.set_each(kind, [(subject, key, value)])

    def set_each(self, kind: Kind, slots: Iterable[tuple[str, str, object]]) -> None:
        """Writes each (subject, key, value)."""
        self.kinds.add(kind)
        rows: list[tuple[object, ...]] = [
            (kind.name, subject, key, owner, _checked(kind, key, value), None, None)
            for subject, key, value in slots
            for owner in self._owners(kind, None)
        ]
        insert_tuples(self.connection, insert(intent), rows)

    def replace(self, kind: Kind, subject: str, key: str, owner: str, value: object, *, seen: Sequence[int]) -> None:
        """Writes in anybody's slot, in place of just these facts."""
        self.kinds.add(kind)
        row = kind.name, subject, key, owner, _checked(kind, key, value), json_list(seen), None
        insert_tuples(self.connection, insert(intent), [row])

    def set_on_papers(
        self,
        kind: Kind,
        papers: Iterable[int],
        value: object,
        *,
        keys: Sequence[str] = ("",),
        owners: Sequence[str] | None = None,
        seen: Sequence[int] | None = None,
    ) -> None:
        """Writes on every record of each paper that has a value, or else on one of its records.

        `keys` and `owners` list the ids of one tag or person, the present one first. With `seen`, only those facts
        are replaced.
        """
        owners, stored = self._owners(kind, owners), _checked(kind, keys[0], value)
        parameters = self._on_papers(kind, papers, keys) | {
            "value": stored,
            "owners": json_list(owners),
            "seen": None if seen is None else json_list(seen),
        }
        self.connection.execute(_INTEND_ON_HOLDERS, parameters)
        if stored is not None:
            slot = {"key": keys[0], "owner": owners[0], "is_work": kind.is_work}
            self.connection.execute(_INTEND_ON_ONE_RECORD, parameters | slot)

    def delete_for_everyone(self, kind: Kind, papers: Iterable[int], *, keys: Sequence[str]) -> None:
        parameters = self._on_papers(kind, papers, keys) | {"value": None, "owners": None, "seen": None}
        self.connection.execute(_INTEND_ON_HOLDERS, parameters)

    def drop_idle_writes(self) -> None:
        """Drops the writes that would change nothing."""
        self.connection.execute(_DROP_IDLE_WRITES)

    def record(self, label: Label) -> Changed:
        """Stores the writes as facts that replace what their author was shown."""
        connection = self.connection
        kind_names, papers, base = connection.execute(_SUMMARY).one()
        if not kind_names:
            return Changed()
        written = frozenset(kind_names.split(","))
        label = label if isinstance(label, str) else label(count(papers, "paper"))
        number = add_change(connection, self.author[0], label)
        connection.execute(_ADD_FACTS, {"prefix": secrets.token_bytes(12), "base": base, "change": number})
        connection.execute(_ADD_REPLACEMENTS, {"base": base})
        connection.execute(_CLEAR_INTENT)
        reshaped = refreshing.refresh(connection, base, written)
        renames = any(kind.derived is Feeds.NAMES for kind in kinds.known(written))
        touches_few = not reshaped and not renames and papers <= _MOST_TOUCHED
        touched = tuple(connection.scalars(_STALE_PAPERS).all()) if touches_few else None
        effects = kinds.effects_of(written, reshaped=reshaped)
        return Changed(label, written, papers, reshaped, change=number, touched=touched, effects=effects)

    def _owners(self, kind: Kind, given: Sequence[str] | None) -> Sequence[str]:
        assert kind.owned or given is None, f"a {kind} has no owner"
        return (given or self.author) if kind.owned else ("",)

    def _on_papers(self, kind: Kind, papers: Iterable[int], keys: Sequence[str]) -> dict[str, object]:
        self.kinds.add(kind)
        numbers = [int(number) for number in papers]
        expect_rows(self.connection, len(numbers))
        return {"kind": kind.name, "papers": json_list(numbers), "keys": json_list(keys)}


def _checked(kind: Kind, key: str, value: object) -> str | None:
    """Encodes a value. One that another copy would refuse is refused here, or it would block every exchange."""
    assert kind.shape_of(key) is not None, f"a {kind} has no key {key}"
    stored = encode(value)
    if stored is None or not (cause := kind.misfit(key, stored)):
        return stored
    shown = quoted(stored.encode(errors="replace").decode().strip('"'))
    what = kind.name if isinstance(kind.value, Shape) else f"{kind.name}’s {key}"
    raise AnnotatorError(f"{shown} cannot be stored as the {what} ({cause}); give another value.")
