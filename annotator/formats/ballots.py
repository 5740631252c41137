"""Writes the ballot that is filled in without the program."""

import html
import json
from collections.abc import Sequence
from string import Template

from annotator.bundled import bundled
from annotator.core import paper_values
from annotator.core.addresses import own_address
from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.markup import plain
from annotator.core.papers import Paper
from annotator.core.rounds import Round


def page(
    title: str,
    token: str,
    round_: Round,
    members: Sequence[str],
    papers: Sequence[Paper],
    fields: Catalogue = NO_FIELDS,
) -> str:
    """`token` comes back on every line, and says which project and round the votes are for."""
    scale = round_.scale
    data = {
        "token": token,
        "criteria": round_.criteria,
        "members": list(members),
        "points": [{"value": str(scale.spell(point)), "label": round_.labels.get(point, "")} for point in scale.points],
        "papers": [
            {"id": p.id, "heading": p.heading, "byline": _byline(p, fields), "text": p.text, "address": own_address(p)}
            for p in papers
        ],
    }
    # With no "<" in it, nothing in the data can end its script element.
    encoded = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    template = Template(bundled("resources", "ballot.html").read_text(encoding="utf-8"))
    return template.substitute(title=html.escape(title), data=encoded)


def _byline(paper: Paper, fields: Catalogue) -> str:
    authors = paper.fields.authors
    names = "; ".join(map(plain, authors[:3])) + (" et al." if len(authors) > 3 else "")
    credit = names, plain(paper.fields.venue), str(paper.fields.year or "")
    return " · ".join(filter(None, (*credit, *paper_values.chosen_texts(paper, fields))))
