"""Chooses the reader for a file by its content, and reads it into entries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from annotator.core.records import Entry
from annotator.formats.decoding import Text
from annotator.formats.handouts import signs
from annotator.formats.mapping import Mapper
from annotator.formats.options import Format, ReadOptions
from annotator.formats.readers import (
    any_xml,
    arxiv_mail,
    atom,
    bibtex,
    delimited,
    dialects,
    endnote_xml,
    ictrp,
    json_objects,
    label_styles,
    markup_tables,
    plain_text,
    pubmed_xml,
    word,
    workbook,
    xml_records,
    zotero_rdf,
)
from annotator.formats.reading import Row, Skipped, Table, UnreadableError
from annotator.formats.unpacking import unpacked
from annotator.formats.vocabulary import MAPPABLE


@dataclass(frozen=True, slots=True)
class _Reader:
    """`sign` matches where a record of the format starts."""

    read: Callable[[Text, ReadOptions], Table]
    sign: re.Pattern[str] | None = None


_READERS = {
    Format.PUBMED_XML: _Reader(pubmed_xml.read),
    Format.ENDNOTE_XML: _Reader(endnote_xml.read),
    Format.ATOM: _Reader(atom.read),
    Format.ZOTERO_RDF: _Reader(zotero_rdf.read),
    Format.ICTRP: _Reader(ictrp.read),
    Format.XML: _Reader(any_xml.read),
    Format.WORKBOOK: _Reader(markup_tables.read),
    Format.JSON: _Reader(json_objects.read, json_objects.SIGN),
    Format.BIBTEX: _Reader(bibtex.read, bibtex.SIGN),
    **{format_: _Reader(dialect.read, dialect.sign) for format_, dialect in dialects.ALL.items()},
    **{format_: _Reader(style.read, style.sign) for format_, style in label_styles.NAMED.items()},
    Format.TAGGED: _Reader(label_styles.read_any),
    Format.CSV: _Reader(delimited.read),
    Format.TEXT: _Reader(plain_text.read),
}
_ENDNOTE_PARTS = re.compile(r"<(?:titles|contributors|rec-number|ref-type)[\s>]", re.IGNORECASE)
_RIS_START = re.compile(r"^\s*+TY\s*+-", re.MULTILINE)
_ROWS_SAMPLED = 50
_OPENING_OF_A_REPLY = 10_000  # bytes
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
# One sign of a format after more text than this is taken for a quotation in an abstract.
_LONGEST_BANNER = 600
_COMMENT = re.compile(r"^[%#].*", re.MULTILINE)


class Reading:
    """A file that is being read. Its name only settles whether a doubtful file is a table."""

    def __init__(self, data: bytes, name: str, options: ReadOptions) -> None:
        if unknown := next((field for field in options.columns if field not in MAPPABLE), None):
            raise UnreadableError(f"cannot fill “{unknown}”, which is no field; choose from {', '.join(MAPPABLE)}")
        self._options = options
        self._text: Text | None = None
        data = unpacked(data)
        if signs.is_workbook(data) or signs.is_page(data) or signs.has_reply(data[:_OPENING_OF_A_REPLY]):
            raise UnreadableError("is a reviewer’s page, reply or workbook; receive it in the project that it is from")
        if options.format is Format.WORD or (word.is_document(data) and options.format is not Format.WORKBOOK):
            self.format, self._table = Format.WORD, word.read(data, options)
        elif data.startswith(workbook.SIGNATURES):
            self.format, self._table = Format.WORKBOOK, workbook.read(data, options)
        else:
            self._text = text = Text(data, options.encoding)
            self.format = options.format or _recognised(text, name.lower().removesuffix(".gz"), options)
            self._table = _READERS[self.format].read(text, options)
            self._table.choices["encoding"] = text.encoding
            if legacy := text.legacy_encoding:
                doubt = f"it is not UTF-8 and was read as {legacy}; if letters look wrong, choose its encoding"
                self._table.doubts.append(doubt)
        first = list(islice(self._table.rows, _ROWS_SAMPLED))
        self._table.rows = chain(first, self._table.rows)
        self.mapper = Mapper(self._table.vocabulary, options, (row for row in first if isinstance(row, Row)))
        self.heading, self.sheets = self._table.heading, self._table.sheets

    @property
    def choices(self) -> dict[str, str]:
        """How it is read. With its bytes and its format, this is what tells one source from another."""
        options = self._options
        given = {
            **{f"column {field}": column for field, column in options.columns.items()},
            **{name: str(sorted(at)) for name, at in (("join", options.join), ("drop", options.drop)) if at},
        }
        return self._table.choices | given

    @property
    def doubts(self) -> list[str]:
        """What was ambiguous in the part read so far."""
        return [*self._table.doubts, *self.mapper.doubts.values()]

    @property
    def share_read(self) -> float:
        return self._text.share_read if self._text else 1.0

    def rows(self) -> Iterator[Row | Skipped]:
        """In place of `items`, for a caller that needs the cells as they are."""
        return self._table.rows

    def items(self) -> Iterator[Entry | Skipped]:
        """Can be run through once. Ends by refusing a file in which nothing is a paper."""
        first_problem, papers = None, 0
        items = (self.mapper.entry(row) if isinstance(row, Row) else row for row in self._table.rows)
        for item in self._edited(items) if self._options.join or self._options.drop else items:
            papers += isinstance(item, Entry)
            first_problem = first_problem or (item if isinstance(item, Skipped) else None)
            yield item
        self._check(papers, first_problem)

    def _edited(self, items: Iterator[Entry | Skipped]) -> Iterator[Entry | Skipped]:
        numbers, held = count(1), None
        for item in items:
            if isinstance(item, Skipped):
                yield item
            elif (number := next(numbers)) in self._options.drop:
                continue
            elif held and number in self._options.join:
                parts = held.record.abstract, item.record.title, item.record.abstract
                held = replace(held, record=replace(held.record, abstract="\n\n".join(filter(None, parts))))
            else:
                yield from [held] if held else []
                held = item
        yield from [held] if held else []

    def _check(self, papers: int, problem: Skipped | None) -> None:
        names, used = list(self.mapper.names), self.mapper.used
        found = ", ".join(name[:30] for name in names[:20]) + (", …" if len(names) > 20 else "")
        for field, column in self._options.columns.items():
            if names and column and field not in used:
                raise UnreadableError(f"has no column “{column}” (found: {found}); choose one of those")
        if papers:
            return
        if names and "title" not in used and "abstract" not in used:
            raise UnreadableError(
                f"has no title or abstract column (found: {found}); "
                "say which row is the header, if any, and which column is which"
            )
        cause = f" (line {problem.line:,}: {problem.cause})" if problem else ""
        raise UnreadableError(f"has no titles or abstracts in it{cause}; choose a file that has")


def _recognised(text: Text, name: str, options: ReadOptions) -> Format:
    """Of the formats that the text shows signs of, the one that shows first."""
    opening = text.opening
    if options.layout:
        return Format.TEXT
    if markup_tables.is_one(opening):
        return Format.WORKBOOK
    if xml_records.is_xml(opening):
        return _kind_of_xml(opening)
    lines = {}
    for format_, reader in _READERS.items():
        signs = [found.start() for found in reader.sign.finditer(opening)] if reader.sign else []
        if len(signs) > 2 or (signs and len(_COMMENT.sub("", opening[: signs[0]])) <= _LONGEST_BANNER):
            lines[format_] = opening.count("\n", 0, signs[0])
    if Format.MEDLINE in lines and not _RIS_START.search(opening):  # the two have most tags in common
        lines.pop(Format.RIS, None)
    if (header := delimited.header_line(opening, options)) is not None:
        lines[Format.CSV] = header
    if lines:
        return min(lines, key=lines.__getitem__)
    is_table = name.endswith(_TABLE_SUFFIXES) or options.delimiter or options.header is not None
    if is_table:
        return Format.CSV
    plain_text.refuse_other_text(opening)
    has_front_matter = opening.startswith("---\n")
    if label_styles.is_tagged(opening) and not has_front_matter and not arxiv_mail.SIGN.search(opening):
        return Format.TAGGED
    return Format.CSV if delimited.is_regular(opening) else Format.TEXT


def _kind_of_xml(opening: str) -> Format:
    root = xml_records.root_name(opening)
    kinds = {
        Format.PUBMED_XML: pubmed_xml.RECORD.search(opening) or root.startswith("pubmedarticle"),
        Format.ENDNOTE_XML: endnote_xml.RECORD.search(opening) and _ENDNOTE_PARTS.search(opening) and root != "oai-pmh",
        Format.ZOTERO_RDF: root == "rdf" and ":itemType>" in opening,
        Format.ICTRP: root == "trials_downloaded_from_ictrp",
        Format.ATOM: root in ("feed", "rss", "rdf", "entry") and atom.RECORD.search(opening),
    }
    return next((format_ for format_, fits in kinds.items() if fits), Format.XML)
