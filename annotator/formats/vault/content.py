"""What a paper's page says: its properties, and the text of the marked region."""

import re
from collections.abc import Mapping, Sequence

from annotator.core.addresses import own_address
from annotator.core.markup import plain
from annotator.core.notes.highlights import Highlight
from annotator.core.notes.links import LINK
from annotator.core.notes.markdown import defused, escaped, quotation
from annotator.core.papers import Paper
from annotator.formats.vault import names


def properties(paper: Paper) -> dict[str, object]:
    """What is unknown is None. A derived heading is no title."""
    fields, rating = paper.fields, paper.your_rating
    return {
        "id": paper.id,
        "title": paper.heading if fields.title else None,
        "authors": [plain(name) for name in fields.authors] or None,
        "year": fields.year,
        "venue": plain(fields.venue) or None,
        "doi": fields.doi or None,
        "url": own_address(paper) or None,
        "tags": list(dict.fromkeys(map(names.tag, paper.tags))) or None,
        "rating": rating.value if rating else None,
        "decision": paper.decision and paper.decision.value,
        "reason": paper.reason or None,
    }


def region(paper: Paper, highlights: Sequence[Highlight], pages: Mapping[str, str]) -> str:
    """`pages` gives the page of each record's id. A link to a paper that has none becomes its label."""

    def link(found: re.Match[str]) -> str:
        page, label = pages.get(found[1]), found[2]
        return label or found[1] if page is None else f"[[{page}|{label}]]" if label else f"[[{page}]]"

    parts = [f"# {escaped(paper.heading)}", escaped(paper.text), "## Highlights" if highlights else ""]
    for highlight in highlights:
        parts += [quotation(highlight.passage.quote), escaped(highlight.remarks)]
    for note in paper.notes:
        title = "Private note" if note.private else "Notes" if note.yours else f"Notes by {escaped(note.reviewer)}"
        parts += [f"## {title}", LINK.sub(link, defused(note.text))]
    return "\n\n".join(filter(None, parts)).replace("\r\n", "\n").replace("\r", "\n").strip()
