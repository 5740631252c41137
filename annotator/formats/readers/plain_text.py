"""Reads plain text in each of its layouts."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from annotator.core.wording import first_few, quoted
from annotator.core.words import words
from annotator.formats.decoding import Text
from annotator.formats.options import Layout, ReadOptions
from annotator.formats.readers import arxiv_mail, text_layouts
from annotator.formats.readers.text_pieces import (
    LABEL,
    NUMBER,
    Piece,
    blocks,
    ends_sentence,
    is_affiliation,
    is_names,
    is_one_name,
    is_title,
    numbered_lines,
)
from annotator.formats.reading import Row, Table, UnreadableError
from annotator.formats.vocabulary import COMMON

_HEADING_WORDS = 12
_PUBMED_PRINTOUT = re.compile(r"\A\s*+1\. [^\n]* \d{4}\b.*?^PMID: \d+", re.DOTALL | re.MULTILINE)
_SEARCH_LINE = re.compile(
    r"\.(?:mp|ti,ab|tw|sh)\b|\[(?:tiab|mesh|mh)\]|\bexp \w[^.]*/|^\W*\d*\W*[#S]?\d+ (?:and|or|not) [#S]?\d+\b",
    re.IGNORECASE,
)
_OVID_PRINTOUT = re.compile(r"^<\d+>\n(?:.*\n){0,40}?(?:Title|TI)\b.*\n", re.MULTILINE)


class Titled(NamedTuple):
    """The paragraphs under a title that a document marks as one. What has no title is no paper."""

    line: int
    number: str
    title: str
    lines: list[str]


def refuse_other_text(opening: str) -> None:
    if _PUBMED_PRINTOUT.match(opening[:20_000]):
        raise UnreadableError("is PubMed’s “Abstract (text)” printout; save the search in the format “PubMed” instead")
    if _OVID_PRINTOUT.search(opening):
        raise UnreadableError("is Ovid’s printout in plain text; export the search as RIS instead")
    if "<!-- annotator:begin " in opening:
        raise UnreadableError("is a page that was exported for Obsidian; export the papers as RIS or CSV instead")
    lines = [line for line in opening[:20_000].split("\n") if line.strip()]
    if sum(bool(_SEARCH_LINE.search(line)) for line in lines) * 2 > len(lines) > 2:
        raise UnreadableError("is a search strategy; choose the file of what the search found")


def read_titled(entries: Iterable[Titled]) -> Table:
    rows, left_out = [], []
    for line, number, title, lines in entries:
        if found := NUMBER.match(title):
            number, title = found[found.lastindex or 0], title[found.end() :]
        if title and lines:
            if len(lines) > 1 and is_one_name(lines[0]):
                lines[0] = f"Authors: {lines[0]}"
            spaced = [text for paragraph in lines for text in (paragraph, "")]
            rows.append(Row(line, _cells(Piece(line, spaced, number, title), Layout.MARKDOWN, titled=True)))
        elif title or any(map(ends_sentence, lines)):
            left_out.append(quoted(title or lines[0], 40))
    doubts = [f"what starts with {first_few(left_out, 5)} was taken to be no paper"] if left_out else []
    return Table(iter(rows), COMMON, choices={"layout": Layout.MARKDOWN.value}, doubts=doubts)


def read(text: Text, options: ReadOptions) -> Table:
    is_mail = options.layout in (None, Layout.LABELLED) and arxiv_mail.SIGN.search(text.opening)
    lines = numbered_lines(arxiv_mail.labelled(text.lines()) if is_mail else text.lines())
    shape = text_layouts.Shape(lines)
    layout = options.layout or (Layout.LABELLED if is_mail else shape.layout())
    pieces = list(shape.pieces(layout))
    is_list_of_titles = sum(
        not ends_sentence(piece.lines[-1]) for piece in pieces[1:20] if len(piece.lines) == 1
    ) * 2 > len(pieces[1:20])
    has_heading = len(pieces) > 1 and (not is_list_of_titles if options.header is None else options.header)
    heading = _as_heading(pieces[0]) if has_heading else ""
    # Listings that were joined into one file repeat their heading.
    papers = (piece for piece in pieces if not heading or _as_heading(piece) != heading)
    titled = layout is Layout.TITLED or (layout is not Layout.PARAGRAPHS and shape.has_titles(pieces))
    doubts = shape.doubts + (list(_doubts(pieces[bool(heading) :])) if layout is Layout.PARAGRAPHS else [])
    rows = (Row(piece.line, _cells(piece, layout, titled)) for piece in papers)
    return Table(rows, COMMON, heading, {"layout": layout.value, "header": str(int(bool(heading)))}, doubts)


def _as_heading(piece: Piece) -> str:
    """A short first line that is no sentence names the listing, and is not a paper."""
    if piece.number or piece.title or len(piece.lines) != 1:
        return ""
    line = piece.lines[0].strip()
    if ends_sentence(line) or len(line) > 400 or len(words(line)) > _HEADING_WORDS or LABEL.match(line):
        return ""
    return line.strip("#*= ").removesuffix(":")


def _doubts(pieces: list[Piece]) -> Iterator[str]:
    sizes = sorted(piece.size for piece in pieces)
    usual = sizes[len(sizes) // 2] if sizes else 0
    for piece in pieces:
        if piece.size * 8 < usual or piece.lines[0].split()[0].islower():
            yield f"the paragraph on line {piece.line:,} may not be an abstract of its own; it can be joined or dropped"
            return


def _cells(piece: Piece, layout: Layout, titled: bool) -> dict[str, str]:
    cells = {"id": piece.number, "title": piece.title, "abstract": ""}
    lines = piece.lines
    if not piece.title and titled and lines and not LABEL.match(lines[0]):
        first = next(blocks(list(enumerate(lines)))).lines
        first = first[: next((at for at, line in enumerate(first[:4]) if at and is_names(line)), None)]
        is_own_block = len(first) < len(lines) and is_title(" ".join(first))
        if is_own_block or is_title(lines[0]):
            taken = len(first) if is_own_block else 1
            cells["title"], lines = " ".join(lines[:taken]).strip().strip("*"), lines[taken:]
    filled = [at for at, line in enumerate(lines) if line.strip()][:2]
    if cells["title"] and len(filled) > 1 and is_names(lines[filled[0]]):
        cells["authors"], lines = lines[filled[0]], lines[filled[1] :]
    if cells["title"]:
        cells["affiliations"], lines = _affiliations(lines)
    named: dict[str, list[str]] = {"abstract": []}
    name = "abstract"
    for line in lines:
        label = LABEL.match(line) if layout not in (Layout.PARAGRAPHS, Layout.LINES) else None
        if label:
            name, line = label["name"].lower(), line[label.end() :]
        elif name != "abstract" and any(named[name]) and (not line.strip() or len(line) > 300):
            name = "abstract"  # a short field ends with its paragraph
        named.setdefault(name, []).append(line)
    return cells | {name: _unwrapped(parts) for name, parts in named.items()}


def _affiliations(lines: list[str]) -> tuple[str, list[str]]:
    """Those that stand between the authors and the abstract, and the other lines."""
    filled = [at for at, line in enumerate(lines) if line.strip() and not line.startswith("Authors: ")]
    taken = list(takewhile(lambda at: is_affiliation(lines[at]) and not LABEL.match(lines[at]), filled[:-1]))
    return "; ".join(lines[at].strip() for at in taken), [line for at, line in enumerate(lines) if at not in taken]


def _unwrapped(lines: list[str]) -> str:
    """Lines that were wrapped to a width become one again. A blank line stays."""
    return "\n\n".join(" ".join(map(str.strip, block.lines)) for block in blocks(list(enumerate(lines))))
