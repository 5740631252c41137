"""Splits an abstract into sentences, and clears them of what a heading can do without."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from annotator.core.grammar import article_for
from annotator.core.headings.cues import after_authors, listed

_MOST_SENTENCES = 13
_LONGEST_SENTENCE = 700

_END = re.compile(
    r"[.!?。！？\n](?:(?<![.!?])\s*+|(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bal\.)(?<!\bvs\.)(?<!\b[zB]\.)(?<!\b[A-Z]\.[A-Z]\.)"
    r"(?<!\bSt\.)(?<!\bDr\.)(?:;? ++(?=[^a-z]|[a-z]{1,3}[A-Z])|(?<=[a-z)][a-z)]\.)(?=[A-Z][a-z]++,? )))"
)
_SECTIONS = (
    "(?i:abstract|summary|background|context|introduction|importance|rationale|motivation|objectives?|purpose|aims?"
    "|goals?|methods?|materials|design|setting|results?|findings|conclusions?|study|discussion|description|hintergrund|ziel|zusammenfassung)"
)
_LABEL = re.compile(
    rf"(?:{_SECTIONS}(?:(?i: and | & |/| of (?:the )?| ){_SECTIONS})?(?: ?[:.–—] ?|\Z| ?(?=[A-Z][a-z ]))"
    r"|(?:[A-Z]{3,20}(?: [A-Z&]{1,20}){1,3}|[A-Z]{8,20}): (?=[A-Z][a-z]* [a-z])|(?:摘要|目的|背景)[:： ]){1,3}"
)
# An aside or a citation, but no mathematics such as "(x, y)" or "[0, 1]".
_BRACKETS = re.compile(r" [(\[](?![^\W\d](?:_?\d|_\w)?, |[-\d.]+, [-\d.∞]+[)\]]|[a-z][)\]])[^()\[\]]*+[)\]](?![\w-])")
_NUMBERING = re.compile(r":? \(?[1i]\) (?=[A-Za-z]{2})")
_PRAISE = listed("novel novel, new new, comprehensive comprehensive, innovative extensive simple simple,")
_IDLE_ADVERBS = listed("effectively explicitly specifically systematically significantly substantially meticulously")
_FILLER = _PRAISE | _IDLE_ADVERBS
_ARTICLES = listed("a an A An")
_JOINTS = listed("and but yet or")
_NEEDING_PRAISE = listed("of one way ways state set type kind to in for that") | _JOINTS


class Sentence(NamedTuple):
    text: str
    tokens: list[str]
    is_own: bool  # whether it speaks of the authors or their paper


def sentences_of(text: str) -> Iterator[Sentence]:
    """They have no full stop, and no label such as "BACKGROUND:"."""
    start = 0
    for end in islice(_END.finditer(text + "\n"), _MOST_SENTENCES):
        stop, following = end.span()
        sentence = text[start : stop + (text[stop : stop + 1] in "?？")].strip()[:_LONGEST_SENTENCE]
        start = following
        if label := _LABEL.match(sentence):
            sentence = sentence[label.end() :]
        sentence = sentence.rstrip(". ")
        if tokens := sentence.split():
            is_own = (
                " we " in sentence or tokens[0] == "We" or " is proposed " in sentence or bool(after_authors(tokens))
            )
            yield Sentence(sentence, tokens, is_own)


def trimmed(text: str) -> list[str]:
    """The words of "a novel index (AI) of owls" that matter are "an index of owls"."""
    if "1) " in text or "i) " in text:
        text = _NUMBERING.sub(_without_number, text)
    if ")" in text or "]" in text:
        text = _BRACKETS.sub("", text)
    tokens = text.replace("—", " — ").split()
    if _FILLER.isdisjoint(tokens):
        return tokens
    at = 0
    while at < len(tokens) - 1:
        if not (tokens[at] in _FILLER and _drop_filler(tokens, at)):
            at += 1
    return tokens


def _without_number(found: re.Match[str]) -> str:
    """The "1)" of "(0, 1)" numbers no list."""
    before = found.string[: found.start()]
    return found[0] if before.count("(") > before.count(")") else " "


def _drop_filler(tokens: list[str], at: int) -> bool:
    """Tells whether the word could be dropped."""
    before, end = tokens[at - 1] if at else "", at + 1
    if before in _ARTICLES and tokens[end] in _JOINTS:
        end += 2 if tokens[end + 1 : end + 2] == ["effective"] else 1
    if end >= len(tokens) or tokens[end] in _NEEDING_PRAISE:
        return False
    if before in _ARTICLES:
        article = article_for(tokens[end])
        tokens[at - 1 : end] = [article if before.islower() else article.title()]
        return True
    if before in _JOINTS or before.endswith(",") or not (tokens[at] in _IDLE_ADVERBS or tokens[at] == "novel"):
        return False
    del tokens[at]
    return True
