"""The tagged formats: RIS, PubMed's MEDLINE, Web of Science, EndNote and RefWorks."""

import json
import re
from collections.abc import Callable

from annotator.formats.decoding import storable
from annotator.formats.options import Format
from annotator.formats.readers.tagged import Dialect, Fields
from annotator.formats.vocabulary import Vocabulary


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _always(pattern: str) -> Callable[[str], re.Pattern[str]]:
    compiled = _lines(pattern)
    return lambda _: compiled


def _labels(text: str) -> dict[str, str]:
    return dict(pair.strip().split(" ", 1) for pair in text.split(","))


# Text may start a line with these letters too: "ER-positive", "ER - the receptor", or "TY-1 cells".
_RIS_START = r"TY(?=[^\S\n]{0,4}-[^\S\n]*+[A-Za-z]*+[^\S\n]*+$|[^\S\n]{0,4}- [A-Z]{3})"
_RIS_END = r"ER(?=[^\S\n]{0,4}-[^\S\n]*+(?:$|TY )|[^\S\n]*+(?:\n\s*\n|\s*\Z|\n\s*TY))"
# The blank line before a tag, where a record may start that has no tag for that.
_GAP = r"^[ \t]*+\n(?=[A-Z][A-Z0-9]{1,3}[^\S\n]{0,3}- )"
_ASREVIEW = re.compile(r"(?:<p>)?(asreview_[^:\n]{1,200}): (.*?)(?:</p>)?", re.DOTALL)


def _ris_tag(opening: str) -> re.Pattern[str]:
    """A file that keeps to two spaces before the dash is held to them, so that "US - based" stays text."""
    if re.search("^TY  -", opening, re.MULTILINE):
        return _lines(rf"\n([A-Z][A-Z0-9]{{1,4}}(?=[ \xa0]{{2}}[-–])|{_RIS_START}|{_RIS_END})[ \xa0]*[-–]?")
    other = r"(?!ER|TY)[A-Z][A-Z0-9](?=[^\S\n]{0,4}-(?:\s|$))"
    return _lines(rf"\n[ \t]*+({other}|TY(?=[^\S\n]{{0,4}}-\s)|{_RIS_START}|{_RIS_END})[^\S\n]*-?")


def _finish_ris(record: Fields) -> None:
    """ASReview writes each of its own columns as a note, with the value in JSON."""
    for note in [note for note in record.get("N1", ()) if "asreview_" in note]:
        if found := _ASREVIEW.fullmatch(note):
            record["N1"].remove(note)
            record[found[1]] = [_from_json(found[2])]


def _from_json(text: str) -> str:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return storable(value) if isinstance(value, str) else "" if value is None else text


_RIS_NAMES = {
    "title": "TI T1 CT TT BT ST",
    "abstract": "AB N2",
    "authors": "AU A1",
    "year": "PY Y1 YR DA",
    "venue": "JF T2 JO JA J1 J2 BT T3",
    "volume": "VL VO",
    "issue": "IS",
    "pages": "SP",
    "last_page": "EP",
    "doi": "DO DOI DI",
    "doi_within": "L3 M3 L2 UR M1 N1",
    "url": "UR LK",
    "id": "ID AN",
}
_RIS_LABELS = _labels(
    """TY type, KW keywords, N1 notes, RN research notes, AD address, PB publisher, CY place, SN ISSN or ISBN,
    LA language, DB database, DP provider, M3 type of work, A2 editors, AN accession number, UR other links,
    J2 journal abbreviation, ST short title, DA date, ET edition"""
)
RIS = Dialect(
    Vocabulary(_RIS_NAMES, _RIS_LABELS),
    sign=_lines(r"^[ \t]*+(?:TY[^\S\n]{0,4}-\s|(?:T[I1]|A[UB1]|ER)  -(?: |$))"),
    boundary=_lines(rf"^[ \t]*+(?:TY[^\S\n]{{0,4}}-|ER[^\S\n]{{0,4}}(?:-|$))|{_GAP}"),
    tag=_ris_tag,
    once=("TY",),
    end="ER",
    titles=("TI", "T1"),
    listed=frozenset({"KW", "AU", "A1", "A2", "UR"}),
    finish=_finish_ris,
)


def _finish_medline(record: Fields) -> None:
    ids = [*record.get("LID", ()), *record.get("AID", ())]
    if dois := [id_.removesuffix("[doi]") for id_ in ids if id_.endswith("[doi]")]:
        record["DOI"] = dois[:1]
    if links := [id_ for id_ in ids if id_.startswith(("http://", "https://"))]:  # as ERIC has them
        record["URL"] = links[:1]
    if record.get("TI", [""])[0].startswith("[Not Available]") and "TT" in record:
        del record["TI"]
    if "FAU" in record:
        record.pop("AU", None)


