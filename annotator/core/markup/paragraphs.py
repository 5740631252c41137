"""Divides a rendered abstract into paragraphs. Only white space changes, so that highlights are still found."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from annotator.core.markup.labels import Label, find_labels
from annotator.core.markup.spans import Span, Style

_LINE = re.compile(r"[^\n]+")
_CLOSING_SIGN = re.compile(r" ?[.,;:](?!\w)|")
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One that `is_displayed` holds a formula that stands on a line of its own."""

    spans: Sequence[Span]
    label: str = ""
    is_displayed: bool = False


def paragraphs(spans: Sequence[Span]) -> list[Paragraph]:
    """A paragraph starts at each line break and each label, and on either side of a displayed formula."""
    text = _Text(spans)
    lines = [found.span() for found in _LINE.finditer(text.visible)]
    labels = {label.start: label.end for label in (*find_labels(text.visible), *_titles(text, lines))}
    displays = dict(_displays(text))
    cuts = {0, len(text.visible), *(start for start, _ in lines), *labels, *displays, *displays.values()}
    result: list[Paragraph] = []
    for start, end in pairwise(sorted(cuts)):
        label_end = min(labels.get(start, start), end)
        paragraph = Paragraph(text.cut(label_end, end), text.visible[start:label_end], start in displays)
        if result and not result[-1].spans and not paragraph.label and not paragraph.is_displayed:
            result[-1] = replace(paragraph, label=result[-1].label)  # the label had a line to itself
        elif paragraph.spans or paragraph.label:
            result.append(paragraph)
    return result


class _Text:
    """Spans that are read as one text. In `visible` a formula is a row of x, so that nothing is found inside it."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.spans = spans
        self.starts = [0, *accumulate(len(span.text) for span in spans)]
        self.visible = "".join(re.sub(r"[^ ]", "x", span.text) if span.formula else span.text for span in spans)

    def trim(self, start: int, end: int) -> tuple[int, int]:
        part = self.visible[start:end]
        return end - len(part.lstrip()), start + len(part.rstrip())

    def cut(self, start: int, end: int) -> list[Span]:
        """The spans of a range, without white space at its ends."""
        start, end = self.trim(start, end)
        parts = []
        index = bisect_right(self.starts, start) - 1
        while start < end and self.starts[index] < end:
            span, offset = self.spans[index], self.starts[index]
            parts.append(replace(span, text=span.text[max(start - offset, 0) : end - offset]))
            index += 1
        return parts


def _titles(text: _Text, lines: Sequence[tuple[int, int]]) -> Iterator[Label]:
    """A short bold line, as JATS gives the title of a section, is a label whatever its words are."""
    for start, end in lines[:-1]:
        spans = text.cut(start, end) if end - start <= _LONGEST_TITLE else []
        if spans and all(span.style == Style.BOLD and not span.formula and not span.link for span in spans):
            yield Label(*text.trim(start, end))


def _displays(text: _Text) -> Iterator[tuple[int, int]]:
    """Each displayed formula, with the full stop or comma that follows it."""
    start = 0
    for formula, spans in groupby(text.spans, lambda span: span.formula):
        end = start + sum(len(span.text) for span in spans)
        if formula and formula.is_displayed:
            closing = _CLOSING_SIGN.match(text.visible, end)
            yield start, closing.end() if closing else end
        start = end
