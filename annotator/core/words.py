"""Text as search and duplicate detection see it: words, in any script."""

import re
import unicodedata

# Scripts written without spaces: Thai, Lao, kana, Han. Each character counts as a word.
_UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff])")
_ACCENTS = re.compile("[\u0300-\u036f]")
# `\w` leaves out the vowel signs of Indic scripts, which tell words apart; U+0964-5 are full stops.
_WORD = re.compile("(?:[^\\W_]|[\u0900-\u0963\u0966-\u0eff])+")
_ASCII_BREAKS = str.maketrans({code: " " for code in range(128) if not chr(code).isalnum()})


def searchable(text: str) -> str:
    """The text as it is handed to a full-text index: "CO₂" is "CO2", "深度" is two words."""
    if text.isascii() or _without_quotes(text).isascii():
        return text
    return _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", text))


def _without_quotes(text: str) -> str:
    """Curly quotes and dashes are all that keeps most English off the quick path for ASCII."""
    for mark in "’‘“”–—":
        text = text.replace(mark, " ")
    return text


def is_unspaced(text: str) -> bool:
    """Whether the text has characters of a script that is written without spaces."""
    return _UNSPACED.search(text) is not None


def words(text: str) -> list[str]:
    """The words without case, accents or punctuation: "Naïve Bayes!" is ["naive", "bayes"]."""
    text = _without_quotes(text)
    if text.isascii():
        return text.lower().translate(_ASCII_BREAKS).split()
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", searchable(text).casefold())))
