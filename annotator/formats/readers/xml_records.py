"""Cuts an XML file into its records, and parses each by itself.

So a broken record costs only itself. And since the parser never sees a document type, no entity can be declared to
it, from inside the file or outside.
"""

import html
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from annotator.formats import limits
from annotator.formats.decoding import Text
from annotator.formats.reading import Cells, Row, Skipped, UnreadableError

_PROLOGUE = re.compile(r"\s*+<(?:\?xml|!DOCTYPE|!--)", re.IGNORECASE)
_FIRST_ELEMENT = re.compile(r"<((?:[A-Za-z][\w.-]*+:)?([A-Za-z][\w.-]*+))(?:\s[^<>]*+)?>")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*+>|<!DOCTYPE[^<>\[]*+(?:\[[^\]]*+\]\s*+)?>", re.IGNORECASE)
# An abstract that was copied from a web page may start with one of these.
_TEXT_TAGS = frozenset({"p", "b", "i", "u", "em", "strong", "div", "span", "br", "a", "sub", "sup", "h1", "h2", "h3"})
_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(#?\w{1,32};)?", re.DOTALL)
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STYLES = {"i": "i", "italic": "i", "b": "b", "bold": "b", "sub": "sub", "sup": "sup", "u": "u"}
_FACES = {"italic": "i", "superscript": "sup", "subscript": "sub"}
_SCRIPTS = {"msup": ("sup",), "msub": ("sub",), "msubsup": ("sub", "sup")}


def record_start(*names: str) -> re.Pattern[str]:
    return re.compile(rf"<((?:\w{{1,20}}:)?(?:{'|'.join(names)}))(?=[\s>])", re.IGNORECASE)


class Document(NamedTuple):
    """`root` holds all that a file has at its top, and `lines` says where each element starts."""

    root: Element
    lines: dict[Element, int]


def is_xml(opening: str) -> bool:
    if _PROLOGUE.match(opening):
        return True
    first = _FIRST_ELEMENT.match(opening := opening.lstrip())
    if first is None or first[2].lower() in _TEXT_TAGS:
        return False
    return opening[first.end() : first.end() + 1000].lstrip().startswith("<") or f"</{first[1]}>" in opening


def root_name(opening: str) -> str:
    """In lower case, and without its prefix."""
    first = _FIRST_ELEMENT.search(re.sub(r"<!--.*?(?:-->|\Z)", "", opening, flags=re.DOTALL))
    return first[2].lower() if first else ""


def document(text: Text) -> Document:
    """The whole file at once, for the formats whose records cannot be parsed one by one."""
    source = "".join(text.chunks())
    _refuse_entities(text.opening)
    source = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), source)
    lines: dict[Element, int] = {}
    try:
        root = _parsed(f"<file>{source}</file>", lines)
    except expat.ExpatError as error:
        cause = f"line {error.lineno:,} ({expat.ErrorString(error.code)})"
        raise UnreadableError(f"has broken XML on {cause}; export it again, as RIS or CSV if you can") from error
    if limits.is_too_deep(root, chain.from_iterable):
        raise UnreadableError(f"is {limits.TOO_DEEP}; export a plain list of papers")
    return Document(root, lines)


def _refuse_entities(prologue: str) -> None:
    if "<!ENTITY" in prologue:
        raise UnreadableError("declares XML entities, which are never expanded; export it again without them")


def rows(text: Text, start: re.Pattern[str], cells: Callable[[Element], Cells]) -> Iterator[Row | Skipped]:
    pieces = text.pieces(start)
    for _, prologue in islice(pieces, 1):
        _refuse_entities(prologue)
    for line, piece in pieces:
        opened = start.match(piece)
        assert opened
        end = piece.find(">", closing) + 1 if (closing := piece.rfind(f"</{opened[1]}")) >= 0 else len(piece)
        while (earlier := piece.rfind(f"</{opened[1]}>", 0, end - 1)) >= 0:  # what was found closes the whole list
            end = earlier + len(opened[1]) + 3
        try:
            record = _parsed(piece[:end])
        except expat.ExpatError as error:
            deep = piece.count("<") - 2 * piece.count("</") - piece.count("/>") > limits.DEEPEST
            cause = f"broken XML on line {line + error.lineno - 1:,} ({expat.ErrorString(error.code)})"
            yield Skipped(line, limits.TOO_DEEP if deep else cause)
            continue
        too_deep = limits.is_too_deep(record, chain.from_iterable)
        yield Skipped(line, limits.TOO_DEEP) if too_deep else Row(line, cells(record))


def _parsed(source: str, lines: dict[Element, int] | None = None) -> Element:
    """A record that is not well-formed gets a second try, with HTML's entities and stray signs mended."""
    try:
        return _tree(source, lines)
    except expat.ExpatError:
        return _tree(_FORBIDDEN.sub(" ", _ENTITY.sub(_mended, source)), lines)


def _mended(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("<") else html.escape(html.unescape(found[0]))


def _tree(source: str, lines: dict[Element, int] | None) -> Element:
    """Prefixes stay part of the names, because their namespaces are declared outside the record."""
    parser, builder = expat.ParserCreate(), TreeBuilder()

    def start(name: str, attributes: dict[str, str]) -> None:
        assert lines is not None
        lines[builder.start(name, attributes)] = parser.CurrentLineNumber

    parser.buffer_text = True
    parser.StartElementHandler = builder.start if lines is None else start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(source, True)
    return builder.close()


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2].lower()


def children(element: Element, name: str) -> Iterator[Element]:
    return (child for child in element if local_name(child) == name)


def attribute(element: Element, name: str) -> str:
    """By its name in lower case, whatever its prefix."""
    return next((value for key, value in element.attrib.items() if key.rpartition(":")[2].lower() == name), "")


def text_of(element: Element | None, *, styled: bool = False) -> str:
    """All the text in an element. If `styled`, italics and scripts are kept as the HTML that the reader renders."""
    if element is None:
        return ""
    return " ".join((_inner(element, styled) if len(element) else element.text or "").split())


def texts_of(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := text_of(found))]


def _inner(element: Element, styled: bool, in_formula: bool = False) -> str:
    name = local_name(element)
    if name.startswith("annotation"):  # MathML's second spelling of the same formula
        return ""
    in_formula = in_formula or name == "math"
    parts = [_inner(child, styled, in_formula) for child in element]
    if in_formula:
        if styled and name in _SCRIPTS:
            parts[1:] = (f"<{tag}>{part}</{tag}>" for tag, part in zip(_SCRIPTS[name], parts[1:], strict=False))
        text = (element.text or "").strip() + ("/" if name == "mfrac" else "").join(parts)
        return f"√({text})" if name == "msqrt" else text
    text = (element.text or "") + "".join(part + (child.tail or "") for part, child in zip(parts, element, strict=True))
    tag = _STYLES.get(name) or _FACES.get(element.get("face", ""))
    return f"<{tag}>{text}</{tag}>" if styled and tag and text.strip() else text + (" " if name in ("p", "br") else "")
