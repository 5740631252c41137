"""What there is to learn from: the papers' texts, and the verdicts that the reader may see."""

import json
from collections.abc import Iterator, Sequence

from annotator.core.order import QueueChoice, QueueOrder
from annotator.core.verdicts import Decision
from annotator.store import facts
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import queue, visible
from annotator.store.reads.field_search import RATINGS, YOUR_RATINGS
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array

_BATCH = 2000
_DECIDED = {Decision.INCLUDE: 1.0, Decision.MAYBE: 0.0, Decision.EXCLUDE: -1.0}
# Other people's taste is not quite yours.
_OTHERS = 0.6


def library(sql: Sql) -> list[int]:
    ordered = f"SELECT n FROM paper WHERE state = {State.LIBRARY} ORDER BY position, id"
    papers: list[int] = json.loads(sql.value(f"SELECT json_group_array(n) FROM ({ordered})"))
    return papers


def texts(sql: Sql, papers: Sequence[int]) -> Iterator[tuple[str, str]]:
    """Each paper's title and text. A derived heading is no title."""
    for start in range(0, len(papers), _BATCH):
        rows = sql.rows(
            """SELECT CASE WHEN title != '' THEN heading ELSE '' END, coalesce(text, '') FROM json_each(:papers) j
            LEFT JOIN paper_text ON n = j.value ORDER BY j.key""",
            papers=array(papers[start : start + _BATCH]),
        )
        yield from ((title, text) for title, text in rows)


def queue_choice(sql: Sql, view: Viewpoint) -> QueueChoice:
    order, interest = (
        next((str(v) for you in view.you.ids for v in facts.values(sql, Kind.QUEUE, view.round.id, key, you)), "")
        for key in ("order", "interest")
    )
    return QueueChoice(QueueOrder(order) if order in tuple(QueueOrder) else QueueOrder.IMPORTED, interest)


def likings(sql: Sql, view: Viewpoint) -> dict[int, float]:
    """From -1 to 1, by paper: your rating, or else this round's decision, or else the others' mean.

    In a blind round there are only your ratings.
    """
    middle, half = (view.scale.low + view.scale.high) / 2, (view.scale.high - view.scale.low) / 2
    found: dict[int, float] = {}
    if not view.settings.blind:
        means = sql.rows(f"SELECT paper, avg(value) {RATINGS} AND reviewer != :you GROUP BY paper", **view.parameters)
        found = {paper: _OTHERS * (mean - middle) / half for paper, mean in means}
        decisions = f"""SELECT paper, value FROM decision
            WHERE round = :round AND NOT conflict AND {visible.is_open("decision.paper")}"""
        found |= {paper: _DECIDED[word] for paper, word in sql.rows(decisions, **view.parameters)}
    yours = sql.rows(f"SELECT paper, value {YOUR_RATINGS}", **view.parameters)
    return found | {paper: (value - middle) / half for paper, value in yours}


def rated_in_turn(sql: Sql, view: Viewpoint) -> list[int]:
    """Your points for the papers that you rated when the queue offered them, in that order."""
    return sql.column(
        f"""SELECT value FROM (SELECT m.paper, min(h.fact) AS turn FROM head h CROSS JOIN member m ON m.id = h.subject
            WHERE h.kind = '{Kind.TURN}' AND h.key = :round AND h.value IS NOT NULL
            AND h.owner IN (SELECT value FROM json_each(:ids)) GROUP BY m.paper)
        CROSS JOIN (SELECT paper, value {YOUR_RATINGS}) USING (paper) WHERE {queue.IN_LIBRARY} ORDER BY turn""",
        ids=array(view.you.ids),
        **view.parameters,
    )


def tags_of(sql: Sql, view: Viewpoint, papers: Sequence[int]) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for paper, name in sql.rows(
        f"""SELECT paper, name FROM {visible.TAGGING} JOIN name ON id = tag
        WHERE paper IN (SELECT value FROM json_each(:papers))""",
        papers=array(papers),
        **view.parameters,
    ):
        found.setdefault(paper, set()).add(name)
    return found


def tag_uses(sql: Sql, view: Viewpoint, enough: int) -> dict[str, int]:
    """For each tag that you can see in use, how often it is, counted no further than `enough`."""
    rows = sql.rows(
        f"""SELECT name, (SELECT count(*) FROM (SELECT 1 FROM {visible.TAGGING} WHERE tag = name.id LIMIT :enough))
        FROM name WHERE kind = 'tag' AND id = same_as""",
        enough=enough,
        **view.parameters,
    )
    return {name: uses for name, uses in rows if uses}
