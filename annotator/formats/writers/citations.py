"""Papers as text to paste elsewhere: a reference each, or Markdown."""

import re

from annotator.core.markup import plain
from annotator.core.papers import Paper

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|~$&#]|^[-+=]|(?<=^\d)[.)]", re.MULTILINE)


def citation(paper: Paper) -> str:
    """Authors (year). Title. Venue, volume(issue), pages. Link. Names stay as they were imported."""
    title = paper.heading if paper.fields.title else f"[{paper.heading}]"
    return " ".join(filter(None, [*map(_sentence, (_byline(paper), title, _place(paper))), _link(paper)]))


def markdown(paper: Paper) -> str:
    link = _link(paper)
    verdict = (paper.decision or "") + (f" ({paper.reason})" if paper.reason else "")
    facts = {"Decision": verdict, "Tags": ", ".join(paper.tags)}
    blocks = [
        f"## {_escaped(paper.heading)}",
        _escaped(" ".join(map(_sentence, (_byline(paper), _place(paper)))).strip()),
        f"<{link}>" if re.fullmatch(r"https?://[^\s<>]+", link) else _escaped(link),
        _escaped(paper.text),
        "\n".join(f"- **{name}:** {_escaped(value)}" for name, value in facts.items() if value),
        *(f"> **{_escaped(n.reviewer)}:** " + _escaped(n.text.strip()).replace("\n", "\n> ") for n in paper.notes),
    ]
    return "\n\n".join(filter(None, blocks))


def _byline(paper: Paper) -> str:
    fields = paper.fields
    divider = "; " if any("," in name for name in fields.authors) else ", "
    return " ".join(filter(None, (divider.join(fields.authors), f"({fields.year})" if fields.year else "")))


def _place(paper: Paper) -> str:
    fields = paper.fields
    number = fields.volume + (f"({fields.issue})" if fields.issue else "")
    return ", ".join(filter(None, (plain(fields.venue), number, fields.pages.replace("-", "–"))))


def _link(paper: Paper) -> str:
    return f"https://doi.org/{paper.fields.doi}" if paper.fields.doi.startswith("10.") else paper.fields.url


def _sentence(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
