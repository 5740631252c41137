"""Finds where a line of English can end without breaking a phrase."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from annotator.core.grammar import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    CONJUNCTION,
    DASH,
    DETERMINER,
    GERUND,
    NOUN,
    NOUN_OR_VERB,
    NOUNS,
    PARTICIPLE,
    PREPOSITION,
    RELATIVE,
    SUBORDINATOR,
    VERB,
    Word,
    gerund,
    words_of,
)


class End(IntEnum):
    """What follows a place where a line can end, the surest first."""

    NOTHING = 0
    CLAUSE = 1
    PHRASE = 2
    CONJUNCT = 3


# A word that needs one of these further on: "turns maps into graphs" cannot end after "maps".
_NEEDING = {
    "into": "transform convert turn decompose integrate incorporate inject partition split divide translate distill "
    "embed map organize compress project group encode fuse transfer",
    "as": "cast recast treat formulate reformulate frame reframe view regard model represent interpret same define",
    "with": "combine replace align equip augment compare pair couple integrate unify enrich associate comparison",
    "to": "from allow enable apply adapt extend map teach encourage compare force transfer link add relate "
    "guide ability",
    "and": "between both",
    "or": "either",
    "on": "effect effects impact impacts influence",
    "from": "separate distinguish decouple disentangle prevent shift",
    "than": "more less fewer better worse higher lower faster larger smaller greater",
    "but": "only",
    "in": "role",
}
# What follows the object of these verbs is no phrase of its own: "makes maps easier".
_COPULAR = "make keep render let help leave"
_REACH = 14
_BOUND = frozenset({"of", "than", "versus", "vs", "per", "between", "about", "into", "onto", "as"})
# Nouns that say nothing without what follows them.
_EMPTY = frozenset(
    """abilities ability access addition alternative amount approach attempt attention basis capability
    capacity case combination context contribution degree effort emphasis extension extent fact focus
    hundreds idea individuals insight insights kind lack light means millions need number one ones order
    part patients people place range relation response role series set solution step subjects terms
    thousands two type variety way ways""".split()  # noqa: SIM905
)
_ADDING = frozenset({"using", "including", "comprising", "consisting", "containing", "covering", "featuring", "such"})
_ASIDES = frozenset({"i.e", "e.g", "namely", "especially", "particularly", "specifically", "thereby", "thus", "rather"})
_OPENING_CLAUSE = frozenset({SUBORDINATOR, RELATIVE})
_NAMED = frozenset({"called", "named", "dubbed", "termed"})
_LAST = NOUNS | {GERUND}
_BEFORE_NOUN = frozenset({DETERMINER, PREPOSITION, ADJECTIVE, PARTICIPLE, GERUND})
_QUESTIONS = frozenset({"how", "whether", "why", "what"})


def _needs() -> dict[str, set[str]]:
    needs: dict[str, set[str]] = {}
    for needed, words in (*_NEEDING.items(), (",", _COPULAR)):
        for word in words.split():
            for form in (word, gerund(word), word.removesuffix("e") + "ed"):
                needs.setdefault(form, set()).add(needed)
    return needs


_NEEDS = _needs()


def phrase_ends(words: Sequence[Word], *, is_clause: bool = False, limit: int = 1000) -> Iterator[tuple[int, End]]:
    """How many of the words can stand alone within `limit` characters, and why.

    A clause, unlike a noun phrase, cannot end before its verb.
    """
    lacks_verb, depth, earliest, length, last = is_clause, 0, 0, -1, len(words) - 1
    before = ""
    for at, word in enumerate(words):
        length += len(word.text) + 1
        if length - len(word.mark) > limit:
            return
        if at == last:
            yield at + 1, End.NOTHING
            return
        part = word.part
        if word.opens:
            depth = max(0, depth + word.opens)
        is_verb = before == "to" and word.verb != "" and words[at + 1].bare != "of"
        before = word.bare
        if lacks_verb and is_finite(words, at):
            lacks_verb, is_verb = False, True
        elif part in _OPENING_CLAUSE:
            lacks_verb = not (word.bare in _QUESTIONS and words[at + 1].bare == "to")
        if (word.verb or word.bare) in _NEEDS and (is_verb or part != NOUN_OR_VERB):
            earliest = max(earliest, _completed_at(words, at))
        if lacks_verb or depth or is_verb or at < earliest:
            continue
        may_end = word.mark or (part in _LAST and words[at + 1].part not in NOUNS)
        if may_end and (end := _end_after(words, at)) is not None:
            yield at + 1, end


def is_finite(words: Sequence[Word], at: int) -> bool:
    """Whether a word is the verb of a clause."""
    word = words[at]
    if word.part == AUXILIARY:
        return True
    if not at:
        return False
    before, following = words[at - 1], words[at + 1] if at + 1 < len(words) else word
    if before.bare in ("we", "they") or (before.part == RELATIVE and at > 1 and _can_have_relative(words[at - 2])):
        if word.part == PARTICIPLE:
            return following.part != NOUN
        return bool(word.verb) or (word.part == NOUN and word.text.endswith("s") and not following.verb)
    if not word.verb and word.part != PARTICIPLE:
        # A verb that is not listed shows by the article of its object.
        is_unlisted = word.part == NOUN and not word.mark and word.text.islower() and before.part in NOUNS
        is_plural = before.bare.endswith("s") and not word.bare.endswith("s")
        return is_unlisted and (following.bare in ("a", "an", "the") or (is_plural and following.bare == "to"))
    if before.part in _BEFORE_NOUN or before.part == RELATIVE:
        return False
    if word.part == NOUN_OR_VERB:
        return not word.mark and (following.part == DETERMINER or before.part == ADVERB)
    if word.part == PARTICIPLE:
        return following.part == DETERMINER
    return word.bare != word.verb or before.bare.endswith("s") or before.part == ADVERB


def _can_have_relative(word: Word) -> bool:
    """After a verb, as in "shows that maps…", "that" opens a clause with a subject of its own."""
    return word.part not in (VERB, PARTICIPLE) and word.bare not in ("evidence", "fact", "hypothesis")


def _completed_at(words: Sequence[Word], at: int) -> int:
    """The first word that can end a line which has this one."""
    needed = _NEEDS[words[at].verb or words[at].bare]
    if "," in needed:
        return next((later for later in range(at + 1, len(words)) if words[later].mark), len(words))
    for later in range(at + 1, min(at + _REACH, len(words))):
        if words[later].bare in needed:
            return later + 1
        if words[later].part == RELATIVE:
            break
    return 0


def _end_after(words: Sequence[Word], at: int) -> End | None:
    word, following = words[at], words[at + 1]
    if word.mark in (";", ":") or following.part == DASH:
        return End.CLAUSE if word.part in NOUNS or word.mark == ";" else None
    if following.part == ADVERB and following.bare not in _ASIDES and at + 2 < len(words):
        rest = words[at + 2 : at + 4]
    else:
        rest = words[at + 1 : at + 3]
    if word.mark:
        return _end_at_comma(word, rest)
    if following.opens > 0 or word.bare in _EMPTY or (word.bare[:1].isdigit() and len(word.bare) != 4):
        return None
    if at and (words[at - 1].part in (AUXILIARY, ADVERB) or (words[at - 1].bare == "with" and following.bare == "for")):
        return None
    if word.part == GERUND and words[at - 1].part not in (NOUN, ADJECTIVE):
        return None
    if word.part == GERUND and following.part in (PREPOSITION, SUBORDINATOR, CONJUNCTION):
        return None
    if following.part == CONJUNCTION and any(earlier.mark for earlier in words[max(0, at - 2) : at]):
        return None  # The last item of a list is still to come.
    return _end_before(rest)


def _end_at_comma(word: Word, rest: Sequence[Word]) -> End | None:
    """A comma within a list, or between adjectives, is no end."""
    first, second = rest[0], rest[-1]
    if first.part in (RELATIVE, SUBORDINATOR) or first.bare in _ASIDES or first.bare in _ADDING:
        return End.CLAUSE
    if word.part not in NOUNS:
        return None
    if first.part == CONJUNCTION:
        starts_clause = second.part in (VERB, AUXILIARY, ADVERB) or second.bare == "we"
        return End.CLAUSE if starts_clause or first.bare in ("but", "yet") else None
    if first.part == PARTICIPLE:
        return End.CLAUSE if second.part == PREPOSITION or first.bare in _NAMED else None
    is_aside = first.part in (PREPOSITION, DETERMINER, GERUND) and not first.mark
    return End.CLAUSE if is_aside else None


def _end_before(rest: Sequence[Word]) -> End | None:
    first, second = rest[0], rest[-1]
    if first.part == RELATIVE or (first.part == SUBORDINATOR and first.bare not in _QUESTIONS):
        return End.CLAUSE
    if first.bare in _ADDING or (first.bare, second.bare) in (("rather", "than"), ("instead", "of"), ("as", "well")):
        return End.CLAUSE
    if first.part == PARTICIPLE:
        return (
            End.CLAUSE
            if second.part in (PREPOSITION, ADVERB) or second.bare == "using" or first.bare in _NAMED
            else None
        )
    if first.part == GERUND:
        return End.PHRASE if second.part == DETERMINER else None
    if first.bare == "to" and not second.verb and second.part != ADVERB:
        return None  # Unlike a purpose, it mostly completes a word before it: "exposing models to noise".
    if first.part == PREPOSITION:
        return None if first.bare in _BOUND else End.PHRASE
    if first.bare in ("capable", "able", "suitable", "due", "according"):
        return End.PHRASE
    if first.part == CONJUNCTION:
        if second.part in (VERB, AUXILIARY, ADVERB) or second.bare in ("we", "to"):
            return End.CLAUSE
        return End.CONJUNCT if second.part in (DETERMINER, GERUND, SUBORDINATOR) else None
    return None


def joined(words: Sequence[Word]) -> str:
    return " ".join([word.text for word in words]).rstrip(",;: ")


def cut_at_word(text: str, limit: int) -> str:
    """For text that has no end of a phrase in reach. It drops the last words that still wait for another."""
    if " " not in text[limit // 2 : limit + 1]:
        return text[:limit].rstrip(",;: ")
    words = words_of(text[: limit + 1].rpartition(" ")[0])
    nouns = [count for count, word in enumerate(words, 1) if word.part in NOUNS and count > len(words) // 2]
    return joined(words[: nouns[-1]] if nouns else words)


def cut_at_phrase(text: str, limit: int) -> str:
    """At most `limit` characters. A text that was cut before, and ends in "…", loses its broken phrase too.

    "A tool that reads maps of the coast by night" within 40 is "A tool that reads maps of the coast".
    """
    if len(text) <= limit and not text.endswith("…"):
        return text
    text = text.removesuffix("…")[: 2 * limit]
    words = words_of(text)
    heads = (joined(words[:count]) for count, end in phrase_ends(words) if end is not End.NOTHING)
    # A short whole phrase is better than a long broken one, but a name alone says too little.
    whole = [head for head in heads if limit // 5 <= len(head) <= limit]
    return whole[-1] if whole else cut_at_word(text, limit)
