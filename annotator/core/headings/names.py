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
    "called": 13,
    "described": 13,
    "in the first offer": 11,
    "a subject": 10,
    "in an address": 10,
    "after a known thing": 9,
    "offered with an article": 9,
    "offered somewhere": 7,
    "opens the abstract": 6,
    "ours": 6,
    "closes a gap": 4,
    "after a capital": 3,
    "before a thing": 3,
    "ends a sentence": 3,
    "explained": 3,
    "in an offer": 3,
    "repeated": 3,
    "a subject twice": 2,
    "after a capitalised long form": 2,
    "quoted": 1,
    "spelled out": 1,
    "before brackets": -1,
    "repeated often": -1,
    "capitals": -2,
    "in a test": -2,
    "repeated twice": -2,
    "in brackets": -3,
    "late": -3,
    "after a comma": -4,
    "nothing is offered": -4,
    "an abbreviation": -6,
    "plain": -6,
    "known": -7,
    "hyphenated words": -8,
    "after another name": -9,
    "ends in a word": -9,
    "borrowed": -10,
    "several words": -10,
    "in the background": -11,
    "three letters": -11,
    "before a noun": -12,
    "slashed or dotted": -14,
    "within an aside": -15,
    "part of a longer name": -20,
    "two letters": -20,
    "plural": -22,
}
# About half of the names that just reach this are the authors' own.
_SURE_ENOUGH = 0
_CLAIMS = frozenset({"offered", "offered somewhere", "called", "ours", "after a thing", "in an address"})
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
    if "hyphenated words" in signs:
        return not signs.isdisjoint(("offered", "called", "described", "a subject", "ours", "in an address"))
    if "nothing is offered" in signs:
        return not signs.isdisjoint(_CLAIMS) or (
            signs.isdisjoint(("capitals", "in brackets")) and signs >= {"a subject", "repeated"}
        )
    return not (signs.isdisjoint(_CLAIMS) and signs.isdisjoint(_HINTS))
