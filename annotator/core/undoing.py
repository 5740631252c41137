"""What undoing a change does to one slot that has had other facts since, or beside it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PastValue:
    """One fact of the slot. It `restores` if it was written by an undo. A redo is its author's deed once more."""

    change: int
    is_yours: bool
    restores: bool
    value: str | None
    replaces: Sequence[int]


@dataclass(frozen=True, slots=True)
class Reversal:
    """The values to write, and the facts that they replace. Unless it `is_whole`, the change's value still shows."""

    values: Collection[str | None] = ()
    replaced: Collection[int] = ()
    is_whole: bool = False


def reversal(facts: Mapping[int, PastValue], change: int) -> Reversal:
    """Values are compared and not facts, so a value that was changed and changed back can still be undone.

    But what somebody else did stays, even if it is the same thing.
    """
    own = {number for number, fact in facts.items() if fact.change == change}
    heads = facts.keys() - {old for fact in facts.values() for old in fact.replaces}
    written = {facts[number].value for number in own}
    earlier = {facts[old].value for number in own for old in facts[number].replaces} or {None}
    standing = {facts[number].value for number in heads} - {None}
    if standing != written - {None}:
        # Redoing what was withdrawn from beside a colleague's equal value puts it there again.
        rejoins = written == {None} and own <= heads and standing == earlier - {None}
        return Reversal(earlier, own, is_whole=True) if rejoins else Reversal()
    behind = _deeds_behind(facts)
    deeds = {deed for number in own for deed in behind[number]}
    alike = {number for number in heads if facts[number].value in written}
    theirs = {head for head in alike if any(not facts[deed].is_yours for deed in behind[head] - deeds)}
    if not theirs:
        return Reversal(earlier, alike, is_whole=True)
    return Reversal([None], alike - theirs) if alike - theirs else Reversal()


def _deeds_behind(facts: Mapping[int, PastValue]) -> dict[int, set[int]]:
    """For each fact, those by which people gave its value: itself, or what stood before the deed that it undid."""
    behind: dict[int, set[int]] = defaultdict(set)
    for number, fact in sorted(facts.items()):  # a fact comes after those that it replaces
        if not fact.restores:
            behind[number] = {number}
            continue
        undone = {deed for old in fact.replaces for deed in behind[old]}
        earlier = {deed for own in undone for old in facts[own].replaces for deed in behind[old]}
        behind[number] = {deed for deed in earlier if facts[deed].value == fact.value}
    return behind
