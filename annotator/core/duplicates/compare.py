"""Judges one pair of records. A false merge hides a paper, so any doubt becomes a question."""

from dataclasses import astuple, dataclass
from enum import StrEnum

from annotator.core.duplicates.abstracts import SAME, SHORT, SURELY_SAME, WORTH_ASKING, Overlap
from annotator.core.duplicates.evidence import Evidence
from annotator.core.duplicates.profile import Profile
from annotator.core.duplicates.titles import Relation, Title, relation
from annotator.core.markup import plain
from annotator.core.words import words


class Verdict(StrEnum):
    SAME = "same"
    ASK = "ask"  # too little speaks for it
    DOUBT = "doubt"  # something speaks against it: a person is asked, and no third record may join the two
    APART = "apart"  # nobody is asked, and no third record may join the two


@dataclass(frozen=True, slots=True)
class Match:
    """`score` orders matches by how likely they are. It is no probability."""

    verdict: Verdict
    score: float
    reason: str


Ruling = tuple[Verdict, str] | None

_IN_A_WORD = (Relation.GARBLED, Relation.ADDED_WORD, Relation.OTHER_WORD)
_TITLE_SCORES = {Relation.SAME: 1, Relation.MISSPELLED: 0.9, Relation.NUMBER: 0.2, Relation.OTHER: 0}


def compare(a: Profile, b: Profile) -> Match | None:
    """None where nothing connects the two, and nothing rules it out either."""
    e = Evidence(a, b)
    titles = relation(a.title, b.title) if a.title.letters and b.title.letters else None
    ruling = _untitled(a, b, e) if titles is None else _titled(a.title, b.title, titles, e)
    if (ruling is None or ruling[0] is Verdict.ASK) and _are_identical(a, b):
        ruling = Verdict.SAME, "the same in every field"
    return None if ruling is None else Match(ruling[0], _score(ruling[0], titles, e), ruling[1])


def _titled(a: Title, b: Title, titles: Relation, e: Evidence) -> Ruling:
    if a.notice != b.notice:
        asks = e.place and e.authors is not False and titles is not Relation.OTHER
        return _against(asks), f"alike, but one is a {a.notice or b.notice}"
    if titles in (Relation.SUBTITLE, Relation.LONGER):
        return _longer_title(a, b, titles, e)
    if titles not in (Relation.SAME, Relation.MISSPELLED):
        return _other_title(a, b, titles, e)
    if a.is_generic or b.is_generic:
        return _generic(e)
    if (a.translated or b.translated) and e.authors and e.volume and e.years_apart == 0 and not e.stages:
        return Verdict.SAME, "same title, authors and volume; a translation may have other pages"
    title = "title" if titles is Relation.SAME else "title except for spelling"
    is_weak = a.is_short or b.is_short or titles is Relation.MISSPELLED or bool(a.notice)
    return (_same_title_and_place if e.place else _same_title)(title, is_weak, e)


def _same_title_and_place(title: str, is_weak: bool, e: Evidence) -> Ruling:
    """Letters on one paper share its title and their page, and a meeting's abstracts share a DOI."""
    if e.identifier == "arXiv id" and e.stages:
        return Verdict.DOUBT, f"same {title}, but one is a preprint"
    is_alone_there = e.is_long or (e.identifier and e.same_pages)
    objections = (
        e.authors is False and (is_weak or not is_alone_there) and not e.same_abstract,
        e.other_identifier and not e.identifier and not (e.authors and e.is_long and e.venue is not False),
        is_weak and e.pages is False and not e.authors,
    )
    return (Verdict.DOUBT, _but(f"same {title}", e)) if any(objections) else (Verdict.SAME, _same(title, e))


def _same_title(title: str, is_weak: bool, e: Evidence) -> Ruling:
    """A weak title needs more than the absence of conflicts."""
    conflicts, same_year = e.conflicts, e.years_apart == 0
    if e.authors is False and not e.same_abstract:
        asks = len(conflicts) == 1 and e.venue and same_year and not is_weak and not e.other_abstract
        return _against(asks), _but(f"same {title}", e)
    if e.stages and (conflicts or e.years_apart or not e.volume):
        return Verdict.DOUBT, f"same {title}, but one may be a preprint or a meeting’s abstract"
    if e.other_abstract and not (e.authors and e.volume):
        return _against(e.authors or (same_year and e.venue)), f"same {title}, but the abstracts differ"
    if not conflicts:
        if is_weak and not (e.authors or e.same_abstract or (e.venue and same_year)):
            return Verdict.ASK, f"same {title}, and little else to go by"
        if e.years_apart and e.venue and not e.volume and e.abstracts and e.abstracts.alike < SURELY_SAME:
            return Verdict.ASK, f"same {title}, but the years and abstracts differ"  # as with yearly reports
        if e.authors:
            return Verdict.SAME, f"same {title} and authors"
        return Verdict.SAME, f"same {title} and abstract" if e.same_abstract else f"same {title}"
    if e.authors and len(conflicts) == 1 and not e.other_identifier and not is_weak:
        return _one_conflict(title, e)
    is_column = e.venue and (is_weak or not e.authors) and len(conflicts) > 1 and not e.same_abstract
    return _against(not is_column), _but(f"same {title}", e)


