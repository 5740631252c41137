"""Reads the workbooks that are text inside: Excel 2003's XML, and web pages with a table. Both are often named .xls."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from annotator.formats import limits
from annotator.formats.decoding import Text, storable
from annotator.formats.options import ReadOptions
from annotator.formats.readers import grid, xml_records
from annotator.formats.readers.xml_records import attribute, children, local_name
from annotator.formats.reading import Table, UnreadableError

_SPREADSHEET = re.compile(r"<(?:\w+:)?Workbook[\s>]")
_PAGE = re.compile(r"\s*+(?:<[?!][^<>]*+>\s*+)*+<(?:html|head|meta|body|table)[\s>]|\s*+<!DOCTYPE html", re.IGNORECASE)


def is_one(opening: str) -> bool:
    return bool(_PAGE.match(opening) or (xml_records.is_xml(opening) and _SPREADSHEET.search(opening[:2000])))


def read(text: Text, options: ReadOptions) -> Table:
    if not is_one(text.opening):
        raise UnreadableError("is no workbook; choose another format")
    found = sheets(text)
    has_papers = (grid.find_header(rows[: grid.ROWS_SEARCHED], options).known for rows in found.values())
    if _PAGE.match(text.opening) and not any(has_papers):
        raise UnreadableError("is a web page with no table of papers; copy its abstracts and paste them instead")
    return grid.of_sheets(found, options)


def sheets(text: Text) -> grid.Sheets:
    if _PAGE.match(text.opening):
        page = _Page()
        try:
            page.feed("".join(text.chunks()))
        except AssertionError as error:  # which is how html.parser refuses an unknown declaration
            raise UnreadableError("is a damaged web page; copy its abstracts and paste them instead") from error
        return {f"Table {number}": rows for number, rows in enumerate(page.tables, 1)}
    found = (element for element in xml_records.document(text).root.iter() if local_name(element) == "worksheet")
    return {attribute(sheet, "name") or f"Sheet {number}": _rows(sheet) for number, sheet in enumerate(found, 1)}


def _rows(sheet: Element) -> list[list[str]]:
    """A row or cell with an index comes after empty ones, and one that is merged stands for several."""
    rows: list[list[str]] = []
    room = limits.MOST_CELLS
    for row in (row for table in children(sheet, "table") for row in children(table, "row")):
        rows += [[]] * min(_number(row, "index") - 1 - len(rows), grid.ROWS_SEARCHED)
        cells: list[str] = []
        for cell in children(row, "cell"):
            cells += [""] * (_number(cell, "index") - 1 - len(cells))
            cells.append("".join(text for data in children(cell, "data") for text in data.itertext()))
            cells += [""] * _number(cell, "mergeacross")
            if len(cells) > room:
                raise UnreadableError("has a sheet with too many cells; clear the cells far from A1")
        rows.append(cells)
        room -= len(cells)
    return rows


def _number(element: Element, name: str) -> int:
    return int(found[0]) if (found := re.fullmatch("[0-9]{1,5}", attribute(element, name))) else 0


class _Page(HTMLParser):
    """Collects the text of each table's cells."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = []
        self._open: list[list[list[str]]] = []
        self._is_in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._open.append([])
            self.tables.append(self._open[-1])
        if tag in ("table", "tr", "script", "style"):
            self._is_in_cell = False
        if self._open and tag == "tr":
            self._open[-1].append([])
        elif self._open and self._open[-1] and tag in ("td", "th"):
            self._open[-1][-1].append("")
            self._is_in_cell = True
        elif tag in ("br", "p") and self._is_in_cell:
            self._open[-1][-1][-1] += "\n"

    def handle_endtag(self, tag: str) -> None:
        if tag in ("table", "tr", "td", "th"):
            self._is_in_cell = False
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._is_in_cell:
            self._open[-1][-1][-1] += re.sub(r"\s+", " ", storable(data))
