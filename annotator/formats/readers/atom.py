"""Reads Atom and RSS feeds, such as arXiv's."""

import re
from xml.etree.ElementTree import Element

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import xml_records
from annotator.formats.readers.xml_records import local_name, text_of
from annotator.formats.reading import Cells, Table
from annotator.formats.vocabulary import Vocabulary

RECORD = xml_records.record_start("entry", "item")
_VOCABULARY = Vocabulary(
    {
        "title": "title",
        "abstract": "summary abstract description content",
        "authors": "author creator",
        "year": "published pubdate date updated",
        "venue": "journal_ref publicationname",
        "doi": "doi",
        "doi_within": "identifier",
        "url": "link",
        "id": "id guid",
    }
)
_ANNOUNCEMENT = re.compile(r"\AarXiv:\S+ Announce Type: \S+ Abstract: ")
_ARXIV = re.compile(r"\Ahttps?://arxiv\.org/abs/")


def read(text: Text, _: ReadOptions) -> Table:
    return Table(xml_records.rows(text, RECORD, _cells), _VOCABULARY)


def _cells(entry: Element) -> Cells:
    cells: dict[str, list[str]] = {}
    for element in entry:
        name = local_name(element)
        if name == "link" and element.get("rel", "alternate") != "alternate":
            name = f"{element.get('title') or element.get('rel')} link"
        named = next((child for child in element if local_name(child) == "name"), element)
        value = text_of(named) or element.get("href") or element.get("term") or ""
        if value := (_ARXIV if name == "id" else _ANNOUNCEMENT).sub("", value):
            cells.setdefault(name, []).append(value)
    if "/api/errors" in "".join(cells.get("id", ())):  # arXiv reports a bad query as an entry
        return {}
    creators = cells.get("creator", [])
    return {**cells, "creator": creators[0]} if len(creators) == 1 else cells  # one element may name them all
