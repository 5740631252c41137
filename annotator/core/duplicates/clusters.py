"""Groups records into papers by their links, with the same result in every copy."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    """Two records are the same paper, or must not be joined."""

    a: str
    b: str
    same: bool
    by_person: bool
    score: float = 1


def clusters(records: Iterable[str], links: Iterable[Link]) -> list[set[str]]:
    """Applies a person's links, then the automatic ones from the surest down.

    Nothing joins across a person's "different", and no automatic link across an automatic veto.
    """
    groups = {record: {record} for record in records}
    apart: dict[str, list[tuple[str, bool]]] = {}
    joins = []
    for link in links:
        if link.same:
            joins.append(link)
        else:
            apart.setdefault(link.a, []).append((link.b, link.by_person))
            apart.setdefault(link.b, []).append((link.a, link.by_person))
    for link in sorted(joins, key=lambda link: (not link.by_person, -link.score, link.a, link.b)):
        small, large = sorted((groups[link.a], groups[link.b]), key=len)
        vetoes = (veto for record in small for veto in apart.get(record, ()))
        if small is large or any(other in large and (firm or not link.by_person) for other, firm in vetoes):
            continue
        large |= small
        groups.update(dict.fromkeys(small, large))
    return list({id(group): group for group in groups.values()}.values())