def _one_conflict(title: str, e: Evidence) -> Ruling:
    """One field of a citation may be wrong, where the others agree."""
    agreeing = sum(map(bool, (e.venue, e.volume, e.issue, e.pages, e.years_apart == 0, e.same_abstract)))
    is_next_issue = e.issue is False and not e.same_abstract
    is_reprint = e.venue is False and e.both_paged and not e.pages
    if agreeing >= (2 if e.volume else 3) and not is_next_issue and not is_reprint:
        return Verdict.SAME, f"same {title} and authors; only the {e.conflicts[0]} differ"
    return Verdict.ASK if e.venue is False and not e.years_apart else Verdict.DOUBT, _but(f"same {title}", e)


def _generic(e: Evidence) -> Ruling:
    conflicts = [name for name in e.conflicts if name != "venues" or not e.identifier]
    if conflicts or e.other_abstract:
        return _against(e.place and e.authors and len(conflicts) == 1), _but("same common title", e, "abstracts")
    if e.identifier or (e.same_pages and (e.authors or e.venue)):
        return Verdict.SAME, _same("title", e)
    if e.abstracts and e.abstracts.alike >= SAME and e.abstracts.size >= SHORT:
        return Verdict.SAME, "same title and abstract"
    if e.authors and e.years_apart == 0 and e.venue and e.volume and e.issue:
        return Verdict.SAME, "same title, authors and issue"
    return (Verdict.ASK, "same authors, and a title that many papers have") if e.authors and not e.years_apart else None


def _longer_title(a: Title, b: Title, titles: Relation, e: Evidence) -> Ruling:
    is_subtitle = titles is Relation.SUBTITLE
    what = "one title lacks a subtitle" if is_subtitle else "one title is part of the other"
    is_generic = a.is_generic or b.is_generic
    if _is_tied(e):
        is_sure = e.authors or (not is_generic and (e.is_long or e.same_abstract))
        return Verdict.SAME if is_sure else Verdict.ASK, f"same {e.place}; {what}"
    if e.conflicts or e.stages or is_generic or e.other_abstract:
        is_close = e.place or (not is_generic and len(e.conflicts) < 2 and not e.other_abstract)
        return _against(e.same_abstract or (e.authors and is_close)), _but(what, e)
    if e.same_abstract:
        return Verdict.SAME, f"same abstract; {what}"
    is_telling = not a.is_short and not b.is_short
    same_year = e.years_apart == 0
    if e.authors and (e.years_apart is not None if is_subtitle else is_telling and same_year and (e.volume or e.venue)):
        return Verdict.SAME, f"same authors; {what}"
    return (Verdict.ASK, what) if e.authors or (is_subtitle and is_telling) else None


def _other_title(a: Title, b: Title, titles: Relation, e: Evidence) -> Ruling:
    how = " in a word" if titles in _IN_A_WORD else " in a number" if titles is Relation.NUMBER else ""
    but = f"but the titles differ{how}"
    if _is_tied(e):
        if e.issue is not False and (excuse := _excuse(a, b, titles, e)):
            return Verdict.SAME, f"same {e.place}; {excuse}"
        if titles is not Relation.OTHER or ((e.authors or _is_translation(a, b)) and (e.is_long or e.identifier)):
            return Verdict.DOUBT, f"same {e.place}, {but}"
    if (overlap := e.abstracts) and overlap.contained >= WORTH_ASKING:
        is_notice = overlap.size < SHORT and titles is Relation.OTHER
        is_copy = (e.same_abstract or e.is_compatible) and e.authors is not False
        if (is_copy and not is_notice) or (overlap.alike >= WORTH_ASKING and e.stages and e.authors):
            return Verdict.DOUBT, f"{_alike(overlap)}, {but}"
    if titles in _IN_A_WORD and not (a.is_short or e.other_abstract) and e.is_compatible and e.authors:
        return Verdict.DOUBT, f"same authors, {but}"
    return Verdict.APART, "the titles differ"