MEDLINE = Dialect(
    Vocabulary(
        {
            "title": "TI TT BTI",
            "abstract": "AB OAB",
            "authors": "FAU AU CN FED",
            "year": "DP DEP",
            "venue": "JT TA BTI",
            "volume": "VI",
            "issue": "IP",
            "pages": "PG",
            "doi": "DOI",
            "doi_within": "AID LID",
            "url": "URL",
            "id": "PMID OID",
        },
        _labels("MH MeSH, OT keywords, PT type, LA language, AD address, IS ISSN, TA journal abbreviation, GR grants"),
    ),
    sign=_lines(r"^(?:PMID ?- ?\d|(?:OWN|FAU|AID|LID|JT ) - \S)"),
    boundary=_lines(rf"^(?:PMID|OWN) ?-|{_GAP}"),
    tag=_always(r"\n([A-Z]{2,4})[^\S\n]{0,3}[-–](?= |\xa0|$)"),
    once=("PMID", "OWN"),
    titles=("TI",),
    wrapped=True,
    finish=_finish_medline,
)

WOS = Dialect(
    Vocabulary(
        {
            "title": "TI",
            "abstract": "AB",
            "authors": "AF AU CA GP",
            "year": "PY EA PD",
            "venue": "SO CT",
            "volume": "VL",
            "issue": "IS",
            "pages": "BP AR",
            "last_page": "EP",
            "doi": "DI",
            "id": "UT",
        },
        _labels(
            """DT type, DE keywords, ID Keywords Plus, LA language, C1 address, CR cited references, TC times cited,
            PU publisher, SN ISSN, WC categories, SC research areas, FU funding, JI journal abbreviation"""
        ),
    ),
    sign=_lines(r"^FN .*\nVR \d|^PT [A-Z] *\n[A-Z][A-Z0-9] "),
    boundary=_lines(r"^(?:PT |ER *$)"),
    tag=_always(r"\n([A-Z][A-Z0-9])(?=[ \xa0]|$)"),
    once=("PT",),
    end="ER",
    listed=frozenset({"AU", "AF", "BA", "BF", "BE", "CA", "GP", "CR", "C1"}),
    ignored=frozenset({"FN", "VR", "EF"}),
    wrapped=True,
)

ENDNOTE = Dialect(
    Vocabulary(
        {
            "title": "%T %Q",
            "abstract": "%X",
            "authors": "%A",
            "year": "%D %8",
            "venue": "%J %B",
            "volume": "%V",
            "issue": "%N",
            "pages": "%P",
            "doi": "%R",
            "doi_within": "%U",
            "url": "%U",
            "id": "%F %M",
        },
        _labels(
            """%0 type, %K keywords, %Z notes, %< research notes, %8 date, %I publisher, %C place, %@ ISSN or ISBN,
            %E editors, %G language, %+ address, %U other links, %M accession number, %S series"""
        ),
    ),
    sign=_lines(r"^%[0TA] \S.*\n%[0-9A-Z] "),
    boundary=_lines(r"^%0 |^[ \t]*+\n(?=%\S )"),
    tag=_always(r"\n(%\S)(?=[ \xa0]|$)"),
    once=("%0", "%T"),
    listed=frozenset({"%K", "%A", "%U"}),
)

# Nothing marks a line that continues a value, so only these count as tags. CNKI indents some, and writes "vo".
_REFWORKS_TAGS = """RT SR ID A1 A2 A3 A4 A5 A6 T1 T2 T3 JF JO YR FD VO vo IS SP OP K1 AB NO ED PB PP SN AV AD AN LA CL
    SF OT LK DO CN DB DS IP RD ST U[1-9] U1[0-5] UL SL LL CR WT WV WP OL PMID PMCID"""


def _finish_refworks(record: Fields) -> None:
    if "vo" in record:
        record["VO"] = record.pop("vo")


REFWORKS = Dialect(
    Vocabulary(
        _RIS_NAMES | {"year": "YR FD", "last_page": "OP", "url": "UL LK"},
        _RIS_LABELS | _labels("RT type, K1 keywords, NO notes, DS data source"),
    ),
    sign=_lines(r"^RT[ \xa0]\S.{1,40}\n\s*+(?:SR|ID|A1|T1)[ \xa0]"),
    boundary=_lines(r"^[^\S\n]*+RT[ \xa0]"),
    tag=_always(
        r"\n[^\S\n]*+(RT(?=[ \xa0][^\n]{2,40}\n\s*+[A-Z][A-Z0-9][ \xa0])|(?!RT)(?:"
        + "|".join(_REFWORKS_TAGS.split())
        + r"))(?=[ \xa0]|$)"
    ),
    once=("RT",),
    finish=_finish_refworks,
)

ALL = {Format.RIS: RIS, Format.MEDLINE: MEDLINE, Format.WOS: WOS, Format.ENDNOTE: ENDNOTE, Format.REFWORKS: REFWORKS}
