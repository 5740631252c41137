"""Text as search and duplicate detection see it: words, in any script."""

import re
import unicodedata
from functools import lru_cache

# SQLite's tokenizer follows Unicode 6.1, in which these few letters were marks.
TOKEN = re.compile(r"[^\W_\u19b0-\u19c9\u1cf2\u1cf3]+")
# Any other sign is part of what is looked for, as in C++, E(2) or 50%. The indexes do not hold
# signs, so their hits are filtered.
_SIGN = re.compile(r"[^\w\s\-\u2010\u2011–—'’‘\"“”.,:;/!?，。、\u0300-\u036f\u0900-\u0eff]")
# The plain one comes first, so that they can stand in the brackets of a pattern.
HYPHENS = "-\u2010\u2011\u2013"
# Scripts written without spaces: Thai, Lao, kana, Han. Each character counts as a word.
_UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff])")
_ACCENTS = re.compile("[\u0300-\u036f]")
# `\w` leaves out the vowel signs of Indic scripts, which tell words apart; U+0964-5 are full stops.
_NO_WORD = re.compile("[^\\w\u0900-\u0963\u0966-\u0eff]+")
_BEYOND_ASCII = re.compile(b"[\x80-\xff][\x80-\xff]*")
_ASCII = bytes(range(128))
_ASCII_FOLDING = bytes(code if code > 127 or chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_ONLY_ASCII_FOLDING = _ASCII_FOLDING[:128].ljust(256)


def searchable(text: str) -> str:
    """The text as it is handed to a full-text index: "CO₂" is "CO2", "深度" is two words."""
    if text.isascii() or _has_only_quotes(text.encode(errors="replace")):
        return text
    text = unicodedata.normalize("NFKC", text)
    return _UNSPACED.sub(r" \1 ", text) if is_unspaced(_beyond_ascii(text.encode(errors="replace"))) else text


def _beyond_ascii(data: bytes) -> str:
    """The other characters of a text in UTF-8. Most texts have few, so they are quicker to search."""
    return data.translate(None, _ASCII).decode()


def _has_only_quotes(data: bytes) -> bool:
    """Curly quotes and dashes are all that keeps most English off the quick path for ASCII."""
    return not _beyond_ascii(data).strip("’‘“”–—")


def has_signs(text: str) -> bool:
    return _SIGN.search(text) is not None


def is_unspaced(text: str) -> bool:
    """Whether the text has characters of a script that is written without spaces."""
    return _UNSPACED.search(text) is not None


def words(text: str) -> list[str]:
    """The words without case, accents or punctuation: "Naïve Bayes!" is ["naive", "bayes"]."""
    return spaced_words(text).decode().split()


def spaced_words(text: str) -> bytes:
    """The same in UTF-8, with one space or more between them."""
    data = text.encode(errors="replace")
    if text.isascii() or _has_only_quotes(data):
        return data.translate(_ONLY_ASCII_FOLDING)
    return _BEYOND_ASCII.sub(lambda run: _folded(run[0]), data).translate(_ASCII_FOLDING)


@lru_cache(maxsize=20_000)
def _folded(run: bytes) -> bytes:
    text = _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", run.decode()))
    return _NO_WORD.sub(" ", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))).encode()