def _excuse(a: Title, b: Title, titles: Relation, e: Evidence) -> str:
    """Why two records of one place may have other titles. Two papers never fill the same range of pages."""
    if titles is Relation.NUMBER:
        return ""
    fill_same_pages = e.same_pages and e.same_range
    is_reworded = titles in (Relation.ALIKE, Relation.OTHER)
    if _is_translation(a, b) and (fill_same_pages or (e.authors and is_reworded and (e.is_long or e.identifier))):
        return "one title is a translation"
    if not e.authors:
        return ""
    if titles is Relation.GARBLED and e.same_pages:
        return "one title is misspelled"
    if titles is Relation.ADDED_WORD and (fill_same_pages or (e.identifier and e.same_abstract)):
        return "one title has a word more"
    return "the title is worded differently" if is_reworded and fill_same_pages and e.venue is not False else ""


def _is_translation(a: Title, b: Title) -> bool:
    return a.translated or b.translated or (max(a.letters) < "\u0370") != (max(b.letters) < "\u0370")


def _untitled(a: Profile, b: Profile, e: Evidence) -> Ruling:
    if (overlap := e.abstracts) is None:
        is_sure = e.authors and (e.is_long or e.identifier)
        return (Verdict.SAME if is_sure else Verdict.ASK, f"same {e.place}") if e.place and not e.conflicts else None
    if overlap.contained < WORTH_ASKING or (overlap.size < 20 and overlap.alike < WORTH_ASKING and not e.same_abstract):
        if e.identifier and e.authors and not e.conflicts:
            return Verdict.DOUBT, f"same {e.identifier}, but the abstracts differ"
        return (Verdict.APART, "the abstracts differ") if e.other_abstract else None
    reason = _alike(overlap)
    if not e.identifier and (e.conflicts or e.stages):
        return _against(e.same_abstract or e.authors is not False), _but(reason, e)
    if notice := a.title.notice or b.title.notice:
        return Verdict.DOUBT, f"{reason}, but one is a {notice}"
    if e.place or (e.authors and e.years_apart == 0 and overlap.alike >= SAME):
        return Verdict.SAME, reason
    if overlap.contained == 1 and (overlap.alike == 1 or overlap.size >= 30):
        return Verdict.SAME, reason
    if overlap.alike >= SAME and _numbers(a) != _numbers(b):
        return Verdict.ASK, f"{reason}, but the numbers differ"
    is_sure = overlap.alike >= SURELY_SAME or (overlap.alike >= SAME and overlap.size * (1 - overlap.alike) < 2.5)
    return Verdict.SAME if is_sure else Verdict.ASK, reason


def _are_identical(a: Profile, b: Profile) -> bool:
    """Apart from case and punctuation. That says nothing where all they have is a title such as "Editorial"."""
    if (
        a.title.letters != b.title.letters
        or a.record.year != b.record.year
        or (a.title.is_stock and not a.record.authors)
    ):
        return False
    ours, theirs = ([words(plain(str(value or "")[:2000])) for value in astuple(p.record)] for p in (a, b))
    return any(ours) and ours == theirs


def _is_tied(e: Evidence) -> bool:
    return bool(e.place) and e.authors is not False and not e.other_identifier and e.pages is not False


def _against(asks: object) -> Verdict:
    return Verdict.DOUBT if asks else Verdict.APART


def _same(title: str, e: Evidence) -> str:
    return f"same {e.identifier} and {title}" if e.identifier else f"same {title}, {e.place}"


def _but(alike: str, e: Evidence, otherwise: str = "") -> str:
    others = " and ".join(e.conflicts[:2]) or otherwise or ("abstracts" if e.other_abstract else "")
    return f"{alike}, but " + (f"the {others} differ" if others else "one may be an earlier version")


def _alike(overlap: Overlap) -> str:
    if overlap.alike == 1:
        return "same abstract"
    if overlap.alike < SAME <= overlap.contained:
        return "one abstract is part of the other"
    return f"abstracts {int(overlap.alike * 100)}% alike"


def _numbers(profile: Profile) -> list[bytes]:
    return [word for word in profile.abstract if not word.decode().isalpha()]


def _score(verdict: Verdict, titles: Relation | None, e: Evidence) -> float:
    if verdict is Verdict.APART:
        return 0
    text = e.abstracts.alike if e.abstracts else 0.5
    title = text if titles is None else _TITLE_SCORES.get(titles, 0.6)
    agreeing = sum(map(bool, (e.identifier, e.authors, e.years_apart == 0, e.venue, e.volume, e.pages)))
    score = (3 * title + 3 * text + agreeing + 1) / (7 + agreeing + 2 * len(e.conflicts) + e.stages)
    return round(0.9 + score / 10 if verdict is Verdict.SAME else 0.9 * score, 3)
