"""Writes a formula on one line, for where its picture cannot go, such as the clipboard."""

import re

from annotator.core.markup.prose import render_formula
from annotator.core.markup.spans import Span, to_plain

_CONTENT = r"\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w)"
_BINOMIAL = re.compile(rf"\\[dt]?binom(?![A-Za-z]){_CONTENT}{_CONTENT}")
_TABLE = re.compile(r"\\begin\{(\w?matrix|smallmatrix|cases)\}(.*?)\\end\{\1\}", re.DOTALL)
_BRACKETS = {"bmatrix": ("[", "]"), "vmatrix": ("|", "|"), "Vmatrix": ("‖", "‖"), "cases": (r"\{", r"\}")}


def formula_spans(source: str) -> list[Span]:
    r"""`\binom{n}{k}` gives "C(n, k)", and a matrix gives "(a, b; c, d)"."""
    return render_formula(_TABLE.sub(_in_one_row, _BINOMIAL.sub(r"{C}(\1, \2)", source))) or [Span(source)]


def formula_text(source: str) -> str:
    return to_plain(formula_spans(source))


def _in_one_row(table: re.Match[str]) -> str:
    opening, closing = _BRACKETS.get(table[1], ("(", ")"))
    rows = [", ".join(cell.strip(" ,\n") for cell in row.split("&")) for row in table[2].split("\\\\") if row.strip()]
    return opening + "; ".join(rows) + closing
