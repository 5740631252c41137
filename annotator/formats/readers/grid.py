"""What CSV files and workbooks share: finding the header row, and naming the cells below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from annotator.core.spellings import find_doi, parse_year
from annotator.core.wording import quoted
from annotator.formats.columns import choosing
from annotator.formats.options import ReadOptions
from annotator.formats.readers import sideways
from annotator.formats.reading import Row, Skipped, Table, UnreadableError
from annotator.formats.vocabulary import COMMON, folded

ROWS_SEARCHED = 30
Sheets = Mapping[str, Sequence[list[str]]]

_LONGEST_NAME = 200
_VALUE = re.compile(r"[\d.,/ -]{2,}|\d|https?://\S+|\S+@\S+")
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|average|合计|итого)(?: \w+)?(?: ?[:(][\d\s,.)]*\w*\)?)?",
    re.IGNORECASE,
)
# Scopus writes as many funding texts as a paper has, under fewer names.
_REPEATING = re.compile(r"funding texts?(?: \d+)?|.* \d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Header:
    """`row` counts from 1, and is 0 where there is none. `known` counts its fields, if it names papers.

    It is `guessed` if only its words, and no known name, say where the titles or abstracts are.
    """

    row: int
    names: list[str]
    known: int
    guessed: bool = False


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> Header:
    """The first of the rows that name the most fields; failing that, the first of the widest."""
    if options.header is not None:
        if 0 < options.header <= len(rows):
            return _header(options.header, rows[options.header - 1], options)
        return _header(options.header, [""] * max(map(len, rows), default=0), options)
    headers = [_header(number, row, options) for number, row in enumerate(rows, 1)]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    wide = [header for header, cells in zip(headers, filled, strict=True) if cells * 2 > max(filled)]
    # A paper's own title may have the word "abstract" in it, so only the first wide row is judged by its words.
    known = [header for header in headers if header.known and (not header.guessed or header in wide[:1])]
    if known:
        return max(known, key=lambda header: (header.known, not header.guessed))
    return wide[0] if wide else Header(0, [], 0)


def _header(number: int, row: Sequence[str], options: ReadOptions) -> Header:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(row, 1):
        name = " ".join(cell[:_LONGEST_NAME].split()) or f"column {position}"
        seen[folded(name)] += 1
        names.append(name if seen[folded(name)] == 1 else f"{name} ({position})")
    # A column that is chosen by its number is in every row, and says nothing about which is the header.
    by_name = {field: column for field, column in options.columns.items() if column and not column.isdigit()}
    found = choosing.candidates(names, COMMON, by_name)
    known = sum(bool(columns) for field, columns in found.items() if field not in ("doi_within", "coauthors"))
    is_guessed = not {"title", "abstract"} & {*by_name, *choosing.known_fields(names, COMMON)}
    has_values = is_guessed and any(map(_VALUE.fullmatch, names))
    return Header(number, names, known if (found["title"] or found["abstract"]) and not has_values else 0, is_guessed)


def of_sheets(sheets: Sheets, options: ReadOptions) -> Table:
    """The papers of the chosen sheet, or else of all that have a title or an abstract column."""
    if options.sheet and options.sheet not in sheets:
        raise UnreadableError(f"has no sheet “{options.sheet}”; choose from {', '.join(sheets)}")
    filled = {name: rows for name, rows in sheets.items() if rows and options.sheet in (None, "", name)}
    headers = {name: find_header(rows[:ROWS_SEARCHED], options) for name, rows in filled.items()}
    if not headers:
        raise UnreadableError("is empty; choose a file that has abstracts in it")
    chosen = [name for name, header in headers.items() if header.known and not header.guessed]
    guessed = [name for name, header in headers.items() if header.known and header.guessed]
    doubts = [f"the sheet {quoted(name)} may have papers too, and was not read" for name in guessed if chosen]
    chosen = chosen or guessed or list(headers)[:1]
    if len(chosen) > 1:
        doubts.append(f"several sheets have papers, and all were read: {', '.join(chosen)}")

    def rows(name: str) -> Iterator[Row | Skipped]:
        if options.header is None and sideways.is_sideways(sheets[name][:ROWS_SEARCHED]):
            return sideways.rows(enumerate(sheets[name], 1))
        return named(headers[name], enumerate(sheets[name][headers[name].row :], headers[name].row + 1), doubts)

    choices = {"sheet": ", ".join(chosen), "header": str(headers[chosen[0]].row)}
    return Table(chain.from_iterable(map(rows, chosen)), COMMON, choices=choices, doubts=doubts, sheets=tuple(sheets))


def named(
    header: Header, rows: Iterable[tuple[int, list[str]] | Skipped], doubts: list[str]
) -> Iterator[Row | Skipped]:
    """Leaves out empty rows, and the header where files that were joined repeat it."""
    names, width, has_surplus = header.names, len(header.names), False
    found = choosing.candidates(names, COMMON, {})
    places = {field: names.index(columns[0]) for field, columns in found.items() if columns}
    for item in rows:
        if isinstance(item, Skipped):
            yield item
            continue
        line, row = item
        if len(row) > width and any(cell.strip() for cell in row[width:]):
            if (place := _place_of_surplus(names, places, row)) is None:
                yield Skipped(line, f"{len(row)} cells under {width} column names; put text with delimiters in quotes")
                continue
            if not has_surplus:
                doubts.append(f"line {line:,} has more cells than names; they were kept under {quoted(names[place])}")
            has_surplus, end = True, place + len(row) - width + 1
            row = [*row[:place], "; ".join(filter(None, row[place:end])), *row[end:]]
        if width > 1 and is_total(row):
            yield Skipped(line, "a row of totals is no paper")
        elif any(map(str.strip, row)) and row != names:
            yield Row(line, dict(zip(names, row + [""] * (width - len(row)), strict=False)))


def is_total(row: Sequence[str]) -> bool:
    """Whether a row has a word such as "Total", and besides that only numbers."""
    filled = filter(None, map(str.strip, row))
    first = next(filled, "")
    is_plain = len(first) < 30 and _TOTAL.fullmatch(first) and (first.count(" ") == 0 or _is_sum_word(first))
    return bool(is_plain) and not any(character.isalpha() for cell in filled for character in cell)


def _is_sum_word(text: str) -> bool:
    """ "Total reviews" sums something up, and "Total recall" may be a title."""
    return re.search(r"\d|:|s\Z|grand|capacity|load", text, re.IGNORECASE) is not None


def _place_of_surplus(names: list[str], places: Mapping[str, int], row: list[str]) -> int | None:
    """The column that takes the cells too many, if those of the paper's fields all lie before it and look right."""
    last = max((place for field, place in places.items() if field not in ("id", "doi_within")), default=len(names))
    cells = {field: row[place].strip() for field, place in places.items()}
    if last + 1 >= len(names) or (cells.get("year") and not parse_year(cells["year"])):
        return None
    if cells.get("doi") and not find_doi(cells["doi"]):
        return None
    repeating = (place for place in range(last + 1, len(names)) if _REPEATING.fullmatch(names[place]))
    # A delimiter that was not quoted would have cut the last field off in the middle.
    field = next(field for field, place in places.items() if place == last)
    is_whole = bool(cells[field]) and (field in ("year", "doi") or (field == "abstract" and cells[field][-1] == "."))
    return next(repeating, last + 1 if is_whole else None)
