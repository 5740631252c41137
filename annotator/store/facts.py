"""The one way a project changes: a gesture's writes become facts, and the derived tables follow."""

import json
import secrets
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from annotator.core.changes import Changed
from annotator.store.derived import refreshing
from annotator.store.kinds import NAMED, Kind, encode
from annotator.store.sql import Sql, array

_MOST_TOUCHED = 100
_SAME_SLOT = "h.kind = intent.kind AND h.subject = intent.subject AND h.key = intent.key AND h.owner = intent.owner"
_WAS_SHOWN = "(intent.seen IS NULL OR h.fact IN (SELECT value FROM json_each(intent.seen)))"
# The facts that stand in some slots of the chosen papers' records. Null `owners` means anyone's.
_HOLDERS = """
    FROM chosen c CROSS JOIN member m ON m.paper = c.paper
    CROSS JOIN head h ON h.kind = :kind AND h.subject = m.id
    WHERE h.value IS NOT NULL AND +h.key IN (SELECT value FROM json_each(:keys))
    AND (:owners IS NULL OR +h.owner IN (SELECT value FROM json_each(:owners)))"""


def values(sql: Sql, kind: Kind, subject: str, key: str = "", owner: str = "") -> list[object]:
    """A slot's values. More than one is a conflict."""
    stored = sql.column(
        """SELECT DISTINCT value FROM head
        WHERE kind = :kind AND subject = :subject AND key = :key AND owner = :owner AND value IS NOT NULL
        ORDER BY value""",
        kind=kind,
        subject=subject,
        key=key,
        owner=owner,
    )
    return [json.loads(value) for value in stored]


def last_change(sql: Sql) -> int:
    return int(sql.value("SELECT coalesce(max(n), 0) FROM change"))


def begin(sql: Sql, reviewer: str, label: str) -> int:
    """Adds a change, and returns its number."""
    change = last_change(sql) + 1
    sql.run(
        "INSERT INTO change VALUES (:change, randomblob(16), :reviewer, :label, :time)",
        change=change,
        reviewer=reviewer,
        label=label,
        time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    )
    return change


class Change:
    """Collects the writes of one gesture inside a write transaction. A value of None deletes."""

    def __init__(self, sql: Sql, reviewer: str) -> None:
        self.sql = sql
        self.reviewer = reviewer
        sql.run("DELETE FROM intent")

    def set(self, kind: Kind, subject: str, key: str, value: object, owner: str = "") -> None:
        self.set_each(kind, [(subject, key, value)], owner)

    def set_each(self, kind: Kind, slots: Iterable[tuple[str, str, object]], owner: str = "") -> None:
        """Writes each (subject, key, value)."""
        self.sql.many(
            "INSERT INTO intent (kind, subject, key, owner, value) VALUES (:kind, :subject, :key, :owner, :value)",
            [
                {"kind": kind, "subject": subject, "key": key, "owner": owner, "value": encode(value)}
                for subject, key, value in slots
            ],
        )

    def set_on_papers(
        self,
        kind: Kind,
        papers: Iterable[int],
        value: object,
        *,
        keys: Sequence[str] = ("",),
        owners: Sequence[str] | None = ("",),
        seen: Sequence[int] | None = None,
    ) -> None:
        """Writes on every record of each paper that has a value, else on the paper's first record.

        `keys` and `owners` list the ids of one tag or person, the present one first; deleting with
        no `owners` deletes everyone's. With `seen`, only those facts are replaced.
        """
        self._choose(papers)
        slot = {"kind": kind, "value": encode(value), "seen": None if seen is None else array(seen)}
        self.sql.run(
            f"""INSERT INTO intent SELECT DISTINCT h.kind, h.subject, h.key, h.owner, :value, :seen, c.paper
            {_HOLDERS} AND (:seen IS NULL OR h.fact IN (SELECT value FROM json_each(:seen))) ORDER BY h.subject""",
            keys=array(keys),
            owners=None if owners is None else array(owners),
            **slot,
        )
        if value is not None:
            assert owners
            self.sql.run(
                """INSERT INTO intent SELECT :kind, p.id, :key, :owner, :value, :seen, p.n
                FROM chosen c CROSS JOIN paper p ON p.n = c.paper WHERE c.paper NOT IN (
                    SELECT paper FROM intent WHERE kind = :kind AND value = :value AND paper IS NOT NULL
                    AND key IN (SELECT value FROM json_each(:keys))
                    AND owner IN (SELECT value FROM json_each(:owners)))
                ORDER BY p.id""",  # the order of the indexes that these are about to enter
                owners=array(owners),
                key=keys[0],
                keys=array(keys),
                owner=owners[0],
                **slot,
            )

    def settle(self) -> int:
        """Drops the writes that would change nothing, and counts the papers that the others touch."""
        self.sql.run(
            f"""DELETE FROM intent WHERE NOT EXISTS (
                SELECT 1 FROM head h WHERE {_SAME_SLOT} AND {_WAS_SHOWN}
                AND h.value IS NOT NULL AND h.value IS NOT intent.value)
            AND (value IS NULL OR EXISTS (SELECT 1 FROM head h WHERE {_SAME_SLOT} AND h.value = intent.value))"""
        )
        return int(self.sql.value("SELECT count(DISTINCT paper) FROM intent"))

    def record(self, label: str, papers: int = 0) -> Changed:
        """Stores the writes as facts that replace what their author was shown."""
        sql = self.sql
        kinds = frozenset(sql.column("SELECT DISTINCT kind FROM intent"))
        if not kinds:
            return Changed()
        change = begin(sql, self.reviewer, label)
        base = sql.value("SELECT coalesce(max(n), 0) FROM fact")
        sql.run(
            """INSERT INTO fact (n, id, change, kind, subject, key, owner, value)
            SELECT :base + rowid, CAST(:prefix || printf('%06x', rowid) AS BLOB),
                :change, kind, subject, key, owner, value
            FROM intent""",
            # A change's ids share a random start, so that they enter their index side by side.
            prefix=secrets.token_bytes(12),
            base=base,
            change=change,
        )
        sql.run(
            f"""INSERT INTO replaces
            SELECT :base + intent.rowid, h.fact FROM intent CROSS JOIN head h ON {_SAME_SLOT} AND {_WAS_SHOWN}""",
            base=base,
        )
        sql.run("DELETE FROM intent")
        reshaped = refreshing.refresh(sql, base, kinds)
        is_local = not reshaped and papers <= _MOST_TOUCHED and kinds.isdisjoint(NAMED)
        touched = tuple(sql.column("SELECT paper FROM stale")) if is_local else None
        return Changed(label, kinds, papers, reshaped, change=change, touched=touched)

    def _choose(self, papers: Iterable[int]) -> None:
        """A number that was a paper's before a merge still finds that paper."""
        self.sql.run("DELETE FROM chosen")
        chosen = self.sql.run(
            """INSERT OR IGNORE INTO chosen
            SELECT m.paper FROM json_each(:papers) j CROSS JOIN member m ON m.record = j.value""",
            papers=array(map(int, papers)),
        )
        self.sql.expect(chosen)
