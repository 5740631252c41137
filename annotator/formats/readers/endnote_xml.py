"""Reads EndNote's XML, which Zotero and Mendeley write too."""

from xml.etree.ElementTree import Element

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import xml_records
from annotator.formats.readers.xml_records import local_name, text_of
from annotator.formats.reading import Cells, Table
from annotator.formats.vocabulary import Vocabulary

RECORD = xml_records.record_start("record")
_VOCABULARY = Vocabulary(
    {
        "title": "title translated-title",
        "abstract": "abstract",
        "authors": "authors",
        "year": "year date",
        "venue": "secondary-title full-title alt-title abbr-1",
        "volume": "volume",
        "issue": "number issue",
        "pages": "pages",
        "doi": "electronic-resource-num doi",
        "doi_within": "related-urls web-urls",
        "url": "related-urls web-urls url",
        "id": "rec-number refnum",
    }
)
_GROUPS = frozenset({"contributors", "titles", "periodical", "alt-periodical", "dates", "pub-dates", "urls"})
# Where the library was on somebody's disk.
_IGNORED = frozenset({"database", "source-app", "foreign-keys"})


def read(text: Text, _: ReadOptions) -> Table:
    return Table(xml_records.rows(text, RECORD, _cells), _VOCABULARY)


def _cells(record: Element) -> Cells:
    cells: dict[str, list[str]] = {}
    waiting = list(reversed(record))
    while waiting:
        name = local_name(element := waiting.pop())
        if name in _GROUPS:
            waiting += reversed(element)
        elif name not in _IGNORED:
            is_list = name.endswith(("authors", "keywords", "-urls")) and len(element) > 0
            texts = map(text_of, element) if is_list else [text_of(element, styled=name == "abstract")]
            if values := [text for text in ([element.get("name", "")] if name == "ref-type" else texts) if text]:
                cells.setdefault(name, []).extend(values)
    return cells
