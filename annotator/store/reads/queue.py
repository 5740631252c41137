"""What a reviewer is asked to rate, as SQL."""

from annotator.store.derived.tables import State
from annotator.store.reads.field_search import BARRED, DECIDED_HERE, IN_ROUND, STATES
from annotator.store.sql import Sql

IN_LIBRARY = f"(SELECT state FROM paper WHERE n = paper) = {State.LIBRARY}"
SKIPPED = "SELECT paper FROM skip WHERE round = :round AND reviewer = :you ORDER BY place, paper"
# In a round without assignments, these are not yours to rate.
SPARED = f"{DECIDED_HERE} UNION SELECT paper FROM ({BARRED}) WHERE reviewer = :you"
NOT_WAITING = f"""{SPARED} UNION {STATES["rated"]} UNION SELECT n FROM paper WHERE state = {State.TRASH}"""
_ASSIGNED = f"FROM assignment WHERE round = :round AND {IN_LIBRARY}"


def has_assignments(sql: Sql, round_id: str) -> bool:
    """A reviewer's own copy sees no one else's, so there it is enough that they once had some."""
    once = """SELECT 1 FROM local CROSS JOIN head h ON h.kind = 'assignment'
        WHERE local.key = 'for' AND h.key LIKE :round || ' %'"""
    return bool(sql.value(f"SELECT 1 {_ASSIGNED} UNION ALL {once} LIMIT 1", round=round_id))


def asked(sql: Sql, round_id: str) -> str:
    """Selects your papers, rated or not: those assigned to you, or if the round has no assignments the undecided."""
    if has_assignments(sql, round_id):
        return f"SELECT paper {_ASSIGNED} AND reviewer = :you"
    return f"""SELECT n AS paper FROM paper WHERE state = {State.LIBRARY} AND {IN_ROUND.format("n")}
        AND (n NOT IN ({SPARED}) OR n IN ({STATES["rated"]}))"""


def waiting(sql: Sql, round_id: str) -> str:
    """Selects those of your papers that you have not rated."""
    return f"SELECT paper FROM ({asked(sql, round_id)}) WHERE paper NOT IN ({STATES['rated']})"
