"""Turns each field of the query language into SQL."""

from collections.abc import Callable

from annotator.core.ids import fold_name
from annotator.core.query import Field, Interval, Text
from annotator.store.derived.papers import SIGHTINGS
from annotator.store.derived.tables import State
from annotator.store.reads import text_search
from annotator.store.reads.pairs import questions
from annotator.store.reads.selection import Select, like

RATINGS = "FROM rating WHERE round = :round AND NOT conflict"
YOUR_RATINGS = f"{RATINGS} AND reviewer = :you"
DECIDED = "SELECT paper FROM decision WHERE final"


STATES = {
    "rated": f"SELECT paper {YOUR_RATINGS}",
    "unrated": f"SELECT n FROM paper WHERE n NOT IN (SELECT paper {YOUR_RATINGS})",
    "disputed": f"""SELECT paper {RATINGS} AND paper NOT IN ({DECIDED})
        GROUP BY paper HAVING max(value) - min(value) >= :gap""",
    "undecided": f"SELECT n FROM paper WHERE n NOT IN ({DECIDED})",
    "untagged": "SELECT n FROM paper WHERE n NOT IN (SELECT paper FROM tagging)",
    "noted": "SELECT paper FROM note",
    "untitled": "SELECT n FROM paper_text WHERE title = ''",
    "merged": "SELECT n FROM paper WHERE sightings > 1",
    "duplicate": f"WITH pair AS ({questions()}) SELECT a FROM pair UNION SELECT b FROM pair",
    "conflict": "SELECT paper FROM conflict",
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


def _decision(value: Text) -> list[Select]:
    if value.text == "none":
        return [Select(STATES["undecided"])]
    return [Select(f"{DECIDED} AND value = :decision", {"decision": value.text})]


_NUMBERS = {
    "year": "SELECT n FROM paper_text WHERE year BETWEEN :low AND :high",
    "rating": f"SELECT paper {YOUR_RATINGS} AND value BETWEEN :low AND :high",
    "mean": f"SELECT paper {RATINGS} GROUP BY paper HAVING avg(value) BETWEEN :low AND :high",
}
_TEXTS: dict[str, Callable[[Text], list[Select]]] = {
    "id": by_id,
    "tag": lambda value: [Select(f"SELECT paper FROM tagging WHERE tag IN {_NAMED}", _name("tag", value))],
    "note": lambda value: text_search.selects(value, text_search.NOTES),
    "title": lambda value: text_search.selects(value, text_search.TITLES),
    "author": lambda value: text_search.selects(value, text_search.AUTHORS),
    "venue": lambda value: [Select("SELECT n FROM paper_text WHERE venue LIKE :pattern ESCAPE '\\'", _within(value))],
    "source": _source,
    "assigned": lambda value: [
        Select(f"SELECT paper FROM assignment WHERE round = :round AND reviewer IN {_NAMED}", _name("reviewer", value))
    ],
    "decision": _decision,
    "is": lambda value: [Select(STATES[value.text])],
}
