"""Writes a reading group's meetings as Markdown or HTML."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from annotator.core.addresses import own_address
from annotator.core.group.schedule import Meeting
from annotator.core.notes.links import without_links
from annotator.core.notes.markdown import defused, escaped, to_html

_STYLE = """body { font-family: sans-serif; max-width: 44em; margin: 2em auto; padding: 0 1em; color: #1b2028; }
h2 { font-size: large; margin: 24px 0 2px 0; } p { margin: 4px 0; } .muted { color: #57606e; }"""


def details(meeting: Meeting) -> str:
    who = meeting.presenter and f"presented by {meeting.presenter}"
    return " · ".join(filter(None, (f"{meeting.when} ({meeting.time.tzinfo})", meeting.place, who)))


def markdown(title: str, meetings: Sequence[Meeting]) -> str:
    parts = [f"# {escaped(title)}"]
    for meeting in meetings:
        address = quote(own_address(meeting.paper), safe="/:?&=#%()@+,;")
        parts += [
            f"## {escaped(meeting.paper.heading)}",
            f"**{escaped(details(meeting))}**",
            address and f"<{address}>",
        ]
        parts.append(escaped(meeting.paper.text))
        parts += ["### Minutes", defused(without_links(meeting.minutes))] if meeting.minutes else []
    return "\n\n".join(filter(None, parts)) + "\n"


def html(title: str, meetings: Sequence[Meeting]) -> str:
    parts = [
        '<!doctype html><html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head><body><h1>{escape(title)}</h1>",
    ]
    for meeting in meetings:
        address = escape(own_address(meeting.paper))
        parts += [f"<h2>{escape(meeting.paper.heading)}</h2><p><b>{escape(details(meeting))}</b></p>"]
        parts += [f'<p><a href="{address}">{address}</a></p>'] if address else []
        parts += [f'<p class="muted">{escape(line)}</p>' for line in meeting.paper.text.splitlines() if line]
        parts += ["<h3>Minutes</h3>", to_html(meeting.minutes, paper_links=False)] if meeting.minutes else []
    return "\n".join([*parts, "</body></html>\n"])
