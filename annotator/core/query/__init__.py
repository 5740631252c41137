"""The query language: text in, a tree of small values out."""

from annotator.core.query.parser import Mode, field_query, parse
from annotator.core.query.tree import And, Field, Interval, Node, Not, Or, Text, leaves, wanted_texts

__all__ = [
    "And",
    "Field",
    "Interval",
    "Mode",
    "Node",
    "Not",
    "Or",
    "Text",
    "field_query",
    "leaves",
    "parse",
    "wanted_texts",
]
