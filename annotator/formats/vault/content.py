"""What a paper's page says: its properties, and the text of the marked region."""

import re
from collections.abc import Mapping, Sequence

from annotator.core import cells, paper_values
from annotator.core.addresses import own_address
from annotator.core.anchors import cited
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.markup import plain
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import LINK, name_of
from annotator.core.notes.markdown import defused, escaped, quotation
from annotator.core.papers import Paper
from annotator.formats.vault import names

_NO_TEXT_IN_YAML = ("yes", "no", "on", "off", "true", "false", "null")


def properties(paper: Paper) -> dict[str, object]:
    """What is unknown is None. The aliases let a page be found by its whole title, and by the name it starts with."""
    fields, rating = paper.fields, paper.your_rating
    ours: dict[str, object] = {
        "id": paper.id,
        "title": paper.heading,
        "title_is_derived": None if fields.title else True,
        "aliases": list(dict.fromkeys([name_of(paper.heading), paper.heading])),
        "authors": [plain(name) for name in fields.authors] or None,
        "year": cells.year(paper),
        "venue": cells.venue(paper) or None,
        "doi": fields.doi or None,
        "url": own_address(paper) or None,
        "tags": list(dict.fromkeys(map(names.tag, paper.tags))) or None,
        "rating": rating.value if rating else None,
        "decision": paper.decision and paper.decision.value,
        "reason": paper.reason or None,
    }
    for field, value in paper_values.settled(paper):
        if not field.is_long:
            ours[_property_name(field, ours)] = list(value) if isinstance(value, tuple) else value
    return ours


def _property_name(field: FieldDefinition, taken: Mapping[str, object]) -> str:
    """One word, which YAML takes for text, and which Obsidian does not take for another property."""
    name = re.sub(r"\W+", "_", field.title).strip("_")
    while not name[:1].isalpha() or name.lower() in (*_NO_TEXT_IN_YAML, *map(str.lower, taken)):
        name = f"field_{name}"
    return name


def region(paper: Paper, highlights: Sequence[Highlight], pages: Mapping[str, str]) -> str:
    """`pages` gives the page of each record's id. A link to a paper that has none becomes its label."""

    def link(found: re.Match[str]) -> str:
        page, label = pages.get(found[1]), found[2]
        return label or found[1] if page is None else f"[[{page}|{label}]]" if label else f"[[{page}]]"

    parts = [f"# {escaped(paper.heading)}", escaped(paper.text)]
    parts += [f"[{escaped(pdf.name)}]({pdf.path.absolute().as_uri()})" for pdf in paper.pdfs]
    parts += ["## Highlights"] if highlights else []
    for highlight in highlights:
        parts += [quotation(cited([highlight.passage])), escaped(highlight.remarks)]
    for field, value in paper_values.settled(paper):
        parts += [f"## {escaped(field.title)}", defused(str(value))] if field.is_long else []
    for note in paper.notes:
        title = "Private note" if note.private else "Notes" if note.yours else f"Notes by {escaped(note.reviewer)}"
        parts += [f"## {title}", LINK.sub(link, defused(note.text))]
    return "\n\n".join(filter(None, parts)).replace("\r\n", "\n").replace("\r", "\n").strip()
