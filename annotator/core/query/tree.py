"""The nodes of a parsed query."""

import math
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Text:
    """A word or a phrase. It matches as stems, as a prefix of its last word, or either way.

    With `other_spellings`, it also matches where its words are written solid, or one of them in parts.
    """

    text: str
    stem: bool = True
    prefix: bool = False
    other_spellings: bool = True


# What a star alone stands for.
ANY_TEXT = Text("", stem=False, prefix=True)


@dataclass(frozen=True, slots=True)
class Interval:
    """The numbers from `low` to `high`, both included."""

    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True, slots=True)
class Field:
    """`name:value`."""

    name: str
    value: Text | Interval


@dataclass(frozen=True, slots=True)
class Not:
    node: "Node"


@dataclass(frozen=True, slots=True)
class And:
    """With no nodes, it matches everything."""

    nodes: tuple["Node", ...] = ()


@dataclass(frozen=True, slots=True)
class Or:
    """With no nodes, it matches nothing."""

    nodes: tuple["Node", ...] = ()


Node = Text | Field | Not | And | Or


def leaves(node: Node, wanted: bool = True) -> Iterator[tuple[Text | Field, bool]]:
    """Each word and field, with whether it is asked for or ruled out."""
    if isinstance(node, Not):
        yield from leaves(node.node, not wanted)
    elif isinstance(node, And | Or):
        for child in node.nodes:
            yield from leaves(child, wanted)
    else:
        yield node, wanted


def wanted_texts(node: Node) -> list[Text]:
    """The words and phrases that count as hits in a paper's text."""
    texts = []
    for leaf, wanted in leaves(node):
        text = leaf.value if isinstance(leaf, Field) and leaf.name in ("title", "author", "pdf") else leaf
        if wanted and isinstance(text, Text) and text != ANY_TEXT:
            texts.append(text)
    return list(dict.fromkeys(texts))
