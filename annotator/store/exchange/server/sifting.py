"""Parts the rows of a server that can be merged from those that cannot.

A policy says in which slots somebody may write, and not what. A file with a bad row is refused whole. A server's rows
stay for good and are everybody's, so there a bad one is set aside by each copy, and the rest is taken.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from annotator.core.verdicts import Scale
from annotator.store import lent
from annotator.store.exchange import merging, policy, selecting, validating
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.server.facts import Row
from annotator.store.kinds.round import ROUND
from annotator.store.reads import rounds

_DAMAGED = "is damaged"
_UNFIT = "has a value that cannot be read or given"
_WITHOUT_HISTORY = "replaces something that is not in its slot"


class SetAside(NamedTuple):
    """`fault` continues a sentence that starts with the row."""

    row: Row
    fault: str


def sift(connection: Connection, bundle: Bundle, rows: Sequence[Row], *, doubted: Collection[str]) -> list[SetAside]:
    """Gives a bundle the sound rows, each after all that it replaces, and returns the others.

    A rating from one of the `doubted` logins must also be one that could be given, as in a reviewer's file.
    """
    sound, set_aside = {}, []
    is_sound_change: dict[tuple[str, ...], bool] = {}
    for row in rows:
        if (change := tuple(row.change)) not in is_sound_change:
            is_sound_change[change] = validating.is_change(row.change)
        is_forged = bool(row.login) and lent.is_lent_id(row.fact.id)
        if is_sound_change[change] and validating.is_fact_row(row.fact) and not is_forged:
            sound[row.fact.id] = row
        else:
            set_aside.append(SetAside(row, _DAMAGED))
    # What this copy has is not judged again, and stands in for a history that a restored server has lost.
    known = selecting.slots_with(
        connection, {id_ for row in sound.values() for id_ in (row.fact.id, *row.fact.replaces)}
    )
    for own in known.facts:
        if (again := sound.pop(own.id, None)) and (again.fact.slot, again.fact.value) != (own.slot, own.value):
            set_aside.append(SetAside(again, _DAMAGED))
    ordered = _in_order([row.fact for row in sound.values()], known.facts)
    placed = {own.id for own in ordered}
    set_aside += [SetAside(row, _WITHOUT_HISTORY) for id_, row in sound.items() if id_ not in placed]
    scales = rounds.past_scales(connection)
    for own in ordered:
        if (own.kind, own.key) == (ROUND.name, "scale") and own.value and validating.fits_its_kind(own):
            scales.setdefault(own.subject, set()).add(Scale.parse(json.loads(own.value)))

    def fits(own: Fact) -> bool:
        return validating.fits_its_kind(own) and (
            sound[own.id].login not in doubted or policy.could_be_given(own, scales)
        )

    fit, unfit = merging.without_unfit(ordered, fits)
    changes = {own.change: sound[own.id].change for own in fit} | {change[0]: change for change in known.changes}
    bundle.facts, bundle.changes = [*known.facts, *fit], list(changes.values())
    return set_aside + [SetAside(sound[own.id], _UNFIT) for own in unfit]


def _in_order(facts: list[Fact], known: Iterable[Fact]) -> list[Fact]:
    """Those whose whole history is there. They come in order, except where a restored server was filled up again."""
    slots, ordered = {own.id: own.slot for own in known}, []
    while True:
        waiting = []
        for own in facts:
            slot = own.slot
            if all(slots.get(old) == slot for old in own.replaces):
                slots[own.id] = slot
                ordered.append(own)
            else:
                waiting.append(own)
        if len(waiting) == len(facts):
            return ordered
        facts = waiting
