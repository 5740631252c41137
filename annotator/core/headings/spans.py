"""Finds the places where a heading could start in the sentences about the work itself."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from annotator.core.grammar import (
    ADVERB,
    AUXILIARY,
    CONJUNCTION,
    DASH,
    DETERMINER,
    GERUND,
    PREPOSITION,
    RELATIVE,
    SUBORDINATOR,
    Word,
    word_of,
    words_of,
)
from annotator.core.headings.actions import INTENDING, as_action, until_second_verb
from annotator.core.headings.cues import ASKING, CALLING, FINDING, OFFERING, after_authors, listed
from annotator.core.headings.sentences import Sentence, trimmed
from annotator.core.phrases import joined


class Kind(IntEnum):
    DESCRIPTION = auto()  # of the name
    LONG_FORM = auto()  # of the name
    OFFER = auto()
    QUESTION = auto()
    FINDING = auto()
    ACTION = auto()
    TOPIC = auto()
    SENTENCE = auto()


class Span(NamedTuple):
    """The words from a start up to the end of their sentence, or well beyond what a heading can hold."""

    kind: Kind
    words: list[Word]


_MOST_WORDS = 25
_TOO_LONG = word_of("…" * 200)
_AIMS = listed("aim aims objective objectives purpose goal goals designed undertaken conducted performed")
_AIM = re.compile(
    r"\b(?:(?:aim|objective|purpose|goal)s?\b[^,;]{0,50}? (?:was|is|were|are):?|(?:study|trial|research|review) "
    r"(?:was|is) (?:designed|undertaken|conducted|performed)) (?=to )"
)
_REPORTED = listed(
    """proposed presented introduced described developed studied investigated examined evaluated assessed reviewed
    discussed explored reported analysed analyzed"""
)
_AIMS_OR_REPORTS = _AIMS | _REPORTED
_PASSIVE = re.compile(rf" (?:is|are|was|were|has been|have been) (?:\w+ly )?(?:{'|'.join(sorted(_REPORTED))})\b")
_NAMING = re.compile(
    r",? (?:(?:which |that )?(?:is |we )?(?:call|called|name|named|dub|dubbed|term|termed|coined|namely|denoted"
    r"|abbreviated|referred to|refer to)(?: it)?(?: as)?,?)(?: the)?\Z"
)
_LONG_NAME = re.compile(r",? (?:named|called|dubbed|termed)(?: [A-Z][\w-]*+)++\Z")
_SECOND_VERBS = OFFERING | FINDING
_MATTERS = listed("problem task challenge question issue")
_LINKING = listed("that which to for by designed aimed at capable of can")
_BEFORE_VERB = listed("to have has will here further instead")


def may_have_spans(sentence: Sentence, name: str) -> bool:
    """A quick test, which most of the background fails."""
    if sentence.is_own or sentence.tokens[0] == "To" or (name and name in sentence.text):
        return True
    return not _AIMS_OR_REPORTS.isdisjoint(sentence.tokens)


def spans_of(sentence: Sentence, name: str) -> Iterator[Span]:
    text = sentence.text
    if name and name in text:
        before, _, after = text.partition(name)
        yield from _after_name(before, after.lstrip('”"’'))
        text = _without_name(before, after.lstrip('”"’')) or text
    cues = _AIMS_OR_REPORTS.intersection(sentence.tokens)
    has_aim = not _AIMS.isdisjoint(cues) and _AIM.search(text) is not None
    if sentence.is_own or has_aim or text.startswith("To "):
        yield from _of_authors(trimmed(text), has_aim=has_aim, is_named=bool(name))
    if not _REPORTED.isdisjoint(cues) and (passive := _PASSIVE.search(text)):
        yield from _of_passive(text[: passive.start()], text[passive.end() :])


def first_words(tokens: list[str]) -> list[Word]:
    """More than a heading can hold. A word that fits in none stands for the rest, so that the cut is no end."""
    return [*map(word_of, tokens[:_MOST_WORDS]), _TOO_LONG] if len(tokens) > _MOST_WORDS else list(map(word_of, tokens))


def _without_name(before: str, after: str) -> str:
    """For example, "a map, called Atlas, of owls" is "a map of owls"."""
    before = before.rstrip('“"‘ ')
    if not CALLING.isdisjoint(before.split()[-3:]) and (naming := _NAMING.search(before)):
        return _LONG_NAME.sub("", before[: naming.start()]) + after.removeprefix(",")
    if before.endswith(",") and after.startswith(",") and not after.startswith((", a ", ", an ")):
        return before[:-1] + after[1:]
    return ""


def _after_name(before: str, after: str) -> Iterator[Span]:
    long_form = ""
    if after.startswith(")") and before.endswith("("):
        after = after[1:]
    elif after.startswith(" (") and ")" in after:
        long_form, _, after = after[2:].partition(")")
    words = first_words(trimmed(after.lstrip(",:")))
    if words and words[0].part == DASH:
        del words[0]
    if " " in long_form and long_form[0].isalpha() and not any(sign in long_form for sign in ",;/("):
        continues = words and words[0].bare in ("for", "to", "that") and not after.startswith(",")
        yield Span(Kind.LONG_FORM, words_of(long_form) + (words if continues else []))
    if len(words) < 2 or after[0] not in " ,:—–":
        return
    is_subject = not before.strip() or before.endswith((", ", " that ", "Our ", "our "))
    if words[0].part == RELATIVE and words[1].bare == "is" and len(words) > 2:
        del words[:2]
    elif words[0].bare == "as" or (words[0].bare == "is" and (is_subject or after[0] == ",")):
        del words[0]
    if words[0].bare in ("a", "an", "the") or (words[0].bare == "our" and after[0] == ","):
        yield from _with_purpose(Span(Kind.DESCRIPTION, until_second_verb(words)))
    elif words[0].bare in ("which", "that", "to") or (words[0].bare == "for" and words[1].part == GERUND):
        yield Span(Kind.ACTION, as_action(words[1:]))
    elif is_subject and after[0] != "," and words[0].verb:
        yield Span(Kind.ACTION, as_action(words))


def _of_authors(tokens: list[str], *, has_aim: bool, is_named: bool) -> Iterator[Span]:
    starts = after_authors(tokens)
    if tokens[:1] == ["To"]:
        comma = next((at for at in range(starts[0] if starts else 0, 0, -1) if tokens[at - 1].endswith(",")), 0)
        if comma or (not starts and {"is", "are", "was", "were"}.isdisjoint(tokens[-3:])):
            yield from _after_verb(first_words(tokens[1 : comma or None]))
    if has_aim and (aim := _AIM.search(text := " ".join(tokens))):
        yield from _after_verb(first_words(text[aim.end() :].split()))
        return
    for start in starts[:2]:
        if start < len(tokens) and tokens[start] not in ("we", "We") and not tokens[start - 1].endswith(","):
            yield from _after_verb(first_words(tokens[start:]), is_named=is_named)
    for at in range(starts[0] + 2, len(tokens) - 1) if starts else ():
        if tokens[at] in ("and", "by") and tokens[at + 1] in _SECOND_VERBS:
            yield from _after_verb(first_words(tokens[at + 1 :]))
            break


def _of_passive(subject: str, rest: str) -> Iterator[Span]:
    """For example, "in this paper, a map is proposed for owls" offers "a map for owls"."""
    if subject.startswith(("In ", "Here", "To ", "Therefore", "Thus")):
        subject = subject.partition(", ")[2]
    words = first_words(trimmed(subject))
    is_phrase = not any(word.part in (AUXILIARY, RELATIVE, SUBORDINATOR) for word in words)
    if is_phrase and len(words) > 1 and words[0].bare in ("a", "an", "the"):
        words[0] = word_of(words[0].bare)
        goes_on = rest.startswith((" for ", " to ", " in ", " that "))
        yield Span(Kind.QUESTION, words + (first_words(trimmed(rest)) if goes_on else []))


def _after_verb(words: list[Word], *, is_named: bool = False) -> Iterator[Span]:
    """The words follow "we" or "to"."""
    at = 0
    while at < len(words) - 2:
        word = words[at]
        if word.bare in INTENDING and words[at + 1].bare in ("to", "at", "out"):
            at += 2
        elif (word.part == ADVERB and word.bare != "not") or word.bare in _BEFORE_VERB:
            at += 1
        elif words[at + 1].bare == "and" and (word.bare in OFFERING or word.bare in ASKING):
            at += 2
        else:
            break
    if len(words) < at + 3:
        return
    verb, rest = words[at].bare, words[at + 1 :]
    is_particle = rest[0].bare in ("on", "with", "at", "here") and (verb in ASKING or verb in OFFERING)
    if is_particle or (rest[0].bare.endswith("ly") and rest[1].part in (DETERMINER, SUBORDINATOR)):
        del rest[0]
    if any(word.bare == "experiments" for word in rest[:3]) and verb.startswith(("conduct", "perform")):
        return
    colon = next((count for count, word in enumerate(rest[:6], 1) if word.mark == ":"), 0) if verb in FINDING else 0
    if verb in FINDING and (rest[0].bare == "that" or colon):
        yield Span(Kind.FINDING, rest[colon or 1 :])
    elif rest[0].bare == "if" and verb in ASKING:
        yield Span(Kind.QUESTION, [word_of("whether"), *rest[1:]])
    elif rest[0].part in (PREPOSITION, CONJUNCTION, RELATIVE) or words[at].mark == ",":
        return
    elif verb in OFFERING or verb.startswith("demonstrat") or (verb in FINDING and rest[0].bare == "how"):
        yield from _with_purpose(Span(Kind.OFFER, until_second_verb(rest)))
    elif verb in ASKING:
        matter = _matter(rest)
        # After a name, a bare subject would read as what the name stands for.
        is_action = is_named and matter[0].part != GERUND
        yield Span(Kind.QUESTION, as_action(words[at:]) if is_action else until_second_verb(matter))
    else:
        yield Span(Kind.ACTION, as_action(words[at:]))


def _matter(words: list[Word]) -> list[Word]:
    """For example, "the problem of counting owls" is "counting owls"."""
    bare = [word.bare for word in words[:5]]
    at = bare.index("of") if "of" in bare else 0
    return words[at + 1 :] if 0 < at < len(words) - 2 and bare[0] == "the" and bare[at - 1] in _MATTERS else words


def _with_purpose(span: Span) -> Iterator[Span]:
    """For example, "a framework that turns maps into graphs" also gives "turning maps into graphs"."""
    yield span
    words = span.words
    start = link = next((at for at, word in enumerate(words[:12]) if word.bare in _LINKING and word.bare != "of"), 0)
    while start < len(words) and words[start].bare in _LINKING:
        start += 1
    if not link or start == len(words):
        return
    if words[start - 1].bare in ("for", "by", "at", "of") and words[start].part != GERUND:
        return
    action = as_action(words[start:])
    if action and any(word.bare in ("this", "these") for word in words[start : start + 3]):
        # "A model that addresses this by aligning maps" is "a model for aligning maps".
        yield Span(span.kind, words_of(f"{joined(words[:link])} for") + action)
    yield Span(Kind.ACTION, action)
