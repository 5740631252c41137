"""Reads BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from annotator.formats import limits
from annotator.formats.bibtex_text import decoded, decoded_prose
from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Row, Skipped, Table
from annotator.formats.vocabulary import Vocabulary

SIGN = re.compile(r"^[ \t]*+@(?:[a-z]++\s*+[{(][^,\n]*+,|(?:string|preamble|comment)\s*+[{(])", re.MULTILINE | re.I)
_VOCABULARY = Vocabulary(
    {
        "title": "title booktitle maintitle",
        "abstract": "abstract abstractnote",
        "authors": "author authors",
        "year": "year date",
        "venue": "journal journaltitle booktitle eventtitle",
        "volume": "volume",
        "issue": "number issue",
        "pages": "pages",
        "doi": "doi",
        "doi_within": "url ee note",
        "url": "url",
        "id": "citationkey",
    }
)
_PROSE = frozenset(
    {"abstract", "abstractnote", "annote", "annotation", "comment", "review", "reason", "authorsasspelled"}
)
_VERBATIM = frozenset({"url", "doi", "file", "eprint", "pdf"})
_INHERITED = {"year": "year", "date": "date", "booktitle": "booktitle", "title": "booktitle", "journal": "journal"}
_CONCATENATION = re.compile(r'\\.|[{}"]|(#)', re.DOTALL)
_AND = re.compile(r"\\.|[{}]|(\sand\s)", re.DOTALL | re.IGNORECASE)
_COMMA = re.compile(r"\\.|[{}]|([,;])", re.DOTALL)
_NEXT_FIELD = re.compile(r'[}"]\s++[A-Za-z]{3,}+\s*+=\s*+[{"]')
_WRAPPING = re.compile(r"(?<!\n)\n[ \t]++(?!\n)")

# Faults are reported as skipped entries, and are not for the terminal.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


class _TooDeepError(Exception):
    pass


def read(text: Text, _: ReadOptions) -> Table:
    return Table(_rows(text), _VOCABULARY)


def _rows(text: Text) -> Iterator[Row | Skipped]:
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    strings: dict[str, str] = {}
    entries: list[tuple[int, dict[str, str]] | Skipped] = []
    # Each block is parsed by itself, so that a missing brace or a repeated key cannot touch another.
    for first, piece in text.pieces(SIGN):
        try:
            for block in Splitter(piece).split().blocks:
                line = first + max(block.start_line or 0, 0)
                block = getattr(block, "ignore_error_block", None) or block
                if isinstance(block, model.String):
                    strings[block.key.lower()] = _value(block.value, strings)
                elif isinstance(block, model.Entry) and any(map(_runs_on, block.fields)):
                    entries.append(Skipped(line, "a comma is missing between two fields"))
                elif isinstance(block, model.Entry):
                    fields = {"citation key": block.key, "entry type": block.entry_type}
                    for field in block.fields:
                        name = field.key.rpartition("\n")[2].strip().lower()  # comments may stand before it
                        fields[name] = fields.get(name) or _value(field.value, strings)
                    entries.append((line, fields))
                elif isinstance(block, model.ParsingFailedBlock) and not piece.lower().startswith("@comment"):
                    entries.append(Skipped(line, "a brace, a quotation mark or a comma is missing"))
        except _TooDeepError:
            entries.append(Skipped(first, limits.TOO_DEEP))
    by_key = {entry[1]["citation key"].lower(): entry[1] for entry in entries if isinstance(entry, tuple)}
    for entry in entries:
        yield entry if isinstance(entry, Skipped) else Row(entry[0], _cells(entry[1], by_key))


def _runs_on(field: Any) -> bool:
    return "=" in field.value and field.key.lower() not in _PROSE and _NEXT_FIELD.search(field.value) is not None


def _split(value: str, signs: re.Pattern[str]) -> list[str]:
    """Divides a value where the pattern's group matches outside braces and quotes."""
    parts, depth, in_quotes, at = [], 0, False, 0
    for found in signs.finditer(value):
        depth += (found[0] == "{") - (found[0] == "}")
        if depth > limits.DEEPEST:
            raise _TooDeepError
        in_quotes ^= found[0] == '"' and depth == 0
        if found[1] and depth == 0 and not in_quotes:
            parts.append(value[at : found.start()].strip())
            at = found.end()
    return [*parts, value[at:].strip()]


def _value(written: str, strings: dict[str, str]) -> str:
    """Without its braces or quotes, and with macros filled in. An undefined macro stands for itself."""
    value = ""
    is_simple = "#" not in written and written.count("{") <= limits.DEEPEST
    for part in [written.strip()] if is_simple else _split(written, _CONCATENATION):
        value += part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)
        if len(value) > limits.LARGEST_FIELD:  # macros of macros grow without bound; the entry will be skipped
            return value[: limits.LARGEST_FIELD + 1]
    return value


def _cells(fields: dict[str, str], by_key: dict[str, dict[str, str]]) -> dict[str, str | list[str]]:
    parent = by_key.get(fields.get("crossref", "").lower(), {}) if "crossref" in fields else {}
    inherited = {ours: parent[theirs] for theirs, ours in reversed(_INHERITED.items()) if theirs in parent}
    cells: dict[str, str | list[str]] = {}
    for name, value in (inherited | fields).items():
        if not value.strip():
            continue
        if name in _PROSE:
            cells[name] = decoded_prose(_WRAPPING.sub(" ", value))
        elif name in _VERBATIM or name == "citation key" or len(value) > limits.LARGEST_FIELD:
            cells[name] = re.sub(r"\{?\\([_%&#])\}?|\A\\url\{(.*)\}\Z", r"\1\2", value)
        elif name in ("author", "editor", "keywords"):
            cells[name] = _listed(value, _COMMA if name == "keywords" else _AND)
        else:
            cells[name] = decoded(value.replace("--", "-") if name == "pages" else value)
    if isinstance(title := cells.get("title"), str) and "subtitle" in cells:
        cells["title"] = f"{title}: {cells.pop('subtitle')}"
    return cells


def _listed(value: str, signs: re.Pattern[str]) -> list[str]:
    try:
        parts = _split(value, signs)
    except _TooDeepError:
        parts = [value]
    return [" ".join(decoded(part).split()) for part in parts if part and part != "others"]
