"""Reads XML of no known kind by its repeated record."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from annotator.formats.columns import choosing
from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import nested_cells, xml_records
from annotator.formats.readers.nested_papers import Finder
from annotator.formats.readers.xml_records import Document, attribute, local_name, text_of
from annotator.formats.reading import Row, Skipped, Table
from annotator.formats.vocabulary import COMMON

_INLINE = frozenset({"p", "para", "i", "b", "u", "em", "italic", "bold", "sub", "sup", "br", "style", "span", "math"})
# Elements that are called by their attribute "name".
_FIELDS = frozenset({"field", "column", "property", "str", "arr", "int", "meta"})
_KINDS = ("type", "pub-id-type", "idtype", "identifiertype")


def read(text: Text, options: ReadOptions) -> Table:
    return Table(_rows(xml_records.document(text), Finder(options.columns)), COMMON)


def _rows(document: Document, finder: Finder) -> Iterator[Row | Skipped]:
    lines: dict[int, int] = {}

    def value(element: Element) -> Any:
        """The element as JSON would have it: a text, or an object with a list for each name that is repeated."""
        attributes = {key.rpartition(":")[2]: own for key, own in element.attrib.items() if not key.startswith("xml")}
        found: Any
        if _is_text(element):
            said = text_of(element, styled=local_name(element) == "abstract")
            found = said if said or "title" not in map(str.lower, attributes) else attributes
            found = found or element.get("href", "")
        else:
            inside: dict[str, list[Any]] = {}
            for child in element:
                inside.setdefault(_key(child), []).append(value(child))
            found = attributes | {key: own if len(own) > 1 else own[0] for key, own in inside.items()}
        lines[id(found)] = document.lines.get(element, 1)
        return found

    whole = value(document.root)
    for item in finder.papers(whole, listed=False).items:
        if not isinstance(item, dict):
            continue
        cells = nested_cells.cells(item)
        texts = next(iter(cells.values())) if len(cells) == 1 else ""
        # Nothing but a list of <abstract> or of <title> is a list of papers.
        for own in [{name: one} for name in cells for one in texts] if isinstance(texts, list) else [cells]:
            yield Row(lines.get(id(item), 1), own)


def _key(element: Element) -> str:
    name = element.tag.rpartition(":")[2]
    if name.lower() in _FIELDS and attribute(element, "name"):
        return attribute(element, "name")
    if name == "namePart" and attribute(element, "type") in ("given", "family"):  # as in MODS
        return attribute(element, "type")
    if name == "name" and attribute(element, "type") == "personal":
        return "author"
    return "doi" if any(attribute(element, kind).lower() == "doi" for kind in _KINDS) else name


def _is_text(element: Element) -> bool:
    """Whether what is inside an element only styles or divides its text."""
    names = {local_name(child) for child in element}
    if names <= _INLINE or (element.text or "").strip():
        return True
    is_abstract = "abstract" in choosing.known_fields([local_name(element)], COMMON)
    return is_abstract and bool(names & {"p", "para", "sec", "abstracttext"}) and not names & {"authors", "author"}
