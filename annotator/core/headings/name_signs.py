"""Finds the words of an abstract that could be names, and the signs that speak for and against each."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse

from annotator.core.grammar import ADVERB, AUXILIARY, DASH, DETERMINER, PREPOSITION, RELATIVE, word_of
from annotator.core.headings.cues import CALLING, COINING, OFFERING, THINGS, listed
from annotator.core.headings.sentences import Sentence
from annotator.core.word_lists import KNOWN_NAMES

_NAME = re.compile(r"[(\[“\"‘']*+([^\W_][\w+–&@.’'/-]{1,39}?)(?:[’']s)?[)\]”\"’‘',;:?]*")
_DERIVED = re.compile(
    r".+-(?:based|like|driven|style|generated|specific|level|powered|aware|\d{4})|[\d.,]+[A-Za-z]{0,2}"
)
_POINTS_AT_GAP = re.compile(r" th(?:is|ese) (?:gap|issue|challenge|problem|limitation)")
_IN_SMALL_LETTERS = re.compile(r"e (?:propose|introduce|present) ([a-z][a-z\d]{2,20}+), an? ")
_SHORT_FORMS = frozenset({"plural", "two letters", "three letters"})
_ARTICLES = listed("a an the")
_OWNERS = _ARTICLES | {"our", "proposed", "new", "novel", "first"}
_BORROWING = listed("on using as than like from over including e.g in at for of to and")
_NAMING = COINING | CALLING
_BEFORE_PLAIN = _NAMING | THINGS | {"as", "it"}
_OFFERS = COINING - {"developed", "designed", "presented", "described", "design"}
_SURE_CUES = frozenset({"offered", "offered with an article", "called", "described", "after a thing", "quoted"})
_TESTING = listed(
    """Experiments experiments Experimental Results results evaluate evaluated Evaluation evaluations outperforms
    outperform outperforming surpasses compared Compared achieves achieve improves baseline baselines benchmarks
    datasets existing popular such"""
)
_JOINERS = listed("of and for with via from to in the by on through")


def signs_of_names(sentences: Iterable[Sentence]) -> tuple[dict[str, set[str]], list[Sentence]]:
    """Each word that could be a name, with what speaks for and against that."""
    names: dict[str, set[str]] = {}
    borrowed: set[str] = set()
    read: list[Sentence] = []
    own_sentences, has_name, has_offer = 0, False, False
    for sentence in sentences:
        read.append(sentence)
        own_sentences += sentence.is_own
        has_offer = has_offer or (sentence.is_own and not _OFFERS.isdisjoint(sentence.tokens))
        for name, signs, at in _new_names(sentence.tokens, names, borrowed, is_background=not own_sentences):
            signs |= _circumstances(sentence, at, is_opening=len(read) == 1, own_sentences=own_sentences)
            if has_name and "abbreviated" not in signs:
                signs.add("after another name")
            if signs >= {"offered", "described"} and not has_name and "known" not in signs:
                return {name: signs}, read
            has_name = has_name or "offered" in signs or "called" in signs
            names[name] = signs
        if sentence.is_own and not has_name and (small := _IN_SMALL_LETTERS.search(sentence.text)):
            return {small[1]: {"offered", "described"}}, read
        if own_sentences and "://" in sentence.text:
            address = sentence.text.partition("://")[2].lower()
            for name, signs in names.items():
                if f"/{name.lower()}" in address:
                    signs.add("in an address")
    if not has_offer:
        for signs in names.values():
            signs.add("nothing is offered")
    return names, read


def _new_names(
    tokens: list[str], names: dict[str, set[str]], borrowed: set[str], *, is_background: bool
) -> Iterator[tuple[str, set[str], int]]:
    """Each with its signs and its place. Those that came up before gain the signs of this use.

    The short abbreviations that the background defines are added to `borrowed`, and never looked at again.
    """
    at = -1
    for token in filterfalse(str.islower, tokens):
        if token in borrowed:
            continue
        at = tokens.index(token, at + 1)
        if token in names:
            _add_use(names[token], tokens, at)
            continue
        # Most capitals are those of a sentence's start or of an ordinary proper noun.
        if token.isalpha() and token.istitle() and (not at or tokens[at - 1].removesuffix(",") not in _BEFORE_PLAIN):
            continue
        name, shape = _shape(token)
        if name in names:
            _add_use(names[name], tokens, at)
        elif name in borrowed:
            continue
        elif is_background and token[0] == "(" and not shape.isdisjoint(_SHORT_FORMS):
            borrowed.add(name)
        elif name and ("known" not in shape or tokens[at - 1] in _NAMING) and (at or "plain" not in shape):
            name, signs = _first_mention(name, shape, tokens, at)
            if name and name not in names:
                yield name, signs, at


def _circumstances(sentence: Sentence, at: int, *, is_opening: bool, own_sentences: int) -> set[str]:
    if not own_sentences and not is_opening and _POINTS_AT_GAP.search(sentence.text):
        return {"closes a gap"}
    if not own_sentences:
        return {"opens the abstract" if is_opening and at < 2 else "in the background"}
    before = sentence.tokens[:at]
    signs = {"late"} if own_sentences > 2 else set()
    if not _TESTING.isdisjoint(before):
        signs.add("in a test")
    elif sentence.is_own and not OFFERING.isdisjoint(before):
        signs.add("in the first offer" if own_sentences == 1 else "in an offer")
    return signs


@lru_cache(maxsize=30_000)
def _shape(token: str) -> tuple[str, frozenset[str]]:
    found = _NAME.fullmatch(token)
    name = found[1] if found else ""
    if name.lower() == name or _DERIVED.fullmatch(name) or (name.istitle() and not word_of(name).stems):
        return "", frozenset()
    if name[1:].islower() and name.replace("-", "").isalpha():
        signs = {"plain"}
    elif name.isupper():
        signs = {"capitals"}
    else:
        signs = {"plural"} if name.endswith("s") and name[:-1].isupper() else set()
    if name in KNOWN_NAMES:
        signs.add("known")
    if len(name) <= 3:
        signs.add("two letters" if len(name) == 2 else "three letters")
    if "/" in name or ("." in name and name[-1].isalpha()):
        signs.add("slashed or dotted")
    if "-" in name and name.istitle():
        signs.add("hyphenated words")
    elif "-" in name and name.rpartition("-")[2].islower() and name[-1].isalpha():
        signs.add("ends in a word")
    return name, frozenset(signs)


def _first_mention(name: str, shape: frozenset[str], tokens: list[str], at: int) -> tuple[str, set[str]]:
    """The name may turn out to have more words, or to be none."""
    token, before = tokens[at], tokens[at - 1] if at else ""
    signs, start, end = set(shape), at, at + 1
    if token[0] == "(":
        signs.add("in brackets" if ")" in token else "within an aside")
        if "capitals" in shape:
            signs.add("an abbreviation")
        start = _start_of_long_form(tokens, at)
        if start < at:
            signs.add("after a capitalised long form" if start < at - 1 else "after a capital")
    elif at > 1 and before[0].isupper() and before[-1].isalnum():
        if "plain" in shape:
            return "", signs
        signs.add("part of a longer name")
    elif token[-1].isalnum():
        end = _end_of_capitals(tokens, at)
    if token[0] != "(" and token[-1].isalnum() and _is_abbreviated_later(name, tokens[at + 2 : at + 11]):
        return "", signs
    cues = _cues_before(tokens, start) | _cues_after(tokens, end)
    if end > at + 1:
        if end - at < 5 and "before brackets" not in cues and cues & {"offered", "called"}:
            name = " ".join([name, *tokens[at + 1 : end]]).rstrip(',;:”"’')
            signs = {"several words"}
        else:
            cues = {"part of a longer name"}
    if token[0] in '“"‘' and end == at + 1 and not token[-1].isalnum():
        cues.add("quoted")
    if "plain" in signs and (cues.isdisjoint(_SURE_CUES) or cues >= {"offered", "before a noun"}):
        return "", signs
    following = word_of(tokens[end] if end < len(tokens) else "")
    if following.verb != following.bare and following.verb and before[-1:] in ("", ",") and token[-1].isalnum():
        cues.add("a subject")
    return name, signs | cues


def _is_abbreviated_later(name: str, tokens: list[str]) -> bool:
    """Whether the word only starts a long form, as "Counting" does in "Counting owls by ear (CountEar)"."""
    if name[2:].islower():
        for token in tokens:
            if token[0] == "(" or token[-1] == ",":
                return token[1:2] == name[0] and ")" in token
    return False


def _end_of_capitals(tokens: list[str], at: int) -> int:
    """Words such as "of" are passed only in a long form, which its abbreviation follows."""
    end = at + 1
    while end < len(tokens) and tokens[end - 1][-1].isalnum() and tokens[end][0].isupper():
        end += 1
    if tokens[at].istitle() and end < len(tokens) and tokens[end] in _JOINERS:
        for later, token in enumerate(tokens[end : end + 8], end):
            if token[0] == "(" and _start_of_long_form(tokens, later) <= at:
                return later
    return end


def _start_of_long_form(tokens: list[str], at: int) -> int:
    start = at
    for earlier in range(at - 1, max(0, at - 12), -1):
        if not tokens[earlier].islower() and not tokens[earlier].endswith(","):
            start = earlier
        elif tokens[earlier] not in _JOINERS and not (earlier == at - 1 and tokens[earlier] in THINGS):
            break
    return start


def _cues_before(tokens: list[str], at: int) -> set[str]:
    if not at:
        return set()
    before, earlier = word_of(tokens[at - 1]), word_of(tokens[at - 2]).bare if at > 1 else ""
    if "abbreviated" in (before.bare, earlier):
        return {"called", "abbreviated"}
    if (earlier, before.bare) == ("to", "as"):
        return {"called"}
    if before.bare in CALLING or (before.bare in ("as", "it", "the") and earlier in CALLING):
        return {"called"}
    is_ours = before.bare == "our" or (before.bare == "proposed" and earlier in ("our", "the"))
    if is_ours or (before.bare not in THINGS and earlier == "our" and before.stems and not before.mark):
        return {"ours"}
    if before.bare in COINING:
        return {"offered"}
    if before.bare in _ARTICLES and earlier in COINING:
        return {"offered with an article"}
    if before.bare in THINGS or (before.part == DASH and earlier in THINGS):
        phrase = [token.lower() for token in tokens[max(0, at - 8) : at] if token.lower() in _OWNERS]
        return {"after a thing" if phrase[-1:] not in ([], ["the"]) else "after a known thing"}
    if before.bare in _BORROWING or (before.bare == "the" and earlier in _BORROWING):
        return {"borrowed"}
    return {"after a comma"} if before.mark else set()


def _cues_after(tokens: list[str], end: int) -> set[str]:
    if end == len(tokens):
        return {"ends a sentence"}
    following, is_marked = word_of(tokens[end]), tokens[end - 1][-1] in ",:"
    if tokens[end][0] == "(":
        return {"before brackets" if ")" in tokens[end] else "spelled out"}
    if (
        (is_marked and following.bare in _ARTICLES)
        or following.part == DASH
        or tokens[end : end + 2] in (["is", "a"], ["is", "an"])
    ):
        return {"described"}
    if following.part == RELATIVE or following.bare in ("for", "to"):
        return {"explained"}
    if is_marked:
        return set()
    if following.bare in THINGS:
        return {"before a thing"}
    return {"before a noun"} if following.stems and not following.verb else set()


def _add_use(signs: set[str], tokens: list[str], at: int) -> None:
    """Authors repeat their name, and make it the subject of sentences."""
    for count in ("repeated", "repeated twice", "repeated often"):
        if count not in signs:
            signs.add(count)
            break
    before = word_of(tokens[at - 1] if at else ",")
    if before.bare in ("our", "proposed"):
        signs.add("ours")
    elif before.bare in COINING and not before.mark:
        signs.add("offered somewhere")
    elif at + 1 < len(tokens) and before.part not in (PREPOSITION, DETERMINER) and tokens[at][-1] not in ",)":
        following = word_of(tokens[at + 1])
        if following.part in (AUXILIARY, ADVERB) or (following.verb not in ("", following.bare, "model", "score")):
            signs.add("a subject twice" if "a subject" in signs else "a subject")
