"""Ends a span on each whole phrase, and scores how much like a title the result is."""

from collections.abc import Iterator
from typing import NamedTuple

from annotator.core.grammar import DASH, DETERMINER, PREPOSITION, RELATIVE, Word, word_of, words_of
from annotator.core.headings.cues import THINGS, listed
from annotator.core.headings.spans import Kind, Span
from annotator.core.phrases import End, phrase_ends
from annotator.core.word_lists import RARE_IN_TITLES, UNCOMMON_IN_TITLES
from annotator.core.words import spaced_words

USUAL_LENGTH, LONGEST = 90, 110

# How often a word is in the title if the abstract has it up to five times, and how much more often if it is in the
# first 150 characters. Counted on the ACL Anthology.
_UNCOMMON = (0.0, 0.03, 0.09, 0.18, 0.25, 0.38), 0.08
_OTHER = (0.0, 0.09, 0.23, 0.37, 0.48, 0.6), 0.15
_OPENING = 150
_TITLE_WORDS, _NAME_CHANCE = 8, 0.6

# The rest was set by reading headings of the same abstracts, and is added to the expected overlap with the title.
_KINDS = {
    Kind.DESCRIPTION: 0.06,
    Kind.LONG_FORM: 0.04,
    Kind.OFFER: 0.04,
    Kind.QUESTION: 0.03,
    Kind.FINDING: 0.02,
    Kind.ACTION: 0.0,
    Kind.TOPIC: -0.07,
    Kind.SENTENCE: -0.08,
}
_ENDS = {End.NOTHING: 0.015, End.CLAUSE: 0.01, End.PHRASE: 0.0, End.CONJUNCT: -0.01}
_EACH_CHARACTER, _EACH_TOO_MANY, _EACH_TOO_FEW, _SHORT = 0.0007, 0.002, 0.003, 50
_NO_PURPOSE, _NAME_OUT_OF_PLACE = 0.04, 0.05

_CLAUSES = (Kind.FINDING, Kind.SENTENCE)
_POINTING_BACK = listed("this these those we our us aforementioned latter former above following said")
_PRONOUNS = listed("it its they them their both there here also other another")


class Candidate(NamedTuple):
    score: float
    words: list[Word]
    needs_name: bool


class Scorer:
    """Knows how likely each word of one abstract is to be in its title."""

    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._name_stems = {stem for word in words_of(name) for stem in word.stems}
        self._text = f" {spaced_words(text).decode()} "
        self._opening = self._text[:_OPENING]
        self._chances: dict[str, float] = {}

    def candidates(self, span: Span) -> Iterator[Candidate]:
        name, chances, words = self._name, self._chances, self._usable(span)
        if not words:
            return
        is_clause = span.kind in _CLAUSES
        bonus, seen = _KINDS[span.kind], set(self._name_stems)
        hits, line, taken = _NAME_CHANCE * len(seen), "", 0
        for count, end in phrase_ends(words, is_clause=is_clause, limit=LONGEST):
            for at in range(taken, count):
                word = words[at]
                if word.bare in _POINTING_BACK or (at < 3 and word.bare in _PRONOUNS):
                    return
                if word.bare == "such" and (at + 1 == len(words) or words[at + 1].bare != "as"):
                    return
                line += word.text + " "
                for stem in word.stems:
                    if stem not in seen:
                        seen.add(stem)
                        if stem not in RARE_IN_TITLES:
                            hits += chances[stem] if stem in chances else self._chance(stem)
            taken = count
            place = line.find(name)
            length = len(line) - 1 + (len(name) + 2 if place < 0 else 0)
            if length > LONGEST or place + len(name) > 55:
                return
            score = 2 * hits / (len(seen) + _TITLE_WORDS) + bonus + _ENDS[end] + _for_length(length)
            if name and (place >= 0 or is_clause):
                score -= _NAME_OUT_OF_PLACE
            if words[count - 1].bare in THINGS and not _says_purpose(words[:count]):
                score -= _NO_PURPOSE
            yield Candidate(score, words[:count], place < 0)
            if words[count - 1].mark in (";", ":") and length > _SHORT and not words[count - 1].bare.isdigit():
                return

    def _usable(self, span: Span) -> list[Word]:
        words = span.words
        if len(words) < 2 or not words[0].bare:
            return []
        if words[0].bare == "our" and span.kind not in _CLAUSES:
            return [word_of("the"), *words[1:]]
        size = self._name.count(" ") + 1
        if not self._name or words[0].text.strip('“”"‘’,:') != self._name.partition(" ")[0]:
            return words
        # "Atlas, a map of owls" is a description, which is a span of its own.
        stands_alone = len(words) <= size or words[size - 1].mark or words[size].part in (DASH, DETERMINER, RELATIVE)
        return [] if stands_alone else words

    def _chance(self, stem: str) -> float:
        by_count, gain = _UNCOMMON if stem in UNCOMMON_IN_TITLES else _OTHER
        sought = stem if len(stem) == 6 else f" {stem} "
        count = self._text.count(sought) if len(stem) > 1 and not stem.isdigit() else 0
        chance = by_count[count if count < 5 else 5] + (gain if sought in self._opening else 0)
        self._chances[stem] = chance
        return chance


def _says_purpose(words: list[Word]) -> bool:
    """For example, "a Bayesian framework" does not, but "counting owls with a Bayesian framework" does."""
    for word in reversed(words[:-1]):
        if word.mark or word.part in (PREPOSITION, RELATIVE):
            return not word.mark
    return False


def _for_length(length: int) -> float:
    if length > USUAL_LENGTH:
        return _EACH_CHARACTER * USUAL_LENGTH - _EACH_TOO_MANY * (length - USUAL_LENGTH)
    return _EACH_CHARACTER * length - (_EACH_TOO_FEW * (_SHORT - length) if length < _SHORT else 0)
