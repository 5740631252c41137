"""Reads a book of abstracts from a Word document: its tables of papers, or its text with the titles marked."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from annotator.formats import archives
from annotator.formats.decoding import Text, storable
from annotator.formats.options import Layout, ReadOptions
from annotator.formats.readers import grid, plain_text, sideways
from annotator.formats.readers.text_pieces import (
    LABEL,
    NUMBER,
    SECTION,
    ends_sentence,
    is_affiliation,
    is_names,
    is_one_name,
    is_title,
)
from annotator.formats.reading import Table

_DAMAGED = "is a damaged Word document; open it in Word and save it again, or paste its text"
_BOLD = "bold"
_SHORTEST_BODY = 80
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
# Tracked insertions and formulas are text too. What a text box has is there twice, for older programs.
_RUNS = ".//*[self::w:r or self::m:t][not(ancestor::*[local-name()='Fallback' or local-name()='moveFrom'])]"


@dataclass(frozen=True, slots=True)
class _Paragraph:
    """`looks` has the name of its style, and whether all of it is bold."""

    text: str
    looks: frozenset[str]

    @property
    def is_body(self) -> bool:
        return len(self.text) > 250 or (len(self.text) > _SHORTEST_BODY and ends_sentence(self.text))

    @property
    def could_be_title(self) -> bool:
        is_label = LABEL.fullmatch(self.text) or SECTION.fullmatch(self.text + ":") or SECTION.match(self.text)
        return not (self.is_body or is_label or NUMBER.fullmatch(self.text) or is_names(self.text))


def is_document(data: bytes) -> bool:
    """Refuses one that is too damaged to list its parts."""
    if not (data.startswith(archives.SIGNATURE) and b"word/document" in data):
        return False
    with archives.refusing_damage(_DAMAGED):
        return any(name.startswith("word/document") for name in zipfile.ZipFile(io.BytesIO(data)).namelist())


def read(data: bytes, options: ReadOptions) -> Table:
    import docx

    with archives.refusing_damage(_DAMAGED):
        archives.require_fitting(zipfile.ZipFile(io.BytesIO(data)))
        document = docx.Document(io.BytesIO(data))
        tables = [[[cell.text for cell in row.cells] for row in table.rows] for table in document.tables]
        paragraphs = list(_paragraphs(document))
    if (table := _of_tables(tables, paragraphs, options)) is not None:
        return table
    if options.layout in (None, Layout.MARKDOWN) and (look := _look_of_titles(paragraphs)):
        return plain_text.read_titled(_marked(paragraphs, look))
    return plain_text.read(Text("\n\n".join(p.text for p in paragraphs).encode(), "utf-8"), options)


def _of_tables(tables: list[list[list[str]]], paragraphs: list[_Paragraph], options: ReadOptions) -> Table | None:
    """The papers of the tables, if those have most of the text. A programme at the front of a book has not."""
    in_tables = sum(len(cell) for rows in tables for row in rows for cell in row)
    if options.layout or in_tables * 2 < sum(len(paragraph.text) for paragraph in paragraphs):
        return None
    rows = [[storable(cell) for cell in row] for table in tables for row in table]
    first_rows = rows[: grid.ROWS_SEARCHED]
    has_papers = grid.find_header(first_rows, options).known or sideways.is_sideways(first_rows)
    return grid.of_sheets({"Tables": rows}, options) if has_papers else None


def _paragraphs(document: Any) -> Iterator[_Paragraph]:
    from docx.text.paragraph import Paragraph
    from docx.text.run import Run

    styles = {style.style_id: style for style in document.styles}
    for element in document.element.body.xpath(".//w:p[not(ancestor::w:p)]"):
        style, paragraph = styles.get(element.style), Paragraph(element, document)
        name = (style.name or "").lower() if style else "normal"
        runs = [Run(run, paragraph) if run.tag.endswith("}r") else run for run in element.xpath(_RUNS)]
        if name.startswith(("toc", "table of")):
            continue
        for line in _lines(runs):
            is_bold = all(getattr(run, "bold", None) for run, text in line if text.strip())
            said = " ".join(storable("".join(_with_height(run, text) for run, text in line)).split())
            # The raised numbers in a line of authors point to their affiliations.
            level = "".join(text for run, text in line if not _is_raised(run))
            looks = frozenset({name, _BOLD} if is_bold else {name}) - {"normal"}
            yield from [_Paragraph(" ".join(level.split()) if is_names(level) else said, looks)] if said else []


def _lines(runs: list[Any]) -> Iterator[list[tuple[Any, str]]]:
    """A paragraph's runs, divided where a line was broken by hand."""
    line: list[tuple[Any, str]] = []
    for run in runs:
        first, *rest = (run.text or "").split("\n")
        line.append((run, first))
        for text in rest:
            yield line
            line = [(run, text)]
    yield line


def _with_height(run: Any, text: str) -> str:
    """A raised 6 after 10 must not make 106."""
    if _is_raised(run):
        return text.translate(_RAISED)
    return text.translate(_LOWERED) if hasattr(run, "font") and run.font.subscript else text


def _is_raised(run: Any) -> bool:
    return hasattr(run, "font") and bool(run.font.superscript)


def _look_of_titles(paragraphs: list[_Paragraph]) -> str:
    """The style, or boldness, that the most abstracts have in the lines before them. Empty if none stands out."""
    leads = [list(run) for is_body, run in groupby(paragraphs, lambda p: p.is_body) if not is_body]
    leads = [titles for lead in leads if (titles := list(filter(_is_surely_no_byline, lead)))]
    counts = Counter(look for lead in leads for look in {look for p in lead for look in p.looks})
    # The line nearest to an abstract is its title, and not its session's, unless it is the same for many.
    nearest = Counter(look for paragraph in {lead[-1] for lead in leads} for look in paragraph.looks)
    marks = [look for look in counts if look == _BOLD or "title" in look or "head" in look]
    look = max(marks, key=lambda own: (nearest[own], own != _BOLD, own, counts[own]), default="")
    return look if counts[look] * 3 >= len(leads) else ""


def _is_surely_no_byline(paragraph: _Paragraph) -> bool:
    text = paragraph.text
    is_styled = bool(paragraph.looks - {_BOLD})
    return (
        paragraph.could_be_title
        and not LABEL.match(text)
        and not is_affiliation(text)
        and (is_styled or not is_one_name(text))
    )


def _marked(paragraphs: list[_Paragraph], look: str) -> Iterator[plain_text.Titled]:
    """Each title with its number and the paragraphs under it. What is under other headings has no title."""
    number, entry = "", plain_text.Titled(1, "", "", [])
    for line, paragraph in enumerate(paragraphs, 1):
        text = paragraph.text
        is_heading = any(own.startswith(("heading", "title")) for own in paragraph.looks)
        if found := NUMBER.fullmatch(text):
            number = found[found.lastindex or 0]
        elif look in paragraph.looks and _starts_paper(paragraph, entry, is_heading=is_heading):
            yield entry
            entry, number = plain_text.Titled(line, number, text, []), ""
        elif is_heading and paragraph.could_be_title and (entry.lines or not entry.title):
            yield entry
            entry = plain_text.Titled(line, "", "", [text])
        else:
            entry.lines.append(text)
    yield entry


def _starts_paper(paragraph: _Paragraph, entry: plain_text.Titled, *, is_heading: bool) -> bool:
    """A title in capitals with "and" in it looks like names, which only ever follow a title."""
    if paragraph.could_be_title:
        return is_heading or is_title(paragraph.text.removesuffix("."))
    return is_names(paragraph.text) and (is_heading or not entry.title or any(map(ends_sentence, entry.lines)))
