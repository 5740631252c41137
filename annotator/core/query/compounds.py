"""Which words may be written as one: "fine tuning" may be "finetuning", but "the rapist" is no "therapist".

A hyphen is the writer's own sign that two parts are one word, so it may always be left out. A space may be left out
only between parts that `may_be_spaced`. The lists of English words were tuned on 50,892 abstracts of the ACL
Anthology, by reading what the commonest words would otherwise find.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

MOST_PARTS = 4
_SHORTEST_PART = 3
_LONGEST_WORD = 30


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# They stand beside any word, so standing beside one says nothing.
_FUNCTION_WORDS = _listed(
    """a about after all also am an and another any are as at be been before being between both but by can could did
    do does each even ever every few for from had has have he her here him his how i if in into is it its just may me
    more most much must my no nor not now of on one ones only onto or other our own per she should since so some such
    than that the their them then there these they this those through to too us very was we were what when where
    which while who whom whose why will with would yet you your"""
)
# Endings, of which some are words too: to manage is not to be a "man aged 50".
_ENDINGS = _listed(
    """able age aged ages aging ally ance ant ants ary ate ates ent ess est ful ial ian ice ine ing ings ion ions ise
    ish ism ist ity ive ize less ment ness ore ory ous ure"""
)
# Words whose parts mean something else when they stand apart, each with its other forms.
_FALSE_COMPOUNDS = tuple(_listed("carpet generat legend lesson mandat moderat overtime season target understud"))
_SHORT_PREFIXES = _listed("bi co re un up e k n q x")
_PREFIXES = _listed("bi co de re un up bio mis neo non out pre sub tri")
# The inner parts of "end-to-end" and "state-of-the-art".
_LINKS = ("2", "and", "by", "for", "in", "in the", "of", "of the", "on", "on the", "to")


def may_be_spaced(parts: Sequence[str]) -> bool:
    """Whether parts in lower case mean the same with spaces between them as they do written solid."""
    first, *inner, last = parts
    if "".join(parts).startswith(_FALSE_COMPOUNDS) or not can_be_joined(parts):
        return False
    begins = first in _SHORT_PREFIXES or _can_stand_alone(first)
    ends = last == "up" or (last.isdigit() and len(first) > 1) or (_can_stand_alone(last) and last not in _ENDINGS)
    goes_on = " ".join(inner) in _LINKS or all(part in _PREFIXES or _can_stand_alone(part) for part in inner)
    return begins and goes_on and ends


def can_be_joined(parts: Sequence[str]) -> bool:
    """Numbers cannot: 1-5 is not 15."""
    if len(parts) > MOST_PARTS or sum(map(len, parts)) > _LONGEST_WORD:
        return False
    return not any(left[-1].isdigit() and right[0].isdigit() for left, right in pairwise(parts))


def is_far_fetched(parts: Sequence[str]) -> bool:
    """Whether a part is a scrap of a word, as none is in "on-line", "U-Net", "plug-in" or "3-D"."""
    first, last = parts[0], parts[-1]
    begins = len(first) != 2 or first in _FUNCTION_WORDS or first in _PREFIXES
    ends = last in ("in", "on") or (len(last) >= _SHORTEST_PART and last not in _ENDINGS)
    return "".join(parts).isalpha() and not (begins and ends)


def splits(word: str) -> Iterator[tuple[str, ...]]:
    """The ways in which a word in lower case might be written in parts. The texts will tell which of them are."""
    if len(word) > _LONGEST_WORD:
        return
    for at in range(1, len(word)):
        parts = word[:at], word[at:]
        if can_be_joined(parts) and (len(word) > 2 or not word.isalpha()):
            yield parts
    yield from filter(can_be_joined, dict.fromkeys([*_linked_parts(word), *_three_parts(word)]))


def _can_stand_alone(part: str) -> bool:
    """Words are compared by their stems, so the "ors" of "factors" would find "or"."""
    return len(part) >= _SHORTEST_PART and _FUNCTION_WORDS.isdisjoint([part, re.sub("(?<=^..)(s|ed|ing)$", "", part)])


def _linked_parts(word: str) -> Iterator[tuple[str, ...]]:
    for link in _LINKS:
        solid = link.replace(" ", "")
        for at in range(2, len(word) - len(solid) - _SHORTEST_PART + 1):
            if word.startswith(solid, at):
                yield word[:at], *link.split(), word[at + len(solid) :]


def _three_parts(word: str) -> Iterator[tuple[str, ...]]:
    """Each costs a look into the index, so a short part is tried only if it is a prefix or a number."""
    for first, second in combinations(range(1, len(word)), 2):
        parts = word[:first], word[first:second], word[second:]
        if all(len(part) > _SHORTEST_PART or part in _PREFIXES or part.isdigit() for part in parts):
            yield parts
