"""Finds the labels of a structured abstract, such as BACKGROUND and Methods, however a database has spelled them."""

import re
from dataclasses import dataclass

# The words were gathered from the abstracts that seven reviews in medicine and software engineering screened.
# A label with one of these is seldom anything else.
_MAIN = frozenset({
    "background", "introduction", "objective", "objectives", "aim", "aims", "purpose", "rationale", "method", "methods",
    "methodology", "result", "results", "findings", "conclusion", "conclusions", "discussion", "interpretation",
})  # fmt: skip
# A label may also end in one of these.
_OTHER = frozenset({
    "abstract", "acquisition", "analyses", "analysis", "approach", "availability", "contact", "context", "contribution",
    "contributions", "criteria", "description", "design", "dissemination", "evidence", "exposure", "exposures",
    "extraction", "funding", "goal", "goals", "horizon", "hypothesis", "implementation", "implications", "importance",
    "intervention", "interventions", "keywords", "limitation", "limitations", "materials", "measure", "measurement",
    "measurements", "measures", "motivation", "number", "originality", "outcome", "outcomes", "participants",
    "patients", "perspective", "points", "population", "practice", "procedure", "procedures", "question",
    "recommendations", "registration", "relevance", "review", "sample", "selection", "setting", "settings",
    "significance", "source", "sources", "strategy", "study", "subjects", "summary", "synthesis", "value",
})  # fmt: skip
# These only lead up to one of the others.
_LEADING = frozenset({
    "author", "authors", "base", "base-case", "case", "clinical", "collection", "data", "eligibility", "ethics",
    "experimental", "key", "main", "major", "material", "practical", "primary", "principal", "recent", "research",
    "reviewer", "reviewers", "search", "secondary", "sensitivity", "social", "statistical", "systematic", "target",
    "time", "trial",
})  # fmt: skip
_JOINING = ("and", "of", "the", "for", "to", "or", "&")
_LONGEST = 8  # words

_ANY_WORD = "|".join(sorted(_MAIN | _OTHER | _LEADING, key=len, reverse=True))
_LAST_WORD = "|".join(sorted(_MAIN | _OTHER, key=len, reverse=True))
_JOINT = rf"(?:s?['’]s? |,? | ?/ ?)(?:(?:{'|'.join(_JOINING)}) ){{0,2}}"
_IN_CAPITALS = rf"(?:(?:{_ANY_WORD}){_JOINT}){{0,{_LONGEST}}}(?:{_LAST_WORD})(?:\(s\))?".upper()
_IN_SMALL_LETTERS = rf"(?=.[a-z])(?:(?i:{_ANY_WORD}){_JOINT}){{0,{_LONGEST}}}(?i:{_LAST_WORD})(?:\(s\))?"
_KNOWN = re.compile(
    rf"(?P<words>{_IN_CAPITALS}|{_IN_SMALL_LETTERS})"
    r"(?:(?P<colon> ?:)(?!//)"  # Results: we
    r"|(?:\.|[–—])(?=\s*[A-Z\d(\[“\"])| (?:[–—]|--?(?= ))"  # Results. We
    r"|(?=\s+(?:[A-Z\d“\"•]|\(\w\)))"  # Results We
    r"|(?=[A-Z][a-z]|A )|(?<=[a-z])(?=[A-Z\d]))"  # ResultsWe
)
_CAPITALS = re.compile(r"(?P<words>(?=[A-Z ]{0,30}[A-Z]{5})[A-Z][A-Z ,/&()'’-]{4,60})(?P<colon>:)(?!//)")
_START = re.compile(
    r"(?:\A|\n|[.!?。][)\]”\"']?;?) *(?=[A-Z])"
    # The sentence before a label may lack its full stop.
    r"| (?<=[a-z\d)%:] )(?=[A-Z]{6}[A-Z ]{0,30}:)| [a-z]{4,} (?=(?:Methods|Results|Conclusions?):)"
)
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True, slots=True)
class Label:
    """Its place in the text, with the colon or other sign that ends it."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Candidate:
    label: Label
    is_known: bool
    is_main: bool
    has_colon: bool
    in_capitals: bool


def find_labels(text: str) -> list[Label]:
    """In "Aim: To count owls.ResultsWe saw two." they are "Aim:" and "Results". Ordinary prose has none."""
    candidates = _find_candidates(text)
    main = [candidate for candidate in candidates if candidate.is_main]
    if not main:
        return []
    # An abstract spells its labels in one way. What differs from that is a label only if its words leave no doubt.
    has_colons = all(candidate.has_colon for candidate in main)
    in_capitals = all(candidate.in_capitals for candidate in main)
    fitting = [
        candidate
        for candidate in candidates
        if candidate.is_main or ((candidate.has_colon or not has_colons) and (candidate.in_capitals or not in_capitals))
    ]
    known = [candidate for candidate in fitting if candidate.is_known]
    # One label that is plainly spelled as such is enough, and so are a few that might each be ordinary words.
    opens = known[0].label.start == 0
    is_structured = len(main) + has_colons + in_capitals + opens + (len(known) > 2) >= 3
    return [candidate.label for candidate in fitting] if is_structured else []


def _find_candidates(text: str) -> list[_Candidate]:
    candidates: list[_Candidate] = []
    starts = [found.end() for found in _START.finditer(text)][::-1]
    taken = 0
    while starts:
        start = starts.pop()
        known = _KNOWN.match(text, start)
        capitals = None if known and known["colon"] else _CAPITALS.match(text, start)
        if start < taken or not (found := capitals or known):
            continue
        words = found["words"]
        is_main = not _MAIN.isdisjoint(_WORD.findall(words.lower()))
        label, is_known = Label(*found.span()), is_main or known is not None
        candidates.append(_Candidate(label, is_known, is_main, bool(found["colon"]), words.isupper()))
        taken = found.end()
        if words.lower() == "abstract":  # the first real label may follow at once
            starts.append(taken + text.startswith(" ", taken))
    return candidates
