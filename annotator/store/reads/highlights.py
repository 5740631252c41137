"""Reads highlights, as far as blinding lets them be seen."""

import json
from collections.abc import Iterator

from annotator.core.anchors import Anchor
from annotator.core.notes.highlights import COLOURS, Highlight
from annotator.store.derived.tables import State
from annotator.store.reads import names
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.reads.visible import is_open
from annotator.store.sql import Sql, array

_YOURS = "h.owner IN (SELECT value FROM json_each(:ids))"


def yours(sql: Sql, view: Viewpoint, number: int) -> list[Highlight]:
    """Oldest first. One that was changed in two copies is shown in both forms."""
    stored = sql.column(
        f"""SELECT h.value FROM member m CROSS JOIN head h ON h.kind = 'highlight' AND h.subject = m.id
        WHERE m.paper = (SELECT paper FROM member WHERE record = :number) AND h.value IS NOT NULL AND +{_YOURS}
        GROUP BY h.value ORDER BY min(h.fact)""",
        number=number,
        ids=array(view.you.ids),
    )
    return [_highlight(sql, value) for value in stored]


def visible(sql: Sql, view: Viewpoint) -> Iterator[tuple[int, str, bool, Highlight]]:
    """Of the whole library: the paper, who marked it, whether that is you, and the highlight."""
    for paper, name, is_yours, value in sql.rows(
        f"""SELECT m.paper, who.name, {_YOURS}, h.value FROM head h CROSS JOIN member m ON m.id = h.subject
        CROSS JOIN paper p ON p.n = m.paper AND p.state = {State.LIBRARY} CROSS JOIN name who ON who.id = h.owner
        WHERE h.kind = 'highlight' AND h.value IS NOT NULL AND ({_YOURS} OR {is_open("m.paper")})
        GROUP BY 1, 2, 4 ORDER BY min(h.fact)""",
        ids=array(view.you.ids),
        **view.parameters,
    ):
        yield paper, name, bool(is_yours), _highlight(sql, value)


def _highlight(sql: Sql, stored: str) -> Highlight:
    value = json.loads(stored)
    tags = (names.by_id(sql, id_) for id_ in value.get("tags", ()))
    return Highlight(
        Anchor(value["quote"], value["before"], value["after"]),
        value["colour"] if value.get("colour") in COLOURS else COLOURS[0],
        value.get("comment", ""),
        tuple(dict.fromkeys(tag.name for tag in tags if tag and tag.listed)),
        bool(value.get("decides")),
    )
