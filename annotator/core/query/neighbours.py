"""Lets words that follow each other in a query also find the one word that they make."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annotator.core.query.compounds import MOST_PARTS, may_be_spaced
from annotator.core.query.tree import Field, Node, Or, Text
from annotator.core.words import HYPHENS, is_unspaced

_FIELDS_OF_WORDS = ("title", "author", "note")
_WORD = re.compile(rf"[^\W_]+(?:[{HYPHENS}][^\W_]+)*")
# More terms than this are a pasted passage, which is spelled as its paper is.
_MOST_TERMS = 24


def with_solid_forms(terms: Sequence[Node]) -> list[Node]:
    """Of terms that must all match, `data set` gives `(data OR dataset) (set OR dataset)`."""
    if len(terms) > _MOST_TERMS:
        return list(terms)
    choices = [[term] for term in terms]
    for start in range(len(terms)):
        for end in range(start + 2, min(start + MOST_PARTS, len(terms)) + 1):
            if solid := _solid_form(terms[start:end]):
                for choice in choices[start:end]:
                    choice.append(solid)
    return [Or(tuple(choice)) if len(choice) > 1 else choice[0] for choice in choices]


def _solid_form(terms: Sequence[Node]) -> Node | None:
    """It is looked for in the field of the first term, so that `title:data set` finds a title with "dataset"."""
    field = terms[0].name if isinstance(terms[0], Field) and terms[0].name in _FIELDS_OF_WORDS else None
    values = [term.value if isinstance(term, Field) and term.name == field else term for term in terms]
    texts = [value for value in values if isinstance(value, Text) and _is_word(value.text)]
    if len(texts) < len(terms) or any(text.prefix for text in texts[:-1]):
        return None
    parts = [re.sub(f"[{HYPHENS}]", "", text.text.lower()) for text in texts]
    if not may_be_spaced(parts):
        return None
    solid = replace(texts[-1], text="".join(parts), other_spellings=False)
    return Field(field, solid) if field else solid


def _is_word(text: str) -> bool:
    return _WORD.fullmatch(text) is not None and not is_unspaced(text)
