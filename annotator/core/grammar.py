"""Guesses what part of speech an English word is, from lists and from its ending."""

import re
from dataclasses import dataclass
from functools import lru_cache

from annotator.core.word_lists import ALSO_NOUNS, DOUBLING_VERBS, SUFFIXED_NOUNS, UNFINISHED, VERBS

# These are no enum because reading a member is slow in Python 3.11, and an import reads them for every word.
NOUN, NOUN_OR_VERB, VERB, AUXILIARY = "noun", "noun or verb", "verb", "auxiliary"
PARTICIPLE, GERUND, ADJECTIVE, ADVERB = "participle", "gerund", "adjective", "adverb"
DETERMINER, PREPOSITION, CONJUNCTION = "determiner", "preposition", "conjunction"
RELATIVE, SUBORDINATOR, DASH = "relative", "subordinator", "dash"
NOUNS = frozenset({NOUN, NOUN_OR_VERB})


@dataclass(slots=True, eq=False)
class Word:
    """Words are cached and shared, so never change one. Freezing them would make an import slower."""

    text: str
    bare: str  # in lower case and without punctuation
    mark: str  # the comma, colon or semicolon that follows
    part: str
    verb: str  # the infinitive, if the word can be a verb in the present tense
    opens: int  # 1 if it opens a bracket or a quotation, -1 if it closes one
    stems: tuple[str, ...]  # the first six letters of each part, unless it is a word of grammar


_LISTED = {
    AUXILIARY: "is are was were be been has have had can cannot could may might must will would should do does did",
    PARTICIPLE: "built written drawn driven given known made taken chosen found held shown spoken grown learnt led",
    ADVERB: "also not only even often still well just then thus very more most less rather therefore however first",
    DETERMINER: "a an the its their our his her this these those each every any some no all both such either another",
    PREPOSITION: """about above across after against along alongside among amongst around as at before behind below
        between beyond by despite during for from in inside into like of on onto over per than through throughout to
        toward towards under upon versus via vs with within without""",
    CONJUNCTION: "and or but nor yet & and/or",
    RELATIVE: "that which who",
    SUBORDINATOR: """although because how if since so though unless until what when where whereas whereby wherein
        whether while whilst whose why""",
    DASH: "— – - --",
}
_CLOSED = {word: part for part, words in _LISTED.items() for word in words.split()}
_SUFFIX = re.compile(r"(?:(?<=..[^e])ed|(?<=...)(?:ly|ing|al|ive|ous|ic|ble|ful|less))\Z|\Aus(?:ed|ing)\Z")
_BY_SUFFIX = {"ed": PARTICIPLE, "used": PARTICIPLE, "ly": ADVERB, "ing": GERUND, "using": GERUND}
# The last parts of adjectives such as "noise-aware".
_COMPOUNDING = frozenset({"aware", "free", "level", "scale", "specific", "wise", "shot", "efficient", "blind", "art"})
_BRACKETS = frozenset("()[]{}“”")
_PREFIXES = ("fine-", "pre-", "re-", "co-", "post-")
_LETTERS = re.compile(r"[^\W_]+")
_TAKES_AN = re.compile(r"(?i:(?!eu|one\b)[aeio]|u(?!ni)[nmlp]|hour|honest)|[FHLMNRSX][A-Z]{1,3}(?![A-Z])|8")


def words_of(text: str) -> list[Word]:
    return list(map(word_of, text.split()))


@lru_cache(maxsize=30_000)
def word_of(text: str) -> Word:
    if text.isalpha() and text.islower() and text not in _CLOSED:  # most words, and much quicker
        verb = _infinitive(text)
        return Word(text, text, "", _part(text, verb), verb, 0, (text[:6],))
    unmarked = text.rstrip(",;:")
    letters = unmarked.strip("()[]“”\"‘’'.?!")
    bare = letters.lower()
    is_abbreviation = len(letters) > 1 and letters.isupper()
    verb = _infinitive(bare) if letters.islower() else ""
    part = NOUN if is_abbreviation else _part(bare, verb)
    pieces = () if bare in _CLOSED else (bare,) if bare.isalnum() else _LETTERS.findall(bare)
    stems = tuple([piece[:6] for piece in pieces])
    opens = 0 if letters == unmarked and _BRACKETS.isdisjoint(letters) else _opens(unmarked)
    return Word(text, bare, text[len(unmarked) :][:1], part, verb, opens, stems)


def gerund(verb: str) -> str:
    """The gerund of "tune" is "tuning", and that of "map" is "mapping"."""
    if verb in DOUBLING_VERBS:
        return f"{verb}{verb[-1]}ing"
    return (verb if verb.endswith("ee") else verb.removesuffix("e")) + "ing"


def is_proper(word: str) -> bool:
    """Whether a word keeps its capital within a sentence, like "Bayesian" and "Euler's"."""
    return word.endswith(("ian", "ean", "ese", "ish", "’s", "'s"))


def article_for(word: str) -> str:
    return "an" if _TAKES_AN.match(word) else "a"


def _opens(text: str) -> int:
    opened = sum(map(text.count, "([{“")) + text.startswith(('"', "‘"))
    is_possessive = text.endswith("s’") and not text.startswith("‘")
    return opened - sum(map(text.count, ")]}”")) - (text.endswith(('"', "’")) and not is_possessive)


def _infinitive(word: str) -> str:
    if word in _CLOSED:
        return ""
    for form in (word, word[:-1], word[:-2], f"{word[:-3]}y") if word.endswith("s") else (word,):
        if form in VERBS or (form.startswith(_PREFIXES) and form.partition("-")[2] in VERBS):
            return form
    return ""


def _part(word: str, verb: str) -> str:
    if word in _CLOSED:
        return _CLOSED[word]
    if verb:
        return NOUN_OR_VERB if word in ALSO_NOUNS else VERB
    _, hyphen, last = word.rpartition("-")
    if last in SUFFIXED_NOUNS:
        return NOUN
    if suffix := _SUFFIX.search(last, max(0, len(last) - 5)):
        return ADJECTIVE if hyphen else _BY_SUFFIX.get(suffix[0], ADJECTIVE)
    if last in UNFINISHED or (hyphen and last in _COMPOUNDING) or word.endswith(("’s", "'s", "-")):
        return ADJECTIVE
    return NOUN
