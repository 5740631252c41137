"""Cuts an XML file into its records, and parses each by itself.

So a broken record costs only itself. And since the parser never sees a document type, no entity can be declared to
it, from inside the file or outside.
"""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from annotator.formats import limits
from annotator.formats.decoding import Text
from annotator.formats.options import Format
from annotator.formats.reading import Cells, Row, Skipped, UnreadableError

SIGN = re.compile(r"\s*+<(?:\?xml|!DOCTYPE|!--|(?:html|xml|records?|feed|rss|Pubmed\w+)[\s>])", re.IGNORECASE)
_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(#?\w{1,32};)?", re.DOTALL)
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STYLES = {"i": "i", "italic": "i", "b": "b", "bold": "b", "sub": "sub", "sup": "sup", "u": "u"}
_FACES = {"italic": "i", "superscript": "sup", "subscript": "sub"}
_SCRIPTS = {"msup": ("sup",), "msub": ("sub",), "msubsup": ("sub", "sup")}


def record_start(*names: str) -> re.Pattern[str]:
    return re.compile(rf"<((?:\w{{1,20}}:)?(?:{'|'.join(names)}))(?=[\s>])", re.IGNORECASE)


def recognised(opening: str, starts: Mapping[Format, re.Pattern[str]]) -> Format:
    found = {format_: first.start() for format_, start in starts.items() if (first := start.search(opening))}
    _refuse_entities(opening[: min(found.values(), default=len(opening))])
    if found:
        return min(found, key=found.__getitem__)
    names = list(dict.fromkeys(re.findall(r"<([A-Za-z][\w:.-]{0,40})", opening)))
    if "html" in map(str.lower, names[:1]):
        raise UnreadableError("is a web page; copy its abstracts and paste them instead")
    raise UnreadableError(f"has no PubMed, EndNote or Atom records in its XML (found: {', '.join(names[:12])})")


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


def _parsed(source: str) -> Element:
    """A record that is not well-formed gets a second try, with HTML's entities and stray signs mended."""
    try:
        return _tree(source)
    except expat.ExpatError:
        return _tree(_FORBIDDEN.sub(" ", _ENTITY.sub(_mended, source)))


def _mended(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("<") else html.escape(html.unescape(found[0]))


def _tree(source: str) -> Element:
    """Prefixes stay part of the names, because their namespaces are declared outside the record."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(source, True)
    return builder.close()


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2].lower()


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
