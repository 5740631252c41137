"""Styled runs of text, and how they read as plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Flag, auto


class Style(Flag):
    NONE = 0
    BOLD = auto()
    ITALIC = auto()
    UNDERLINE = auto()
    STRIKE = auto()
    CODE = auto()
    SMALL_CAPS = auto()
    SUB = auto()
    SUP = auto()


@dataclass(frozen=True, slots=True)
class Formula:
    """LaTeX without its dollar signs. `place` is where it stands in its text, which tells equal neighbours apart."""

    source: str
    is_displayed: bool = False
    place: int = 0


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style. `link` is empty, or an http or https address.

    Neighbours that have the same `formula` are the text form of a formula that is better shown typeset.
    """

    text: str
    style: Style = Style.NONE
    link: str = ""
    formula: Formula | None = None


_SCRIPTS = {
    Style.SUP: ("^", dict(zip("0123456789+−-=()niT∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱᵀ°", strict=True))),
    Style.SUB: ("_", dict(zip("0123456789+−-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))),
}
_SCRIPTED = Style.SUB | Style.SUP
_RAISED_ALREADY = re.compile(r"[*∗′†‡®™°]+|st|nd|rd|th")
_SPACES = re.compile(r" {2,}")


def styled(spans: Iterable[Span], style: Style) -> list[Span]:
    """The spans with one more style. Scripts cannot nest, so those inside a script become plain text."""
    if style in _SCRIPTS:
        spans = list(spans)
        if any(span.style & _SCRIPTED for span in spans):
            return [Span(to_plain(spans), style)]
    return [replace(span, style=span.style | style) for span in spans]


def joined(spans: Iterable[Span]) -> list[Span]:
    """Neighbours of one style as one span, with no space doubled or left at either end."""
    runs: list[tuple[list[str], Span]] = []
    last = " "
    for span in spans:
        text = span.text.lstrip(" ") if last in " \n" else span.text
        if not text:
            continue
        last = text[-1]
        if runs and _is_alike(runs[-1][1], span):
            runs[-1][0].append(text)
        else:
            runs.append(([text], span))
    result = [replace(span, text=_SPACES.sub(" ", "".join(parts))) for parts, span in runs]
    while result and not result[-1].text.strip():
        result.pop()
    if result:
        result[-1] = replace(result[-1], text=result[-1].text.rstrip())
    return result


def _is_alike(one: Span, other: Span) -> bool:
    return one.style == other.style and one.link == other.link and one.formula == other.formula


def to_plain(spans: Iterable[Span]) -> str:
    """The text alone. Scripts stay recognisable: 10⁻³, x_i, e^(−λt)."""
    parts: list[str] = []
    script, pending = Style.NONE, ""
    for span in [*spans, Span("")]:
        level = span.style & _SCRIPTED
        if level != script and pending:
            parts.append(_plain_script(pending, script))
            pending = ""
        script = level
        if level:
            pending += span.text
        else:
            parts.append(span.text)
    return "".join(parts)


def _plain_script(text: str, script: Style) -> str:
    mark, small = _SCRIPTS[script]
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    if script is Style.SUP and _RAISED_ALREADY.fullmatch(text):
        return text
    return mark + (text if text.isalnum() or len(text) == 1 else f"({text})")
