"""What a person may say about how a file is to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    WORKBOOK = "xlsx"
    RIS = "ris"
    MEDLINE = "medline"
    PUBMED_XML = "pubmed-xml"
    BIBTEX = "bibtex"
    ENDNOTE = "endnote"
    ENDNOTE_XML = "endnote-xml"
    WOS = "wos"
    REFWORKS = "refworks"
    ATOM = "atom"
    JSON = "json"
    ZOTERO_RDF = "zotero-rdf"
    ICTRP = "ictrp"
    XML = "xml"
    NOTEEXPRESS = "noteexpress"
    EMBASE = "embase"
    PROQUEST = "proquest"
    TAGGED = "tagged"
    WORD = "docx"


class Layout(StrEnum):
    """How plain text shows where one abstract ends and the next begins."""

    PARAGRAPHS = "paragraphs"
    LINES = "lines"
    TITLED = "titled"
    NUMBERED = "numbered"
    LABELLED = "labelled"
    MARKDOWN = "markdown"


class Bring(StrEnum):
    TAGS = "tags"
    NOTES = "notes"
    DECISIONS = "decisions"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is None or empty is recognised from the content.

    `header` is the number of the row that names the columns, or 0 if none does. `columns` gives a field the name or
    number of its column, or "" for none. `join` and `drop` count entries from 1; a joined one continues the one before.
    """

    format: Format | None = None
    encoding: str | None = None
    layout: Layout | None = None
    delimiter: str | None = None
    header: int | None = None
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    join: frozenset[int] = frozenset()
    drop: frozenset[int] = frozenset()
    bring: frozenset[Bring] = frozenset()
