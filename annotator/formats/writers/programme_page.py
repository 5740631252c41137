"""Writes a programme as one HTML page, which needs no other file and prints well."""

from collections.abc import Iterator
from html import escape

from annotator.core.markup.to_html import spans_html
from annotator.core.programme import Contribution, Programme
from annotator.core.wording import count, printable

_STYLE = """:root { color-scheme: light dark; --text: #1b2028; --muted: #57606e; --accent: #2756c4; --rule: #dfe2e8; }
@media screen and (prefers-color-scheme: dark) {
  :root { --text: #e4e7ec; --muted: #a3abb8; --accent: #8fb0ff; --rule: #363c47; } body { background: #171a20; } }
body { font: 16px/1.55 system-ui, sans-serif; color: var(--text); max-width: 48em; margin: 3em auto; padding: 0 1.2em;
  overflow-wrap: anywhere; }
h1 { font-size: 2.1em; line-height: 1.2; margin: 0; } a { color: var(--accent); text-decoration: none; }
h2 { font-size: 1.45em; margin: 2em 0 0; padding-bottom: .25em; border-bottom: 2px solid var(--accent); }
h2 small, nav span { font-size: .9rem; font-weight: 400; color: var(--muted); margin-left: .5em; }
h3 { font-size: 1.1em; line-height: 1.35; margin: 0; } p { margin: .5em 0 0; } sub, sup { line-height: 0; }
nav { display: flex; flex-wrap: wrap; gap: .5em; margin-top: 1.2em; }
nav a { border: 1px solid var(--rule); border-radius: 1em; padding: .2em .9em; }
article { display: flex; gap: 1em; padding: 1.1em 0; border-bottom: 1px solid var(--rule); }
article > div { flex: 1; min-width: 0; } .small-caps { font-variant: small-caps; }
.number { flex: none; min-width: 2em; max-width: 8em; font-variant-numeric: tabular-nums; }
.number, .muted { color: var(--muted); } .authors { font-style: italic; margin-top: .15em; }
math { display: inline math; }
@media print { body { font-size: 10.5pt; margin: 0; max-width: none; } nav { display: none; }
  article { break-inside: avoid; } h2 { break-after: avoid; } }"""


def page(programme: Programme) -> str:
    title = escape(programme.title)
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}: programme</title><style>{_STYLE}</style></head><body>",
        f'<header><h1>{title}</h1><p class="muted">{escape(programme.subtitle)}</p></header>',
    ]
    groups = list(enumerate(programme.groups, 1))
    if len(groups) > 1:
        links = (f'<a href="#part-{at}">{escape(name)}<span>{len(own):,}</span></a>' for at, (name, own) in groups)
        parts.append(f"<nav>{''.join(links)}</nav>")
    for at, (name, papers) in groups:
        parts.append(f'<section id="part-{at}"><h2>{escape(name)} <small>{count(len(papers), "paper")}</small></h2>')
        parts += [*("".join(_article(paper)) for paper in papers), "</section>"]
    return printable("\n".join([*parts, "</body></html>\n"]))


def _article(paper: Contribution) -> Iterator[str]:
    yield f'<article><span class="number">{escape(paper.number)}</span>'
    yield f'<div><h3 dir="auto">{spans_html(paper.title)}</h3>'
    if paper.authors:
        yield f'<p class="authors">{escape(paper.authors)}</p>'
    yield from (f'<p dir="auto">{spans_html(paragraph)}</p>' for paragraph in paper.abstract)
    yield "</div></article>"
