"""Derives each paper's tags, notes, ratings and the like: the union over its records."""

from collections.abc import Iterable

from annotator.store.kinds import PINNED, PRIVATE, Kind
from annotator.store.sql import Sql


def _standing(kind: Kind, named: str = "h.owner") -> str:
    """The values on the stale papers' records, with `who` for the present id of the reviewer in `named`."""
    return f"""SELECT m.paper, h.key, h.fact, h.value,
        coalesce((SELECT same_as FROM name WHERE id = {named}), {named}) AS who
        FROM stale CROSS JOIN member m ON m.paper = stale.paper
        CROSS JOIN head h ON h.kind = '{kind}' AND h.subject = m.id WHERE h.value IS NOT NULL"""


def _conflicts(kind: Kind, papers: str) -> tuple[str, str]:
    return (
        f"DELETE FROM conflict WHERE kind = '{kind}' AND paper IN stale",
        f"INSERT OR IGNORE INTO conflict SELECT '{kind}', paper FROM {papers}",
    )


def _stances(kind: Kind, named: str = "h.owner") -> tuple[str, str]:
    return (
        f"DELETE FROM stance WHERE kind = '{kind}' AND paper IN stale",
        f"""INSERT INTO stance SELECT paper, who, '{kind}', min(json_extract(value, '$'))
        FROM ({_standing(kind, named)}) GROUP BY paper, who""",
    )


_NOTE_INDEXES = ("note_stems", "note_words")
_STALE_NOTES = "FROM note WHERE paper IN stale"

# One verdict that was given with different remarks is no conflict: it keeps all the remarks.
_STATEMENTS: dict[str, tuple[str, ...]] = {
    Kind.TAGGING: (
        "DELETE FROM tagging WHERE paper IN stale",
        f"""INSERT OR IGNORE INTO tagging
        SELECT paper, coalesce((SELECT same_as FROM name WHERE id = key), key), who
        FROM ({_standing(Kind.TAGGING)})""",
    ),
    Kind.NOTE: (
        *(f"DELETE FROM {index} WHERE rowid IN (SELECT n {_STALE_NOTES})" for index in _NOTE_INDEXES),
        f"DELETE {_STALE_NOTES}",
        f"""INSERT INTO note SELECT min(fact), paper, who, json_extract(value, '$'), key != ''
        FROM ({_standing(Kind.NOTE)}) WHERE key IN ('', '{PRIVATE}') GROUP BY paper, who, key, value""",
        *(f"INSERT INTO {index} (rowid, text) SELECT n, searchable(text) {_STALE_NOTES}" for index in _NOTE_INDEXES),
        *_conflicts(Kind.NOTE, "note WHERE paper IN stale GROUP BY paper, reviewer, private HAVING count(*) > 1"),
    ),
    Kind.RATING: (
        "DELETE FROM rating WHERE paper IN stale",
        f"""INSERT INTO rating
        SELECT paper, key, who, point, coalesce(group_concat(comment, '; '), ''), max(time),
            count(*) OVER (PARTITION BY paper, key, who) > 1
        FROM (SELECT paper, s.key, who, json_extract(s.value, '$.value') AS point,
                json_extract(s.value, '$.comment') AS comment, max(c.time) AS time
            FROM ({_standing(Kind.RATING)}) s CROSS JOIN fact f ON f.n = s.fact CROSS JOIN change c ON c.n = f.change
            GROUP BY paper, s.key, who, point, comment)
        GROUP BY paper, key, who, point""",
        *_conflicts(Kind.RATING, "rating WHERE paper IN stale AND conflict"),
    ),
    Kind.DECISION: (
        "DELETE FROM decision WHERE paper IN stale",
        f"""INSERT INTO decision
        SELECT paper, key, word, reasons, conflict,
            NOT conflict AND row_number() OVER (PARTITION BY paper ORDER BY conflict, rank DESC, key) = 1
        FROM (SELECT paper, key, word, coalesce(group_concat(reason, '; '), '') AS reasons,
                count(*) OVER (PARTITION BY paper, key) > 1 AS conflict,
                (SELECT rank FROM name WHERE id = key) AS rank
            FROM (SELECT paper, key, json_extract(value, '$.value') AS word, json_extract(value, '$.reason') AS reason
                FROM ({_standing(Kind.DECISION)}) GROUP BY paper, key, word, reason)
            GROUP BY paper, key, word)""",
        *_conflicts(Kind.DECISION, "decision WHERE paper IN stale AND conflict"),
    ),
    Kind.MEMBERSHIP: (
        "DELETE FROM membership WHERE paper IN stale",
        f"INSERT OR IGNORE INTO membership SELECT paper, key FROM ({_standing(Kind.MEMBERSHIP)})",
    ),
    Kind.BID: _stances(Kind.BID),
    Kind.DECLINE: _stances(Kind.DECLINE),
    Kind.INTEREST: _stances(Kind.INTEREST, "h.key"),
    # An assignment has no owner. Its key is the round's id, a space, and the reviewer's id.
    Kind.ASSIGNMENT: (
        "DELETE FROM assignment WHERE paper IN stale",
        f"""INSERT INTO assignment SELECT paper, substr(key, 1, instr(key, ' ') - 1), who, max(value = '"{PINNED}"')
        FROM ({_standing(Kind.ASSIGNMENT, "substr(h.key, instr(h.key, ' ') + 1)")}) a WHERE NOT EXISTS (
            SELECT 1 FROM stance s WHERE s.paper = a.paper AND s.reviewer = a.who AND s.kind = 'interest')
        AND (paper, substr(key, 1, instr(key, ' ') - 1), who) NOT IN (
            SELECT paper, key, who FROM ({_standing(Kind.DECLINE)}))
        GROUP BY 1, 2, 3""",
    ),
    Kind.SKIP: (
        "DELETE FROM skip WHERE paper IN stale",
        f"""INSERT INTO skip SELECT paper, key, who, max(json_extract(value, '$'))
        FROM ({_standing(Kind.SKIP)}) GROUP BY paper, key, who""",
    ),
}
KINDS = frozenset(_STATEMENTS)


def refresh_annotations(sql: Sql, kinds: Iterable[str]) -> None:
    """Derives the tables of these kinds for the papers in `stale`."""
    changed = set(kinds)
    if changed & {Kind.DECLINE, Kind.INTEREST}:
        changed.add(Kind.ASSIGNMENT)
    for kind, statements in _STATEMENTS.items():
        for statement in statements if kind in changed else ():
            sql.run(statement)
