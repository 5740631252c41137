"""Loads papers, with the same few queries for one or a thousand."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from annotator.core.papers import Assignment, Note, Paper, Rating, Sighting
from annotator.core.records import FIELDS
from annotator.core.verdicts import Decision
from annotator.store import records
from annotator.store.derived.papers import SIGHTINGS
from annotator.store.derived.tables import State
from annotator.store.kinds import Kind
from annotator.store.reads import visible
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array

_FIELDS = ", ".join("coalesce(t.abstract, t.text)" if name == "abstract" else f"t.{name}" for name in FIELDS)
_WANTED = "(SELECT value FROM json_each(:papers))"
_NAMES = "JOIN name who ON who.id = x.reviewer JOIN name round ON round.id = x.round"
# Each list is in an order that is the same in every copy.
_LISTS = {
    "sightings": f"""SELECT m.paper, m.id, st.name, source.heading, s.source_id, s.position, s.extra
        FROM member m {SIGHTINGS} CROSS JOIN source ON source.n = s.source
        WHERE m.paper IN {_WANTED} ORDER BY st.rank, s.position, source.id""",
    "tags": f"""SELECT DISTINCT x.paper, tag.name FROM {visible.TAGGING} x JOIN name tag ON tag.id = x.tag
        WHERE x.paper IN {_WANTED} ORDER BY tag.name""",
    "notes": f"""SELECT x.paper, who.name, x.text, x.reviewer = :you, x.private FROM {visible.NOTE} x
        JOIN name who ON who.id = x.reviewer WHERE x.paper IN {_WANTED} ORDER BY who.folded, x.private, x.text""",
    "ratings": f"""SELECT x.*, who.name AS who, round.name AS round_name FROM {visible.RATING} x {_NAMES}
        WHERE x.paper IN {_WANTED} ORDER BY round.rank, round.id, who.folded, x.value""",
    "assignments": f"""SELECT x.paper, who.name, round.name, x.round = :round, EXISTS (
            SELECT 1 FROM rating r WHERE (r.paper, r.round, r.reviewer, r.conflict) = (x.paper, x.round, x.reviewer, 0))
        FROM assignment x {_NAMES} WHERE x.paper IN {_WANTED} ORDER BY round.rank, round.id, who.folded""",
    "decisions": f"SELECT * FROM decision WHERE paper IN {_WANTED} ORDER BY value",
    "stances": f"""SELECT x.paper, x.kind, who.name, x.reviewer = :you AS yours, x.value FROM stance x
        JOIN name who ON who.id = x.reviewer WHERE x.paper IN {_WANTED} AND (x.kind != 'bid' OR x.reviewer = :you)
        ORDER BY who.folded""",
    "discussed": f"""SELECT m.paper FROM member m CROSS JOIN head h ON h.kind = 'meeting' AND h.subject = m.id
        AND h.key = 'discussed' WHERE m.paper IN {_WANTED} AND h.value IS NOT NULL""",
    "conflicts": f"""SELECT paper, kind FROM {visible.CONFLICT}
        WHERE kind IN ('correction', 'decision', 'note', 'rating') AND paper IN {_WANTED} ORDER BY kind""",
}


def load(sql: Sql, view: Viewpoint, numbers: Sequence[int]) -> dict[int, Paper]:
    """The paper of each of these records, by record number. Numbers that no longer exist are left out."""
    rows = sql.rows(
        f"""SELECT m.record, p.n, p.id, p.state, t.heading, t.text, {_FIELDS} FROM member m
        CROSS JOIN paper p ON p.n = m.paper CROSS JOIN paper_text t ON t.n = p.n WHERE m.record IN {_WANTED}""",
        papers=array(map(int, numbers)),
    )
    parts: dict[int, dict[str, list[Any]]] = defaultdict(dict)
    parameters = {"papers": array(row[1] for row in rows), **view.parameters}
    for name, statement in _LISTS.items():
        for part in sql.rows(statement, **parameters):
            parts[part[0]].setdefault(name, []).append(part)
    return {row[0]: _paper(view, row[1:], parts[row[1]]) for row in rows}


def _paper(view: Viewpoint, row: Sequence[Any], parts: dict[str, list[Any]]) -> Paper:
    """Most papers have few of the parts, and an export builds them all, so only those that are there are looked at."""
    number, id_, state, heading, text, *fields = row
    record, given = records.from_row(fields), dict[str, Any]()
    for name, own in parts.items():
        given |= _READERS[name](view, own)
    record = replace(record, authors=()) if view.settings.hides_authors else record
    return Paper(number, id_, heading, text, record, state == State.TRASH, **given)


def _sightings(view: Viewpoint, rows: list[Any]) -> dict[str, Any]:
    is_masked = view.settings.hides_authors  # own columns may name authors too
    found = [
        Sighting(
            row[1],
            row[2],
            row[3],
            row[4],
            row[5],
            {} if is_masked or row.extra == "[]" else dict(json.loads(row.extra)),
        )
        for row in rows
    ]
    return {"sightings": tuple(found)}


def _decisions(view: Viewpoint, rows: list[Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for row in rows:
        if row.final:
            given |= {"decision": Decision(row.value), "reason": row.reason}
        if row.round == view.round.id and not row.conflict:
            given |= {"round_decision": Decision(row.value), "round_reason": row.reason}
    return given


def _stances(view: Viewpoint, rows: list[Any]) -> dict[str, Any]:
    return {
        "your_bid": next((row.value for row in rows if row.kind == Kind.BID), 0),
        "declined": tuple(row.name for row in rows if row.kind == Kind.DECLINE),
        "conflicts_of_interest": tuple(row.name for row in rows if row.kind == Kind.INTEREST),
    }


def _rating(view: Viewpoint, row: Any) -> Rating:
    return Rating(
        reviewer=row.who,
        round=row.round_name,
        value=view.scale_of(row.round).spell(row.value),
        point=row.value,
        comment=row.comment,
        time=row.time,
        yours=row.reviewer == view.you.id,
        current=row.round == view.round.id,
        conflict=bool(row.conflict),
    )


# From the rows of each of `_LISTS` to fields of a Paper.
_READERS: dict[str, Callable[[Viewpoint, list[Any]], dict[str, Any]]] = {
    "sightings": _sightings,
    "decisions": _decisions,
    "stances": _stances,
    "tags": lambda _, rows: {"tags": tuple([row[1] for row in rows])},
    "notes": lambda _, rows: {"notes": tuple([Note(row[1], row[2], bool(row[3]), bool(row[4])) for row in rows])},
    "ratings": lambda view, rows: {"ratings": tuple([_rating(view, row) for row in rows])},
    "assignments": lambda _, rows: {
        "assignments": tuple([Assignment(r[1], r[2], bool(r[3]), bool(r[4])) for r in rows])
    },
    "discussed": lambda _, rows: {"discussed": True},
    "conflicts": lambda _, rows: {"conflicts": tuple([row[1] for row in rows])},
}
