"""Reads the votes that a ballot gives back, also from the middle of an email."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from annotator.core.names import name_and_email
from annotator.core.wording import count
from annotator.formats import roster_rows
from annotator.formats.decoding import Text
from annotator.formats.readers.grid import is_total
from annotator.formats.reading import UnreadableError
from annotator.formats.roster_rows import Cells
from annotator.formats.rosters import Remark, paper_id
from annotator.formats.writers.delimited import unguarded

_NEEDED = ("paper", "name", "rating")
_QUOTING = re.compile(r"\A(?:[ \t]*+>)++ ?")
_OUR_ID = re.compile(r"p[a-z2-7]{12}")
_RATING = re.compile(r"[-+]?\d+(?:[.,]\d+)?|include|maybe|exclude", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Vote:
    """An empty `rating` takes a vote back. `ballot` and `time` are empty in a table that was made by hand."""

    line: int
    paper: str
    reviewer: str
    rating: str
    ballot: str
    time: str


def read(data: bytes, remark: Remark) -> Iterator[Vote]:
    text, found = roster_rows.text_of(data, "votes", remark), False
    for line, cells in _in_text(text, remark) if text else roster_rows.rows(data, None, _NEEDED, remark):
        name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip() or cells.get("email")
        if not name:
            raise UnreadableError(f"has no reviewer on line {line:,}; say who voted")
        found, rating = True, re.sub(r"[.,]0+\Z", "", unguarded(cells["rating"])).replace(",", ".")
        voter = name_and_email(unguarded(name))[0]
        yield Vote(line, paper_id(cells["paper"], line), voter, rating, cells.get("ballot", ""), cells.get("time", ""))
    if not found:
        raise UnreadableError("has no votes in it; ask for the ballot again")


def _in_text(text: Text, remark: Remark) -> Iterator[tuple[int, Cells]]:
    """Several ballots may have been pasted one after another, each with its header and the words of its sender."""
    written = list(text.lines())
    lines = enumerate((_QUOTING.sub("", line).strip(" \n") for line in written), 1)
    votes: list[tuple[int, Cells]] = []
    header, delimiter, left_out = list[str](), ",", list[int]()
    for number, line in lines:
        if sign := next((s for s in roster_rows.DELIMITERS if roster_rows.has_all(_cells(line, s), _NEEDED)), None):
            header, delimiter = _cells(line, sign), sign
            continue
        row, places = _cells(line, delimiter), roster_rows.columns(header)
        is_broken = bool(header and row) and (_OUR_ID.fullmatch(row[0]) or (_is_id(row[0]) and line.count('"') == 1))
        if is_broken and len(row) <= places["rating"]:
            # Mail programs break a long line at the space in a name.
            row = _cells(f"{line} {next(lines, (0, ''))[1]}", delimiter)
            if len(row) <= places["rating"]:
                raise UnreadableError(f"has no rating on line {number:,}, which is cut off; ask for the ballot again")
        cells = {key: row[place] if place < len(row) else "" for key, place in places.items()}
        if header and _is_vote(cells, is_whole=len(row) == len(header)) and not is_total(row):
            votes.append((number, cells))
        elif header and any(row):
            left_out.append(number)
    if not header:
        if "id,reviewer,rating" in text.opening:
            raise UnreadableError("has lost the line breaks between its votes; ask for the ballot as a file")
        raise roster_rows.no_header(("id", "reviewer", "rating"), text.opening.strip().split("\n", 1)[:1])
    # Of two votes with one time the later counts, and a reply may correct the ballot that it quotes.
    yield from sorted(votes, key=lambda vote: not _QUOTING.match(written[vote[0] - 1]))
    if left_out:
        remark(f"Left out {count(len(left_out), 'line')} without a vote, the first being line {left_out[0]:,}.")


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _is_vote(cells: Cells, *, is_whole: bool) -> bool:
    """A vote that is wrong in some way still counts as one here, so that it is refused and not passed over."""
    paper = cells["paper"]
    return bool(_OUR_ID.fullmatch(paper) or _RATING.fullmatch(cells["rating"]) or (is_whole and _is_id(paper)))


def _is_id(text: str) -> bool:
    return " " not in text and any(map(str.isdigit, text))
