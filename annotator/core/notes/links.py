"""Links from a note to a paper: `[[ID|label]]`, or `[[ID]]`."""

import re
from collections.abc import Callable

LINK = re.compile(r"\[\[(p[a-z2-7]{12})(?:\|([^\[\]\n]*))?\]\]")
# How the window addresses a paper. Nothing else but http and https is ever made a link.
PAPER = "annotator:paper/"
_LONGEST_LABEL = 50


def name_of(heading: str) -> str:
    """The name that a heading starts with, as in "EVA: a tool that reads", or else all of it."""
    name, colon, _ = heading.partition(": ")
    return name if colon and name.count(" ") < 3 else heading


def label_of(heading: str) -> str:
    """The name that the heading starts with, or else its first words."""
    label = " ".join(re.sub(r"[\[\]|]", " ", name_of(heading)).split())
    if len(label) > _LONGEST_LABEL:
        label = label[:_LONGEST_LABEL].rsplit(" ", 1)[0] + "…"
    return label


def link_to(id_: str, heading: str) -> str:
    return f"[[{id_}|{label_of(heading)}]]"


def with_labels(note: str, heading_of: Callable[[str], str]) -> str:
    """Labels each link that is only an id, unless `heading_of` gives nothing for that id."""

    def label(found: re.Match[str]) -> str:
        heading = "" if found[2] else heading_of(found[1])
        return link_to(found[1], heading) if heading else found[0]

    return LINK.sub(label, note)


def linked_ids(note: str) -> set[str]:
    return {found[1] for found in LINK.finditer(note)}


def without_links(note: str) -> str:
    return LINK.sub(lambda found: found[2] or found[1], note)
