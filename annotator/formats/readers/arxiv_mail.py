"""Turns arXiv's daily mail into text with labels, line for line."""

import re
from collections.abc import Iterable, Iterator

SIGN = re.compile(r"^\\\\\n(?:arXiv:|Paper: )\S+", re.MULTILINE)
_END = re.compile(r"\\\\ \( ?(https?://\S+)")
_KEPT = ("Title: ", "Authors: ")


def labelled(lines: Iterable[str]) -> Iterator[str]:
    r"""An entry is `\\`, a header, `\\`, the abstract, and `\\ ( link )`. One that was replaced has no abstract."""
    part, keeps = "between", False
    for line in lines:
        if end := _END.match(line):
            part = "between"
            yield f"URL: {end[1]}\n"
        elif line.rstrip() == "\\\\":
            part = "abstract" if part == "header" else "header"
            yield "Abstract:\n" if part == "abstract" else "\n"
        else:
            if part == "header" and not line.startswith(" "):
                keeps = line.startswith(_KEPT)
            yield line if part == "abstract" or (part == "header" and keeps) else "\n"
