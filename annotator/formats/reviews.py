"""Reads a table that has a row for each review, from a CSV file or a workbook."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from annotator.core.fields.catalogue import folded
from annotator.formats import roster_rows
from annotator.formats.readers import grid
from annotator.formats.review_columns import NAMES, PASSED_OVER
from annotator.formats.writers.delimited import unguarded

Remark = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class ReviewRow:
    """`others` are the filled cells of the other columns, by name. A file that `names_reviewers` has that column."""

    line: int
    paper: str
    is_short_id: bool
    heading: str
    round: str
    reviewer: str
    email: str
    rating: str
    comment: str
    others: Mapping[str, str]
    names_reviewers: bool
    decimal_comma: bool


def read(data: bytes, remark: Remark) -> Iterator[ReviewRow]:
    tables = roster_rows.tables(data, roster_rows.text_of(data, "reviews", remark))
    first: list[str] = []
    for name in _likeliest_first(list(tables)):
        for line, header in islice(tables[name], grid.ROWS_SEARCHED):
            first = first or list(filter(None, header))
            if len(header) > 1 and not _places(header).keys().isdisjoint(("paper", "short_id")):
                yield from _below(header, line, tables[name], remark, decimal_comma=name == ";")
                return
    raise roster_rows.no_header(["id"], first)


def _likeliest_first(names: list[str]) -> list[str]:
    """An exported workbook has the sheet that was asked for in front, and others that also have a column of ids."""
    wanted = [name for name in names[:1] if name == "ratings"] + ["reviews", "ratings"]
    return sorted(names, key=lambda name: wanted.index(name) if name in wanted else len(wanted))


def _places(header: Sequence[str]) -> dict[str, int]:
    names = [folded(name) for name in header]
    return {key: names.index(name) for key, own in NAMES.items() for name in reversed(own) if name in names}


def _below(
    header: list[str], last_line: int, table: roster_rows.Numbered, remark: Remark, *, decimal_comma: bool
) -> Iterator[ReviewRow]:
    """A row may have several lines, and is known by its first."""
    places = _places(header)
    names = {at: unguarded(name).strip() for at, name in enumerate(header) if folded(name) not in PASSED_OVER}
    for end, row in table:
        line, last_line = last_line + 1, end
        cells = [unguarded(cell).strip() for cell in row] + [""] * (len(header) - len(row))
        known = dict.fromkeys(NAMES, "") | {key: cells[at] for key, at in places.items()}
        short_id, is_short_id = known.pop("short_id"), not known["paper"]
        known["paper"] = re.sub(r"\A(\d+)\.0\Z", r"\1", known["paper"] or short_id)  # pandas writes 12 as 12.0
        if not any(cells) or row == header:
            continue
        if left_out := roster_rows.why_left_out(row, [known["paper"]]):
            remark(f"Left out line {line:,}, which is {left_out}.")
        elif any(cells[len(header) :]):
            raise roster_rows.too_many_cells(row, header, line)
        else:
            yield ReviewRow(
                line=line,
                is_short_id=is_short_id,
                **known,
                others={name: cells[at] for at, name in names.items() if cells[at] and at not in places.values()},
                names_reviewers="reviewer" in places or "email" in places,
                decimal_comma=decimal_comma,
            )
