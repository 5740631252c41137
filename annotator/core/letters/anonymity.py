"""Takes reviewers' names out of what they wrote for authors. It finds no other way of giving oneself away."""

import re
from collections.abc import Collection
from functools import lru_cache

REMOVED = "[name removed]"
# Parts of names such as "Reviewer Two" and "Dr van Dyck", which name nobody.
_COMMON = frozenset({
    "reviewer", "referee", "member", "chair", "author", "editor", "area", "program", "programme", "the", "one", "two",
    "three", "dr", "prof", "professor", "mr", "ms", "mrs", "jr", "van", "von", "de", "der", "la", "le", "al", "pc",
})  # fmt: skip
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_CITATION = re.compile(r" et al|(?: (?:and|&) \w+)?,? [(\[]?(?:19|20)\d\d")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:]\s+|\n)[\s*>#-]*\Z")
_GOES_ON = re.compile(r" [a-z]")
_CLOSING = r"(?:best(?: wishes| regards)?|(?:kind |warm )?regards|cheers|sincerely|yours|signed(?: by)?|thanks)"
_LONGEST_SIGNATURE = 300


class Anonymiser:
    """`everyone` has the committee's names and addresses, and `involved` the names of those who worked on the paper.

    Whole names are removed, and so are the parts of those who were involved. A part stays where it may be a citation
    or a plain word, since its removal would tell as much as it hides. After `clean`, `is_doubtful` says whether
    anything was removed or should be looked at.
    """

    def __init__(self, everyone: Collection[str], involved: Collection[str]) -> None:
        self._everyone = everyone
        self._parts = {part[0].upper() + part[1:] for name in involved for part in _parts(name)}
        self._involved = involved
        initials = ("".join(word[0].upper() for word in _WORD.findall(name)) for name in involved)
        self._initials = [own for own in initials if len(own) > 1]
        self.is_doubtful = False

    def clean(self, text: str) -> str:
        """Patterns are slow to build and to run, so each step first looks whether it could find anything."""
        cleaned = text = text.strip()
        lower = text.lower()
        for names, single_words in ((self._everyone, False), (self._involved, True)):
            present = frozenset(name for name in names if name.lower().rpartition(" ")[2] in lower)
            if whole := _whole_names(present, single_words=single_words):
                cleaned = whole.sub(REMOVED, cleaned)
        if any(part in cleaned for part in self._parts):
            cleaned = _WORD.sub(self._without_part, cleaned)
        end = cleaned[-_LONGEST_SIGNATURE:]
        has_name = REMOVED in end or any(part.lower() in end.lower() for part in self._parts)
        if has_name or any(own in end.replace(".", "").replace(" ", "") for own in self._initials):
            cleaned = self._without_signature(cleaned)
        self.is_doubtful |= cleaned != text
        return cleaned

    def _without_part(self, found: re.Match[str]) -> str:
        word = re.sub("['’]s$", "", found[0])
        if word not in self._parts:
            return found[0]
        self.is_doubtful = True
        before = found.string[max(found.start() - 20, 0) : found.start()]
        may_be_a_word = _SENTENCE_START.search(before) and _GOES_ON.match(found.string, found.end())
        if may_be_a_word or _CITATION.match(found.string, found.end()):
            return found[0]
        return REMOVED + found[0][len(word) :]

    def _without_signature(self, text: str) -> str:
        """A name or initials at the end go without a trace, and with them a line or two such as an affiliation."""
        initials = (r"\.? ?".join(map(re.escape, own)) for own in self._initials)
        signs = [re.escape(REMOVED), *(f"(?-i:{own})" for own in initials)]
        signs += map(re.escape, self._parts)
        name = rf"(?:(?:dr|prof)\.? |\w\. ?){{0,3}}(?:{'|'.join(signs)})(?:[ ,.(<]{{1,3}}{re.escape(REMOVED)})*[.)>]?"
        opening = rf"(?:\n|(?<=[.!?]) )[\s\-–—~]*(?:{_CLOSING}[,:.!]?[\s\-–—~]+)?"
        signature = re.compile(
            rf"{opening}{name} *(?:, [^\n.]{{1,60}})?(?:\n[^\n]{{1,60}}(?<![.!?])){{0,3}}\Z", re.IGNORECASE
        )
        found = signature.search(text, max(len(text) - _LONGEST_SIGNATURE, 0))
        return text[: found.start()].rstrip() if found else text


def _parts(name: str) -> list[str]:
    return (
        []
        if "@" in name
        else [word for word in _WORD.findall(name) if len(word) > 1 and word.casefold() not in _COMMON]
    )


@lru_cache(maxsize=16)
def _whole_names(names: frozenset[str], *, single_words: bool = False) -> re.Pattern[str] | None:
    """A name of one word is found only as it is spelled, and any other in every case and with its last word first."""
    patterns = []
    for name in sorted(names, key=lambda name: (-len(name), name)):
        words = [re.escape(word) for word in name.replace(",", " ").split()]
        if len(words) > 1 or "@" in name:
            patterns += [r",?\s+".join(words), r",?\s+".join([words[-1], *words[:-1]])]
        elif single_words and len(name) > 1 and name.casefold() not in _COMMON:
            patterns.append(f"(?-i:{words[0]})")
    # Scripts without spaces have no boundaries between words.
    return re.compile(rf"(?<![a-zà-ž0-9])(?:{'|'.join(patterns)})(?![a-zà-ž0-9])", re.IGNORECASE) if patterns else None
