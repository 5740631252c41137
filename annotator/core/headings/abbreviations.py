"""Spells out the abbreviations that an abstract defines for itself, since a heading is read without it."""

import re

from annotator.core.grammar import Word, article_for, is_proper, word_of, words_of

# A reader knows these better than what they stand for.
_FAMILIAR = frozenset(
    {"AI", "LLM", "NLP", "DNA", "RNA", "HIV", "GPU", "EEG", "ECG", "MRI", "CNN", "LSTM", "BERT", "ADHD"}
)
_PIECES = re.compile(r"[^\W_]+")


def spelled_out(words: list[Word], text: str, name: str, room: int) -> list[Word]:
    """Adds at most `room` characters."""
    if not any(word.text[:2].isupper() for word in words):
        return words
    result: list[Word] = []
    for word in words:
        short = word.text.rstrip(",;:")
        is_own = short[:2].isupper() and short != name and short.removesuffix("s") not in _FAMILIAR
        long_form = _long_form(short, text) if is_own else ""
        if not long_form or len(long_form) - len(short) > room or _says(long_form, words + result):
            result.append(word)
            continue
        room -= len(long_form) - len(short)
        if result and result[-1].text in ("a", "an"):
            result[-1] = word_of(article_for(long_form))
        result += words_of(long_form + word.mark)
    return result


def _says(long_form: str, words: list[Word]) -> bool:
    said = {stem for word in words for stem in word.stems}
    return said.issuperset(stem for word in words_of(long_form)[:2] for stem in word.stems)


def _long_form(short: str, text: str) -> str:
    """The words before "(SHORT)", if it is made of their initials."""
    end = text.find(f" ({short})")
    if end < 0:
        return ""
    initials = "".join(filter(str.isupper, short)).lower()
    tokens = text[max(0, end - 100) : end].split()
    for count in range(1, min(len(tokens), len(initials) + 2) + 1):
        long_form = " ".join(tokens[-count:])
        pieces = [piece for piece in _PIECES.findall(long_form.lower()) if word_of(piece).stems]
        if "".join(piece[0] for piece in pieces) == initials and not any(sign in long_form for sign in ",.()"):
            is_sentence_case = long_form[1:].islower() and text[: end - len(long_form)].rstrip()[-1:] in ("", ".")
            return long_form.lower() if is_sentence_case and not is_proper(tokens[-count]) else long_form
    return ""
