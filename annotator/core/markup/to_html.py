"""Writes rendered text as HTML for a browser, in which every character of the text stays text."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from annotator.core.markup import Span, Style, render
from annotator.core.markup.mathml import as_mathml
from annotator.core.markup.paragraphs import Paragraph, paragraphs

_TAGS = {
    Style.BOLD: "b",
    Style.ITALIC: "i",
    Style.UNDERLINE: "u",
    Style.STRIKE: "s",
    Style.CODE: "code",
    Style.SUB: "sub",
    Style.SUP: "sup",
}


def abstract_html(source: str) -> str:
    """Its paragraphs, with the classes `label`, `displayed` and `small-caps`."""
    return "".join(map(_paragraph, paragraphs(render(source))))


def spans_html(spans: Iterable[Span]) -> str:
    """A formula is MathML where it can be, and else its text form."""
    parts = []
    for formula, alike in groupby(spans, lambda span: span.formula):
        typeset = formula and as_mathml(formula.source, is_displayed=formula.is_displayed)
        parts.append(typeset or "".join(map(_styled, alike)))
    return "".join(parts)


def _paragraph(paragraph: Paragraph) -> str:
    label = f'<span class="label">{escape(paragraph.label)}</span> ' if paragraph.label else ""
    opening = '<p class="displayed">' if paragraph.is_displayed else "<p>"
    return f"{opening}{label}{spans_html(paragraph.spans)}</p>"


def _styled(span: Span) -> str:
    text = escape(span.text, quote=False)
    for style, tag in _TAGS.items():
        if style in span.style:
            text = f"<{tag}>{text}</{tag}>"
    if Style.SMALL_CAPS in span.style:
        text = f'<span class="small-caps">{text}</span>'
    return f'<a href="{escape(span.link)}">{text}</a>' if span.link else text
