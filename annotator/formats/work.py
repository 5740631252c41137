"""Finds the tags, notes and decisions that Rayyan, ASReview, Zotero and we ourselves leave in an export."""

import re
from collections.abc import Iterator, Set

from annotator.core.records import Work
from annotator.core.verdicts import Decision
from annotator.formats.options import Bring
from annotator.formats.reading import Cells
from annotator.formats.remarks import Remarks, divided
from annotator.formats.vocabulary import folded

_TAGS = ("tags", "manualtags", "labels")
_KEYWORDS = ("keywords", "keyword", "kw")
_REMARKED = ("notes", "comment", "note", "extra")
_NOTES = ("exportednotes1", "notes", "n1", "annote", "annotation", "note", "researchnotes", "personalnotes")
_DECISIONS = ("decision", "asreviewlabel", "finalincluded", "labelincluded", "included", "includedlabel", "label")
_WORDS = {
    **dict.fromkeys(
        ["include", "included", "1", "1.0", "y", "yes", "true", "relevant", "accept", "accepted"], Decision.INCLUDE
    ),
    **dict.fromkeys(
        ["exclude", "excluded", "0", "0.0", "n", "no", "false", "irrelevant", "reject", "rejected", "not included"],
        Decision.EXCLUDE,
    ),
    "maybe": Decision.MAYBE,
}
_UNDECIDED = ("", "-1", "-1.0", "not_seen", "undecided", "none", "na", "nan")
_RAYYAN = re.compile(r"(?:\A|\s\|\s)(RAYYAN-[A-Z-]{1,30}|USER-NOTES):")
_RAYYAN_VOTE = re.compile(r'=>\s?"(\w+)"')
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"(=>)?')
_ASREVIEW = re.compile(r"ASReview_(relevant|irrelevant|not_seen)")
_OURS = re.compile(r"decision: (\w+)(?:; reason: (.*))?", re.DOTALL)


def found_in(cells: Cells, source_id: str, wanted: Set[Bring]) -> Work:
    """`cells` are the columns that hold no field of the record."""
    columns = {folded(name): [cell] if isinstance(cell, str) else cell for name, cell in cells.items()}
    ours = next(filter(None, (divided(note)[1] for name in _REMARKED for note in columns.get(name, ()))), Remarks())
    written = next((columns[name] for name in _NOTES if any(columns.get(name, ()))), [])
    notes = [divided(note)[0] for note in (*columns.get("asreviewnote", ()), *written)]
    rayyan = dict(part for note in notes for part in _rayyan_parts(note))
    votes = {_WORDS.get(vote.lower()) for vote in _RAYYAN_VOTE.findall(rayyan.get("RAYYAN-INCLUSION", ""))} - {None}
    word, reason = _decision(columns, notes)
    if not word:  # as after a way through Zotero
        word, reason = ours.decision, ours.reason
    decision = _WORDS.get(word)
    if votes:
        decision, reason = next(iter(votes)) if len(votes) == 1 else None, rayyan.get("RAYYAN-EXCLUSION-REASONS", "")
    if rayyan or source_id.startswith("rayyan-"):
        tags = rayyan.get("RAYYAN-LABELS", "").split(",")
    else:
        tags = _tags(cells, has_own_labels="asreviewlabel" in columns or any(map(_ASREVIEW.fullmatch, notes)))
        tags = tags or ours.tags.split("; ")
    said = [_RAYYAN.split(note)[0] for note in notes if not _ASREVIEW.fullmatch(note)]
    said += [text.replace('\\"', '"') for text, is_name in _QUOTED.findall(rayyan.get("USER-NOTES", "")) if not is_name]
    decides = Bring.DECISIONS in wanted
    return Work(
        tuple(dict.fromkeys(filter(None, map(str.strip, tags)))) if Bring.TAGS in wanted else (),
        "\n\n".join(filter(None, map(str.strip, said))) if Bring.NOTES in wanted else "",
        decision if decides else None,
        reason.strip() if decides and decision else "",
        disputed=decides and len(votes) > 1,
        unknown=word if decides and not decision and word not in _UNDECIDED else "",
    )


def _rayyan_parts(note: str) -> Iterator[tuple[str, str]]:
    parts = _RAYYAN.split(note)
    return zip(parts[1::2], map(str.strip, parts[2::2]), strict=True)


def _decision(columns: dict[str, list[str]], notes: list[str]) -> tuple[str, str]:
    """The word for it, and the reason."""
    for note in notes:
        if found := _ASREVIEW.fullmatch(note):
            return found[1], ""
    if found := _OURS.fullmatch("".join(columns.get("u1", ()))):
        return found[1], found[2] or ""
    word = next(("".join(columns[name]) for name in _DECISIONS if name in columns), "")
    word, *remark = re.split(r"[(:;,]|\s[-–—]\s", word.strip(), maxsplit=1)
    return word.strip().lower(), "".join(columns.get("reason", ())) or "".join(remark).strip(" )")


def _tags(cells: Cells, *, has_own_labels: bool) -> list[str]:
    """Keywords count as tags only where a file has no better place for them, as in Zotero's RIS and BibTeX."""
    ticked = [name for name, cell in cells.items() if name.startswith("asreview_tag_") and _is_ticked(cell)]
    named = {folded(name): cell for name, cell in cells.items()}
    cell = next((named[name] for name in (_TAGS if has_own_labels else _TAGS + _KEYWORDS) if name in named), [])
    if isinstance(cell, str):
        cell = re.split("[;|\n]" if named.keys() & {*_TAGS} or re.search("[;|\n]", cell) else ",", cell)
    return [*cell, *(name.removeprefix("asreview_tag_").replace("_", " ") for name in ticked)]


def _is_ticked(cell: str | list[str]) -> bool:
    return "".join(cell).lower() in ("1", "1.0", "true")
