"""Draws a heading from an abstract that has no title."""

import re

from annotator.core.headings.abbreviations import spelled_out
from annotator.core.headings.choosing import best_candidate
from annotator.core.headings.foreign import foreign_heading, is_foreign
from annotator.core.headings.names import coined_name
from annotator.core.headings.scoring import LONGEST, USUAL_LENGTH
from annotator.core.headings.sentences import sentences_of
from annotator.core.phrases import cut_at_word, joined

# Whatever a heading is drawn from comes early, and the bound keeps a huge text as quick as any other.
_MOST_CHARACTERS = 3000
_LONGEST_SPELLED_OUT = 100
_PLAIN_WORD = re.compile(r"a |[a-z]{2,}+(?![A-Z(_])")


def heading(text: str) -> str:
    """The name that the abstract coins and what that is, else its claim, else its topic or first sentence.

    "... We propose EVA, a tool that reads." gives "EVA: a tool that reads".
    """
    text = text[:_MOST_CHARACTERS]
    if is_foreign(text) and (sentences := list(sentences_of(text))):
        return foreign_heading(sentences)
    name, sentences = coined_name(sentences_of(text))
    if not sentences:
        return " ".join(text.split())[:USUAL_LENGTH]
    best = best_candidate(text, sentences, name)
    if best is None:
        first = " ".join(sentences[0].tokens)
        if name and name not in first[:USUAL_LENGTH]:
            first = f"{name}: {first}"
        return first if len(first) <= LONGEST else cut_at_word(first, USUAL_LENGTH) + "…"
    prefix = f"{name}: " if best.needs_name else ""
    room = _LONGEST_SPELLED_OUT - len(prefix + joined(best.words))
    line = joined(spelled_out(best.words, text, name, room))
    if not sentences[0].text.endswith("?") or prefix:
        line = line.removesuffix("?")
    return prefix + line if prefix or (name and line.startswith(name)) else _capitalised(line)


def _capitalised(line: str) -> str:
    """Leaves "mRNA", "f(x)" and "k-means" alone."""
    return line[0].upper() + line[1:] if _PLAIN_WORD.match(line) else line
