"""Keeps a merge from moving ratings of version 0.1.0, which do not name their scale, onto another."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, select

from annotator.store.exchange.bundle import Bundle, Fact, standing
from annotator.store.exchange.validating import fits_its_kind
from annotator.store.expressions import among, json_part
from annotator.store.facts import Change
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.round import ROUND
from annotator.store.reads import rounds
from annotator.store.tables.derived import head


class ScaleKeeper:
    """Such a rating is on the scale that its round had in the copy that it comes from."""

    def __init__(self, connection: Connection, base: int) -> None:
        """`base` is the number of the last fact from before the merge."""
        self._connection = connection
        self._base = base
        self._scales_here = rounds.scales(connection)
        self._scales_there: dict[int, str] = {}
        self._met = set(self._scales_here.items())

    def note(self, bundle: Bundle, taken: Mapping[int, Fact]) -> None:
        settings = standing([fact for fact in bundle.facts if fact.kind == ROUND.name and fact.key == "scale"])
        stored = sorted((fact.subject, fact.value) for fact in settings if fact.value and fits_its_kind(fact))
        scales = {round_id: json.loads(scale) for round_id, scale in stored}
        self._met.update(scales.items())
        self._scales_there |= {n: scales[own.key] for n, own in taken.items() if own.key in scales}

    def restate(self, author: str) -> None:
        """Once the derived tables have followed, writes the scale into each rating that would be misread."""
        scales = rounds.scales(self._connection)
        changed = {round_id for round_id, scale in self._met if scales.get(round_id) != scale}
        if not changed:
            return
        unnamed = select(head).where(
            RATING.is_kind_of(head),
            among(head.c.key, changed),
            head.c.value.is_not(None),
            json_part(head.c.value, "scale").is_(None),
        )
        change = Change(self._connection, [author])
        for row in self._connection.execute(unnamed).all():
            scale = self._scales_there.get(row.fact) if row.fact > self._base else self._scales_here.get(row.key)
            if scale not in (None, scales.get(row.key)):
                value = json.loads(row.value) | {"scale": scale}
                change.replace(RATING, row.subject, row.key, row.owner, value, seen=[row.fact])
        change.record("Kept ratings on the scale that they were given on")
