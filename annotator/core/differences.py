"""Finds the words in which one text differs from another."""

import re

from rapidfuzz.distance import Indel

from annotator.core.words import is_unspaced, words

_TOKEN = re.compile(r"\w+")
_MOST_CHARACTERS = 20_000


def differences(text: str, other: str) -> list[tuple[int, int]]:
    """The stretches of `text` that `other` lacks. Case, accents and punctuation make no difference."""
    ours, theirs = _tokens(text), _tokens(other)
    matching = Indel.opcodes([word for word, _, _ in ours], [word for word, _, _ in theirs]).as_matching_blocks()
    found, at = [], 0
    for block in matching:
        if at < block.a:
            found.append((ours[at][1], ours[block.a - 1][2]))
        at = block.a + block.size
    return found


def _tokens(text: str) -> list[tuple[str, int, int]]:
    tokens = []
    for found in _TOKEN.finditer(text, 0, _MOST_CHARACTERS):
        if is_unspaced(found[0]):
            tokens += [(sign, at, at + 1) for at, sign in enumerate(found[0], found.start())]
        else:
            tokens.append(("".join(words(found[0])), *found.span()))
    return tokens
