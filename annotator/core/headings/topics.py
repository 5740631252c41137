"""Finds what an abstract is about in the background that it opens with."""

import re
from collections.abc import Iterator, Sequence

from annotator.core.grammar import (
    ADVERB,
    AUXILIARY,
    GERUND,
    NOUNS,
    PREPOSITION,
    RELATIVE,
    SUBORDINATOR,
    Word,
    is_proper,
    word_of,
)
from annotator.core.headings.cues import listed
from annotator.core.headings.sentences import Sentence, trimmed
from annotator.core.headings.spans import Kind, Span, first_words
from annotator.core.phrases import is_finite

_OPENER = re.compile(
    r"(?:(?:While|Although|Though|Recently|Currently|Nowadays|Today|However|Recent|Current|Existing|Modern),? "
    r"|(?:Despite|In|With|Over|As|Due to|Given|Since|For|During|Based) [^,]{1,120}, (?!and |or |[^,]{1,25},))*"
)
_VAGUE = re.compile(r"(?:[Aa]dvances|[Aa]dvancements|[Pp]rogress) in |The (?:task|goal|problem|field) of ")
_SUBJECTS = listed("task problem field paradigm solution approach tool technique")
_SUBJECT = re.compile(r" (?:(?:task|problem|field) of|(?:paradigm|solution|approach|tool|technique) for) ")
_NO_SUBJECT = frozenset({PREPOSITION, SUBORDINATOR, AUXILIARY, RELATIVE, ADVERB})


def opening(sentences: Sequence[Sentence]) -> Span:
    """The main clause of the first sentence."""
    text = " ".join(trimmed(sentences[0].text))
    if (opener := _OPENER.match(text)) and not text.endswith("?"):
        text = text[opener.end() :]
    tokens = text.split()
    if tokens and _is_ordinary(tokens, sentences):
        tokens[0] = tokens[0].lower()
    return Span(Kind.SENTENCE, first_words(tokens))


def topics(sentences: Sequence[Sentence], first: Span) -> Iterator[Span]:
    """The subject of the first sentence, and whatever the background calls a task or a problem."""
    words = first.words
    if vague := _VAGUE.match(" ".join(word.text for word in words[:4]).capitalize()):
        words = words[vague[0].count(" ") :]
    if words and words[0].part not in _NO_SUBJECT:
        subject = _before_verb(words)
        if len(subject) < len(words):
            yield Span(Kind.TOPIC, subject)
    for sentence in sentences[:4]:
        if not _SUBJECTS.isdisjoint(sentence.tokens) and (found := _SUBJECT.search(sentence.text)):
            tokens = trimmed(sentence.text[found.end() :])
            yield Span(Kind.TOPIC, _before_verb(first_words(tokens)))


def _is_ordinary(tokens: list[str], sentences: Sequence[Sentence]) -> bool:
    """Whether the first word has its capital only because it starts the sentence."""
    first = tokens[0]
    if not (first[1:].islower() or first == "A") or is_proper(first):
        return False
    if not word_of(first).stems:
        return True
    if "".join(tokens[1:2]).istitle():
        return False
    return any(first.lower() in own.tokens for own in sentences) or not any(
        first in own.tokens[1:] for own in sentences
    )


def _before_verb(words: list[Word]) -> list[Word]:
    for at, word in enumerate(words):
        if word.part in (RELATIVE, SUBORDINATOR):
            return words[:at] if at and words[at - 1].mark and words[at - 1].part in NOUNS else []
        if is_finite(words, at):
            end = at - (words[at - 1].part == ADVERB)
            is_whole = end > 0 and (words[end - 1].part in NOUNS or words[end - 1].part == GERUND)
            return words[:end] if is_whole else []
    return words
