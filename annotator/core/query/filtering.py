"""Reads and rewrites the part of a query that filters by one field, so that a click and typing do the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.query import field_terms
from annotator.core.query.parser import field_query, parse
from annotator.core.query.scanning import written_terms
from annotator.core.query.tree import Field, Or


@dataclass(frozen=True, slots=True)
class Filtered:
    """A query taken apart: the `chosen` values of one field, any of which will do, and the `rest`."""

    field: FieldDefinition
    chosen: tuple[str, ...]
    rest: tuple[str, ...]

    def with_values(self, values: Sequence[str]) -> str:
        """The query with these values in place of the chosen ones."""
        word = field_terms.word_for(self.field)
        terms = [field_query(word, value) for value in values]
        own = [f"({' OR '.join(terms)})"] if len(terms) > 1 else terms
        return " ".join([*self.rest, *own])

    def with_range(self, low: str, high: str) -> str:
        """Either end may be empty."""
        if low and high:
            value = low if low == high else f"{low}..{high}"
        else:
            value = f">={low}" if low else high and f"<={high}"
        return " ".join([*self.rest, *[f"{field_terms.word_for(self.field)}:{value}"] * bool(value)])

    @property
    def range(self) -> tuple[str, str]:
        """The ends of the first chosen value, as `with_range` takes them."""
        value = self.chosen[0] if self.chosen else ""
        if value.startswith((">", "<")):
            bound = value.lstrip("<>=")
            return (bound, "") if value.startswith(">") else ("", bound)
        low, dots, high = value.partition("..")
        return (low, high) if dots else (value, value)


def take_apart(query: str, field: FieldDefinition, fields: Catalogue) -> Filtered:
    chosen, rest = [], []
    for part in _parts(query, fields) if query.strip() else ():
        if _only_asks_for(part, field, fields):
            chosen += [term.text for term in written_terms(part, fields)]
        else:
            rest.append(part)
    return Filtered(field, tuple(chosen), tuple(rest))


def _parts(query: str, fields: Catalogue) -> list[str]:
    """The terms and bracketed groups that must all match. A query with a loose OR is one group."""
    outline = query
    for term in written_terms(query, fields):
        outline = outline[: term.start] + "x" * (term.end - term.start) + outline[term.end :]
    parts, start, depth = [], 0, 0
    for sign in re.finditer(r"[()]|\s+|\Z", outline):
        depth = max(depth + {"(": 1, ")": -1}.get(sign[0], 0), 0)
        if not sign[0] or (sign[0].isspace() and not depth):
            parts.append(query[start : sign.start()] + ")" * depth)
            start = sign.end()
    parts = [part for part in parts if part not in ("", "AND")]
    return [f"({' '.join(parts)})"] if "OR" in parts else parts


def _only_asks_for(part: str, field: FieldDefinition, fields: Catalogue) -> bool:
    node = parse(part, fields=fields)
    name = field.key if field.origin is Origin.BUILT_IN else f"@{field.id}"
    alternatives = node.nodes if isinstance(node, Or) else (node,)
    return bool(alternatives) and all(isinstance(own, Field) and own.name == name for own in alternatives)
