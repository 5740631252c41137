"""Judges one pair of records. A false merge hides a paper, so any doubt becomes a question."""

from dataclasses import dataclass

from rapidfuzz.distance import Indel, LCSseq

from annotator.core.duplicates.profile import Profile

# Shares of words in common, in order. One word in ten may be edited in a copy.
_SAME = 0.9
_WORTH_ASKING = 0.65
# Anything shorter may be a placeholder, such as "No abstract available" or "Editorial".
_REAL_ABSTRACT = 8
_REAL_TITLE = 4
# In a text this short, a changed number is more likely another item of a series than a revision.
_SHORT_ABSTRACT = 50


@dataclass(frozen=True, slots=True)
class Match:
    """The same paper, or if not `same` a pair for a person to judge."""

    same: bool
    score: float
    reason: str


def compare(a: Profile, b: Profile) -> Match | None:
    """None when the two are different papers."""
    same_title = bool(a.title) and "".join(a.title) == "".join(b.title)
    if same_title and a.doi and a.doi == b.doi:
        return Match(True, 1.0, "same DOI and title")
    if min(len(a.abstract), len(b.abstract)) >= _REAL_ABSTRACT:
        return _by_abstract(a, b, same_title)
    if same_title and len(a.title) >= _REAL_TITLE and not _other_authors(a, b):
        pages_differ = a.pages and b.pages and a.pages != b.pages
        return _unless(_objection(a, b) or ("the pages differ" if pages_differ else ""), 0.9, "same title")
    return Match(True, 1.0, "same text") if a == b and (a.title or a.abstract) else None


def _by_abstract(a: Profile, b: Profile, same_title: bool) -> Match | None:
    identical = "".join(a.abstract) == "".join(b.abstract)
    score = 1.0 if identical else Indel.normalized_similarity(a.abstract, b.abstract)
    reason = "same abstract" if identical else f"abstracts {int(score * 100)}% alike"
    titles_differ = bool(a.title and b.title) and not same_title
    if score >= _SAME or (same_title and score >= _WORTH_ASKING):
        if titles_differ:
            # Papers with titles of their own and one short abstract share a publisher's notice.
            if len(a.abstract) < _SHORT_ABSTRACT and Indel.normalized_similarity(a.title, b.title) < 0.5:
                return None
            return _unless("the titles differ", score, reason)
        is_series = not identical and len(a.abstract) < _SHORT_ABSTRACT and _numbers(a) != _numbers(b)
        return _unless("the numbers differ" if is_series else _objection(a, b), score, reason)
    if score >= _WORTH_ASKING and not (titles_differ and _other_authors(a, b)):
        return Match(False, round(score, 3), reason)
    if LCSseq.similarity(a.abstract, b.abstract) >= _SAME * min(len(a.abstract), len(b.abstract)):
        return Match(False, round(score, 3), "one abstract is part of the other")
    if same_title and len(a.title) >= _REAL_TITLE and not _other_authors(a, b):
        return _unless("the abstracts differ", score, "same title")
    return None


def _objection(a: Profile, b: Profile) -> str:
    if a.doi and b.doi and a.doi != b.doi:
        return "the DOIs differ"
    if a.year and b.year and abs(a.year - b.year) > 1:
        return "the years differ"
    return "the authors differ" if _other_authors(a, b) else ""


def _other_authors(a: Profile, b: Profile) -> bool:
    return bool(a.names and b.names) and a.names.isdisjoint(b.names)


def _numbers(profile: Profile) -> list[str]:
    return [word for word in profile.abstract if not word.isalpha()]


def _unless(objection: str, score: float, reason: str) -> Match:
    return Match(not objection, round(score, 3), f"{reason}, but {objection}" if objection else reason)
