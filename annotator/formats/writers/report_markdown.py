"""A report as Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import assert_never
from urllib.parse import quote

from annotator.core.report.document import Block, Figure, Heading, Paragraph, Table, Verbatim
from annotator.core.wording import printable

# What would be markup anywhere in a line, and what would be only at its start.
_SIGN = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
_SIGN_AT_START = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def markdown(blocks: Iterable[Block], picture: str) -> str:
    """`picture` is the name of the file beside it that has the diagram."""
    return "\n\n".join(_written(block, picture) for block in blocks) + "\n"


def _written(block: Block, picture: str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * (level + 1)} {_escaped(text)}"
        case Paragraph(text, is_bold):
            return f"**{_escaped(text)}**" if is_bold else _paragraph(text)
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}text\n{printable(text)}\n{fence}"
        case Table(header, _, rows):
            return "\n".join([_row(header), "|" + " --- |" * len(header), *map(_row, rows)])
        case Figure(heading, _, caption):
            image = f"![{_escaped(heading)}]({quote(picture)})"
            return f"## {_escaped(heading)}\n\n{image}\n\n{_paragraph(caption)}"
        case other:
            assert_never(other)


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join("<br>".join(map(_escaped, cell.splitlines())) for cell in cells) + " |"


def _paragraph(text: str) -> str:
    return _SIGN_AT_START.sub(r"\1\\", _escaped(text))


def _escaped(text: str) -> str:
    return _SIGN.sub(r"\\\g<0>", " ".join(printable(text).split()))
