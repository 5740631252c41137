"""The lines in which the reader shows a named value, or a reviewer's answer."""

import re

from annotator.core.fields import values
from annotator.core.markup import Span, Style, render
from annotator.core.papers import Answer
from annotator.ui.widgets.paper_page import Line

_LONGEST_VALUE = 600
_BULLET = re.compile(r"^\s*[-*+] ")
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[^\s<>".,;:!?)\]'’”])""", re.IGNORECASE)


def answer_lines(answer: Answer) -> list[Line]:
    """It is never cut short."""
    name = answer.field.name + " (confidential)" * answer.field.confidential
    if answer.absence:
        return [value_line(name, f"{values.spell(answer.value)} (does not count: {answer.absence})", "muted")]
    text = values.spell_with_label(answer.field, answer.value)
    if not answer.field.is_long and len(text) <= _LONGEST_VALUE:
        return [value_line(name, text, "text")]
    return [Line([Span(name, Style.BOLD)], space_above=6), *paragraph_lines(str(answer.value))]


def paragraph_lines(text: str) -> list[Line]:
    return [Line(render(_BULLET.sub("• ", line)), space_above=2) for line in text.splitlines() if line.strip()]


def value_line(name: str, text: str, colour: str) -> Line:
    shown = " ".join(text.split())
    is_cut = len(shown) > _LONGEST_VALUE and not values.web_address(shown)
    spans = (
        [*_linked(shown[:_LONGEST_VALUE].rpartition(" ")[0] or shown[:_LONGEST_VALUE]), Span(" …")]
        if is_cut
        else _linked(shown)
    )
    return Line([Span(f"{name}  ", Style.BOLD), *spans], colour, 2)


def _linked(text: str) -> list[Span]:
    if address := values.web_address(text):
        return [Span(text, link=address)]
    return [Span(part, link=part if at % 2 else "") for at, part in enumerate(_ADDRESS.split(text)) if part]
