"""Groups records into papers by their links, with the same result in every copy."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    """Two records are the same paper, or were declared different."""

    a: str
    b: str
    same: bool
    by_person: bool


def clusters(records: Iterable[str], links: Iterable[Link]) -> list[set[str]]:
    """Applies a person's links before the automatic ones, and never joins across a "different"."""
    groups = {record: {record} for record in records}
    apart: dict[str, set[str]] = {}
    joins = []
    for link in links:
        if link.same:
            joins.append(link)
        else:
            apart.setdefault(link.a, set()).add(link.b)
            apart.setdefault(link.b, set()).add(link.a)
    for link in sorted(joins, key=lambda link: (not link.by_person, link.a, link.b)):
        small, large = sorted((groups[link.a], groups[link.b]), key=len)
        if small is large or any(not large.isdisjoint(apart.get(record, ())) for record in small):
            continue
        large |= small
        groups.update(dict.fromkeys(small, large))
    return list({id(group): group for group in groups.values()}.values())
