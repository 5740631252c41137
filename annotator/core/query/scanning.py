"""Cuts a query into its signs and its terms, each term with the place where it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.query.tree import Text

_VALUE = r"""(?: ["“”](?P<phrase>(?:""|““|””|[^"“”])*)(?P<closed>["“”]\*?)?
    | (?P<word>(?:[^\s()"“”]|(?<=\S)\([^\s()]*\)?)*) )  # E(2) is one word"""
_TERM = re.compile(r"(?:(?P<field>[A-Za-z]+):(?!//))?" + _VALUE, re.VERBOSE)
# The name of one of a project's own fields may have almost any characters.
_TERM_OF_A_FIELD = re.compile(r"""(?P<field>(?:[^\s:()"“”]|(?<=\S)\([^\s:()]*\)){1,200}):(?!//)""" + _VALUE, re.VERBOSE)


@dataclass(frozen=True, slots=True)
class WrittenTerm:
    """A word or a phrase, perhaps after the name of a `field`. `text` is without its quotation marks and star."""

    start: int
    end: int
    field: str
    text: str
    is_phrase: bool
    is_closed: bool
    has_star: bool

    def value(self, *, is_being_typed: bool) -> Text:
        if self.has_star:
            return Text(self.text, stem=False, prefix=True)
        return Text(self.text.strip(), prefix=is_being_typed and not self.is_closed)


def scan(query: str, fields: Catalogue = NO_FIELDS) -> Iterator[str | WrittenTerm]:
    """The signs are brackets, "-", "OR" and "AND", and " " after a dash that stands alone."""
    at = 0
    while at < len(query):
        if query[at].isspace():
            at += 1
        elif query[at] in "()-":
            yield query[at]
            at += 1
            if query[at - 1] == "-" and not query[at : at + 1].strip():
                yield " "  # a dash on its own rules nothing out
        else:
            found = _TERM_OF_A_FIELD.match(query, at)
            if not (found and (found["field"].startswith("@") or fields.named(found["field"]))):
                found = _TERM.match(query, at)
            assert found
            at = found.end()
            yield found[0] if found[0] in ("OR", "AND") else _written(found)


def written_terms(query: str, fields: Catalogue = NO_FIELDS) -> list[WrittenTerm]:
    return [piece for piece in scan(query, fields) if isinstance(piece, WrittenTerm)]


def _written(found: re.Match[str]) -> WrittenTerm:
    is_phrase = found["phrase"] is not None
    text = re.sub(r'(["“”])\1', r"\1", found["phrase"]) if is_phrase else found["word"]
    has_star = (found["closed"] or "" if is_phrase else text).endswith("*")
    text = text.rstrip("*") if has_star else text
    return WrittenTerm(*found.span(), found["field"] or "", text, is_phrase, bool(found["closed"]), has_star)
