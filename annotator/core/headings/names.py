"""Chooses the name that an abstract coins."""

from collections.abc import Iterable

from annotator.core.headings.name_signs import signs_of_names
from annotator.core.headings.sentences import Sentence

# Tenths of the weights of a logistic regression for whether a word is the NAME of a title "NAME: ...". It was fitted
# on the development part of the ACL Anthology, and on abstracts of medicine and software engineering.
# "abbreviated" is too rare to be fitted, and was set so that the short form wins over the long one.
_WEIGHTS = {
    "offered": 16,
    "abbreviated": 15,
    "after a thing": 14,
    "called": 14,
    "described": 13,
    "in the first offer": 11,
    "a subject": 10,
    "after a known thing": 10,
    "in an address": 10,
    "offered with an article": 9,
    "offered somewhere": 8,
    "opens the abstract": 6,
    "ours": 6,
    "before a thing": 4,
    "closes a gap": 4,
    "after a capital": 3,
    "ends a sentence": 3,
    "explained": 3,
    "in an offer": 3,
    "repeated": 3,
    "a subject twice": 2,
    "after a capitalised long form": 2,
    "quoted": 2,
    "spelled out": 2,
    "before brackets": -1,
    "repeated twice": -1,
    "capitals": -2,
    "in a test": -2,
    "repeated often": -2,
    "after a comma": -3,
    "in brackets": -3,
    "late": -3,
    "nothing is offered": -4,
    "an abbreviation": -6,
    "plain": -6,
    "known": -7,
    "hyphenated words": -8,
    "ends in a word": -9,
    "borrowed": -10,
    "several words": -10,
    "before a noun": -11,
    "in the background": -11,
    "three letters": -11,
    "after another name": -12,
    "slashed or dotted": -14,
    "within an aside": -15,
    "part of a longer name": -19,
    "two letters": -19,
    "plural": -21,
}
# About half of the names that just reach this are the authors' own.
_SURE_ENOUGH = 0
_BEYOND_DOUBT = 10
_CLAIMS = frozenset(
    {"offered", "offered somewhere", "called", "ours", "after a thing", "in an address", "closes a gap"}
)
_HINTS = frozenset(
    {
        "offered with an article",
        "described",
        "a subject",
        "in brackets",
        "spelled out",
        "after a comma",
        "after a known thing",
    }
)


def coined_name(sentences: Iterable[Sentence]) -> tuple[str, list[Sentence]]:
    """The words that are most surely a name of the authors' own, or nothing, and the sentences that were read.

    Reading stops at a name that is beyond doubt, since a heading needs nothing from further on.
    """
    names, read = signs_of_names(sentences)
    scores = {name: _score(signs) for name, signs in names.items() if _is_tied(signs)}
    best = max(scores, key=scores.__getitem__, default="")
    return (best if best and scores[best] >= _SURE_ENOUGH else ""), read


def _score(signs: set[str]) -> int:
    return sum(map(_WEIGHTS.__getitem__, signs))


def _is_tied(signs: set[str]) -> bool:
    """Whether anything ties the name to this work. Mere use does not, or every drug and data set would be a name."""
    if _score(signs) >= _BEYOND_DOUBT and "capitals" not in signs:
        return True
    if "hyphenated words" in signs:
        return not signs.isdisjoint(("offered", "called", "described", "a subject", "ours", "in an address"))
    if "nothing is offered" in signs:
        return not signs.isdisjoint(_CLAIMS) or (
            signs.isdisjoint(("capitals", "in brackets")) and signs >= {"a subject", "repeated"}
        )
    return not (signs.isdisjoint(_CLAIMS) and signs.isdisjoint(_HINTS))
