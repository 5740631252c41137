"""Where a record was published, in the many spellings and with the damage that databases give it."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from annotator.core.records import Record
from annotator.core.words import words

_MONTHS = words("jan feb mar apr may jun jul aug sep oct nov dec")
_RANGE = re.compile(r"(?:pp?\.? )?([a-z]{0,4})0*(\d{1,9})([a-z]?)(?:\W+[a-z]{0,4}?(\d{1,9}))?")
_NUMBER = re.compile(r"\d{1,9}")
_PMID = re.compile(r"(?:pubmed(?:\.ncbi\.nlm\.nih\.gov)?/(?:\?term=)?|pmid[:/= ]+|/med/)(\d{1,9})\b")
_ARXIV = re.compile(r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:. ]+)|\babs/)(\d{4}\.\d{4,5}|[a-z-]+/\d{7})")
_PREPRINT = re.compile(r"rxiv|\bcorr\b|preprint|\bssrn\b|research square|10\.1101/\d|10\.21203/|10\.48550/")
_MEETING = re.compile(r"conference|congress|meeting|symposium|workshop")
_SUPPLEMENT = re.compile(r"conference(?::|\s*+(?:abstract|start|publication))|\babstracts?\b|suppl")
_VENUE_FILLERS = frozenset(words("the of and for in on de la der und fur des du et d l s amp proceedings proc annual"))


@dataclass(frozen=True, slots=True)
class Pages:
    """`firsts` has several numbers for several ranges, or for one that became a date. `length` is 0 if unknown."""

    firsts: frozenset[int] = frozenset()
    last: int = 0
    length: int = 0
    prefix: str = ""
    is_sound: bool = False

    @classmethod
    def of(cls, text: str) -> "Pages":
        text = text.strip('" ').lower()
        found = _RANGE.match(text)
        numbers = [int(number) for number in _NUMBER.findall(text)]
        if months := [number for number, month in enumerate(_MONTHS, 1) if month in text]:
            return cls(frozenset([*numbers[:1], *months]))
        if found is None:
            return cls(last=numbers[-1] if numbers else 0)
        first, last = found[2], found[4] or ""
        end = int(first[: max(len(first) - len(last), 0)] + last) if last else 0  # 843-9 is 843-849
        # Articles that are only online all start at page 1.
        is_sound = int(first) > 1 and len(first) < 6
        others = (int(number) for number in re.findall(r", ?(\d{1,9})-", text))  # as in two languages
        return cls(frozenset([int(first), *others]), end, max(end - int(first) + 1, 0), found[1] + found[3], is_sound)


@dataclass(frozen=True, slots=True)
class Place:
    venue: list[str]
    volume: int | None
    issue: int | None
    pages: Pages
    is_preprint: bool
    is_meeting: bool
    is_supplement: bool

    @classmethod
    def of(cls, record: Record) -> "Place":
        pages = Pages.of(record.pages)
        where = f"{record.venue} {record.volume} {record.issue} {record.pages}".lower()
        is_preprint = bool(_PREPRINT.search(where if record.venue else f"{record.doi} {record.url}".lower()))
        name = re.split(r"\.? Conference:| ?[(\[=]| : ", record.venue[:300].strip('"'))[0] or record.venue[:300]
        return cls(
            [word for word in words(name) if word not in _VENUE_FILLERS and not word[0].isdigit()],
            None if is_preprint or (volume := number(record.volume)) == record.year else volume,
            None if any(month in record.issue.lower() for month in _MONTHS) else number(record.issue),
            pages,
            is_preprint,
            bool(_MEETING.search(name.lower())),
            bool(_SUPPLEMENT.search(where)) or (pages.prefix == "s" and pages.length <= 2),
        )


def number(text: str) -> int | None:
    return (int(found[0]) or None) if (found := _NUMBER.search(text)) else None


def identifiers(record: Record) -> dict[str, str]:
    """Its DOI, PubMed id and arXiv id, wherever the record has them. arXiv's own DOI counts as the last."""
    doi = unquote(record.doi).lower().rstrip(".")
    found = {"DOI": doi[doi.find("10.") :]} if "10." in doi and "/" in doi and "10.48550/" not in doi else {}
    text = f"{record.url} {doi} {record.venue} {record.volume} {record.pages}".lower()
    if ("med" in text or "pmid" in text) and (pmid := _PMID.search(text)):
        found["PubMed id"] = pmid[1]
    if ("arxiv" in text or "abs/" in text) and (arxiv := _ARXIV.search(text)):
        found["arXiv id"] = arxiv[1]
    return found


def same_venue(a: list[str], b: list[str]) -> bool:
    """Also where one is abbreviated: "J Natl Cancer Inst", or "JNCI"."""
    short, long = sorted((a, b), key=lambda name: len("".join(name)))
    initials, joined = "".join(word[0] for word in long), "".join(short)
    if joined == "".join(long) or any(len(word) > 2 and word in initials for word in (short[0], short[-1], joined)):
        return True
    shared = {*short} & {*long}
    if len(shared) >= max(4, 0.75 * len(short)):  # databases word a conference's name freely
        return True
    rest = iter(long)
    return all(any(_abbreviates(word, whole) for whole in rest) for word in short) and (
        len(short) * 2 >= len(long) or _abbreviates(short[0], long[0])
    )


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    return (
        long.startswith(short) or short.startswith(long) or (short[0] == long[0] and all(c in letters for c in short))
    )
