"""A paper as JSON: in our own shape, and as a CSL item."""

import json
from collections.abc import Iterable
from typing import TextIO

from annotator.core import cells, paper_values
from annotator.core.names import GENERATION, family_first, is_institution
from annotator.core.papers import Paper
from annotator.formats import remarks
from annotator.formats.writers import references


def paper_json(paper: Paper) -> dict[str, object]:
    fields = paper.fields
    return {
        "id": paper.id,
        "heading": paper.heading,
        "title": fields.title or None,
        "abstract": fields.abstract,
        "text": paper.text,
        "authors": fields.authors,
        "year": fields.year,
        "venue": fields.venue or None,
        "volume": fields.volume or None,
        "issue": fields.issue or None,
        "pages": fields.pages or None,
        "doi": fields.doi or None,
        "url": fields.url or None,
        "records": [{"id": s.record, "source": s.source, "source_id": s.source_id or None} for s in paper.sightings],
        "tags": paper.tags,
        "decision": paper.decision,
        "reason": paper.reason or None,
        "awaiting": paper.awaiting or None,
        "not_retrieved_by": paper.not_retrieved_by,
        "same_study_as": [report.id for report in paper.other_reports],
        "conflicts": paper.conflicts,
        "notes": [
            {"reviewer": n.reviewer, "text": n.text, **({"private": True} if n.private else {})} for n in paper.notes
        ],
        "ratings": [
            {"reviewer": r.reviewer, "round": r.round, "value": r.value, **({"absent": r.absence} if r.absence else {})}
            for r in paper.ratings
        ],
        "columns": cells.own_columns(paper),
        "short_id": cells.short_id(paper),
        "outcome": paper.outcome or None,
        "comments": [
            {"reviewer": c.reviewer, "text": c.text, "time": c.time, "round": c.round} for c in paper.comments
        ],
        "summaries": [{"reviewer": s.reviewer, "round": s.round, "text": s.text} for s in paper.summaries],
        "lead": paper.lead or None,
        "fields": {field.title: value for field, value in paper_values.settled(paper)},
        "answers": [
            {"reviewer": a.reviewer, "round": a.round, "field": a.field.name, "value": a.value}
            | ({"absent": a.absence} if a.absence else {})
            for a in paper.answers
        ],
        "pdfs": [
            {"name": pdf.name, "path": str(pdf.path), "sha256": pdf.digest or None, "pages": pdf.pages or None}
            | ({"private": True} if pdf.is_private else {})
            for pdf in paper.pdfs
        ],
    }


def write_lines(stream: TextIO, papers: Iterable[Paper]) -> None:
    for paper in papers:
        stream.write(_line(paper_json(paper)) + "\n")


def write_csl(stream: TextIO, papers: Iterable[Paper]) -> None:
    stream.write("[")
    for done, paper in enumerate(papers):
        stream.write((",\n" if done else "\n") + _line(_csl(paper)))
    stream.write("\n]\n")


def _line(value: object) -> str:
    """Also for programs that end a line wherever Unicode does."""
    text = json.dumps(value, ensure_ascii=False)
    return text.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")


def _csl(paper: Paper) -> dict[str, object]:
    """Zotero reads neither `keyword` nor `custom`, so `note` has the tags and the decision too."""
    fields = references.filled(paper)
    ours = {"tags": paper.tags, "decision": paper.decision, "reason": paper.reason, "rating_mean": cells.mean(paper)}
    ours["authors as spelled"] = remarks.spelled_authors(fields.authors)
    own = {f"source:{name}" if name.casefold() in ours else name: v for name, v in cells.own_columns(paper).items()}
    item = {
        "id": paper.id,
        "type": references.kind(paper).csl,
        "publisher": references.publisher(paper),
        "title": fields.title,
        "author": [_csl_name(family_first(name)) for name in fields.authors],
        "issued": fields.year and {"date-parts": [[fields.year]]},
        "container-title": fields.venue,
        "volume": fields.volume,
        "issue": fields.issue,
        "page": fields.pages,
        "DOI": fields.doi,
        "URL": fields.url,
        "abstract": fields.abstract,
        "keyword": ", ".join(paper.tags),
        "note": "\n\n".join(filter(None, (cells.notes(paper), references.remarks(paper, with_tags=True)))),
        "custom": {name: value for name, value in (ours | own).items() if value not in (None, "", ())},
    }
    return {name: value for name, value in item.items() if value}


def _csl_name(name: str) -> dict[str, str]:
    """Only a comma says for certain where the family name ends."""
    parts = name.split(", ")
    has_suffix = len(parts) == 3 and GENERATION.fullmatch(parts[2])
    if (
        (len(parts) != 2 and not has_suffix)
        or is_institution(name)
        or not all(part and part == part.strip() for part in parts)
    ):
        return {"literal": name}
    return dict(zip(("family", "given", "suffix"), parts, strict=False))
