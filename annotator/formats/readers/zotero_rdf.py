"""Reads Zotero RDF, in which an item refers to its journal and its notes by their addresses."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import xml_records
from annotator.formats.readers.xml_records import attribute, children, local_name, text_of
from annotator.formats.reading import Cells, Row, Table
from annotator.formats.vocabulary import Vocabulary

_VOCABULARY = Vocabulary(
    {
        "title": "title",
        "abstract": "abstract",
        "authors": "authors presenters inventors programmers",
        "year": "date issued",
        "venue": "container conference meetingName",
        "volume": "volume",
        "issue": "number",
        "pages": "pages",
        "doi": "doi",
        "doi_within": "url extra",
        "url": "url",
        "id": "citationKey",
    }
)
_NO_PAPERS = ("", "attachment", "note")
_NAMES = {"description": "extra", "itemType": "type", "dateSubmitted": "accessed", "isReferencedBy": "notes"}
# It names other items.
_IGNORED = ("relation",)

Resources = Mapping[str, Element]


def read(text: Text, _: ReadOptions) -> Table:
    document = xml_records.document(text)
    resources = {about: element for element in document.root.iter() if (about := attribute(element, "about"))}
    items = (element for element in document.root.iter() if _part(element, "itemtype") not in _NO_PAPERS)
    return Table((Row(document.lines[item], _cells(item, resources)) for item in items), _VOCABULARY)


def _cells(item: Element, resources: Resources) -> Cells:
    cells: dict[str, list[str]] = {}
    for name, value in _statements(item, resources):
        if value:
            cells.setdefault(name, []).append(value)
    if (about := attribute(item, "about")).startswith(("http://", "https://")):
        cells.setdefault("url", [about])
    return {"manual tags": [], **cells}


def _statements(item: Element, resources: Resources) -> Iterator[tuple[str, str]]:
    for element in item:
        name, target = element.tag.rpartition(":")[2], _target(element, resources)
        people = [person for person in element.iter() if local_name(person) == "person"]
        if name in _IGNORED:
            continue
        if name == "link":
            files = (attribute(part, "resource") for part in target if local_name(part) in ("resource", "path"))
            yield from (("file attachments", file) for file in files if file.lower().endswith(".pdf"))
        elif name == "isPartOf":
            yield from _container(target, resources)
        elif name == "presentedAt":
            yield "conference", _part(target, "title")
        elif name == "identifier":
            yield _identifier(element)
        elif name == "subject":
            yield "automatic tags" if len(element) else "manual tags", text_of(element)
        elif name == "isReferencedBy":
            yield "notes", "".join(text for value in children(target, "value") for text in value.itertext()).strip()
        elif people:
            names = (", ".join(filter(None, (_part(p, "surname"), _part(p, "givenname")))) for p in people)
            yield from ((name, person) for person in names)
        else:
            yield _NAMES.get(name, name), (element.text or "").strip() if not len(element) else text_of(element)


def _container(container: Element, resources: Resources) -> Iterator[tuple[str, str]]:
    """The journal or book, which also has the paper's volume and DOI. A newspaper lies behind its section."""
    if local_name(container) == "part":
        container = next((_target(link, resources) for link in children(container, "ispartof")), container)
    for element in container:
        name = local_name(element)
        if name == "identifier":
            yield _identifier(element)
        elif name == "title":
            yield "series" if local_name(container) == "series" else "container", text_of(element)
        elif name in ("volume", "number"):
            yield name, text_of(element)


def _identifier(element: Element) -> tuple[str, str]:
    kind, _, value = (said := text_of(element)).partition(" ")
    if len(element):
        return "url", said
    return ("doi" if kind == "DOI" else kind, value) if kind in ("DOI", "ISSN", "ISBN") else ("identifier", said)


def _target(link: Element, resources: Resources) -> Element:
    """What a statement is about stands inside it, or elsewhere in the file."""
    return link[0] if len(link) else resources.get(attribute(link, "resource"), link)


def _part(element: Element, name: str) -> str:
    return text_of(next(children(element, name), None))
