"""Rewords what follows a verb so that it needs no subject: "turns maps into graphs" is "turning maps into graphs"."""

from annotator.core.grammar import (
    ADVERB,
    AUXILIARY,
    CONJUNCTION,
    GERUND,
    NOUN_OR_VERB,
    NOUNS,
    PARTICIPLE,
    PREPOSITION,
    VERB,
    Word,
    gerund,
    word_of,
)
from annotator.core.headings.cues import ASKING, FINDING, OFFERING, verb_forms

INTENDING = verb_forms("aim seek sought attempt try propose want intend plan set design wish")
_COPING = verb_forms("address tackle overcome solve bridge fill mitigate alleviate close resolve answer")
# These say nothing of what a paper is about.
_IDLE = FINDING | verb_forms(
    """consist contain comprise include achieve outperform believe hope make take do have obtain participate highlight
    suggest conclude note rank submit require yield surpass work go give allow help serve
    call name experiment enroll recruit receive assign start begin"""
)
_USING = verb_forms("use employ utilize")
_LAST = NOUNS | {GERUND, ADVERB}
_CUES = OFFERING | ASKING | FINDING


def as_action(words: list[Word]) -> list[Word]:
    """Gives nothing unless the words start with a verb that says something."""
    while len(words) > 2:
        first = words[0]
        means = [word.bare for word in words[:6]] if first.bare in _COPING else []
        if (first.part == ADVERB and first.bare not in ("not", "only")) or first.bare == "can":
            words = words[1:]
        elif first.bare in INTENDING and words[1].bare in ("to", "at"):
            words = words[2:]
        elif "by" in means:
            words = words[means.index("by") + 1 :]
        elif first.bare in _IDLE or first.mark or (first.bare in _USING and not _has_purpose(words)):
            break
        elif first.bare.endswith("ing") and first.text.isalpha():
            return until_second_verb(words)
        elif verb := first.verb or _in_the_present(first.bare):
            return _as_gerunds(verb, words)
        else:
            break
    return []


def _has_purpose(words: list[Word]) -> bool:
    return any(word.bare in ("to", "for") for word in words[:12])


def until_second_verb(words: list[Word]) -> list[Word]:
    """In "We propose a map and show its uses", the second verb would have no subject in a heading."""
    for at, word in enumerate(words[1:-1], 1):
        is_joint = word.bare == "and" and (words[at - 1].part in _LAST or words[at - 1].mark == ",")
        if is_joint or (word.mark == "," and word.part in _LAST):
            following = words[min(at + 1 + (words[at + 1].part == ADVERB), len(words) - 1)]
            is_cue = following.bare in _CUES and following.part not in (GERUND, NOUN_OR_VERB)
            is_cue &= not word.mark or bool(following.verb)
            is_past = not word.mark and following.bare in ("used", "compared", "applied", "trained")
            is_verb = following.part == VERB and (following.bare == following.verb or bool(word.mark))
            if is_cue or is_past or is_verb or (word.mark and following.part == AUXILIARY):
                return words[: at + bool(word.mark)]
    return words


def _in_the_present(verb: str) -> str:
    """The infinitive of a regular past tense, or nothing."""
    forms = (verb[:-1], verb[:-2], verb[:-3], f"{verb[:-3]}y") if verb.endswith("ed") else ()
    return next((form for form in forms if word_of(form).verb == form), "")


def _as_gerunds(verb: str, words: list[Word]) -> list[Word]:
    """Stops before another verb of the same subject, unless the two share their object."""
    turned = [word_of(gerund(verb))]
    is_third_person = words[0].bare.endswith("s") and words[0].bare != verb
    if words[1].part == CONJUNCTION:
        if not words[2].verb:
            return []
        turned += [words[1], word_of(gerund(words[2].verb))]
    for at in range(len(turned), len(words)):
        word = words[at]
        joint = at - 1 - (words[at - 1].part == ADVERB)
        is_joined = words[joint].part == CONJUNCTION
        if is_joined or words[joint].mark:
            agrees = word.verb and (word.bare != word.verb) == is_third_person
            has_object = at + 1 < len(words) and not word.mark and words[at + 1].part != PREPOSITION
            is_past = is_joined and word.part == PARTICIPLE and words[0].part == PARTICIPLE
            if word.part == AUXILIARY or is_past or (agrees and (word.part == VERB or has_object)):
                return turned[: joint if is_joined else joint + 1]
        turned.append(word)
    return turned
