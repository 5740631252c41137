"""Turns each field of the query language into SQL."""

from collections.abc import Callable

from annotator.core.ids import fold_name
from annotator.core.query import Field, Interval, Text
from annotator.store.derived.papers import SIGHTINGS
from annotator.store.derived.tables import State
from annotator.store.reads import text_search, visible
from annotator.store.reads.pairs import questions
from annotator.store.reads.selection import Select, like

RATINGS = f"FROM {visible.RATING} WHERE round = :round AND NOT conflict"
YOUR_RATINGS = "FROM rating WHERE round = :round AND NOT conflict AND reviewer = :you"
DECIDED = "SELECT paper FROM decision WHERE final"
DECIDED_HERE = "SELECT paper FROM decision WHERE round = :round AND NOT conflict"
IN_ROUND = "(:whole OR {} IN (SELECT paper FROM membership WHERE round = :round))"
UNREAD = "SELECT n FROM paper WHERE n NOT IN (SELECT paper FROM {} UNION SELECT paper FROM decision)"
BARRED = "SELECT paper, reviewer FROM stance WHERE kind != 'bid'"


STATES = {
    "rated": f"SELECT paper {YOUR_RATINGS}",
    "unrated": f"SELECT n FROM paper WHERE n NOT IN (SELECT paper {YOUR_RATINGS})",
    "disputed": f"""SELECT paper {RATINGS} AND paper NOT IN ({DECIDED_HERE}) AND {IN_ROUND.format("paper")}
        GROUP BY paper HAVING max(value) - min(value) >= :gap""",
    "undecided": f"SELECT n FROM paper WHERE n NOT IN ({DECIDED})",
    "unread": UNREAD.format(visible.RATING),
    "discussed": """SELECT m.paper FROM head h CROSS JOIN member m ON m.id = h.subject
        WHERE h.kind = 'meeting' AND h.key = 'discussed' AND h.value IS NOT NULL""",
    "untagged": f"SELECT n FROM paper WHERE n NOT IN (SELECT paper FROM {visible.TAGGING})",
    "noted": f"SELECT paper FROM {visible.NOTE}",
    "shared": f"SELECT paper {RATINGS} GROUP BY paper HAVING count(*) > 1",
    "split": f"SELECT paper {RATINGS} GROUP BY paper HAVING max(value) > min(value)",
    "declined": "SELECT paper FROM stance WHERE kind = 'decline' AND reviewer = :you",
    "untitled": "SELECT n FROM paper_text WHERE title = ''",
    "merged": "SELECT n FROM paper WHERE sightings > 1",
    "duplicate": f"WITH pair AS ({questions()}) SELECT a FROM pair UNION SELECT b FROM pair",
    "conflict": f"SELECT paper FROM {visible.CONFLICT}",
    "trashed": f"SELECT n FROM paper WHERE state = {State.TRASH}",
}
_NAMED = "(SELECT same_as FROM name WHERE kind = :kind AND folded LIKE :name ESCAPE '\\')"


def selects(field: Field) -> list[Select]:
    """Together these select the papers that the field matches."""
    if isinstance(field.value, Interval):
        return [Select(_NUMBERS[field.name], {"low": field.value.low, "high": field.value.high})]
    return _TEXTS[field.name](field.value)


def by_id(value: Text) -> list[Select]:
    """Any record's id finds its paper, and so does the start of one."""
    return [Select("SELECT paper FROM member WHERE id >= :id AND id < :id || '~'", {"id": value.text.lower()})]


def _name(kind: str, value: Text) -> dict[str, str]:
    return {"kind": kind, "name": like(fold_name(value.text)) + ("%" if value.prefix else "")}


def _within(value: Text) -> dict[str, str]:
    return {"pattern": f"%{like(value.text)}%", "text": value.text}


def _source(value: Text) -> list[Select]:
    """The sources of exactly this name if there are any, else those whose name has the text."""
    statement = f"""SELECT m.paper FROM sighting seen CROSS JOIN member m ON m.record = seen.record {SIGHTINGS}
        WHERE s.source = seen.source AND seen.source IN (
            SELECT source FROM source_state WHERE name = :text OR (
                name LIKE :pattern ESCAPE '\\' AND :text NOT IN (SELECT name FROM source_state)))"""
    return [Select(statement, _within(value))]


def _round(value: Text) -> list[Select]:
    statement = f"""SELECT paper FROM membership WHERE round IN {_NAMED} UNION ALL SELECT n FROM paper WHERE EXISTS (
        SELECT 1 FROM {_NAMED} r WHERE NOT EXISTS (
            SELECT 1 FROM head WHERE kind = 'round' AND subject = r.same_as
            AND key = 'limited' AND value IS NOT NULL))"""
    return [Select(statement, _name("round", value))]


def _decision(value: Text) -> list[Select]:
    if value.text == "none":
        return [Select(STATES["undecided"])]
    return [Select(f"{DECIDED} AND value = :decision", {"decision": value.text})]


_NUMBERS = {
    "year": "SELECT n FROM paper_text WHERE year BETWEEN :low AND :high",
    "rating": f"SELECT paper {YOUR_RATINGS} AND value BETWEEN :low AND :high",
    "rated": f"SELECT paper {RATINGS} AND value BETWEEN :low AND :high",
    "bid": "SELECT paper FROM stance WHERE kind = 'bid' AND reviewer = :you AND value BETWEEN :low AND :high",
    "mean": f"SELECT paper {RATINGS} GROUP BY paper HAVING avg(value) BETWEEN :low AND :high",
}
_TEXTS: dict[str, Callable[[Text], list[Select]]] = {
    "id": by_id,
    "tag": lambda value: [Select(f"SELECT paper FROM {visible.TAGGING} WHERE tag IN {_NAMED}", _name("tag", value))],
    "note": lambda value: text_search.selects(value, text_search.NOTES),
    "title": lambda value: text_search.selects(value, text_search.TITLES),
    "author": lambda value: text_search.selects(value, text_search.AUTHORS),
    "venue": lambda value: [Select("SELECT n FROM paper_text WHERE venue LIKE :pattern ESCAPE '\\'", _within(value))],
    "source": _source,
    "assigned": lambda value: [
        Select(f"SELECT paper FROM assignment WHERE round = :round AND reviewer IN {_NAMED}", _name("reviewer", value))
    ],
    "by": lambda value: [Select(f"SELECT paper {RATINGS} AND reviewer IN {_NAMED}", _name("reviewer", value))],
    "round": _round,
    "reason": lambda value: [Select(f"{DECIDED} AND reason = :text COLLATE NOCASE", {"text": value.text})],
    "decision": _decision,
    "is": lambda value: [Select(STATES[value.text])],
}
