"""What a title says once a database's notes are taken off, and how two titles differ."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from rapidfuzz.distance import OSA, Indel, LCSseq

from annotator.core.markup import plain
from annotator.core.words import words

# What databases add to the title of the paper itself, also when it was corrected or retracted later.
_NOTE = re.compile(
    r"\[(?:published )?(?:erratum|correction|retraction|comment|expression of concern)s? (?:appears? )?in\b.*"
    r"|\((?:retracted article|withdrawn paper|reprinted from)\b.*|\A(?:retracted(?: article)?|withdrawn)\s*[:.]"
    r"|(?-i:(?<=\]) ?(?:LA|TO): .*)|\[corrected\]"
    r"|\((?:review|(?:structured|provisional) abstract|brief record|article|in \w+(?:ese|ish|an|ch))\)\W*\Z",
    re.IGNORECASE,
)
_LAST_BRACKET = re.compile(r"(?<=\S)[\s.]*+\[([^\[\]]{1,40})\][\s.\"]*+\Z")
_LANGUAGE = re.compile(r"\b(?:[A-Z][a-z]+(?:ese|ish|ian|ean)|German|French|Dutch|Czech|Greek|Hebrew|Slov\w+|transl)\b")
_ABOUT = r"(?:\s*[:.\"“‘'(\[–—-]| (?:to|zu|de|à|for|on|regarding|re|by|from|in|notice|note)\b|\W*\Z)"
_NOTICES = {
    "correction": r"(?:(?:author|publisher)\W{0,2}s? )?(?:errat(?:um|a)|corrigend(?:um|a)|corrections?|addendum)",
    "retraction": r"(?:notice of |editorial )?(?:retraction|withdrawal notice|expression of concern)",
    "reply": r"(?:(?:the )?authors?\W{0,2}s? |in |an? )?(?:reply|replies|respon(?:se|d)|rejoinder)",
    "comment": r"(?:editorial |invited |an? )?(?:comment(?:s|ary)?|discussion|letter|re|critique)",
}
_NOTICE = re.compile(
    "|".join(
        rf"(?P<{kind}>(?:\A\W*|[:.?(\[–—-]\s*+(?={sign}(?:\W*\Z| (?:to|on|by)\b))){sign}{_ABOUT})"
        for kind, sign in _NOTICES.items()
    ),
    re.IGNORECASE,
)
_NOTICE_HINT = re.compile(
    "rrat|corr|addend|retract|withdr|concern|repl|respon|rejoin|comment|discus|letter|critiq|re\\b"
)
_CITES_ITS_PAPER = re.compile(r"\(vol\.? \w+, pg\.? ", re.IGNORECASE)  # Web of Science's way to mark a correction
_GREEK = str.maketrans(
    dict(
        zip(
            "αβγδεκλμπστω",
            words("alpha beta gamma delta epsilon kappa lambda mu pi sigma tau omega"),
            strict=True,
        )
    )
)
_NUMERALS = {
    word: str(number)
    for series in ("i ii iii iv v vi vii viii ix x", "one two three four five six seven eight nine ten eleven twelve")
    for number, word in enumerate(series.split(), 1)
}
_FILLERS = frozenset(words("a an the of and or in on for to by at with from its s amp sup sub inf"))
_GENERIC = frozenset(
    words("""editor editors editorial editorials guest introduction preface foreword special issue section letter
        letters note notes comment comments commentary book books review reviews news announcements call papers
        table contents index author authors subject front back matter cover board about this our from message
        chair chairs program welcome abstracts abstract proceedings poster posters session sessions oral
        presentations reply response erratum correction corrigendum discussion conclusion conclusions summary
        report case annual meeting untitled title no not available information volume acknowledgment
        acknowledgement reviewers list keynote invited talk chief""")
)
_SERIES = frozenset(words("part parts volume vol chapter study experiment phase"))
_SEQUELS = frozenset(words("part update updated revisited protocol follow"))
_SPELLING = re.compile(
    r"(?<=\w)[ao](?=e)|\A[ao](?=e)|(?<=\w\wo)u(?=r)|(?<=\w{3})e?s\Z|(?<=\w{3})e\Z|(?<=l)l|(?<=mm)e\Z"
)
_THOUSANDS = re.compile(r"[ ,](?<=\d[ ,])(?=\d{3}\b)")
_OPPOSITES = re.compile(
    r"hyper\w* hypo|inter\w* intra|macro\w* micro|post\w* pre|sub\w* su[pr]|a[bd]\w* a[dn]|e[cn]\w* e[nx]"
)
_NEGATIONS = frozenset(words("no non not without anti pre post"))
_CUT_AFTER = 140
_SIGN = re.compile(r"\+\+?|(?<=\w)#|[<>](?=[ or=/]*\d)")
_DIGITS = re.compile(r"\d+")
_BREAK = re.compile(r"[:.?!;(\[/]|\s[-–]|--|—|-\s")


class Relation(Enum):
    SAME = auto()
    MISSPELLED = auto()
    GARBLED = auto()  # misspelled so badly that it might be another word
    SUBTITLE = auto()  # one goes on after a colon or a dash
    LONGER = auto()  # one goes on where the other was cut, or has something before it
    ADDED_WORD = auto()
    OTHER_WORD = auto()
    NUMBER = auto()
    ALIKE = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Title:
    """`notice` is the kind of remark on another paper that it announces. `terms` are its words that carry meaning."""

    text: str
    terms: list[str]
    letters: str
    every_letter: str
    notice: str
    translated: bool

    @classmethod
    def of(cls, source: str) -> "Title":
        text, notice = plain(source[:1000]).strip('" '), ""
        lowered = text.lower()
        translated = text.startswith("[") and "]" in text[len(text) // 3 :]
        if "[" in text or "(" in text or lowered.startswith(("retracted", "withdrawn")):
            text = _NOTE.sub("", text)
            notice = "correction" if _CITES_ITS_PAPER.search(text) else ""
            while (found := _LAST_BRACKET.search(text)) and not _is_telling(found[1]):
                text, translated = text[: found.start()], translated or bool(_LANGUAGE.search(found[1]))
        if not notice and _NOTICE_HINT.search(lowered):
            kinds = {found.lastgroup for found in _NOTICE.finditer(text)}
            notice = next((kind for kind in _NOTICES if kind in kinds), "")
        text = _THOUSANDS.sub("", text)
        found_words = words(text)
        terms = _terms(text, found_words)
        return cls(text, terms, "".join(terms), "".join(found_words), notice, translated)

    @property
    def is_generic(self) -> bool:
        """Whether unrelated papers may well have it."""
        return sum(term not in _GENERIC and not term.isdigit() for term in self.terms) < 2 or len(self.letters) < 8

    @property
    def is_stock(self) -> bool:
        """Whether it only names a kind of item."""
        return bool(self.terms) and _GENERIC.issuperset(self.terms)

    @property
    def is_short(self) -> bool:
        return len(self.terms) < 4


def _is_telling(bracketed: str) -> bool:
    return bool(re.match(r"errat|corrig|correction|repl|retraction|part\b", bracketed, re.IGNORECASE))


def _terms(text: str, found: list[str] | None = None) -> list[str]:
    found = found or words(text)
    if not text.isascii():
        found = [
            word.translate(_GREEK) if sum(map(_GREEK.__contains__, map(ord, word))) == 1 else word for word in found
        ]
    terms = [_NUMERALS.get(word, word) for word in found if word not in _FILLERS]
    # In "vitamin A" and "part A", it is no article.
    return [*terms, *(["a"] if " A" in text and re.search(r"(?i:part|vitamin|type|hepatitis|group) A\b", text) else [])]


def relation(a: Title, b: Title) -> Relation:
    is_equal = a.letters == b.letters or a.every_letter == b.every_letter
    if is_equal and (a.terms == b.terms or _numbers(a.terms) == _numbers(b.terms)):
        return _by_signs(a, b)
    if (ours := _parts(a)) and (theirs := _parts(b)) and ours != theirs:
        return Relation.NUMBER
    short, long = sorted((a, b), key=lambda title: len(title.letters))
    if LCSseq.similarity(short.letters, long.letters) < 0.7 * len(short.letters):
        return Relation.OTHER
    changes = [
        (x, y)
        for x, y in _changes(short.terms, long.terms)
        if _spelled(x) != _spelled(y) and not _is_abbreviation(x, y, short) and not _is_abbreviation(y, x, long)
    ]
    if changes and _is_cut_in_a_word(a, b) and changes[-1] == (short.terms[-1:], long.terms[-1:]):
        changes.pop()
    if not changes:
        return _by_signs(a, b)
    serious = [(x, y) for x, y in changes if not _is_typo("".join(x), "".join(y))]
    if not serious:
        return Relation.MISSPELLED
    if all(_is_garbled("".join(x), "".join(y)) for x, y in serious):
        return Relation.GARBLED
    if extended := _extension(short, long, serious):
        return extended
    added = {term for _, y in serious for term in y}
    is_footnote = serious == [([], ["1"])] and long.terms[-1] == "1"
    if is_footnote or (
        len(added) <= 2 and not any(x or _numbers(y) for x, y in serious) and _NEGATIONS.isdisjoint(added)
    ):
        return Relation.ADDED_WORD
    if any(_numbers(x) != _numbers(y) for x, y in serious) and sum(max(len(x), len(y)) for x, y in serious) <= 3:
        return Relation.NUMBER
    if min(len({term for change in serious for term in change[side]}) for side in (0, 1)) <= 2 and all(
        len(x) <= 3 and len(y) <= 3 for x, y in serious
    ):
        return Relation.OTHER_WORD
    shared = len({*a.terms} & {*b.terms})
    return Relation.ALIKE if shared >= 0.6 * len({*short.terms}) else Relation.OTHER


def _extension(short: Title, long: Title, changes: list[tuple[list[str], list[str]]]) -> Relation | None:
    """How one title is the other with more at its ends, if it is."""
    (missing, more), size = changes[-1], len(short.terms)
    is_cut = len(missing) == 1 and bool(more) and more[0].startswith(missing[0]) and len(more) > 1
    at_end = (not missing or is_cut) and long.terms[-len(more) :] == more
    at_start = not changes[0][0] and long.terms[: len(changes[0][1])] == changes[0][1]
    if len(changes) > at_end + at_start:
        return None
    added = [term for _, terms in changes for term in terms]
    if (len(added) < 6 and not _SEQUELS.isdisjoint(added)) or _parts(short) != _parts(long):
        return Relation.NUMBER
    if at_end and more[0] in _NUMERALS.values():
        return None if more == ["1"] else Relation.NUMBER
    breaks = {len(_terms(long.text[: found.start()])) for found in _BREAK.finditer(long.text)}
    if len(changes) == 1 and at_end and len(long.terms) - len(more) in breaks:
        return Relation.SUBTITLE
    is_apart = at_start and len(changes[0][1]) in breaks
    return Relation.LONGER if is_apart or is_cut or (len(added) > 2 and size > 2) else None


def _changes(a: list[str], b: list[str]) -> list[tuple[list[str], list[str]]]:
    """The runs of words in which the two differ. Runs of equal length are taken word by word."""
    found: list[tuple[list[str], list[str]]] = []
    i = j = 0
    for block in Indel.opcodes(a, b).as_matching_blocks():
        x, y = a[i : block.a], b[j : block.b]
        if len(x) == len(y) and "".join(x) != "".join(y):
            found += [([p], [q]) for p, q in zip(x, y, strict=True)]
        elif x or y:
            found.append((x, y))
        i, j = block.a + block.size, block.b + block.size
    return found


def _by_signs(a: Title, b: Title) -> Relation:
    """Of titles with the same words: "C" is not "C++", nor "<65" ">65". Databases also drop such signs."""
    ours, theirs = ({*_SIGN.findall(title.text.replace("≤", "<").replace("≥", ">"))} for title in (a, b))
    return Relation.SAME if ours == theirs else Relation.OTHER_WORD if ours and theirs else Relation.ADDED_WORD


def _is_cut_in_a_word(a: Title, b: Title) -> bool:
    """Databases cut long titles at a fixed length."""
    x, y = sorted((a.terms[-1], b.terms[-1]), key=len)
    return min(len(a.text), len(b.text)) >= _CUT_AFTER and y.startswith(x) and x.isalpha()


def _parts(title: Title) -> list[str]:
    return [term for word, term in pairwise(title.terms) if word in _SERIES and (term.isdigit() or len(term) == 1)]


def _is_abbreviation(added: list[str], replaced: list[str], title: Title) -> bool:
    """As "(HPV)" after the words that it stands for."""
    if replaced or len(added) != 1 or f"({added[0].upper()})" not in title.text.upper():
        return False
    at = title.terms.index(added[0])
    return len(added[0]) > 1 and any(
        term[0] == added[0][0] for term in title.terms[max(at - len(added[0]) - 1, 0) : at]
    )


def _numbers(terms: list[str]) -> list[str]:
    return _DIGITS.findall(" ".join(terms))


def _spelled(terms: list[str]) -> tuple[str, list[str]]:
    """The same for British and American spelling, singular and plural, and words apart or together."""
    text = "".join(terms)
    if len(text) < 4:
        return text, _numbers(terms)
    text = text.replace("z", "s").replace("ph", "f").replace("tre", "ter").replace("ies", "y")
    return _SPELLING.sub("", text), _numbers(terms)


def _is_garbled(a: str, b: str) -> bool:
    if (
        _DIGITS.findall(a) != _DIGITS.findall(b)
        or not a
        or a[0] != b[:1]
        or _OPPOSITES.match(f"{min(a, b)} {max(a, b)}")
    ):
        return False
    return min(len(a), len(b)) >= 5 and Indel.normalized_similarity(a, b) >= 0.75


def _is_typo(a: str, b: str) -> bool:
    """Opposites differ near their start: "atypical", "hypo-" and "hyper-", "micro-" and "macro-"."""
    size = min(len(a), len(b))
    if size < 6 or a[:2] != b[:2] or _DIGITS.findall(a) != _DIGITS.findall(b):
        return False
    return OSA.distance(a, b) <= (2 if size >= 10 and a[:5] == b[:5] else 1)
