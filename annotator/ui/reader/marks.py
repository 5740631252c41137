"""Which stretches of a page are marked, and how. No meaning rests on colour alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtGui import QTextCharFormat

from annotator.core.notes.highlights import Highlight
from annotator.core.query import Text
from annotator.project.annotating.preferences import Aids
from annotator.project.library.papers import Papers
from annotator.ui.theme import Theme

# From and to, in characters of the text.
Mark = tuple[int, int, QTextCharFormat]
_Line = QTextCharFormat.UnderlineStyle


def of_highlights(abstract: str, highlights: Sequence[Highlight], theme: Theme) -> Iterator[Mark]:
    for highlight in highlights:
        if place := highlight.passage.locate(abstract):
            style = QTextCharFormat()
            style.setBackground(theme[f"highlight_{highlight.colour}"])
            yield *place, style


def of_words(text: str, wanted: Sequence[Text], aids: Aids, theme: Theme) -> Iterator[Mark]:
    for words, colour, line in (
        (aids.green, "include", _Line.SingleUnderline),
        (aids.red, "exclude", _Line.WaveUnderline),
    ):
        for place in Papers.hits(text, _as_queries(words)):
            style = QTextCharFormat()
            style.setForeground(theme[colour])
            style.setUnderlineStyle(line)
            style.setUnderlineColor(theme[colour])
            yield *place, style
    for place in Papers.hits(text, wanted):
        style = QTextCharFormat()
        style.setBackground(theme["hit"])
        style.setForeground(theme["text"])
        yield *place, style


@lru_cache(maxsize=4)
def _as_queries(words: tuple[str, ...]) -> list[Text]:
    return [Text(word.rstrip("*"), not word.endswith("*"), word.endswith("*")) for word in words if word.strip("*")]
