"""Blinding: the one filter through which anybody's ratings, tags and notes are read.

Each name here stands in SQL for the table of that name, without what `:you` may not see.
"""

_BLIND_ROUNDS = "(SELECT value FROM json_each(:blind_rounds))"


def is_open(paper: str, round_: str = "''") -> str:
    """The condition under which other people's work on a paper shows."""
    return f"""(NOT :blind OR (NOT :all_blind AND {round_} NOT IN {_BLIND_ROUNDS}
        AND NOT EXISTS (SELECT 1 FROM membership b WHERE b.paper = {paper} AND b.round IN {_BLIND_ROUNDS})))"""


def _filtered(table: str, round_: str = "''") -> str:
    return f"(SELECT * FROM {table} v WHERE {is_open('v.paper', round_)} OR v.reviewer = :you)"


RATING = _filtered("rating", "v.round")
TAGGING = _filtered("tagging")
NOTE = f"(SELECT * FROM {_filtered('note')} WHERE NOT private OR reviewer = :you)"
CONFLICT = f"""(SELECT * FROM conflict c WHERE CASE kind
    WHEN 'rating' THEN EXISTS (SELECT 1 FROM {RATING} WHERE paper = c.paper AND conflict)
    WHEN 'note' THEN EXISTS (SELECT 1 FROM {NOTE} WHERE paper = c.paper GROUP BY reviewer, private
        HAVING count(*) > 1)
    ELSE 1 END)"""
# That a paper has been rated is progress, which stays visible.
FINISHED = "SELECT paper, reviewer FROM rating WHERE round = :round AND NOT conflict"
