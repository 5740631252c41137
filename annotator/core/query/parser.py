"""Parses a query.

query  = all ("OR" all)*
all    = term+
term   = "-" term | "(" query ")" | "*" | field ":" value | value
value  = word | word "*" | '"' phrase '"'

"#17" is the paper that has this short number.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from annotator.core import short_ids
from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.query import field_terms
from annotator.core.query.fields import FIELD_TYPES
from annotator.core.query.neighbours import with_solid_forms
from annotator.core.query.scanning import WrittenTerm, scan
from annotator.core.query.tree import ANY_TEXT, And, Field, Node, Not, Or, Text
from annotator.core.wording import quoted

LONGEST_QUERY = 200_000
LONGEST_FIELD_VALUE = 1000
_MAX_DEPTH = 40
_UNFINISHED_NUMBER = re.compile(r"[<>=.-]*")


class Mode(Enum):
    STRICT = auto()  # for commands that write: what is empty or malformed is refused
    LIMITED = auto()  # for commands that read: only what is too long is refused
    LENIENT = auto()  # never an error; a value that is too long matches nothing
    TYPING = auto()  # lenient, and the last word is also a prefix


@dataclass(frozen=True, slots=True)
class _Term:
    field: str
    value: Text


def parse(query: str, mode: Mode = Mode.LENIENT, fields: Catalogue = NO_FIELDS) -> Node:
    """`eeg -tag:old` gives And(Text("eeg"), Not(Field("tag", Text("old"))))."""
    return _Parser(query, mode, fields).parse()


def field_query(field: str, value: str) -> str:
    """The query for exactly this value, whatever characters it has."""
    if re.fullmatch(r"[\w.+-]+", value):
        return f"{field}:{value}"
    return '{}:"{}"'.format(field, re.sub('["“”]', r"\g<0>\g<0>", value))


def also_as_number(query: str, tree: Node) -> Node:
    """Lets a query that is just "17" find that paper as well as the word. Scripts rely on its being only the word."""
    may_be_number = isinstance(tree, Text) and short_ids.may_be_meant(query.strip())
    return Or((_short_id_leaf(query.strip()), tree)) if may_be_number else tree


def _short_id_leaf(short_id: str) -> Field:
    """It finds the paper that has this short number, and is no mistake if none has."""
    return Field("id", Text(short_ids.SIGN + short_id, prefix=True))


class _Parser:
    def __init__(self, query: str, mode: Mode, fields: Catalogue) -> None:
        self._fields = fields
        self._query = query
        self._mode = mode
        if len(query) > LONGEST_QUERY:
            self._too_long("A query", LONGEST_QUERY, query)
        # SQLite takes neither NUL nor half of a surrogate pair.
        self._tokens = list(self._scan(re.sub("[\0\ud800-\udfff]", " ", query)))[::-1]

    def parse(self) -> Node:
        nodes = [self._any(0)]
        while self._take(")"):
            self._malformed("has a closing bracket too many")
            nodes.append(self._any(0))
        node = _combined(And, nodes)
        if node is None and self._mode is Mode.STRICT:
            raise AnnotatorError("The query is empty; give * if you mean every paper.")
        return node or And()

    def _malformed(self, problem: str) -> None:
        if self._mode is Mode.STRICT:
            raise AnnotatorError(f"The query {quoted(self._query)} {problem}; correct it and try again.")

    def _too_long(self, what: str, limit: int, text: str) -> None:
        if self._mode in (Mode.STRICT, Mode.LIMITED):
            raise AnnotatorError(f"{what} has at most {limit:,} characters, and this has {len(text):,}; shorten it.")

    def _scan(self, query: str) -> Iterator[str | _Term]:
        for piece in scan(query, self._fields):
            yield piece if isinstance(piece, str) else self._term_from(piece, piece.end == len(query))

    def _term_from(self, written: WrittenTerm, last: bool) -> _Term:
        if written.is_phrase and not written.is_closed:
            self._malformed("has an unclosed quotation mark")
        if not written.is_phrase and written.text.count("(") > written.text.count(")"):
            self._malformed("has an unclosed bracket")
        return _Term(written.field, written.value(is_being_typed=last and self._mode is Mode.TYPING))

    def _take(self, token: str) -> bool:
        if self._tokens and self._tokens[-1] == token:
            self._tokens.pop()
            return True
        return False

    def _any(self, depth: int) -> Node | None:
        nodes = [self._all(depth)]
        while self._take("OR"):
            nodes.append(self._all(depth))
        if len(nodes) > 1 and None in nodes:
            self._malformed("has an OR with nothing on one side")
        return _combined(Or, nodes)

    def _all(self, depth: int) -> Node | None:
        nodes = []
        while self._tokens and self._tokens[-1] not in ("OR", ")"):
            if not self._take("AND"):
                nodes.append(self._term(depth))
        return _combined(And, with_solid_forms([node for node in nodes if node is not None]))

    def _term(self, depth: int) -> Node | None:
        negations = 0
        while self._take("-"):
            negations += 1
        node = None
        if self._take("("):
            node = self._group(depth + 1)
        elif self._tokens and isinstance(term := self._tokens[-1], _Term):
            self._tokens.pop()
            node = self._leaf(term)
        else:
            self._take(" ")
            self._malformed("has a - with nothing after it")
        return Not(node) if node and negations % 2 else node

    def _group(self, depth: int) -> Node | None:
        if depth > _MAX_DEPTH:
            self._malformed("has too many brackets inside each other")
            return None
        node = self._any(depth)
        if not self._take(")"):
            self._malformed("has an unclosed bracket")
        elif node is None:
            self._malformed("has empty brackets")
        return node

    def _leaf(self, term: _Term) -> Node | None:
        name, value = term.field.lower(), term.value
        if name in FIELD_TYPES:
            return self._field(name, value)
        if field := field_terms.field_meant(name, self._fields):
            return self._field_of_the_project(field, value)
        if name == field_terms.HAS and value.text.lower() == field_terms.PDF:
            return Field(field_terms.PDF, ANY_TEXT)
        if name == field_terms.HAS and value.text and self._fields:
            field = self._fields.named(value.text)
            return Field(name, Text(field.id)) if field else self._unknown_field(value.text)
        if name.startswith("@"):
            return self._unknown_field(name)
        if name:
            if value.text:
                self._malformed(f"has the unknown field {name}: (put it in quotation marks to search for it)")
            return Text(f"{term.field} {value.text}".strip(), value.stem, value.prefix and bool(value.text))
        if value.text.startswith(short_ids.SIGN) and short_ids.may_be_meant(value.text[1:]):
            return _short_id_leaf(value.text[1:])
        if value.text:
            return value
        if not value.stem:
            return And()  # "*"
        self._malformed("has an empty phrase")
        return None

    def _unknown_field(self, name: str) -> Node:
        self._malformed(f"names the unknown field {quoted(name)}")
        return Or()

    def _field_of_the_project(self, field: FieldDefinition, value: Text) -> Node | None:
        if not (value.text or value.stem):  # a star alone
            return Field(field_terms.HAS, Text(field.id))
        if (read := field_terms.read(field, value)) is not None:
            return field_terms.leaf_for(field, read)
        self._malformed(f"needs {field_terms.expectation(field)} after {field_terms.word_for(field)}:")
        return None if _UNFINISHED_NUMBER.fullmatch(value.text) else Or()

    def _field(self, name: str, value: Text) -> Node | None:
        if len(value.text) > LONGEST_FIELD_VALUE:
            self._too_long(f"The value after {name}:", LONGEST_FIELD_VALUE, value.text)
            return Or()
        field_type = FIELD_TYPES[name]
        read = field_type.read(value) if value.text or not value.stem else None
        if read is not None:
            return Field(name, read)
        self._malformed(f"needs {field_type.expects} after {name}:")
        return None if _UNFINISHED_NUMBER.fullmatch(value.text) else Or()


def _combined(kind: type[And] | type[Or], nodes: Sequence[Node | None]) -> Node | None:
    present = tuple(node for node in nodes if node is not None)
    return kind(present) if len(present) > 1 else next(iter(present), None)
