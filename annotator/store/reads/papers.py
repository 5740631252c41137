"""Loads papers, with the same few queries for one or a thousand."""

import json
from collections import defaultdict
from collections.abc import Sequence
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
    parts: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    parameters = {"papers": array(row[1] for row in rows), **view.parameters}
    for name, statement in _LISTS.items():
        for part in sql.rows(statement, **parameters):
            parts[part[0]][name].append(part)
    return {row[0]: _paper(view, row[1:], parts[row[1]]) for row in rows}


def _paper(view: Viewpoint, row: Sequence[Any], parts: dict[str, list[Any]]) -> Paper:
    number, id_, state, heading, text, *fields = row
    final = next((part for part in parts["decisions"] if part.final), None)
    here = next((part for part in parts["decisions"] if part.round == view.round.id and not part.conflict), None)
    record, is_masked = records.from_row(fields), view.settings.hides_authors  # own columns may name authors too
    return Paper(
        number=number,
        id=id_,
        heading=heading,
        text=text,
        fields=replace(record, authors=()) if is_masked else record,
        trashed=state == State.TRASH,
        sightings=tuple(
            Sighting(record, source, source_heading, source_id, position, {} if is_masked else dict(json.loads(extra)))
            for _, record, source, source_heading, source_id, position, extra in parts["sightings"]
        ),
        tags=tuple(part[1] for part in parts["tags"]),
        notes=tuple(Note(who, note, bool(yours), bool(private)) for _, who, note, yours, private in parts["notes"]),
        ratings=tuple(_rating(view, part) for part in parts["ratings"]),
        assignments=tuple(
            Assignment(who, round_, bool(current), bool(done)) for _, who, round_, current, done in parts["assignments"]
        ),
        decision=Decision(final.value) if final else None,
        reason=final.reason if final else "",
        conflicts=tuple(part[1] for part in parts["conflicts"]),
        round_decision=Decision(here.value) if here else None,
        round_reason=here.reason if here else "",
        your_bid=next((part.value for part in parts["stances"] if part.kind == Kind.BID), 0),
        declined=tuple(part.name for part in parts["stances"] if part.kind == Kind.DECLINE),
        interested=tuple(part.name for part in parts["stances"] if part.kind == Kind.INTEREST),
        discussed=bool(parts["discussed"]),
    )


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
