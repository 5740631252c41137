"""The wordings with which authors say what they made, asked or found."""

import re

from annotator.core.grammar import gerund


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def verb_forms(verbs: str) -> frozenset[str]:
    """The forms of "study" are "study", "studies", "studied" and "studying"."""
    forms = set()
    for verb in verbs.split():
        stem = verb[:-1] + "i" if re.search("[^aeiou]y$", verb) else verb.removesuffix("e")
        forms |= {verb, f"{verb}s", f"{stem}es", f"{stem}ed", gerund(verb)}
    return frozenset(forms)


COINING = verb_forms("propose introduce present develop release describe design construct create build built launch")
OFFERING = COINING | verb_forms(
    "contribute devise offer provide curate collect compile conduct perform report establish detail"
)
ASKING = verb_forms(
    """study investigate examine explore probe ask analyse analyze evaluate assess determine address tackle consider
    revisit review survey discuss test focus summarize summarise outline deal look"""
)
FINDING = verb_forms("show find found reveal prove demonstrate argue establish report discover observe")
CALLING = listed(
    "call called name named dub dubbed term termed coined namely denoted abbreviated refer referred titled"
)
# What authors call their work.
THINGS = listed(
    """adapter agent algorithm approach architecture benchmark corpus dataset framework library mechanism method
    methodology metric model module network paradigm pipeline platform scheme strategy suite system technique tool
    toolkit"""
)
_PAPERS = listed(
    "paper work study article research review report survey trial analysis tutorial thesis chapter contribution"
)
_WE = listed("we We I")
_POINTERS = listed("this This our Our present current")
_SPEAKERS = _WE | _PAPERS | {"authors"}


def after_authors(tokens: list[str]) -> list[int]:
    """The places that follow "we", "this short paper" and the like."""
    if _SPEAKERS.isdisjoint(tokens):
        return []
    places, at = [], 0
    for token in filter(_SPEAKERS.__contains__, tokens):
        at = tokens.index(token, at) + 1
        if token == "I":
            is_speaker = at == 1 or tokens[at - 2].endswith(",") or tokens[at - 2] in _PAPERS
        elif token in _PAPERS:
            is_speaker = (at == 2 and tokens[0] == "The") or not _POINTERS.isdisjoint(tokens[max(0, at - 4) : at])
        else:
            is_speaker = True
        if is_speaker:
            places.append(at)
    return places
